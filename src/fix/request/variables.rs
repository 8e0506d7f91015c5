//! The CGI variables (RFC 3875) that bear on a fix.

use std::ops::Range;

/// What a variable holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Query,
    /// A path and a query, with their escapes.
    RequestUri,
    /// A path without escapes.
    Path,
    /// A URL without escapes, which mod_rewrite sets.
    ScriptUri,
    /// A file's name, which ends in `PATH_INFO`.
    TranslatedPath,
    ScriptName,
    Referer,
    Cookies,
    Method,
    ContentType,
    ContentLength,
    ContentEncoding,
    TransferEncoding,
    Authorization,
    /// Any other header. Only its name is kept.
    OtherHeader,
}

impl Role {
    #[inline]
    fn of(name: &[u8]) -> Option<Self> {
        // Apache puts this before each name once for every redirect within the server.
        let mut bare = name;
        while let Some(rest) = bare.strip_prefix(b"REDIRECT_") {
            bare = rest;
        }
        Some(match bare {
            b"QUERY_STRING" => Self::Query,
            b"REQUEST_URI" => Self::RequestUri,
            b"PATH_INFO" | b"DOCUMENT_URI" | b"SCRIPT_URL" => Self::Path,
            b"URL" if bare.len() < name.len() => Self::Path,
            b"SCRIPT_URI" => Self::ScriptUri,
            b"HTTP_AUTHORIZATION" => Self::Authorization,
            _ if bare.len() < name.len() => return None,
            b"PATH_TRANSLATED" => Self::TranslatedPath,
            b"SCRIPT_NAME" => Self::ScriptName,
            b"HTTP_REFERER" => Self::Referer,
            b"HTTP_COOKIE" => Self::Cookies,
            b"REQUEST_METHOD" => Self::Method,
            b"CONTENT_TYPE" | b"HTTP_CONTENT_TYPE" => Self::ContentType,
            b"CONTENT_LENGTH" | b"HTTP_CONTENT_LENGTH" => Self::ContentLength,
            b"HTTP_CONTENT_ENCODING" => Self::ContentEncoding,
            b"HTTP_TRANSFER_ENCODING" => Self::TransferEncoding,
            _ if bare.starts_with(b"HTTP_") => Self::OtherHeader,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy)]
pub struct Variable<'a> {
    pub role: Role,
    pub name: &'a [u8],
    pub value: &'a [u8],
}

/// A copy, since the caller's environment may change while the body is read.
pub struct Variables {
    text: Vec<u8>,
    /// Where each name stands in `text`, and where its value, which follows it, ends.
    places: Vec<(Role, Range<usize>, usize)>,
}

impl Variables {
    #[inline]
    pub fn new<'v>(all: impl IntoIterator<Item = (&'v [u8], &'v [u8])>) -> Self {
        let (mut text, mut places) = (Vec::with_capacity(1000), Vec::with_capacity(24));
        for (name, value) in all {
            let Some(role) = Role::of(name) else { continue };
            let start = text.len();
            text.extend_from_slice(name);
            if role != Role::OtherHeader {
                text.extend_from_slice(value);
            }
            places.push((role, start..start + name.len(), text.len()));
        }
        Self { text, places }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Variable<'_>> + Clone {
        self.places.iter().map(|(role, name, end)| Variable {
            role: *role,
            name: &self.text[name.clone()],
            value: &self.text[name.end..*end],
        })
    }

    #[inline]
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = Variable<'_>> + Clone {
        self.iter().filter(move |variable| variable.role == role)
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&[u8]> {
        let mut places = self.places.iter();
        let (_, name, end) = places.find(|(_, at, _)| self.text[at.clone()] == *name.as_bytes())?;
        Some(&self.text[name.end..*end])
    }

    /// Every query: `QUERY_STRING`, its redirected copies, and that of `REQUEST_URI`.
    pub fn queries(&self) -> impl Iterator<Item = &[u8]> {
        self.iter().filter_map(|variable| match variable.role {
            Role::Query => Some(variable.value),
            Role::RequestUri => split_request_uri(variable.value).1,
            _ => None,
        })
    }
}

/// What stands before the first `?`, and what stands after it.
#[inline]
pub fn split_request_uri(uri: &[u8]) -> (&[u8], Option<&[u8]>) {
    match memchr::memchr(b'?', uri) {
        Some(at) => (&uri[..at], Some(&uri[at + 1..])),
        None => (uri, None),
    }
}
