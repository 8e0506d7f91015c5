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

/// Whether valid UTF-8 is one character, or two with an obscure one among them. Such a text is not
/// odd by itself, but may yield to other evidence.
pub fn is_too_short_to_tell(text: &str) -> bool {
    match non_ascii_characters(text.as_bytes()) {
        1 => text.len() < 4 && text.chars().count() == 1,
        2 => text.len() == 4 && has_obscure_character(text),
        _ => false,
    }
}

pub fn has_obscure_character(text: &str) -> bool {
    characters(text).any(|character| character.is_obscure && !is_usual_mark(character))
}

/// Whether valid UTF-8 is short, and free of the three-byte characters that chance hardly makes.
#[inline]
pub fn could_be_chance(text: &[u8]) -> bool {
    text.len() <= LONGEST_BY_CHANCE && text.iter().all(|&byte| byte < 0xE0)
}

fn non_ascii_characters(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte >= 0xC0).count()
}

/// Right only for text without characters past U+FFFF.
fn characters(text: &str) -> impl Iterator<Item = Character> + Clone {
    text.chars()
        .map(|character| Character::of(character as u16))
}

/// A single assigned character is never odd: anyone may look one up.
fn is_odd(text: &str) -> bool {
    // Most texts are settled here: letters of one ordinary alphabet, and common symbols.
    let mut previous = Character::of(0);
    let is_ordinary = characters(text).all(|next| {
        let last = std::mem::replace(&mut previous, next);
        match (last.kind, next.kind) {
            (_, Kind::Symbol) => true,
            (_, Kind::Unassigned | Kind::Mark) | (Kind::Lower, Kind::Upper) => false,
            (Kind::Symbol, _) => !next.is_obscure,
            _ => !next.is_obscure && last.script == next.script,
        }
    });
    if is_ordinary {
        return false;
    }
    if characters(text).any(|character| character.kind == Kind::Unassigned) {
        return true;
    }
    let mut pairs = characters(text).zip(characters(text).skip(1));
    if text.contains(|character: char| character.is_ascii_alphabetic()) {
        return pairs.any(|(first, second)| breaks_capitals(first, second));
    }
    // Faces such as (òДó) mix scripts on purpose.
    if text.contains(['(', ')', '_', '^', '/', '[', '*', '<', '>']) {
        return false;
    }
    pairs.clone().next().is_some_and(starts_with_stray_mark)
        || pairs.any(|(first, second)| clash(first, second))
}

/// Two accented capitals in a Latin charset, like the ÓŁ of PÓŁNOC, are one character in UTF-8: a
/// mark, or a letter of an extended Cyrillic or Arabic alphabet.
fn breaks_capitals(first: Character, second: Character) -> bool {
    let is_out_of_place = match second.kind {
        Kind::Symbol => false,
        // Decomposed Latin letters use the marks up to the ogonek.
        Kind::Mark => second.folded > 0x328,
        _ => matches!(second.folded, 0x4C0..0x530 | 0x670..0x800),
    };
    first.kind == Kind::Upper && first.folded < 0x80 && is_out_of_place
}

fn starts_with_stray_mark((first, second): (Character, Character)) -> bool {
    let is_own_script = first.script == second.script && first.script != Script::COMMON;
    first.kind == Kind::Mark && !is_usual_mark(first) && second.folded >= 0x80 && !is_own_script
}

/// Whether no word has these two side by side.
fn clash(first: Character, second: Character) -> bool {
    let is_neutral = |character: Character| !character.is_in_word() || is_usual_mark(character);
    if is_neutral(first) || is_neutral(second) || (is_phonetic(first) && is_phonetic(second)) {
        return false;
    }
    let has_obscure = first.is_obscure || second.is_obscure;
    match (first.script, second.script) {
        (Script::COMMON, _) => first.is_obscure,
        (Script::LATIN, Script::COMMON) => second.is_obscure,
        (_, Script::COMMON) => has_obscure,
        (Script::LATIN, Script::LATIN) => has_obscure || is_stray_capital(first, second),
        // Cyrillic text borrows accented letters, to show stress and for minority languages.
        (Script::LATIN, Script::CYRILLIC) | (Script::CYRILLIC, Script::LATIN) => {
            has_obscure || first.kind == Kind::Lower && second.kind == Kind::Upper
        }
        (one, other) => one != other || is_stray_capital(first, second),
    }
}

/// Whether a capital follows a small letter, other than in units (кБ, μΩ) or in mojibake (ðŸ).
fn is_stray_capital(first: Character, second: Character) -> bool {
    let is_extended = |letter: Character| {
        matches!(letter.folded, 0x100..0x3B1 | 0x3CA..0x430 | 0x460..0x530)
            && !matches!(letter.folded, 0x153 | 0x161 | 0x17E)
    };
    (first.kind, second.kind) == (Kind::Lower, Kind::Upper)
        && first.folded != second.folded
        && (is_extended(first) || is_extended(second))
}

/// The accents of Latin, Cyrillic and Greek, and the vowel signs of Arabic.
fn is_usual_mark(character: Character) -> bool {
    matches!(character.folded, 0x300..0x316 | 0x342..0x346 | 0x64B..0x656)
}

/// Whether the International Phonetic Alphabet may have this letter or mark.
fn is_phonetic(letter: Character) -> bool {
    letter.kind != Kind::Upper
        && matches!(letter.folded, 0xE0..0x180 | 0x250..0x370 | 0x3B2 | 0x3B8 | 0x3C7)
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
        for text in ["ľЬ", "ƻľ", "дա", "\u{33E}é", "M\u{64E}E", "\u{378}"] {
            assert_eq!(judge(text.as_bytes()), Verdict::Odd, "{text}");
        }
    }

    #[test]
    fn a_cut_counts_only_after_some_characters() {
        assert_eq!(judge(&"日本語".as_bytes()[..8]), Verdict::CutShort);
        assert_eq!(judge(b"caf\xE9"), Verdict::Invalid);
    }
}
