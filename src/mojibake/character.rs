//! What the cost of text depends on, for one character.

use super::plausibility::Bits;
use super::sign::Sign;
use super::tables::{AFTER, BEFORE, BLOCK_RARITY, BLOCK_SIZE, FIRST_LATIN, PAIRING_ROW};
use super::tables::{RAREST, RARITY};
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, Script};

const LATIN: Option<Script> = Some(Script::Latin);

/// The columns of [`BEFORE`] and [`AFTER`] that follow those of `a` to `z`.
const WORD_EDGE: u8 = 26;
const OTHER_LETTER: u8 = 27;

/// The tables count only letters, so a script's digits and signs all get this rarity.
const SCRIPT_SIGN_RARITY: u8 = 16;

#[derive(Clone, Copy, Debug)]
pub enum Character {
    /// ASCII white space, or either end of the value.
    Space,
    Digit,
    /// The rest of ASCII that is not a letter.
    Punctuation,
    Letter(Letter),
    Sign(Sign),
    /// A control, private-use or unassigned character.
    Unprintable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Upper,
    Lower,
    /// Also `ß`, which is commonly kept among capitals.
    Caseless,
    /// A combining mark.
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Letter {
    pub case: Case,
    /// `None` for the marks and modifiers that go with any script.
    pub script: Option<Script>,
    rarity: u8,
    row: u8,
    column: u8,
}

impl Character {
    #[inline]
    pub fn of(character: char) -> Self {
        match character {
            'a'..='z' => Self::Letter(Letter::ascii(character as u8 - b'a', Case::Lower)),
            'A'..='Z' => Self::Letter(Letter::ascii(character as u8 - b'A', Case::Upper)),
            '0'..='9' => Self::Digit,
            '\0'..=' ' => Self::Space,
            '!'..='\x7F' => Self::Punctuation,
            'À'..='Ö' | 'Ø'..='Þ' => Self::letter(character, Case::Upper, LATIN),
            'à'..='ö' | 'ø'..='ÿ' => Self::letter(character, Case::Lower, LATIN),
            'ß' => Self::letter(character, Case::Caseless, LATIN),
            _ => Sign::of(character).map_or_else(|| Self::by_properties(character), Self::Sign),
        }
    }

    fn by_properties(character: char) -> Self {
        use GeneralCategory as Category;
        let case = match CodePointMapData::<Category>::new().get(character) {
            Category::UppercaseLetter | Category::TitlecaseLetter => Case::Upper,
            Category::LowercaseLetter => Case::Lower,
            Category::OtherLetter | Category::ModifierLetter => Case::Caseless,
            Category::NonspacingMark | Category::SpacingMark => Case::Mark,
            Category::Control | Category::PrivateUse | Category::Unassigned => {
                return Self::Unprintable;
            }
            _ => return Self::other_sign(character),
        };
        Self::letter(character, case, script_of(character))
    }

    /// A script's own digits and signs are as foreign to another script as its letters are.
    fn other_sign(character: char) -> Self {
        let script = script_of(character);
        let rarity = match script {
            Some(_) => SCRIPT_SIGN_RARITY,
            // Phonetic signs, which capitals and a closing mark often spell by chance.
            None if character < '\u{800}' => RAREST,
            None => return Self::Sign(Sign::Other),
        };
        Self::Letter(Letter {
            case: Case::Caseless,
            script,
            rarity,
            row: 0,
            column: WORD_EDGE,
        })
    }

    #[inline]
    fn letter(character: char, case: Case, script: Option<Script>) -> Self {
        let code = character as usize;
        let rarity = RARITY
            .get(code)
            .or_else(|| BLOCK_RARITY.get((code - RARITY.len()) / BLOCK_SIZE));
        let row = PAIRING_ROW.get(code.wrapping_sub(FIRST_LATIN));
        Self::Letter(Letter {
            case,
            script,
            rarity: rarity.copied().unwrap_or(RAREST),
            row: row.copied().unwrap_or(0),
            column: OTHER_LETTER,
        })
    }

    /// How much less likely `next` is to follow this character than the two letters' rarities say.
    #[inline]
    pub fn pairing(self, next: Self) -> Bits {
        let place = |character| match character {
            Self::Letter(letter) => (usize::from(letter.row), usize::from(letter.column)),
            Self::Sign(Sign::SoftHyphen) => (0, usize::from(OTHER_LETTER)),
            _ => (0, usize::from(WORD_EDGE)),
        };
        let ((row, column), (next_row, next_column)) = (place(self), place(next));
        Bits::from(AFTER[row][next_column] + BEFORE[next_row][column])
    }
}

impl Letter {
    /// Every reading of a value has the same ASCII, so its rarity need not be counted.
    fn ascii(column: u8, case: Case) -> Self {
        Self {
            case,
            script: LATIN,
            rarity: 0,
            row: 0,
            column,
        }
    }

    pub fn rarity(self) -> Bits {
        Bits::from(self.rarity)
    }
}

fn script_of(character: char) -> Option<Script> {
    match CodePointMapData::<Script>::new().get(character) {
        // These are mixed within Japanese and Korean words.
        Script::Hiragana | Script::Katakana | Script::Hangul => Some(Script::Han),
        // Unicode gives Arabic vowels and punctuation no script, because Syriac shares them.
        _ if ('\u{600}'..='\u{6FF}').contains(&character) => Some(Script::Arabic),
        Script::Common | Script::Inherited => None,
        script => Some(script),
    }
}
