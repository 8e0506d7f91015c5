//! Reads text from unpacked Debian packages.

mod cldr;
mod tesseract;

pub use cldr::Locale;

use crate::Result;
use encoding_rs::{EUC_JP, Encoding, UTF_8};
use regex::Regex;
use std::fs;
use std::path::PathBuf;

pub struct Sources {
    root: PathBuf,
}

/// An entry of IPADIC, a dictionary of Japanese.
pub struct JapaneseWord {
    pub written: String,
    /// How it is read, in katakana.
    pub reading: String,
}

impl Sources {
    /// `root` is the folder into which the packages were unpacked.
    pub fn new(root: &str) -> Self {
        Self { root: root.into() }
    }

    fn octets(&self, path: &str) -> Result<Vec<u8>> {
        let path = self.root.join(path);
        fs::read(&path).map_err(|error| format!("{}: {error}", path.display()).into())
    }

    fn text(&self, path: &str, encoding: &'static Encoding) -> Result<String> {
        Ok(encoding.decode(&self.octets(path)?).0.into_owned())
    }

    /// The names in a folder, in order.
    fn list(&self, path: &str) -> Result<Vec<String>> {
        let path = self.root.join(path);
        let entries =
            fs::read_dir(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        let mut names = entries
            .map(|entry| entry.map(name))
            .collect::<std::io::Result<Vec<_>>>()?;
        names.sort();
        Ok(names)
    }

    /// The entries of one part of speech, such as `Noun.name`.
    pub fn ipadic(&self, part: &str) -> Result<Vec<JapaneseWord>> {
        let text = self.text(&format!("usr/share/mecab/dic/ipadic/{part}.csv"), EUC_JP)?;
        let entry = |line: &str| {
            let mut columns = line.split(',').map(str::to_owned);
            Some(JapaneseWord {
                written: columns.next()?,
                reading: columns.nth(10)?,
            })
        };
        Ok(text.lines().filter_map(entry).collect())
    }

    /// The words of jieba's dictionary of Chinese with their counts, the commonest first.
    pub fn jieba(&self) -> Result<Vec<(String, u32)>> {
        let text = self.text("usr/lib/python3/dist-packages/jieba/dict.txt", UTF_8)?;
        let entry = |line: &str| {
            let mut columns = line.split(' ');
            Some((columns.next()?.to_owned(), columns.next()?.parse().ok()?))
        };
        let mut words: Vec<(String, u32)> = text.lines().filter_map(entry).collect();
        words.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        Ok(words)
    }

    /// The Japanese surnames and given names of ENAMDICT.
    pub fn enamdict(&self) -> Result<Vec<String>> {
        let text = self.text("usr/share/edict/enamdict", EUC_JP)?;
        let person = Regex::new(r"(?m)^(\S+) \[\S+\] /\((?:\w+,)*[sgmf][,)]")?;
        Ok(person
            .captures_iter(&text)
            .map(|found| found[1].to_owned())
            .collect())
    }

    /// The locales into which MediaWiki is translated.
    pub fn mediawiki_locales(&self) -> Result<Vec<String>> {
        let files = self.list("usr/share/mediawiki/languages/i18n")?.into_iter();
        Ok(files
            .filter_map(|file| Some(file.strip_suffix(".json")?.to_owned()))
            .collect())
    }

    /// MediaWiki's messages in one locale.
    pub fn mediawiki(&self, locale: &str) -> Result<Vec<String>> {
        let json = self.octets(&format!("usr/share/mediawiki/languages/i18n/{locale}.json"))?;
        let messages: serde_json::Map<_, _> = serde_json::from_slice(&json)?;
        Ok(messages
            .values()
            .filter_map(|message| Some(message.as_str()?.to_owned()))
            .collect())
    }

    /// Faker's strings for a locale, from its provider `person` or `address`. It may have none.
    pub fn faker(&self, provider: &str, locale: &str) -> Result<Vec<String>> {
        let folder = format!("usr/lib/python3/dist-packages/faker/providers/{provider}");
        if !self.list(&folder)?.iter().any(|name| name == locale) {
            return Ok(Vec::new());
        }
        let python = self.text(&format!("{folder}/{locale}/__init__.py"), UTF_8)?;
        let literal = Regex::new(r#"'([^'"{\\\n]+)'|"([^'"{\\\n]+)""#)?;
        let strings = literal
            .captures_iter(&python)
            .map(|found| found.extract::<1>().1[0].to_owned());
        Ok(strings.collect())
    }
}
