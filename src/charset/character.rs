//! What detection needs to know of a character, whatever the language.

/// Four bytes for each character below U+0800: the lower-case form (two bytes, little-endian), the
/// [`Kind`], and the [`Script`] with [`OBSCURE`] added.
static TABLE: &[u8; 4 * 0x800] = include_bytes!("tables/characters.bin");

const OBSCURE: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unassigned,
    /// Whatever is no part of a word: spaces, digits, punctuation and controls too.
    Symbol,
    Mark,
    Lower,
    Upper,
    Caseless,
}

/// A script, by the number that `tools/charset-model` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Script(pub u8);

impl Script {
    /// For what several scripts share.
    pub const COMMON: Self = Self(0);
    pub const LATIN: Self = Self(1);
    pub const CYRILLIC: Self = Self(3);
    pub const THAI: Self = Self(10);
    pub const HAN: Self = Self(11);
    /// Kana and Hangul.
    pub const SYLLABIC: Self = Self(12);

    /// Whether words may touch foreign words and symbols, without a space.
    pub fn runs_on(self) -> bool {
        matches!(self, Self::THAI | Self::HAN | Self::SYLLABIC)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character {
    /// The lower-case form.
    pub folded: u16,
    pub kind: Kind,
    pub script: Script,
    /// Whether it is a letter or a mark that no alphabet in CLDR has. Known below U+0800 only.
    pub is_obscure: bool,
}

impl Character {
    /// Describes a UTF-16 unit. From U+0800 on, only the letters of legacy charsets are known.
    #[inline]
    pub fn of(unit: u16) -> Self {
        use Kind::*;
        if let Some(&[low, high, kind, script]) = TABLE.as_chunks().0.get(usize::from(unit)) {
            const KINDS: [Kind; 6] = [Unassigned, Symbol, Mark, Lower, Upper, Caseless];
            return Self {
                folded: u16::from_le_bytes([low, high]),
                kind: KINDS[usize::from(kind)],
                script: Script(script & !OBSCURE),
                is_obscure: script & OBSCURE != 0,
            };
        }
        let (folded, kind, script) = match unit {
            0x4E00..=0x9FFF | 0x3005..=0x3006 => (unit, Caseless, Script::HAN),
            0x3041..=0x3096
            | 0x309D..=0x309E
            | 0x30A1..=0x30FA
            | 0x30FC..=0x30FE
            | 0xAC00..=0xD7A3
            | 0xFF66..=0xFF9F => (unit, Caseless, Script::SYLLABIC),
            0x0E01..=0x0E3A | 0x0E40..=0x0E4E => (unit, Caseless, Script::THAI),
            0x1E00..=0x1EFF if unit & 1 == 0 => (unit + 1, Upper, Script::LATIN),
            0x1E00..=0x1EFF => (unit, Lower, Script::LATIN),
            _ => (unit, Symbol, Script::COMMON),
        };
        Self {
            folded,
            kind,
            script,
            is_obscure: false,
        }
    }

    pub fn is_in_word(self) -> bool {
        !matches!(self.kind, Kind::Unassigned | Kind::Symbol)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_the_numbers_here() {
        for (character, folded, kind, script) in [
            ('É', 'é', Kind::Upper, Script::LATIN),
            ('İ', 'i', Kind::Upper, Script::LATIN),
            ('Ŵ', 'ŵ', Kind::Upper, Script::LATIN),
            ('Ẁ', 'ẁ', Kind::Upper, Script::LATIN),
            ('Я', 'я', Kind::Upper, Script::CYRILLIC),
            ('字', '字', Kind::Caseless, Script::HAN),
            ('£', '£', Kind::Symbol, Script::COMMON),
            ('\u{301}', '\u{301}', Kind::Mark, Script::COMMON),
            ('\u{378}', '\u{378}', Kind::Unassigned, Script::COMMON),
        ] {
            let expected = Character {
                folded: folded as u16,
                kind,
                script,
                is_obscure: false,
            };
            assert_eq!(Character::of(character as u16), expected);
        }
        assert!(Character::of('ƻ' as u16).is_obscure);
    }
}
