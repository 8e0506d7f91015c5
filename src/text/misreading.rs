//! The ways in which text gets damaged: it is written in one charset, and read in another.

use super::{BIT, Cost};
use crate::simd::{self, BLOCK, dispatch};
use encoding_rs::{Encoding, UTF_8_INIT, WINDOWS_1252_INIT};
use fearless_simd::prelude::*;
use std::sync::OnceLock;

pub struct Misreading {
    /// The charset that the text was in.
    written: &'static Encoding,
    /// The charset that it was taken for.
    read: &'static Encoding,
    /// How rare this damage is, with the lead that a repair needs over leaving the text alone.
    pub cost: Cost,
    /// By its number, the octet behind each character of `read` beyond ASCII, or else 0.
    octets: OnceLock<Vec<u8>>,
}

pub static MISREADINGS: [Misreading; 1] =
    [Misreading::new(&UTF_8_INIT, &WINDOWS_1252_INIT, 11 * BIT)];

/// Whether any of [`MISREADINGS`] could have left a trace in `text`. Most text has none, and this
/// is all that it costs. The text need not be valid.
#[inline]
pub fn may_be_misread(text: &[u8]) -> bool {
    // A lead byte is read as one of `Â` to `ô`, and a continuation as a character beyond ASCII
    // that is none of `À` to `ÿ`.
    let following = text.get(2..).unwrap_or_default();
    dispatch!(
        simd => std::iter::zip(text.chunks(BLOCK), following.chunks(BLOCK)).any(#[inline(always)] |(firsts, nexts)| {
            let (first, next) = (simd::load(simd, firsts), simd::load(simd, nexts));
            (first.simd_eq(0xC3) & next.simd_ge(0xC2) & !next.simd_eq(0xC3)).any_true()
        }),
        else std::iter::zip(text, following).any(|pair| matches!(pair, (0xC3, 0xC2 | 0xC4..)))
    )
}

/// A character that a misreading has turned into several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trace<'a> {
    /// Where it stands in the text.
    pub at: usize,
    pub misread: &'a str,
    /// It is never ASCII or U+FFFD.
    pub original: char,
}

impl Misreading {
    /// `read` has one octet a character.
    const fn new(written: &'static Encoding, read: &'static Encoding, cost: Cost) -> Self {
        Self {
            written,
            read,
            cost,
            octets: OnceLock::new(),
        }
    }

    /// The traces in `text`, from left to right.
    pub fn traces<'a>(&self, text: &'a str) -> impl Iterator<Item = Trace<'a>> {
        let mut at = 0;
        std::iter::from_fn(move || {
            loop {
                at += Encoding::ascii_valid_up_to(&text.as_bytes()[at..]);
                let first = text[at..].chars().next()?;
                let trace = self.trace_at(text, at);
                at += trace.map_or(first.len_utf8(), |trace| trace.misread.len());
                if trace.is_some() {
                    return trace;
                }
            }
        })
    }

    /// The text before the misreading, if that explains all of `text`. Real damage spares nothing.
    pub fn undo_whole(&self, text: &str) -> Option<String> {
        let mut octets = Vec::with_capacity(text.len());
        for character in text.chars() {
            octets.push(match character.is_ascii() {
                true => character as u8,
                false => self.octet_read_as(character)?,
            });
        }
        let undone = self
            .written
            .decode_without_bom_handling_and_without_replacement(&octets)?;
        (!undone.contains(char::REPLACEMENT_CHARACTER)).then(|| undone.into_owned())
    }

    /// `text` with every trace undone, if it has any.
    pub fn undo_traces(&self, text: &str) -> Option<String> {
        let mut undone = String::with_capacity(text.len());
        let mut done = 0;
        for trace in self.traces(text) {
            undone.push_str(&text[done..trace.at]);
            undone.push(trace.original);
            done = trace.at + trace.misread.len();
        }
        (done > 0).then(|| undone + &text[done..])
    }

    fn trace_at<'a>(&self, text: &'a str, at: usize) -> Option<Trace<'a>> {
        let mut decoder = self.written.new_decoder_without_bom_handling();
        let mut end = at;
        for character in text[at..].chars() {
            end += character.len_utf8();
            let mut units = [0; 4];
            let octet = [self.octet_read_as(character)?];
            let (result, _, len) =
                decoder.decode_to_utf16_without_replacement(&octet, &mut units, false);
            if result != encoding_rs::DecoderResult::InputEmpty {
                return None;
            }
            if let Some(original) = char::decode_utf16(units[..len].iter().copied()).next() {
                let original = original
                    .ok()
                    .filter(|&c| c != char::REPLACEMENT_CHARACTER)?;
                return Some(Trace {
                    at,
                    misread: &text[at..end],
                    original,
                });
            }
        }
        None
    }

    #[inline]
    fn octet_read_as(&self, character: char) -> Option<u8> {
        let octets = self.octets.get_or_init(|| {
            let high: Vec<u8> = (0x80..=0xFF).collect();
            let (characters, _) = self.read.decode_without_bom_handling(&high);
            let pairs = || characters.chars().zip(high.iter().copied());
            let mut octets = vec![0; pairs().map(|(c, _)| c as usize + 1).fold(0x100, usize::max)];
            // Many programs give a control for an octet from 0x80 to 0x9F, as ISO-8859-1 does.
            octets[0x80..0xA0].copy_from_slice(&high[..0x20]);
            pairs().for_each(|(character, octet)| octets[character as usize] = octet);
            octets
        });
        octets
            .get(character as usize)
            .copied()
            .filter(|&octet| octet != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_but_the_replacement_is_found_again() {
        let western = &MISREADINGS[0];
        for original in '\u{80}'..=char::MAX {
            let utf8 = original.to_string();
            let as_latin1 = encoding_rs::mem::decode_latin1(utf8.as_bytes());
            let (as_windows, _) = western.read.decode_without_bom_handling(utf8.as_bytes());
            for misread in [as_latin1, as_windows] {
                assert!(may_be_misread(misread.as_bytes()));
                let expected = (original != '\u{FFFD}').then(|| utf8.clone());
                assert_eq!(western.undo_whole(&misread), expected);
                assert_eq!(western.undo_traces(&misread), expected);
            }
        }
    }

    #[test]
    fn what_utf8_forbids_is_no_trace() {
        let overlong = ["À€", "À¦", "Á¿", "à€¯", "àŸ¿", "ð€€¯", "ð\u{8F}¿¿"];
        let out_of_range = ["í\u{A0}€", "í¿¿", "ô\u{90}€€", "õ€€€"];
        let cut_short = ["Ã", "â€", "ðŸ˜", "â€x"];
        for text in [&overlong[..], &out_of_range, &cut_short].concat() {
            assert_eq!(MISREADINGS[0].traces(text).next(), None, "{text}");
        }
    }
}
