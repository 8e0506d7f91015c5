//! Prices text: the less likely anyone is to write it, the more it costs.

use super::character::{Case, Character, Letter};
use super::sequence;
use super::sign::Sign;
use icu_properties::props::Script;

/// A cost: each bit halves the likelihood.
pub type Bits = i64;

const UNPRINTABLE: Bits = 30;
/// A C1 control may be windows-1252 punctuation that was read as ISO-8859-1.
const CONTROL_FOR_SIGN: Bits = 10;
const CAPITAL: Bits = 2;
const BROKEN_CASE: Bits = 11;
const SMALL_WORD_AFTER_CAPITALS: Bits = 4;
const LONE_LETTER: Bits = 6;
const ONE_LETTER_WORD: Bits = -3;
const MARK_WITHOUT_LETTER: Bits = 8;
const SCRIPT_CHANGE_BETWEEN_WORDS: Bits = 5;
const SCRIPT_CHANGE_IN_WORD: Bits = 13;
/// Units and formulas join Greek to Latin, and East Asian text puts no spaces around it.
const USUAL_SCRIPT_CHANGE: Bits = 10;
/// Rarities are over all languages. Once the script is known, its letters are this much likelier.
const KNOWN_SCRIPT_DISCOUNT: Bits = 6;
/// Whoever types a no-break space for a space, or an accent for a quote, does so again.
const HABIT: Bits = 3;
const LETTER_AFTER_UNOPENED_QUOTE: Bits = 6;

/// The case of the word so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Undecided,
    /// Undecided, and the word before was in capitals.
    AfterCapitals,
    Initial,
    Capitals,
    Small,
}

/// Reads text a character at a time, and remembers what the next one's cost depends on.
#[derive(Clone, Copy, Debug)]
pub struct Reader {
    previous: Character,
    shape: Shape,
    script: Option<Script>,
    last_sign: Option<Sign>,
    in_quotation: bool,
    after_unopened_quote: bool,
    /// What it costs if the word ends here.
    ending: Bits,
}

impl Reader {
    pub const START: Self = Self {
        previous: Character::Space,
        shape: Shape::Undecided,
        script: None,
        last_sign: None,
        in_quotation: false,
        after_unopened_quote: false,
        ending: 0,
    };

    /// What `character` costs as the next one.
    #[inline]
    pub fn read(&mut self, character: char) -> Bits {
        let (character, surcharge) = match sequence::printable_twin(character) {
            Some(twin) => (twin, CONTROL_FOR_SIGN),
            None => (character, 0),
        };
        let mut next = Character::of(character);
        let context = self.previous.pairing(next) + self.cost_after_sign(next);
        self.after_unopened_quote = false;
        let own = match &mut next {
            Character::Letter(letter) => self.read_case(letter.case) + self.read_script(*letter),
            Character::Sign(sign) => {
                *sign = self.role_of(*sign);
                self.read_sign(*sign)
            }
            Character::Unprintable => UNPRINTABLE,
            Character::Space | Character::Digit | Character::Punctuation => 0,
        };
        let ending = match next {
            Character::Letter(_) | Character::Sign(Sign::SoftHyphen) => 0,
            _ => self.end_word(next),
        };
        self.ending = if self.in_word() {
            0
        } else {
            cost_alone(character)
        };
        self.previous = next;
        surcharge + context + own + ending
    }

    fn after_unit(&self) -> bool {
        self.shape == Shape::Initial && self.ending == ONE_LETTER_WORD
    }

    #[inline]
    fn end_word(&mut self, next: Character) -> Bits {
        self.shape = match self.shape {
            Shape::Capitals | Shape::AfterCapitals => Shape::AfterCapitals,
            _ => Shape::Undecided,
        };
        match next {
            // Any letter can be quoted.
            Character::Sign(Sign::ClosingQuote) => self.ending.min(0),
            _ => self.ending,
        }
    }

    fn in_word(&self) -> bool {
        matches!(self.previous, Character::Letter(_))
    }

    #[inline]
    fn read_case(&mut self, case: Case) -> Bits {
        let (shape, cost) = match (self.shape, case) {
            (shape, Case::Mark) if !self.in_word() => (shape, MARK_WITHOUT_LETTER),
            (shape, Case::Mark | Case::Caseless) => (shape, 0),
            (Shape::Undecided | Shape::AfterCapitals, Case::Upper) => (Shape::Initial, CAPITAL),
            (Shape::Initial, Case::Upper) => (Shape::Capitals, CAPITAL),
            (Shape::Capitals, Case::Upper) => (Shape::Capitals, 0),
            (Shape::Small, Case::Upper) => (Shape::Initial, BROKEN_CASE),
            (Shape::Capitals, Case::Lower) => (Shape::Small, BROKEN_CASE),
            (Shape::AfterCapitals, Case::Lower) => (Shape::Small, SMALL_WORD_AFTER_CAPITALS),
            (_, Case::Lower) => (Shape::Small, 0),
        };
        self.shape = shape;
        cost
    }

    #[inline]
    fn read_script(&mut self, letter: Letter) -> Bits {
        let Some(script) = letter.script else {
            return letter.rarity();
        };
        let change = match self.script.replace(script) {
            None => 0,
            Some(Script::Latin) if script == Script::Latin => 0,
            Some(last) if last == script => -KNOWN_SCRIPT_DISCOUNT,
            Some(_) if !self.in_word() => SCRIPT_CHANGE_BETWEEN_WORDS,
            Some(Script::Latin) if matches!(script, Script::Greek | Script::Han) => {
                USUAL_SCRIPT_CHANGE
            }
            Some(Script::Greek | Script::Han) if script == Script::Latin => USUAL_SCRIPT_CHANGE,
            Some(_) => SCRIPT_CHANGE_IN_WORD,
        };
        letter.rarity() + change
    }

    /// Tells opening quotes from closing ones, which only their place does.
    #[inline]
    fn role_of(&mut self, sign: Sign) -> Sign {
        match sign {
            Sign::Quote | Sign::Apostrophe if self.in_quotation => {
                // An apostrophe may as well stand inside the quotation, which then goes on.
                self.in_quotation = sign == Sign::Apostrophe;
                return Sign::ClosingQuote;
            }
            Sign::Quote if self.in_word() => self.after_unopened_quote = true,
            Sign::Quote | Sign::LowQuote | Sign::Apostrophe => self.in_quotation |= !self.in_word(),
            _ => {}
        }
        sign
    }

    #[inline]
    fn read_sign(&mut self, sign: Sign) -> Bits {
        let repeated = self.last_sign.replace(sign) == Some(sign);
        if repeated && matches!(sign, Sign::NoBreakSpace | Sign::Accent) {
            return HABIT;
        }
        let usage = sign.usage();
        match self.previous {
            Character::Space | Character::Punctuation | Character::Sign(Sign::NoBreakSpace) => {
                usage.after_space
            }
            // A unit such as Å takes a power as a number does.
            Character::Letter(_) if sign == Sign::Raised && self.after_unit() => usage.after_digit,
            Character::Letter(_) => usage.after_letter,
            Character::Digit => usage.after_digit,
            Character::Sign(_) | Character::Unprintable => usage.after_sign,
        }
    }

    #[inline]
    fn cost_after_sign(&self, next: Character) -> Bits {
        let Character::Sign(sign) = self.previous else {
            return 0;
        };
        let usage = sign.usage();
        match next {
            Character::Letter(_) if self.after_unopened_quote => LETTER_AFTER_UNOPENED_QUOTE,
            Character::Letter(_) => usage.before_letter,
            Character::Digit => usage.before_digit,
            Character::Space => usage.before_space,
            Character::Punctuation | Character::Sign(_) | Character::Unprintable => 0,
        }
    }
}

/// What a letter of ISO-8859-1 costs as a word by itself, which pairs of letters cannot tell.
#[inline]
fn cost_alone(character: char) -> Bits {
    match character {
        'À' | 'Á' | 'Å' | 'È' | 'É' | 'Í' | 'Ó' | 'Ô' | 'Ö' | 'Ø' => ONE_LETTER_WORD,
        'à' | 'á' | 'å' | 'è' | 'é' | 'í' | 'ó' | 'ô' | 'ö' | 'ø' => ONE_LETTER_WORD,
        '×' | '÷' => 0,
        'À'..='ÿ' => LONE_LETTER,
        _ => 0,
    }
}
