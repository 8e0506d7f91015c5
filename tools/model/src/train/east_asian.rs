//! The dictionaries of Japanese and Chinese, and the characters that only the charsets know.

use super::counts::Counts;
use super::vocabulary::add_spellings;
use super::{classify, words_of};
use crate::Result;
use crate::sources::Sources;
use crate::split::Share;
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS};
use std::ops::RangeInclusive;
use uri_octets::text::format::Script;

/// IPADIC's parts of speech, each with the weight of an entry and of its reading. It lists every
/// form of a verb, and every hamlet. Forms ask for the reading of a name.
const JAPANESE_PARTS: [(&str, f64, f64); 13] = [
    ("Noun", 1.0, 0.05),
    ("Noun.verbal", 2.0, 0.0),
    ("Noun.adjv", 1.0, 0.0),
    ("Noun.name", 1.5, 0.15),
    ("Noun.place", 0.3, 0.0),
    ("Noun.org", 0.3, 0.0),
    ("Noun.proper", 0.3, 0.0),
    ("Suffix", 3.0, 0.0),
    ("Verb", 0.1, 0.0),
    ("Adj", 0.1, 0.0),
    ("Adverb", 1.0, 0.0),
    ("Postp", 20.0, 0.0),
    ("Auxil", 10.0, 0.0),
];

/// The standards behind the charsets sort characters into a common and a rare level, which says how
/// likely one is that no source uses. Each row has a level's share of all words.
static LEVELS: [(&str, &Encoding, RangeInclusive<u16>, f64); 11] = [
    ("ja", EUC_JP, 0xB0A1..=0xCFD3, 0.03),
    ("ja", EUC_JP, 0xD0A1..=0xF4A6, 0.004),
    ("ja", SHIFT_JIS, 0xFA5C..=0xFC4B, 0.0005),
    ("ko", EUC_KR, 0xB0A1..=0xC8FE, 0.01),
    ("ko", EUC_KR, 0xCAA1..=0xFDFE, 0.01),
    ("zh", GBK, 0xB0A1..=0xD7F9, 0.02),
    ("zh", GBK, 0xD8A1..=0xF7FE, 0.004),
    // GBK has the traditional characters too.
    ("zh", BIG5, 0xA440..=0xC67E, 0.01),
    ("zh_Hant", BIG5, 0xA440..=0xC67E, 0.02),
    ("zh_Hant", BIG5, 0xC940..=0xF9D5, 0.002),
    ("ja", EUC_JP, 0xA4A1..=0xA4F3, 0.1),
];

/// The words of the language's dictionary, if it has one.
pub fn dictionary(sources: &Sources, locale: &str) -> Result<Counts> {
    let mut counts = Counts::new(Script::EastAsian);
    let mut add = |entry: &str, weight: f64| {
        for word in words_of(entry, Script::EastAsian).filter(|_| weight > 0.0) {
            add_spellings(&mut counts, locale, word, weight);
        }
    };
    match locale {
        "ja" => {
            for (part, weight, weight_of_reading) in JAPANESE_PARTS {
                for entry in sources.ipadic(part)? {
                    add(&entry.written, weight);
                    add(&entry.reading, weight_of_reading);
                    add(&in_hiragana(&entry.reading), weight_of_reading);
                }
            }
        }
        "zh" | "zh_Hant" => {
            let forms = sources.traditional_forms()?;
            let respell = |simplified: char| match forms.get(&simplified) {
                Some(forms) if locale == "zh_Hant" => forms[0],
                _ => simplified,
            };
            let words = sources.jieba()?.into_iter();
            for (word, count) in words.filter(|(word, _)| Share::of(word) == Share::Training) {
                let root = f64::from(count).sqrt();
                add(
                    &word.chars().map(respell).collect::<String>(),
                    root * root.sqrt(),
                );
            }
        }
        _ => {}
    }
    Ok(counts)
}

fn in_hiragana(katakana: &str) -> String {
    const DISTANCE: u32 = 'ア' as u32 - 'あ' as u32;
    let respell = |kana: char| match kana {
        'ァ'..='ヶ' => char::from_u32(kana as u32 - DISTANCE).unwrap_or(kana),
        _ => kana,
    };
    katakana.chars().map(respell).collect()
}

pub fn add_standard_characters(locale: &str, counts: &mut Counts) {
    let words = counts.words;
    for (_, encoding, codes, share) in LEVELS.iter().filter(|level| level.0 == locale) {
        // Only the EUC part of a charset that extends EUC belongs to the standard.
        let is_standard = |code: &[u8; 2]| code[1] >= 0xA1 || [BIG5, SHIFT_JIS].contains(encoding);
        let decode = |code: [u8; 2]| {
            encoding
                .decode_without_bom_handling(&code)
                .0
                .parse::<char>()
                .ok()
        };
        let letters = codes
            .clone()
            .map(u16::to_be_bytes)
            .filter(is_standard)
            .filter_map(decode);
        let letters: Vec<_> = letters
            .filter(|&letter| classify(letter).is_some())
            .collect();
        for &letter in &letters {
            counts.add_letter(letter, share * words / letters.len() as f64);
        }
    }
}
