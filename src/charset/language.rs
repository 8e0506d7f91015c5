//! The languages that have a model, their charsets, and their tags.

use super::legacy::Legacy::{self, *};
use super::model::Model;
use super::set::Set;
use super::{BIT, Cost};

pub struct Language {
    /// The tags that this model serves, its own first.
    tags: &'static [&'static str],
    /// How much rarer it is in legacy charsets than the commonest languages, in bits.
    rarity: u8,
    pub charsets: Charsets,
    pub model: Model,
}

/// A language's charsets, each with how much rarer it is than the first, in bits.
type Charsets = &'static [(Legacy, u8)];

const WESTERN: Charsets = &[(Windows1252, 0), (Iso15, 3), (MacRoman, 12)];
const CELTIC: Charsets = &[(Windows1252, 0), (Iso14, 1), (Iso15, 3), (MacRoman, 12)];
const NORDIC: Charsets = &[(Windows1252, 0), (Iso15, 3), (MacRoman, 12), (Iso10, 7)];
const CENTRAL: Charsets = &[(Windows1250, 0), (Iso2, 0)];
const ROMANIAN: Charsets = &[(Windows1250, 0), (Iso2, 0), (Iso16, 3)];
const ALBANIAN: Charsets = &[(Windows1252, 0), (Windows1250, 1), (Iso2, 2), (Iso16, 5)];
const BALTIC: Charsets = &[(Windows1257, 0), (Iso13, 1), (Iso4, 3), (Iso10, 8)];
const ESTONIAN: Charsets = &[
    (Windows1257, 0),
    (Windows1252, 0),
    (Iso15, 1),
    (Iso13, 2),
    (Iso4, 3),
];
const SAMI: Charsets = &[(Iso10, 0), (Iso4, 1), (Windows1252, 1)];
const TURKISH: Charsets = &[(Windows1254, 0), (Iso3, 7)];
const RUSSIAN: Charsets = &[
    (Windows1251, 0),
    (Koi8R, 1),
    (Ibm866, 3),
    (Iso5, 3),
    (MacCyrillic, 11),
];
const UKRAINIAN: Charsets = &[
    (Windows1251, 0),
    (Koi8U, 1),
    (Iso5, 4),
    (Ibm866, 5),
    (MacCyrillic, 11),
];
const SERBIAN: Charsets = &[(Windows1251, 0), (Iso5, 2), (MacCyrillic, 11)];
const HEBREW: Charsets = &[(Windows1255, 0), (Iso8, 2)];

macro_rules! languages {
    ($($tag:literal $(| $alias:literal)*: $rarity:literal, $charsets:expr;)*) => {
        [$(Language {
            tags: &[$tag $(, $alias)*],
            rarity: $rarity,
            charsets: $charsets,
            model: Model(include_bytes!(concat!("tables/", $tag, ".bin"))),
        },)*]
    };
}

pub static LANGUAGES: [Language; 59] = languages! {
    "en" | "id" | "in" | "ms" | "sw" | "tl" | "fil" | "la" | "so" | "xh" | "zu": 0, WESTERN;
    "de" | "gsw" | "lb" | "nds": 0, WESTERN;
    "es" | "an" | "ast": 0, WESTERN;
    "fr" | "wa": 0, WESTERN;
    "pt": 0, WESTERN;
    "it" | "co" | "fur" | "rm" | "sc": 0, WESTERN;
    "nl" | "fy" | "li": 1, WESTERN;
    "sv": 1, NORDIC;
    "da" | "kl": 1, NORDIC;
    "no" | "nb" | "nn": 1, NORDIC;
    "fi": 1, NORDIC;
    "is": 2, NORDIC;
    "fo": 4, NORDIC;
    "ca" | "oc": 2, WESTERN;
    "gl": 3, WESTERN;
    "eu": 4, WESTERN;
    "af": 4, WESTERN;
    "ga": 2, CELTIC;
    "gd" | "gv": 4, CELTIC;
    "br" | "kw": 3, CELTIC;
    "cy": 4, CELTIC;
    "sq": 1, ALBANIAN;
    "pl" | "csb": 0, CENTRAL;
    "cs": 0, CENTRAL;
    "sk": 1, CENTRAL;
    "hu": 1, CENTRAL;
    "hr" | "bs" | "sh" | "sr_Latn" | "cnr": 1, CENTRAL;
    "sl": 2, CENTRAL;
    "hsb" | "dsb": 6, CENTRAL;
    "ro" | "mo": 0, ROMANIAN;
    "lt": 1, BALTIC;
    "lv": 1, BALTIC;
    "et": 2, ESTONIAN;
    "se" | "smn": 7, SAMI;
    "mt": 5, &[(Iso3, 0)];
    "eo": 3, &[(Iso3, 0)];
    "tr" | "crh": 0, TURKISH;
    "az": 4, TURKISH;
    "ku": 3, TURKISH;
    "vi": 2, &[(Windows1258, 0)];
    "ru": 0, RUSSIAN;
    "uk": 1, UKRAINIAN;
    "bg": 1, RUSSIAN;
    "be": 3, UKRAINIAN;
    "sr" | "bs_Cyrl": 2, SERBIAN;
    "mk": 3, SERBIAN;
    "kk" | "ky" | "tg" | "tt" | "uz_Cyrl": 6, &[(Windows1251, 0)];
    "mn": 6, &[(Windows1251, 0)];
    "el": 0, &[(Windows1253, 0), (Iso7, 0)];
    "he" | "iw": 0, HEBREW;
    "yi" | "ji": 4, HEBREW;
    "ar": 0, &[(Windows1256, 0), (Iso6, 4)];
    "fa": 2, &[(Windows1256, 0)];
    "ur": 4, &[(Windows1256, 0)];
    "th": 1, &[(Windows874, 0)];
    "ja": 0, &[(ShiftJis, 0), (EucJp, 0), (Iso2022Jp, 0)];
    "ko": 0, &[(EucKr, 0)];
    "zh" | "zh_Hans" | "yue_Hans": 0, &[(Gbk, 0), (Gb18030, 0)];
    "zh_Hant" | "zh" | "yue": 0, &[(Big5, 0)];
};

pub static ENGLISH: &Language = &LANGUAGES[0];

/// For each charset, the languages that list it.
static USERS: [Set; Legacy::ALL.len()] = {
    let mut users = [Set::EMPTY; Legacy::ALL.len()];
    let mut language = 0;
    while language < LANGUAGES.len() {
        let mut charsets = LANGUAGES[language].charsets;
        while let [(charset, _), rest @ ..] = charsets {
            users[*charset as usize].insert(language);
            charsets = rest;
        }
        language += 1;
    }
    users
};

impl Language {
    pub fn cost(&self) -> Cost {
        Cost::from(self.rarity) * BIT
    }

    /// The cost of writing this language in `charset`, if that is done at all.
    pub fn charset_cost(&self, charset: Legacy) -> Option<Cost> {
        let listed_as = charset.listed_as();
        let (_, rarity) = self.charsets.iter().find(|row| row.0 == listed_as)?;
        Some(Cost::from(*rarity) * BIT)
    }
}

/// The languages that are written in `charset`, as indexes of [`LANGUAGES`].
pub fn users_of(charset: Legacy) -> Set {
    USERS[charset.listed_as() as usize]
}

/// The languages that a BCP 47 tag or a POSIX locale name may mean, as indexes of [`LANGUAGES`].
pub fn for_tag(tag: &[u8]) -> Set {
    let mut subtags = tag.trim_ascii().split(|byte| b"-_.@".contains(byte));
    let primary = key(0, subtags.next().unwrap_or_default());
    let is_chinese = primary == key(0, b"zh");
    let script = subtags.find_map(|subtag| match &subtag.to_ascii_lowercase()[..] {
        b"latn" | b"latin" => Some(b"_Latn"),
        b"cyrl" | b"cyrillic" => Some(b"_Cyrl"),
        b"hans" => Some(b"_Hans"),
        b"hant" => Some(b"_Hant"),
        b"cn" | b"sg" | b"my" if is_chinese => Some(b"_Hans"),
        b"tw" | b"hk" | b"mo" if is_chinese => Some(b"_Hant"),
        _ => None,
    });
    match script.map(|script| serving(key(primary, script))) {
        // Serbian is written in both alphabets.
        None if primary == key(0, b"sr") => serving(primary).union(serving(key(0, b"sr_Latn"))),
        None | Some(Set::EMPTY) => serving(primary),
        Some(languages) => languages,
    }
}

/// A tag as a number, in any letter case, after the tag that `start` stands for. A tag of over eight
/// bytes, or with a NUL, gets a number that no language has.
const fn key(mut start: u64, mut tag: &[u8]) -> u64 {
    while let [byte, rest @ ..] = tag {
        if *byte == 0 || start >> 56 != 0 {
            return u64::MAX;
        }
        (start, tag) = (start << 8 | byte.to_ascii_lowercase() as u64, rest);
    }
    start
}

/// A hash table of each tag's languages, since Perl names the language again in every call.
static SERVED: [(u64, Set); SLOTS] = {
    let mut table = [(0, Set::EMPTY); SLOTS];
    let mut language = 0;
    while language < LANGUAGES.len() {
        let mut tags = LANGUAGES[language].tags;
        while let [tag, rest @ ..] = tags {
            let tag = key(0, tag.as_bytes());
            let slot = &mut table[slot_for(&table, tag)];
            slot.0 = tag;
            slot.1.insert(language);
            tags = rest;
        }
        language += 1;
    }
    table
};
const SLOTS: usize = 251;

const fn slot_for(table: &[(u64, Set); SLOTS], tag: u64) -> usize {
    let mut slot = (tag % SLOTS as u64) as usize;
    while table[slot].0 != tag && table[slot].0 != 0 {
        slot = (slot + 1) % SLOTS;
    }
    slot
}

fn serving(tag: u64) -> Set {
    SERVED[slot_for(&SERVED, tag)].1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn models(tag: &str) -> Vec<&'static str> {
        let own_tag = |index: usize| LANGUAGES[index].tags[0];
        for_tag(tag.as_bytes()).members().map(own_tag).collect()
    }

    #[test]
    fn tags_are_read_in_either_style() {
        assert_eq!(models("JA"), ["ja"]);
        assert_eq!(models("ja_JP.eucJP"), ["ja"]);
        assert_eq!(models("pt-BR"), ["pt"]);
        assert_eq!(models("de_DE@euro"), ["de"]);
        assert_eq!(models("ru-Cyrl-RU"), ["ru"]);
    }

    #[test]
    fn a_script_or_a_region_picks_the_model() {
        assert_eq!(models("zh"), ["zh", "zh_Hant"]);
        assert_eq!(models("zh-CN"), ["zh"]);
        assert_eq!(models("zh_TW"), ["zh_Hant"]);
        assert_eq!(models("zh-Hans-HK"), ["zh"]);
        assert_eq!(models("sr"), ["hr", "sr"]);
        assert_eq!(models("sr_RS@latin"), ["hr"]);
        assert_eq!(models("sr-Cyrl"), ["sr"]);
    }

    #[test]
    fn unknown_tags_mean_nothing() {
        for tag in ["", "-", "tlh", "japanese", "ja ko"] {
            assert!(models(tag).is_empty(), "{tag}");
        }
    }

    #[test]
    fn every_charset_has_a_language() {
        for &charset in Legacy::ALL {
            assert_ne!(users_of(charset), Set::EMPTY, "{charset:?}");
        }
    }
}
