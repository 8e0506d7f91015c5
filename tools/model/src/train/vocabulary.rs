//! The words on which each language is trained, and what each weighs.

use super::counts::Counts;
use super::respell::respellings;
use super::{east_asian, fold, words_of};
use crate::Result;
use crate::sources::{Locale, Sources};
use std::collections::BTreeMap;
use uri_octets::text::format::Script;

/// A word list weighs at most this many words, so that no model is too sure of itself.
const HEAVIEST_LIST: f64 = 40_000.0;
/// The share of all words that are single letters, since a value may be just that.
const SINGLE_LETTERS: f64 = 0.02;

/// Tesseract's name for each language of which it has a word list.
const TESSERACT_NAMES: &str = "af:afr ar:ara az:aze be:bel bg:bul br:bre ca:cat cs:ces cy:cym da:dan de:deu el:ell \
    en:eng eo:epo es:spa et:est eu:eus fa:fas fi:fin fo:fao fr:fra ga:gle gd:gla gl:glg he:heb hr:hrv hu:hun is:isl \
    it:ita kk:kaz ko:kor ku:kmr lt:lit lv:lav mk:mkd mn:mon mt:mlt nl:nld no:nor pl:pol pt:por ro:ron ru:rus sk:slk \
    sl:slv sq:sqi sr:srp sv:swe th:tha tr:tur uk:ukr ur:urd vi:vie yi:yid zh_Hant:chi_tra";

pub fn tesseract_name(locale: &str) -> Option<&'static str> {
    let mut pairs = TESSERACT_NAMES
        .split_whitespace()
        .filter_map(|pair| pair.split_once(':'));
    pairs
        .find(|&(known, _)| known == locale)
        .map(|(_, name)| name)
}

pub fn count(
    sources: &Sources,
    cldr: &BTreeMap<String, Locale>,
    name: &str,
    script: Script,
) -> Result<Counts> {
    let locale = cldr
        .get(name)
        .ok_or_else(|| format!("CLDR has no locale {name}"))?;
    let mut counts = running_text(locale, name, script);
    let lists = [
        web_words(sources, locale, name, script)?,
        east_asian::dictionary(sources, name)?,
    ];
    for list in lists.iter().filter(|list| list.words > 0.0) {
        counts.mix_in(list, list.words.min(HEAVIEST_LIST));
    }
    let words = counts.words;
    for (letter, share) in counts.letter_shares() {
        counts.add_letter(letter, SINGLE_LETTERS * words * share);
    }
    east_asian::add_standard_characters(name, &mut counts);
    Ok(counts)
}

/// Adds a word, and the other ways in which old charsets have it.
pub fn add_spellings(counts: &mut Counts, locale: &str, word: &str, weight: f64) {
    // A held-back word must not come in under another spelling.
    if crate::split::Share::of(word) == crate::split::Share::Training {
        counts.add_training_word(word, weight);
        for (spelling, share) in respellings(locale, word) {
            counts.add_training_word(&spelling, share * weight);
        }
    }
}

/// CLDR repeats a few nouns very often, hence the root. It has few sentences, so short words are
/// damped less.
fn running_text(locale: &Locale, name: &str, script: Script) -> Counts {
    let mut occurrences = BTreeMap::<String, f64>::new();
    for word in locale
        .strings
        .iter()
        .flat_map(|text| words_of(text, script))
    {
        *occurrences
            .entry(word.chars().map(fold).collect())
            .or_default() += 1.0;
    }
    let mut counts = Counts::new(script);
    for (word, count) in occurrences {
        let is_short = word.chars().count() <= 3 && script != Script::EastAsian;
        let weight = if is_short {
            count.sqrt() * count.sqrt().sqrt()
        } else {
            count.sqrt()
        };
        add_spellings(&mut counts, name, &word, weight);
    }
    counts
}

/// A list has each word once, while text has short words more often than long ones.
fn web_words(sources: &Sources, locale: &Locale, name: &str, script: Script) -> Result<Counts> {
    let mut counts = Counts::new(script);
    let Some(list) = tesseract_name(name) else {
        return Ok(counts);
    };
    // The web has mojibake and foreign words too.
    let is_native = |letter: char| {
        let letter = fold(letter);
        let is_listed = locale.alphabet.contains(&letter) || locale.auxiliary.contains(&letter);
        letter.is_ascii() || script == Script::EastAsian || is_listed
    };
    sources.tesseract(list, |entry| {
        for word in words_of(entry, script).filter(|word| word.chars().all(is_native)) {
            let len = word.chars().count().max(4) as f64;
            add_spellings(&mut counts, name, word, 16.0 / (len * len));
        }
    })?;
    Ok(counts)
}
