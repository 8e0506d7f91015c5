//! Statuses, which programs test, and errors, which add a message for people.

use std::ffi::CStr;
use std::fmt::{self, Write};

/// The outcome of a call. The numbers are part of the C ABI and never change.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Success.
    Ok = 0,
    /// The result does not fit. The length that it needs has been reported.
    BufferTooSmall = 1,
    /// A required pointer is `NULL`.
    NullArgument = 2,
    /// An unknown flag or option, or a value that an option does not take.
    InvalidOption = 3,
    /// A bug in this library. The call had no effect.
    Internal = 4,
    /// The input is over a limit.
    TooLong = 5,
    /// There is no host.
    Empty = 6,
    /// The host is not UTF-8.
    NotUtf8 = 7,
    /// The host holds a character that no host may hold.
    ForbiddenCharacter = 8,
    /// UTS #46 refuses the host.
    InvalidIdn = 9,
    /// The host is written like an IP address, but is not one.
    InvalidIp = 10,
    /// URI.pm and a browser would find different hosts in the text.
    Ambiguous = 11,
    /// The host is an IP address.
    IpAddress = 12,
    /// The host holds an underscore.
    Underscore = 13,
    /// The host ends in a dot.
    TrailingDot = 14,
    /// The host has only one label.
    SingleLabel = 15,
    /// The host's suffix is not in the Public Suffix List.
    UnlistedSuffix = 16,
    /// The host could be mistaken for another.
    Lookalike = 17,
    /// A label is not fit for DNS.
    InvalidLabel = 18,
    /// The host has no registrable domain, or no public suffix.
    NoDomain = 19,
    /// An allowlist's wildcard covers a public suffix.
    PublicSuffix = 20,
    /// The text is not a Public Suffix List.
    InvalidList = 21,
    /// A file, or the body of a request, cannot be read.
    Unreadable = 22,
    /// No permitted charset decodes the query.
    Undecodable = 23,
    /// The label names no charset that can be used.
    UnknownCharset = 24,
    /// The tag names no language whose charsets are known.
    UnknownLanguage = 25,
    /// A temporary file cannot be written.
    Unwritable = 26,
}

impl Status {
    /// Each status's name, at the index of its number.
    const NAMES: [&CStr; Status::Unwritable as usize + 1] = [
        c"ok",
        c"buffer_too_small",
        c"null_argument",
        c"invalid_option",
        c"internal",
        c"too_long",
        c"empty",
        c"not_utf8",
        c"forbidden_character",
        c"invalid_idn",
        c"invalid_ip",
        c"ambiguous",
        c"ip_address",
        c"underscore",
        c"trailing_dot",
        c"single_label",
        c"unlisted_suffix",
        c"lookalike",
        c"invalid_label",
        c"no_domain",
        c"public_suffix",
        c"invalid_list",
        c"unreadable",
        c"undecodable",
        c"unknown_charset",
        c"unknown_language",
        c"unwritable",
    ];

    /// The name of the status with that number. Perl has it as an error's `code`.
    pub fn name_of(number: usize) -> Option<&'static CStr> {
        Self::NAMES.get(number).copied()
    }
}

/// A failure. Boxed, so that a `Result` costs little where all goes well.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(Status, String)>);

/// The result of whatever can fail in this crate.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error whose message names the cause. Users' input belongs in it only as [`Quoted`].
    #[cold]
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self(Box::new((status, message.into())))
    }

    /// The kind of failure.
    pub fn status(&self) -> Status {
        self.0.0
    }

    /// A sentence for people, without a final full stop.
    pub fn message(&self) -> &str {
        &self.0.1
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

/// Shows users' input in a message: in quotes, cut short, and with whatever is invisible, a control
/// or not UTF-8 escaped, so that the message is safe in a log and on a terminal.
pub struct Quoted<'a>(pub &'a [u8]);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 70;
        let mut units = self.0.utf8_chunks().flat_map(|chunk| {
            let strays = chunk.invalid().iter().map(Err);
            chunk.valid().chars().map(Ok).chain(strays)
        });
        f.write_char('"')?;
        for unit in units.by_ref().take(MOST_SHOWN) {
            match unit {
                Ok(c) if is_visible(c) => f.write_char(c)?,
                Ok(c) => write!(f, "<U+{:04X}>", u32::from(c))?,
                Err(byte) => write!(f, "\\x{byte:02X}")?,
            }
        }
        if units.next().is_some() {
            f.write_str("...")?;
        }
        f.write_char('"')
    }
}

fn is_visible(c: char) -> bool {
    // After a base character, `escape_debug` leaves combining marks alone, as scripts need.
    matches!(c, ' '..='~') || format!("a{c}").escape_debug().count() == 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_follow_the_numbers() {
        let name = |status: Status| Status::name_of(status as usize);
        assert_eq!(name(Status::Ok), Some(c"ok"));
        assert_eq!(name(Status::Ambiguous), Some(c"ambiguous"));
        assert_eq!(name(Status::UnknownLanguage), Some(c"unknown_language"));
        assert_eq!(Status::name_of(999), None);
    }

    #[test]
    fn quoted_input_is_safe_to_print() {
        let quoted = |text: &[u8]| Quoted(text).to_string();
        assert_eq!(quoted("日本 हिंदी".as_bytes()), "\"日本 हिंदी\"");
        assert_eq!(quoted(b"\x1B[m\xE9"), r#""<U+001B>[m\xE9""#);
        assert_eq!(quoted("\u{202E}\u{9B}".as_bytes()), "\"<U+202E><U+009B>\"");
        assert_eq!(quoted(&[b'a'; 71]), format!("\"{}...\"", "a".repeat(70)));
    }
}
