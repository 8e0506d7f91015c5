//! Spellings that the sources lack, and that text in old charsets has.

use super::fold;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

const HALF_WIDTH_KANA: RangeInclusive<char> = 'ｦ'..='ﾟ';

/// The other spellings of a word, each with its weight beside the usual one.
pub fn respellings(locale: &str, word: &str) -> Vec<(String, f64)> {
    let replaced = |from: &str, to: &str| {
        let replace = |letter: char| from.chars().zip(to.chars()).find(|pair| pair.0 == letter);
        word.chars()
            .map(fold)
            .map(|letter| replace(letter).map_or(letter, |pair| pair.1))
            .collect()
    };
    let mut spellings = match locale {
        // Stand-ins for letters that the charset lacks.
        "az" => vec![(replaced("ə", "ä"), 0.5)],
        "fa" | "ur" => vec![(replaced("ی", "ي"), 1.0)],
        "ro" => vec![(replaced("șț", "şţ"), 1.0)],
        "vi" => vec![
            (with_tones_apart(word, ""), 1.0),
            (with_tones_apart(word, "àáèéíóùú"), 1.0),
        ],
        "ja" => vec![(in_half_width(word), 0.1)],
        _ => Vec::new(),
    };
    spellings.retain(|(spelling, _)| !spelling.chars().eq(word.chars().map(fold)));
    spellings
}

/// Vietnamese as windows-1258 has it: a tone is a mark of its own, except on the letters `kept`.
fn with_tones_apart(word: &str, kept: &str) -> String {
    let is_tone = |mark: &char| "\u{300}\u{301}\u{303}\u{309}\u{323}".contains(*mark);
    let respell = |letter: char| -> String {
        if kept.contains(letter) {
            return letter.into();
        }
        let (tones, rest): (String, String) = letter.nfd().partition(is_tone);
        rest.nfc().chain(tones.chars()).collect()
    };
    word.chars().map(fold).map(respell).collect()
}

pub fn is_half_width(letter: char) -> bool {
    HALF_WIDTH_KANA.contains(&letter)
}

/// A word in katakana as old phones and banks write it. Any other word stays.
pub fn in_half_width(word: &str) -> String {
    static FORMS: LazyLock<BTreeMap<char, char>> = LazyLock::new(|| {
        HALF_WIDTH_KANA
            .filter_map(|half| Some((half.nfkc().next()?, half)))
            .collect()
    });
    let half_width = word
        .nfd()
        .map(|kana| FORMS.get(&kana))
        .collect::<Option<String>>();
    half_width.unwrap_or_else(|| word.to_owned())
}
