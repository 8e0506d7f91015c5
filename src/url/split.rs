//! Where the parts of a URI reference are.

use crate::percent::Set;

/// The scheme, as it is written.
#[inline]
pub fn scheme(uri: &[u8]) -> Option<&[u8]> {
    const SCHEME: Set = Set::ALPHANUMERIC.with(b".+-");
    let len = match uri {
        [b'h', b't', b't', b'p', b':', ..] => 4,
        [b'h', b't', b't', b'p', b's', b':', ..] => 5,
        [first, ..] if first.is_ascii_alphabetic() => {
            uri.iter().position(|&b| !SCHEME.contains(b))?
        }
        _ => return None,
    };
    (uri[len] == b':').then(|| &uri[..len])
}

/// The offset after the scheme's colon, or 0.
#[inline]
pub fn scheme_end(uri: &[u8]) -> usize {
    scheme(uri).map_or(0, |scheme| scheme.len() + 1)
}

/// Where the query's `?` stands, or would.
#[inline]
pub fn path_end(uri: &[u8]) -> usize {
    memchr::memchr2(b'?', b'#', uri).unwrap_or(uri.len())
}

/// Where the fragment's `#` stands, or would.
#[inline]
pub fn query_end(uri: &[u8]) -> usize {
    memchr::memchr(b'#', uri).unwrap_or(uri.len())
}

/// The query.
#[inline]
pub fn query(uri: &[u8]) -> Option<&[u8]> {
    let rest = uri[path_end(uri)..].strip_prefix(b"?")?;
    Some(&rest[..query_end(rest)])
}

/// The fragment.
#[inline]
pub fn fragment(uri: &[u8]) -> Option<&[u8]> {
    uri.get(query_end(uri) + 1..)
}
