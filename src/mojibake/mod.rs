//! Repair of UTF-8 that was misread as ISO-8859-1 or windows-1252.
//!
//! Correct text can look like damage: the end of `CAFÉ…` is also a misread `Ʌ`. So `sequence` only
//! finds what could be damage, `plausibility` prices the text with and without each repair, and
//! `layer` takes the cheapest reading of the whole value.

mod character;
mod layer;
mod plausibility;
mod sequence;
mod sign;
mod tables;

use std::borrow::Cow;

const MAX_LAYERS: usize = 4;

/// Restores UTF-8 that was misread as ISO-8859-1 or windows-1252, in all or part of the value, up
/// to four layers deep.
///
/// The result is borrowed where nothing changes. Input that is not UTF-8 is returned as it came.
/// So is a value with more than four layers, because a second call would change a partial repair.
///
/// ```
/// use uri_octets::mojibake::repair;
///
/// assert_eq!(repair("cafÃ©".as_bytes()), "café".as_bytes());
/// assert_eq!(repair("CAFÉ…".as_bytes()), "CAFÉ…".as_bytes());
/// ```
#[inline]
pub fn repair(value: &[u8]) -> Cow<'_, [u8]> {
    if !may_be_damaged(value) {
        return Cow::Borrowed(value);
    }
    match without_layers(value) {
        Some(repaired) => Cow::Owned(repaired.into_bytes()),
        None => Cow::Borrowed(value),
    }
}

/// Whether [`repair`] could change `text`, or any part of it by itself.
#[inline]
pub fn may_be_damaged(text: &[u8]) -> bool {
    !text.is_ascii() && sequence::occurs_in(text)
}

fn without_layers(value: &[u8]) -> Option<String> {
    let mut text = layer::undo(str::from_utf8(value).ok()?)?;
    for _ in 0..MAX_LAYERS {
        match layer::undo(&text) {
            Some(deeper) => text = deeper,
            None => return Some(text),
        }
    }
    None
}

#[cfg(test)]
mod tests;
