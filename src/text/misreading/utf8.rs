//! Puts the octets behind a misread text together again, one at a time.

/// A decoder of UTF-8 that also takes a pair of surrogates, as Java and Oracle write an emoji.
#[derive(Clone, Copy, Default)]
pub struct Decoder {
    /// How many octets the current sequence lacks.
    lacking: u8,
    code: u32,
    /// A lower code would have had a shorter sequence.
    least: u32,
    /// The first of a pair of surrogates, or else 0.
    surrogate: u32,
}

impl Decoder {
    /// Whether it stands between two characters.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.lacking == 0 && self.surrogate == 0
    }

    /// Takes an octet, and gives the character that it ends. `None` means a fault. U+FFFD counts as
    /// one, since no repair may make it.
    #[inline]
    pub fn push(&mut self, octet: u8) -> Option<Option<char>> {
        let bits = u32::from(octet);
        (self.lacking, self.code, self.least) = match (self.lacking, octet) {
            (0, ..0x80) => (0, bits, 0),
            (0, 0xC2..=0xDF) => (1, bits & 0x1F, 0x80),
            (0, 0xE0..=0xEF) => (2, bits & 0x0F, 0x800),
            (0, 0xF0..=0xF4) => (3, bits & 0x07, 0x1_0000),
            (1.., 0x80..=0xBF) => (self.lacking - 1, self.code << 6 | bits & 0x3F, self.least),
            _ => return None,
        };
        if self.lacking > 0 {
            return Some(None);
        }
        let code = match (std::mem::take(&mut self.surrogate), self.code) {
            (_, code) if code < self.least || code == 0xFFFD => return None,
            (0, first @ 0xD800..0xDC00) => {
                self.surrogate = first;
                return Some(None);
            }
            (0, code) => code,
            (first, second @ 0xDC00..0xE000) => 0x1_0000 + ((first & 0x3FF) << 10 | second & 0x3FF),
            _ => return None,
        };
        char::from_u32(code).map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(octets: &[u8]) -> Option<String> {
        let mut decoder = Decoder::default();
        let characters = octets.iter().map(|&octet| decoder.push(octet));
        let characters: Vec<_> = characters.collect::<Option<_>>()?;
        decoder
            .is_idle()
            .then(|| characters.into_iter().flatten().collect())
    }

    #[test]
    fn agrees_with_the_standard_library() {
        for start in 0..=u16::MAX {
            for end in [&b""[..], b"\x80", b"\xBF\xBF", b"a"] {
                let octets = [&start.to_be_bytes(), end].concat();
                assert_eq!(decoded(&octets).as_deref(), str::from_utf8(&octets).ok());
            }
        }
    }

    #[test]
    fn surrogates_count_only_in_pairs() {
        let (first, second) = (b"\xED\xA0\xBD", b"\xED\xB8\x80");
        assert_eq!(decoded(&[*first, *second].concat()).as_deref(), Some("😀"));
        for wrong in [
            [second, first],
            [first, first],
            [first, b"abc"],
            [b"abc", first],
        ] {
            assert_eq!(decoded(&wrong.map(|half| *half).concat()), None);
        }
    }
}
