//! The two ways in which old pages send a character that their charset lacks.

use crate::percent::{self, Plus};
use encoding_rs::mem::decode_latin1;
use std::borrow::Cow;

const PERCENT_U_LEN: usize = "%uXXXX".len();

/// The UTF-16 code unit that `raw` starts with an escape for.
fn leading_unit(raw: &[u8]) -> Option<u16> {
    let digits = raw.strip_prefix(b"%u")?.get(..4)?;
    digits.iter().try_fold(0, |unit, &digit| {
        Some(unit << 4 | char::from(digit).to_digit(16)? as u16)
    })
}

fn find_percent_u(raw: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'%', raw).find(|&at| leading_unit(&raw[at..]).is_some())
}

pub fn has_percent_u(raw: &[u8]) -> bool {
    find_percent_u(raw).is_some()
}

/// The UTF-8 for a name or value with `%uXXXX`. `decode` reads the octets between those escapes.
/// `None` for half of a surrogate pair, and for a NUL or U+FFFD, which no fix may make.
pub fn read_percent_u(
    mut raw: &[u8],
    mut decode: impl FnMut(&[u8]) -> Option<Cow<[u8]>>,
) -> Option<Vec<u8>> {
    let mut utf8 = Vec::with_capacity(raw.len());
    while !raw.is_empty() {
        let (run, rest) = raw.split_at(find_percent_u(raw).unwrap_or(raw.len()));
        let octets = percent::decoded(run, Plus::Space);
        // JavaScript's escape() writes U+0080 to U+00FF as single octets.
        let is_apart = |pair: &[u8]| pair.iter().any(u8::is_ascii);
        let is_latin1 = !octets.iter().any(|b| matches!(b, 0x1B | 0x80..0xA0))
            && octets.windows(2).all(is_apart);
        match (!is_latin1).then(|| decode(&octets)).flatten() {
            Some(text) => utf8.extend_from_slice(&text),
            None => utf8.extend_from_slice(decode_latin1(&octets).as_bytes()),
        }
        raw = rest;
        let units =
            std::iter::from_fn(|| leading_unit(raw).inspect(|_| raw = &raw[PERCENT_U_LEN..]));
        for c in char::decode_utf16(units) {
            let c = c.ok().filter(|c| !matches!(c, '\0' | '\u{FFFD}'))?;
            utf8.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
    Some(utf8)
}

/// `text` with each `&#NNNN;` replaced for whose character `lacks` is true, if there is any such.
pub fn read_character_references(text: &[u8], lacks: impl Fn(char) -> bool) -> Option<Vec<u8>> {
    let mut resolved = Vec::new();
    let mut done = 0;
    for at in memchr::memchr_iter(b'&', text) {
        let is_printable = |c: char| !c.is_ascii() && !c.is_control() && c != '\u{FFFD}';
        if let Some((c, len)) =
            leading_reference(&text[at..]).filter(|&(c, _)| is_printable(c) && lacks(c))
        {
            resolved.extend_from_slice(&text[done..at]);
            resolved.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
            done = at + len;
        }
    }
    (done > 0).then(|| [&resolved, &text[done..]].concat())
}

/// A reference as browsers write it, in decimal, and its length.
fn leading_reference(text: &[u8]) -> Option<(char, usize)> {
    let rest = text
        .strip_prefix(b"&#")
        .filter(|rest| matches!(rest, [b'1'..=b'9', ..]))?;
    let digits = &rest[..rest
        .iter()
        .take("1114111;".len())
        .position(|&b| b == b';')?];
    let c = char::from_u32(str::from_utf8(digits).ok()?.parse().ok()?)?;
    Some((c, digits.len() + "&#;".len()))
}
