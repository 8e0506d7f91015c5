//! The text of one name or value, once the query's charset is settled.

use super::Settings;
use super::script_escapes::{has_percent_u, read_character_references, read_percent_u};
use crate::charset::Candidates;
use crate::mojibake;
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8};
use std::borrow::Cow;

/// A name or a value.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    /// As it is written in the query.
    pub raw: &'a [u8],
    /// Percent-decoded.
    pub octets: &'a [u8],
}

/// What a piece says.
pub struct Text<'a> {
    pub utf8: Cow<'a, [u8]>,
    /// The charset that the octets were read in.
    pub source: &'static Encoding,
    /// Whether it says more than its octets do in that charset.
    pub is_mended: bool,
}

pub struct Reader<'a> {
    pub settings: &'a Settings<'a>,
    pub charset: Option<&'static Encoding>,
    /// The charset was declared, and all of the query bears that out.
    is_trusted: bool,
}

impl<'a> Reader<'a> {
    pub fn new(settings: &'a Settings, charset: Option<&'static Encoding>) -> Self {
        Self {
            settings,
            charset,
            is_trusted: false,
        }
    }

    /// The reader for a declaration, if that holds: all the pieces decode, and not merely because they
    /// are UTF-8 in spite of it.
    pub fn for_declared(
        settings: &'a Settings,
        charset: &'static Encoding,
        pieces: &[Piece],
    ) -> Option<Self> {
        [true, false].into_iter().find_map(|is_trusted| {
            let reader = Self {
                settings,
                charset: Some(charset),
                is_trusted,
            };
            let count_own =
                |count, &piece| Some(count + usize::from(reader.decode(piece)?.source == charset));
            let own = pieces.iter().try_fold(0, count_own)?;
            (own == pieces.len() || (own > 0 && !is_trusted)).then_some(reader)
        })
    }

    /// `None` if the piece cannot be decoded.
    pub fn read<'p>(&self, piece: Piece<'p>) -> Option<Text<'p>> {
        let mut text = self.decode(piece)?;
        if self.settings.character_references
            && (text.source != UTF_8 || piece.octets.is_ascii())
            && let Some(resolved) = read_character_references(&text.utf8, |c| self.lacks(c))
        {
            (text.utf8, text.is_mended) = (resolved.into(), true);
        }
        if self.settings.repair
            && let Cow::Owned(repaired) = mojibake::repair(&text.utf8)
        {
            (text.utf8, text.is_mended) = (repaired.into(), true);
        }
        Some(text)
    }

    fn decode<'p>(&self, piece: Piece<'p>) -> Option<Text<'p>> {
        if self.settings.percent_u && has_percent_u(piece.raw) {
            let mut source = UTF_8;
            let utf8 = read_percent_u(piece.raw, |run| {
                let (utf8, charset) = self.decode_octets(run)?;
                source = if charset == UTF_8 { source } else { charset };
                Some(utf8)
            })?;
            return Some(Text {
                utf8: utf8.into(),
                source,
                is_mended: true,
            });
        }
        let (utf8, source) = self.decode_octets(piece.octets)?;
        Some(Text {
            utf8,
            source,
            is_mended: false,
        })
    }

    fn decode_octets<'p>(&self, octets: &'p [u8]) -> Option<(Cow<'p, [u8]>, &'static Encoding)> {
        let as_utf8 =
            (Encoding::utf8_valid_up_to(octets) == octets.len()).then_some((octets.into(), UTF_8));
        let charset = self.charset.unwrap_or(UTF_8);
        let candidates = &self.settings.options.candidates;
        // Single-byte charsets decode anything, but nobody types these controls: the value is binary.
        let is_binary = || octets.iter().any(|&b| b < b'\t');
        let is_chance = || {
            self.is_trusted
                && !charset.is_single_byte()
                && charset != SHIFT_JIS
                && is_like_two_hanzi(octets)
        };
        if charset == UTF_8
            || !self.settings.is_evidence(octets)
            || is_binary()
            || (as_utf8.is_none() && !self.is_trusted && is_broken_utf8(octets, candidates))
            || (as_utf8.is_some() && !is_chance() && candidates.is_plainly_utf8(octets, charset))
        {
            return as_utf8;
        }
        let decoded = charset.decode_without_bom_handling_and_without_replacement(octets);
        decoded
            .map(|text| (text.into_owned().into_bytes().into(), charset))
            .or(as_utf8)
    }

    /// Whether a browser could have had to send `c` as a reference.
    fn lacks(&self, c: char) -> bool {
        let lacks = |charset: &'static Encoding| charset.encode(c.encode_utf8(&mut [0; 4])).2;
        match self.charset {
            Some(charset) => lacks(charset),
            None => self.settings.options.candidates.encodings().any(lacks),
        }
    }
}

/// Whether valid UTF-8 could as well be one or two characters of a Chinese, Japanese or Korean charset:
/// they have two octets each, touch no ASCII letter or digit, and are not of one alphabet.
fn is_like_two_hanzi(utf8: &[u8]) -> bool {
    let mut octets = utf8.iter().copied().filter(|byte| !byte.is_ascii());
    let is_short = match std::array::from_fn(|_| octets.next()) {
        [Some(_), Some(_), None, None, None] => true,
        [Some(first), _, Some(second @ 0xC0..), Some(_), None] => first.abs_diff(second) > 1,
        _ => false,
    };
    let is_in_word = |pair: &[u8]| !pair.is_ascii() && pair.iter().any(u8::is_ascii_alphanumeric);
    is_short && !utf8.windows(2).any(is_in_word)
}

/// Whether the octets are text in UTF-8 but for a stray or a cut character. Another charset would
/// decode them into garbage.
pub fn is_broken_utf8(octets: &[u8], candidates: &Candidates) -> bool {
    const FEWEST_CHARACTERS: usize = 4;
    let mut faults = octets
        .utf8_chunks()
        .filter(|chunk| !chunk.invalid().is_empty());
    if faults.next().is_none() || faults.next().is_some() {
        return false;
    }
    let text: String = octets.utf8_chunks().map(|chunk| chunk.valid()).collect();
    text.chars().filter(|c| !c.is_ascii()).count() >= FEWEST_CHARACTERS
        && candidates.takes_for_utf8(text.as_bytes())
}
