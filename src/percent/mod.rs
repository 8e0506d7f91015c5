//! Percent-encoding, by RFC 3986.

use crate::Output;
use std::borrow::Cow;

/// The ASCII bytes that an encoder leaves as they are.
#[derive(Clone, Copy)]
pub struct Set {
    members: u128,
    space_as_plus: bool,
}

/// RFC 3986's `unreserved`.
pub const UNRESERVED: Set = Set::ALPHANUMERIC.with(b"-._~");
/// One segment of a path.
pub const PATH_SEGMENT: Set = UNRESERVED.with(b"!$&'()*+,;=:@");
/// A whole path.
pub const PATH: Set = PATH_SEGMENT.with(b"/");
/// A whole query, or a fragment.
pub const QUERY: Set = PATH.with(b"?");
/// A user name and a password, with the colon between them.
pub const USERINFO: Set = PATH_SEGMENT.without(b"@");
/// A name or a value in a form, by the URL Standard.
pub const FORM: Set = Set::ALPHANUMERIC.with(b"*-._").space_as_plus();

impl Set {
    /// The letters and the digits.
    pub const ALPHANUMERIC: Self = Self {
        members: 0,
        space_as_plus: false,
    }
    .with(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");

    /// This set and those ASCII bytes.
    pub const fn with(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.members |= 1 << *byte;
            bytes = rest;
        }
        self
    }

    /// This set, less those ASCII bytes.
    pub const fn without(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.members &= !(1 << *byte);
            bytes = rest;
        }
        self
    }

    /// This set, with a space written as `+`.
    pub const fn space_as_plus(mut self) -> Self {
        self.space_as_plus = true;
        self
    }

    /// Whether `byte` is left as it is.
    #[inline]
    pub const fn contains(&self, byte: u8) -> bool {
        byte < 128 && self.members >> byte & 1 == 1
    }

    /// How many bytes at the start of `input` are in the set.
    #[inline]
    pub fn span(&self, input: &[u8]) -> usize {
        input.iter().take_while(|&&b| self.contains(b)).count()
    }
}

/// The escape for `byte`, in upper case.
#[inline]
pub const fn escape(byte: u8) -> [u8; 3] {
    const HEX: &[u8; 16] = b"0123456789ABCDEF";
    [b'%', HEX[byte as usize >> 4], HEX[byte as usize & 15]]
}

/// The byte that `input` starts with an escape for, if it does.
#[inline]
pub fn leading_escape(input: &[u8]) -> Option<u8> {
    let [b'%', high, low, ..] = *input else {
        return None;
    };
    let digit = |byte| char::from(byte).to_digit(16);
    Some((digit(high)? << 4 | digit(low)?) as u8)
}

/// Escapes every byte that is not in `set`.
pub fn encode(input: &[u8], set: &Set, out: &mut Output) {
    for &byte in input {
        match byte {
            _ if set.contains(byte) => out.push(byte),
            b' ' if set.space_as_plus => out.push(b'+'),
            _ => out.extend(&escape(byte)),
        }
    }
}

/// As [`encode`], but a well-formed escape stays.
pub fn encode_keeping_escapes(input: &[u8], set: &Set, out: &mut Output) {
    let mut done = 0;
    for at in memchr::memchr_iter(b'%', input) {
        if leading_escape(&input[at..]).is_some() {
            encode(&input[done..at], set, out);
            done = at + 3;
            out.extend(&input[at..done]);
        }
    }
    encode(&input[done..], set, out);
}

/// What a `+` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plus {
    /// Itself.
    Literal,
    /// A space, as in a form.
    Space,
}

/// Replaces each escape with its byte. A malformed escape stays.
pub fn decode(mut input: &[u8], plus: Plus, out: &mut Output) {
    while let Some(&byte) = input.first() {
        let (byte, len) = match leading_escape(input) {
            Some(escaped) => (escaped, 3),
            None if byte == b'+' && plus == Plus::Space => (b' ', 1),
            None => (byte, 1),
        };
        out.push(byte);
        input = &input[len..];
    }
}

/// As [`decode`], but borrows the input where there is nothing to decode.
pub fn decoded(input: &[u8], plus: Plus) -> Cow<'_, [u8]> {
    let other = if plus == Plus::Space { b'+' } else { b'%' };
    match memchr::memchr2(b'%', other, input) {
        None => Cow::Borrowed(input),
        Some(_) => Cow::Owned(Output::collect(input.len(), |out| decode(input, plus, out))),
    }
}
