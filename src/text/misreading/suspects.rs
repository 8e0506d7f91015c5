//! The quick tests that rule misreadings out. Most text passes none, and they are all that it costs.

use super::Misreading;
use super::utf8::Decoder;
use super::wrong_charset::{WrongCharset, octets_of};
use crate::simd::{self, BLOCK, dispatch};
use crate::text::candidates::Candidates;
use crate::text::charset::Charset;
use crate::text::partly_utf8::LEAD_BYTES;
use crate::text::set::Set;
use fearless_simd::prelude::*;
use std::sync::{LazyLock, OnceLock};

/// Past this, only Mac Roman and the double-byte charsets have characters.
const END_OF_SINGLE_BYTE: char = '\u{2600}';

/// The misreadings that are looked for. UTF-8 that was read as windows-1252 is always one.
#[derive(Clone, Copy)]
pub struct Suspects {
    /// The other charsets that UTF-8 may have been read in.
    read_as: Set,
    /// The old charsets that may have been read as windows-1252.
    written_in: Set,
}

impl Suspects {
    /// The misreadings to and from the charsets that the caller has given.
    #[inline]
    pub fn given(candidates: &Candidates) -> Self {
        let possible = WrongCharset::SINGLE_BYTE.union(WrongCharset::DOUBLE_BYTE);
        Self {
            read_as: candidates.decoders().intersection(possible),
            written_in: candidates.usual(),
        }
    }

    /// Those, and the ones that show themselves: by valid UTF-8, or by controls that no text has.
    #[inline]
    pub fn all(candidates: &Candidates) -> Self {
        Self {
            read_as: WrongCharset::SINGLE_BYTE.union(WrongCharset::DOUBLE_BYTE),
            written_in: candidates
                .usual()
                .union(Charset::set(&[Charset::Windows1252])),
        }
    }

    /// Whether any of them could have left a trace in `text`, which is UTF-8.
    #[inline]
    pub fn may_be_in(self, text: &[u8]) -> bool {
        if self.read_as.union(self.written_in) == Set::EMPTY {
            return may_be_western(text);
        }
        let is_suspect = |at: usize| self.is_suspect_run(&text[at..]);
        dispatch!(
            simd => {
                let mut last_bit = 0;
                for (index, chunk) in text.chunks(BLOCK).enumerate() {
                    let block = simd::load(simd, chunk);
                    let high = block.simd_ge(0x80).to_bitmask();
                    let starts = Set::from_bits(high & !(high << 1 | last_bit));
                    if starts.members().any(|at| is_suspect(index * BLOCK + at)) {
                        return true;
                    }
                    last_bit = high >> (BLOCK - 1);
                }
                may_be_western_in_blocks(simd, text)
            },
            else {
                let starts_run = |&at: &usize| !text[at].is_ascii() && (at == 0 || text[at - 1].is_ascii());
                may_be_western(text) || (0..text.len()).filter(starts_run).any(is_suspect)
            }
        )
    }

    /// Those that could explain all of `text`, to judge by its first characters beyond ASCII.
    pub fn of(self, text: &str) -> impl Iterator<Item = Misreading> {
        let start = &text.as_bytes()[encoding_rs::Encoding::ascii_valid_up_to(text.as_bytes())..];
        let first = run(start).next();
        let is_western =
            first.is_some_and(|first| WrongCharset::WESTERN.inverse().code_of(first).is_some());
        let written_in = if is_western {
            self.written_in
        } else {
            Set::EMPTY
        };
        let western = may_be_western(text.as_bytes()).then_some(WrongCharset::WESTERN);
        let read_as = western.into_iter().chain(self.wrong_charsets(start));
        let written_in = written_in.members().map(|number| Charset::ALL[number]);
        read_as
            .map(Misreading::Utf8As)
            .chain(written_in.map(Misreading::AsWestern))
    }

    /// Whether the characters beyond ASCII that `text` starts with could be damage.
    #[inline(never)]
    fn is_suspect_run(self, text: &[u8]) -> bool {
        self.wrong_charsets(text).next().is_some() || self.may_be_old_charset(text)
    }

    /// Those in which the run that starts `text` is UTF-8.
    #[inline(always)]
    fn wrong_charsets(self, text: &[u8]) -> impl Iterator<Item = WrongCharset> {
        let mut characters = run(text);
        let possible = match characters.next() {
            _ if self.read_as == Set::EMPTY => Set::EMPTY,
            Some(first @ ..END_OF_SINGLE_BYTE) => {
                let roles =
                    |character: char| ROLES.get(character as usize).copied().unwrap_or_default();
                let second = characters.next().map(roles).unwrap_or_default();
                roles(first).leads.intersection(second.continues)
            }
            Some('\u{F8FF}'..='\u{FB02}') => Charset::set(&[Charset::MacRoman]),
            Some(_) => WrongCharset::DOUBLE_BYTE,
            None => Set::EMPTY,
        };
        let possible = possible.intersection(self.read_as).members();
        possible
            .map(WrongCharset::numbered)
            .filter(|&wrong| is_utf8_in(wrong, text))
    }

    /// Whether an old charset has another character for one of the run's octets in windows-1252.
    #[inline]
    fn may_be_old_charset(self, text: &[u8]) -> bool {
        let western = WrongCharset::WESTERN.inverse();
        let mut octets = 0;
        for character in run(text) {
            match western.code_of(character) {
                Some(_) if character < '\u{A0}' => return self.written_in != Set::EMPTY,
                Some(code) => octets |= 1 << (code & 0x7F),
                None => return false,
            }
        }
        let mut charsets = self.written_in.members();
        charsets.any(|number| octets & unlike_western(Charset::ALL[number]) != 0)
    }
}

/// Whether UTF-8 that was read as windows-1252 could have left a trace anywhere in `text`.
#[inline]
pub fn may_be_western(text: &[u8]) -> bool {
    dispatch!(
        simd => may_be_western_in_blocks(simd, text),
        else text.windows(3).any(|octets| {
            matches!(octets, [0xC3, _, 0xC2 | 0xC4..] | [0xC3, 0x82 | 0x83, b' '])
        })
    )
}

/// A lead byte is read as one of `Â` to `ô`, and a continuation as a character beyond ASCII that is
/// none of `À` to `ÿ`. After `Â` and `Ã`, a space may have been a no-break one.
#[inline(always)]
fn may_be_western_in_blocks<S: Simd>(simd: S, text: &[u8]) -> bool {
    let (mut first, mut second) = (0, 0);
    let mut found = 0;
    for chunk in text.chunks(BLOCK) {
        let block = simd::load(simd, chunk);
        let leads = block.simd_eq(0xC3).to_bitmask();
        first |= leads << 2;
        second |= (block | 1).simd_eq(0x83).to_bitmask() << 1;
        let others = block.simd_ge(0xC2).to_bitmask() & !leads;
        found |= first & (others | second & block.simd_eq(b' ').to_bitmask());
        (first, second) = (first >> BLOCK, second >> BLOCK);
    }
    found != 0
}

/// The characters that `text` starts with, up to one that is ASCII or past U+FFFF.
#[inline(always)]
fn run(mut text: &[u8]) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || {
        let low = |octet: &u8| u32::from(octet & 0x3F);
        let code;
        (code, text) = match text {
            [a @ 0xC2..=0xDF, b, rest @ ..] => (low(a) << 6 | low(b), rest),
            [a @ 0xE0..=0xEF, b, c, rest @ ..] => {
                (low(&(a & 0x0F)) << 12 | low(b) << 6 | low(c), rest)
            }
            _ => return None,
        };
        char::from_u32(code)
    })
}

/// Whether the start of the run is UTF-8 when it is written in that charset.
#[inline]
fn is_utf8_in(wrong: WrongCharset, text: &[u8]) -> bool {
    /// Chance seldom gets further, and a run may be long.
    const ENOUGH: usize = 12;
    let inverse = wrong.inverse();
    let mut decoder = Decoder::default();
    let mut len = 0;
    for character in run(text).take(ENOUGH) {
        let mut octets = inverse.code_of(character).map(octets_of);
        if !octets
            .as_mut()
            .is_some_and(|octets| octets.all(|octet| decoder.push(octet).is_some()))
        {
            return false;
        }
        len += character.len_utf8();
    }
    let goes_on = text.get(len).is_some_and(|&next| !next.is_ascii());
    decoder.is_idle() || goes_on || (text.get(len) == Some(&b' ') && !wrong.is_double_byte())
}

/// The single-byte charsets in which a character is a lead byte of UTF-8, and a continuation.
#[derive(Clone, Copy, Default)]
struct Roles {
    leads: Set,
    continues: Set,
}

static ROLES: LazyLock<Box<[Roles]>> = LazyLock::new(|| {
    let mut table = vec![Roles::default(); END_OF_SINGLE_BYTE as usize];
    for number in WrongCharset::SINGLE_BYTE.members() {
        for (character, code) in WrongCharset::numbered(number).characters() {
            match (table.get_mut(character as usize), code as u8) {
                (Some(roles), ..0xC0) => roles.continues.insert(number),
                (Some(roles), octet) if LEAD_BYTES.contains(&octet) => roles.leads.insert(number),
                _ => {}
            }
        }
    }
    table.into()
});

/// A bit for each octet beyond ASCII that the charset reads as another printable character than
/// windows-1252 does.
fn unlike_western(charset: Charset) -> u128 {
    static MASKS: [OnceLock<u128>; Charset::ALL.len()] = [const { OnceLock::new() }; _];
    *MASKS[charset as usize].get_or_init(|| {
        if !charset.encoding().is_single_byte() {
            return u128::MAX;
        }
        let western = WrongCharset::WESTERN.inverse();
        let pairs = WrongCharset::OfTheWeb(charset).characters().into_iter();
        let unlike = pairs.filter(|&(character, code)| {
            character >= '\u{A0}' && western.code_of(character) != Some(code)
        });
        unlike.fold(0, |mask, (_, code)| mask | 1 << (code & 0x7F))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::testing::for_random_texts;

    #[test]
    fn a_trace_is_found_wherever_it_stands() {
        let suspects = Suspects::all(&Candidates::NONE);
        for_random_texts(&["é ".as_bytes(), "мир ".as_bytes()], |text, _| {
            let text = String::from_utf8_lossy(text).replace('\u{FFFD}', "");
            assert!(!suspects.may_be_in(text.as_bytes()), "{text}");
            for trace in [" Ã©", " Ã ", " √©", " РјРёСЂ", " 浣犲ソ", " \u{92}"] {
                assert!(
                    suspects.may_be_in((text.clone() + trace).as_bytes()),
                    "{text}{trace}"
                );
            }
        });
    }
}
