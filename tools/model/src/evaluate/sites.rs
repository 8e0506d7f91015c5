//! The texts that are tested on, for each kind of site.

use crate::Result;
use crate::sources::Sources;
use crate::split::Share;
use crate::train::{classify, fold, tesseract_name, words_of};
use encoding_rs::Encoding;
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use uri_octets::text::for_label;
use uri_octets::text::format::{Script, models};

/// The tag that is given as `language`, the locale in CLDR, in MediaWiki and in Faker, the country's
/// domain, and the usual charsets.
const SITES: &str = "
    de    de      de      de_DE de windows-1252
    fr    fr      fr      fr_FR fr windows-1252
    es    es      es      es_ES es windows-1252
    pt    pt      pt      pt_BR br windows-1252
    it    it      it      it_IT it windows-1252
    sv    sv      sv      sv_SE se windows-1252
    da    da      da      dk_DK dk windows-1252
    nb    no      nb      no_NO no windows-1252
    fi    fi      fi      fi_FI fi windows-1252
    is    is      is      -     is windows-1252
    pl    pl      pl      pl_PL pl windows-1250 ISO-8859-2
    cs    cs      cs      cs_CZ cz windows-1250 ISO-8859-2
    sk    sk      sk      sk_SK sk windows-1250 ISO-8859-2
    hu    hu      hu      hu_HU hu windows-1250 ISO-8859-2
    hr    hr      hr      hr_HR hr windows-1250 ISO-8859-2
    ro    ro      ro      ro_RO ro windows-1250
    lt    lt      lt      lt_LT lt windows-1257
    lv    lv      lv      lv_LV lv windows-1257
    et    et      et      et_EE ee windows-1257
    tr    tr      tr      tr_TR tr windows-1254
    vi    vi      vi      -     vn windows-1258
    ru    ru      ru      ru_RU ru windows-1251 KOI8-R
    uk    uk      uk      uk_UA ua windows-1251 KOI8-U
    bg    bg      bg      bg_BG bg windows-1251
    el    el      el      el_GR gr windows-1253 ISO-8859-7
    he    he      he      he_IL il windows-1255
    ar    ar      ar      ar_AA sa windows-1256
    th    th      th      th_TH th windows-874
    ja    ja      ja      ja_JP jp Shift_JIS EUC-JP
    ko    ko      ko      ko_KR kr EUC-KR
    zh-CN zh      zh-hans zh_CN cn GBK
    zh-TW zh_Hant zh-hant zh_TW tw Big5";

/// So that no language outweighs the others.
const MOST_OF_A_KIND: usize = 500;

/// A site in one language. Its words are all of the share that is measured.
pub struct Site {
    pub language: &'static str,
    pub domain: &'static str,
    pub script: Script,
    pub charsets: Vec<&'static Encoding>,
    /// From MediaWiki, with a letter beyond ASCII.
    pub words: Vec<String>,
    /// Of people and of places, from Faker.
    pub names: Vec<String>,
    /// Two to four capitals that the web has in no other letter case.
    pub abbreviations: Vec<String>,
    /// The commonest letters beyond ASCII. These are not held back from training.
    pub letters: Vec<String>,
    /// Words of the web with a letter beyond ASCII, in capitals.
    pub capitals: Vec<String>,
}

pub struct Texts {
    pub sites: Vec<Site>,
    pub japanese_names: Vec<String>,
    /// From a list of names that is not trained on at all.
    pub rare_japanese_names: Vec<String>,
    /// The 20,000 commonest of several characters, each with whether it is of the measured share.
    pub chinese_words: Vec<(String, bool)>,
    /// All of MediaWiki's messages in all locales that are not ASCII. Many of their words are trained on.
    pub messages: Vec<String>,
    /// The pieces between the spaces of those messages, with their punctuation.
    pub tokens: Vec<String>,
    share: Share,
}

impl Texts {
    pub fn read(sources: &Sources, share: Share) -> Result<Self> {
        let is_measured = |word: &String| Share::of(word) == share;
        let mut messages = BTreeSet::new();
        for locale in sources.mediawiki_locales()? {
            messages.extend(
                sources
                    .mediawiki(&locale)?
                    .into_iter()
                    .filter(|text| !text.is_ascii()),
            );
        }
        let tokens = messages
            .iter()
            .flat_map(|message| message.split([' ', '\n']));
        let tokens = tokens.filter(|token| !token.is_ascii() && Share::of(token) == share);
        let tokens = distinct(tokens.map(str::to_owned));
        let names = sources
            .ipadic("Noun.name")?
            .into_iter()
            .map(|entry| entry.written);
        let chinese = sources
            .jieba()?
            .into_iter()
            .filter(|(word, _)| word.chars().count() > 1);
        Ok(Self {
            sites: SITES
                .trim()
                .lines()
                .map(|row| Site::read(sources, row, share))
                .collect::<Result<_>>()?,
            japanese_names: distinct(names.filter(is_measured)),
            rare_japanese_names: distinct(sources.enamdict()?.into_iter().filter(is_measured)),
            chinese_words: chinese
                .take(20_000)
                .map(|(word, _)| (word.clone(), is_measured(&word)))
                .collect(),
            messages: messages.into_iter().filter(is_measured).collect(),
            tokens,
            share,
        })
    }

    /// Tuning and testing also differ in what is drawn by lot.
    pub fn random(&self) -> Rng {
        Rng::with_seed(self.share as u64)
    }
}

impl Site {
    fn read(sources: &Sources, row: &'static str, share: Share) -> Result<Self> {
        let columns: Vec<_> = row.split_whitespace().collect();
        let [language, locale, wiki, faker, domain, ref charsets @ ..] = columns[..] else {
            return Err(format!("too few columns: {row}").into());
        };
        let (_, script) = models()
            .find(|model| model.0 == locale)
            .ok_or("no such model")?;
        let measured = |texts: &[String]| {
            let words = texts.iter().flat_map(|text| words_of(text, script));
            let words = words.filter(|word| !word.is_ascii() && word.chars().count() > 1);
            distinct(
                words
                    .filter(|word| Share::of(word) == share)
                    .map(str::to_owned),
            )
        };
        let messages = sources.mediawiki(wiki)?;
        let names = [
            sources.faker("person", faker)?,
            sources.faker("address", faker)?,
        ]
        .concat();
        let mut web = Vec::new();
        if let Some(list) = tesseract_name(locale) {
            sources.tesseract(list, |entry| {
                web.extend((!entry.is_ascii()).then(|| entry.to_owned()))
            })?;
        }
        let web = measured(&web);
        let is_in_capitals = |word: &&String| word.chars().all(char::is_uppercase);
        let folded = |word: &String| word.chars().map(fold).collect::<String>();
        let ordinary: BTreeSet<_> = web
            .iter()
            .filter(|word| !is_in_capitals(word))
            .map(folded)
            .collect();
        let abbreviations = web.iter().filter(is_in_capitals);
        let abbreviations = abbreviations
            .filter(|word| word.chars().count() <= 4 && !ordinary.contains(&folded(word)));
        Ok(Self {
            language,
            domain,
            script,
            charsets: charsets
                .iter()
                .map(|label| Ok(for_label(label.as_bytes())?))
                .collect::<Result<_>>()?,
            words: some_of(measured(&messages)),
            names: some_of(measured(&names)),
            abbreviations: some_of(abbreviations.cloned().collect()),
            letters: commonest_letters(&messages, script),
            capitals: distinct(web.iter().map(|word| word.to_uppercase())),
        })
    }

    /// Each word, with `len - 1` others after it.
    pub fn phrases(&self, len: usize) -> Vec<String> {
        let space = if matches!(self.language, "ja" | "th" | "zh-CN" | "zh-TW") {
            ""
        } else {
            " "
        };
        self.words
            .windows(len)
            .map(|words| words.join(space))
            .collect()
    }
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    texts.collect::<BTreeSet<_>>().into_iter().collect()
}

fn some_of(mut texts: Vec<String>) -> Vec<String> {
    Rng::with_seed(1).shuffle(&mut texts);
    texts.truncate(MOST_OF_A_KIND);
    texts
}

fn commonest_letters(messages: &[String], script: Script) -> Vec<String> {
    const FEWEST_USES: usize = 20;
    let mut uses = BTreeMap::<char, usize>::new();
    for letter in messages.iter().flat_map(|message| message.chars()) {
        let is_own = classify(letter).is_some_and(|class| class.1 == script);
        *uses.entry(letter).or_default() +=
            usize::from(is_own && letter.is_alphabetic() && !letter.is_ascii());
    }
    let letters = uses.into_iter().filter(|&(_, uses)| uses >= FEWEST_USES);
    letters.map(|(letter, _)| letter.into()).collect()
}
