//! Tells real UTF-8 from the few legacy texts that are valid UTF-8 by chance.

use super::character::{Character, Kind, Script};

/// Chance does not make longer texts valid.
const LONGEST_BY_CHANCE: usize = 24;

/// What a text is to UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Valid, and nothing speaks against it.
    Plain,
    /// Valid, but like nothing that people write.
    Odd,
    /// Valid for some characters, and then cut off in the middle of one.
    CutShort,
    Invalid,
}

#[inline]
pub fn judge(text: &[u8]) -> Verdict {
    match str::from_utf8(text) {
        Ok(valid) if could_be_chance(text) && is_odd(valid) => Verdict::Odd,
        Ok(_) => Verdict::Plain,
        Err(error) if error.error_len().is_none() && non_ascii_characters(text) > 2 => {
            Verdict::CutShort
        }
        Err(_) => Verdict::Invalid,
    }
}

/// Whether valid UTF-8 is short, and free of the three-byte characters that chance hardly makes.
pub fn could_be_chance(text: &[u8]) -> bool {
    text.len() <= LONGEST_BY_CHANCE && text.iter().all(|&byte| byte < 0xE0)
}

pub fn non_ascii_characters(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte >= 0xC0).count()
}

/// A single assigned character is never odd: anyone may look one up.
fn is_odd(text: &str) -> bool {
    let mut previous = None;
    let mut has_clash = false;
    for unit in text.chars().map(|character| character as u16) {
        let character = Character::of(unit);
        if character.kind == Kind::Unassigned {
            return true;
        }
        if let Some(first) = previous {
            has_clash |= clash(first, character) || (has_no_base(first, text) && unit >= 0x80);
        }
        previous = Some(character);
    }
    // Faces such as (òДó) mix scripts on purpose.
    has_clash && !text.contains(['(', ')', '_', '^', '/', '[', '*', '<', '>'])
}

fn has_no_base(character: Character, text: &str) -> bool {
    character.kind == Kind::Mark && text.starts_with(|first| first as u16 == character.folded)
}

/// Whether no word has these two side by side.
fn clash(first: Character, second: Character) -> bool {
    let is_plain_run = first.script == second.script && first.script != Script::LATIN;
    if is_plain_run || !first.is_in_word() || !second.is_in_word() {
        return false;
    }
    if first.folded < 0x80 || second.folded < 0x80 {
        // Any script may touch ASCII, but its marks need a base of its own.
        return second.kind == Kind::Mark && second.script != Script::COMMON;
    }
    let is_phonetic = |letter: Character| (0x250..0x370).contains(&letter.folded);
    let one_way = |a: Character, b: Character| match (a.script, b.script) {
        (Script::LATIN, Script::LATIN) => a.is_obscure && !is_phonetic(a),
        (Script::LATIN | Script::COMMON, Script::COMMON) => a.is_obscure && !is_phonetic(a),
        (Script::COMMON, Script::LATIN) => false,
        (Script::COMMON, _) => a.is_obscure,
        (_, Script::COMMON) => false,
        (Script::GREEK, Script::LATIN) => !is_one_of(a, "βθχ"),
        (Script::LATIN, Script::CYRILLIC) => !is_one_of(a, "áéóýæçöüÿăĕə"),
        (Script::LATIN, Script::GREEK) | (Script::CYRILLIC, Script::LATIN) => false,
        _ => true,
    };
    one_way(first, second) || one_way(second, first)
}

fn is_one_of(letter: Character, letters: &str) -> bool {
    letters.encode_utf16().any(|unit| unit == letter.folded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_people_write_is_plain() {
        for text in [
            "é",
            "ƻ",
            "\u{301}",
            "да",
            "°C",
            "µΩ",
            "Ωm",
            "θɪŋk",
            "ɡʷ",
            "бóльшая",
            "мѣсто",
            "(òДó)",
            "שָׁלוֹם",
            "Ã©",
            "å\u{AD}\u{97}",
            "日本",
            "😀",
        ] {
            assert_eq!(judge(text.as_bytes()), Verdict::Plain, "{text}");
        }
    }

    #[test]
    fn jumbled_scripts_are_odd() {
        for text in ["ŮЬ", "ƻľ", "дա", "\u{33E}é", "M\u{64E}E", "\u{378}"] {
            assert_eq!(judge(text.as_bytes()), Verdict::Odd, "{text}");
        }
    }

    #[test]
    fn a_cut_counts_only_after_some_characters() {
        assert_eq!(judge(&"日本語".as_bytes()[..8]), Verdict::CutShort);
        assert_eq!(judge(b"caf\xE9"), Verdict::Invalid);
    }
}
