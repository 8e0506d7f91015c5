//! The charsets that a query may be in, and how likely each is before the query is seen.

use super::contest::Contest;
use super::evidence::{self, Evidence, MIXED_QUERY};
use super::language::{self, LANGUAGES};
use super::legacy::Legacy;
use super::model::Model;
use super::set::Set;
use super::utf8::{self, Verdict};
use super::{BIT, Cost, stray};
use crate::error::Quoted;
use crate::{Error, Result, Status};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8};

/// For a language other than those that were named.
const OTHER_LANGUAGE: Cost = 8 * BIT;
/// For a named language in a named charset that it does not normally use.
const UNUSUAL_CHARSET: Cost = 4 * BIT;
/// The most that a charset's rarity counts once it has been named.
const NAMED_CHARSET: Cost = BIT;
/// For any charset but windows-1252, which is the default of the web, where nothing was named.
const NOT_WESTERN: Cost = 2 * BIT;
/// The same where the evidence is one byte, which is some letter in nearly every charset.
const LONE_BYTE: Cost = 12 * BIT;

/// For a charset other than the favoured one.
const NOT_FAVOURED: Cost = 16 * BIT;

/// The charsets among which to guess. UTF-8 is always one of them, and by default the only one.
#[derive(Clone, Debug, Default)]
pub struct Candidates {
    charsets: Set,
    /// Those that were added one by one.
    named: Set,
    /// Those that may hold any language, not only the named ones.
    open: Set,
    languages: Set,
    /// The one that wins a close call, if any.
    favoured: Set,
}

impl Candidates {
    /// Adds one charset. UTF-8, and what [`for_label`](super::for_label) refuses, change nothing.
    pub fn add_charset(&mut self, encoding: &'static Encoding) {
        if let Some(charset) = Legacy::of(encoding) {
            self.charsets.insert(charset as usize);
            self.named.insert(charset as usize);
            self.open.insert(charset as usize);
        }
    }

    /// Adds one charset, which then wins over any other that is not clearly more plausible.
    pub fn favour(&mut self, encoding: &'static Encoding) {
        self.add_charset(encoding);
        if let Some(charset) = Legacy::of(encoding) {
            self.favoured.insert(charset as usize);
        }
    }

    /// Adds every legacy charset but ISO-2022-JP.
    pub fn add_any(&mut self) {
        for &charset in Legacy::ALL {
            if charset != Legacy::Iso2022Jp {
                self.charsets.insert(charset as usize);
                self.open.insert(charset as usize);
            }
        }
    }

    /// Adds the charsets of a language, and favours text in that language. The tag is a BCP 47 tag
    /// or a POSIX locale name, in any letter case. Fails with [`Status::UnknownLanguage`].
    pub fn add_language(&mut self, tag: &[u8]) -> Result<()> {
        let languages = language::for_tag(tag);
        if languages == Set::EMPTY {
            let message = format!("No charsets are known for the language {}", Quoted(tag));
            return Err(Error::new(Status::UnknownLanguage, message));
        }
        self.languages = self.languages.union(languages);
        for &(charset, _) in languages
            .members()
            .flat_map(|index| LANGUAGES[index].charsets)
        {
            self.charsets.insert(charset as usize);
        }
        Ok(())
    }

    /// Whether there is no candidate besides UTF-8.
    pub fn is_empty(&self) -> bool {
        self.charsets == Set::EMPTY
    }

    /// The candidates besides UTF-8.
    pub fn encodings(&self) -> impl Iterator<Item = &'static Encoding> {
        let members = self.charsets.members();
        members.map(|index| Legacy::ALL[index].encoding())
    }

    /// Whether `encoding` is a candidate. UTF-8 always is.
    pub fn contains(&self, encoding: &'static Encoding) -> bool {
        encoding == UTF_8
            || Legacy::of(encoding).is_some_and(|charset| self.charsets.contains(charset as usize))
    }

    /// The most plausible charset of one query, or `None` if no candidate decodes any of it.
    ///
    /// `texts` are its percent-decoded names and values that are not plain ASCII. The result need
    /// not decode all of them: some may be binary, and some UTF-8 beside a legacy charset, which
    /// [`Self::is_plainly_utf8`] tells.
    pub fn detect(&self, texts: &[&[u8]]) -> Option<&'static Encoding> {
        if self.charsets.contains(Legacy::Iso2022Jp as usize)
            && texts.iter().any(|text| is_iso_2022_jp(text))
        {
            return Some(ISO_2022_JP);
        }
        if texts.iter().all(|text| utf8::judge(text) == Verdict::Plain) {
            return Some(UTF_8);
        }
        self.weigh(texts)
    }

    /// Whether `text`, which is valid UTF-8, would by itself be detected as that.
    #[inline]
    pub fn takes_for_utf8(&self, text: &[u8]) -> bool {
        text.is_ascii() || !utf8::could_be_chance(text) || self.detect(&[text]) == Some(UTF_8)
    }

    /// Whether `text`, which is valid UTF-8, stays UTF-8 in a query whose charset is `legacy`.
    /// That charset need not be a candidate.
    pub fn is_plainly_utf8(&self, text: &[u8], legacy: &'static Encoding) -> bool {
        let charset = match Legacy::of(legacy) {
            None => return true,
            Some(Legacy::Iso2022Jp) => return !is_iso_2022_jp(text),
            Some(charset) => charset,
        };
        let Some(utf8_cost) = stray::cost_if_in_doubt(text, charset) else {
            return true;
        };
        let evidence = evidence::gather([(text, Verdict::Odd)].into_iter());
        let mut given = self.clone();
        given.add_charset(legacy);
        let mut contest = Contest::new(&evidence, Some(utf8_cost));
        contest.enter(charset, given.models(charset, 0));
        contest.winner().is_none()
    }

    fn weigh(&self, texts: &[&[u8]]) -> Option<&'static Encoding> {
        // ASCII words only tell languages apart.
        let is_language_known = self.languages.has_one_member() && self.open == Set::EMPTY;
        let doubtful = texts.iter().filter_map(|&text| match utf8::judge(text) {
            Verdict::Plain => None,
            verdict if is_language_known => Some((evidence::trim_ascii_words(text), verdict)),
            verdict => Some((text, verdict)),
        });
        let evidence = evidence::gather(doubtful);
        let has = |verdict| evidence.iter().any(|item| item.verdict == verdict);
        // An ASCII text with an escape is valid in every charset.
        let has_plain = evidence.len() < texts.iter().filter(|text| !text.is_ascii()).count();
        if has_plain && !has(Verdict::Invalid) {
            return Some(UTF_8);
        }
        let has_utf8 = has_plain || has(Verdict::Odd);
        let utf8_cost = (has_utf8 || has(Verdict::CutShort)).then(|| {
            let costs = evidence.iter().map(Evidence::utf8_cost);
            let credit = if has_plain { MIXED_QUERY } else { 0 };
            costs.fold(0, Cost::saturating_add).saturating_sub(credit)
        });

        let not_western = if evidence::is_lone_byte(&evidence) {
            LONE_BYTE
        } else {
            NOT_WESTERN
        };
        let mut contest = Contest::new(&evidence, utf8_cost);
        for charset in self.charsets.members().map(|index| Legacy::ALL[index]) {
            if charset != Legacy::Iso2022Jp {
                contest.enter(charset, self.models(charset, not_western));
            }
        }
        contest
            .winner()
            .map(Legacy::encoding)
            .or(has_utf8.then_some(UTF_8))
    }

    /// The models with which to read `charset`, each with its cost before any text is seen.
    /// `not_western` is [`NOT_WESTERN`] or what stands in for it.
    fn models(
        &self,
        charset: Legacy,
        not_western: Cost,
    ) -> impl Iterator<Item = (&'static Model, Cost)> {
        let is_passed_over =
            self.favoured != Set::EMPTY && !self.favoured.contains(charset as usize);
        let handicap = if is_passed_over { NOT_FAVOURED } else { 0 };
        let is_named = self.named.contains(charset as usize);
        let others = match self.open.contains(charset as usize) {
            true => language::users_of(charset),
            false => Set::EMPTY,
        };
        self.languages
            .union(others)
            .members()
            .filter_map(move |index| {
                let language = &LANGUAGES[index];
                let charset_cost = match (language.charset_cost(charset), is_named) {
                    (Some(cost), true) => cost.min(NAMED_CHARSET),
                    (None, true) => UNUSUAL_CHARSET,
                    (cost, false) => cost?,
                };
                let language_cost = match self.languages {
                    Set::EMPTY if is_named || charset == Legacy::Windows1252 => language.cost(),
                    Set::EMPTY => language.cost() + not_western,
                    named if named.contains(index) => 0,
                    _ => language.cost() + OTHER_LANGUAGE,
                };
                Some((&language.model, handicap + charset_cost + language_cost))
            })
    }
}

/// Whether escapes in `text` lead to Japanese. Nothing else looks like that, so it needs no score.
#[inline]
fn is_iso_2022_jp(text: &[u8]) -> bool {
    let mut units = Vec::new();
    text.is_ascii()
        && Legacy::Iso2022Jp.decode(text, &mut units)
        && units.iter().any(|&unit| unit >= 0x80)
}
