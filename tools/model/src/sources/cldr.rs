//! Unicode CLDR: keywords, display names, and the alphabet of each language.

use super::Sources;
use crate::Result;
use encoding_rs::UTF_8;
use regex::Regex;
use roxmltree::{Document, Node, ParsingOptions};
use std::collections::{BTreeMap, BTreeSet};

const COMMON: &str = "usr/share/unicode/cldr/common";

/// The elements that hold words of the language, and not patterns or codes.
const WORDY_ELEMENTS: &[&str] = &[
    "annotation",
    "language",
    "script",
    "territory",
    "variant",
    "key",
    "type",
    "month",
    "day",
    "quarter",
    "dayPeriod",
    "era",
    "displayName",
    "relative",
    "relativeTimePattern",
    "exemplarCity",
    "generic",
    "standard",
    "daylight",
    "unitPattern",
    "characterLabel",
    "listPatternPart",
];

#[derive(Default)]
pub struct Locale {
    pub strings: Vec<String>,
    /// The letters of the language's own words.
    pub alphabet: BTreeSet<char>,
    /// The letters of the words that it borrows.
    pub auxiliary: BTreeSet<char>,
}

impl Sources {
    /// Every locale without a region, by its name.
    pub fn cldr(&self) -> Result<BTreeMap<String, Locale>> {
        let has_region = Regex::new(r"_(?:[A-Z]{2}|\d{3})[_.]")?;
        let mut locales = BTreeMap::<_, Locale>::new();
        for folder in ["main", "annotations"] {
            for file in self.list(&format!("{COMMON}/{folder}"))? {
                if has_region.is_match(&file) {
                    continue;
                }
                let xml = self.text(&format!("{COMMON}/{folder}/{file}"), UTF_8)?;
                let options = ParsingOptions {
                    allow_dtd: true,
                    ..ParsingOptions::default()
                };
                let locale = locales.entry(file.replace(".xml", "")).or_default();
                for node in Document::parse_with_options(&xml, options)?.descendants() {
                    locale.take_in(node);
                }
            }
        }
        Ok(locales)
    }

    /// The traditional forms of each simplified Chinese character that has any.
    pub fn traditional_forms(&self) -> Result<BTreeMap<char, Vec<char>>> {
        let rules = self.text(
            &format!("{COMMON}/transforms/Simplified-Traditional.xml"),
            UTF_8,
        )?;
        let mut forms = BTreeMap::<_, Vec<_>>::new();
        for rule in rules.lines() {
            if let [simplified, '↔' | '→', traditional, ';'] = rule.chars().collect::<Vec<_>>()[..]
            {
                forms.entry(simplified).or_default().push(traditional);
            }
        }
        Ok(forms)
    }
}

impl Locale {
    fn take_in(&mut self, node: Node) {
        let text = node.text().unwrap_or_default();
        match (node.tag_name().name(), node.attribute("type")) {
            ("exemplarCharacters", None) => self.alphabet.extend(members_of(text)),
            ("exemplarCharacters", Some("auxiliary")) => self.auxiliary.extend(members_of(text)),
            (name, _) if WORDY_ELEMENTS.contains(&name) => self.strings.push(text.to_owned()),
            _ => {}
        }
    }
}

/// The characters of a set such as `[a-z \u0301 {ch}]`, with those of its syntax among them.
fn members_of(set: &str) -> Vec<char> {
    let mut parts = set.split("\\u");
    let mut characters: Vec<char> = parts.next().unwrap_or_default().chars().collect();
    for (digits, rest) in parts.filter_map(|part| part.split_at_checked(4)) {
        characters.extend(
            u32::from_str_radix(digits, 16)
                .ok()
                .and_then(char::from_u32),
        );
        characters.extend(rest.chars());
    }
    let ranges = characters
        .windows(3)
        .filter(|range| range[1] == '-' && range[0].is_alphabetic());
    let inner: Vec<char> = ranges.flat_map(|range| range[0]..=range[2]).collect();
    [characters, inner].concat()
}
