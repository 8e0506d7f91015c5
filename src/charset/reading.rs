//! A text as one charset reads it, made ready for the models of several languages.

use super::character::{Character, Kind, Script};
use super::language::ENGLISH;
use super::model::{Model, SPACE};
use super::{BIT, Cost, symbol};
use std::cell::OnceCell;

/// For a change of alphabet in the middle of a word.
const MIXED_WORD: Cost = 10 * BIT;
/// The same beside a script that needs no spaces.
const RUN_ON_WORD: Cost = 3 * BIT;
/// For ASCII words that are not of the text's language: English, brands and codes.
const BORROWING: Cost = 5 * BIT;
/// For each letter of an ASCII word that no model explains.
const ANY_LETTER: Cost = 5 * BIT;

#[derive(Default)]
pub struct Reading {
    /// The cost of what no model covers: letter case, symbols and changes of script.
    layout: Cost,
    /// The words that are not ASCII, in the form that [`Model::cost`] takes.
    words: Vec<u16>,
    /// The other words. They say little of the charset, but something of the language.
    ascii_words: Vec<u16>,
    borrowed_cost: OnceCell<Cost>,
}

impl Reading {
    /// Replaces the text with `units`.
    pub fn read(&mut self, units: &[u16]) {
        self.layout = 0;
        self.words.clear();
        self.words.reserve(2 * units.len());
        self.ascii_words.clear();
        self.borrowed_cost.take();

        let mut case = Case::default();
        let mut rest = units;
        let mut previous: Option<Script> = None;
        while let [unit, after @ ..] = rest {
            let first = Character::of(*unit);
            if first.is_in_word() {
                self.layout += match previous {
                    None => 0,
                    Some(script) if script.runs_on() || first.script.runs_on() => RUN_ON_WORD,
                    Some(_) => MIXED_WORD,
                };
                rest = self.take_word(rest, first.script, &mut case);
                previous = Some(first.script);
            } else {
                let next = after.first().map(|&unit| Character::of(unit));
                let next = next
                    .filter(|next| next.is_in_word())
                    .map(|next| next.script);
                let touches = |side: Option<Script>| side.is_some_and(|script| !script.runs_on());
                self.layout += symbol::cost(*unit, touches(previous), touches(next));
                rest = after;
                previous = None;
            }
        }
    }

    /// Files the word that starts `units`, and returns what follows it.
    fn take_word<'a>(&mut self, units: &'a [u16], script: Script, case: &mut Case) -> &'a [u16] {
        let continues = |next: Script| {
            next == script || next == Script::COMMON || (next.runs_on() && script.runs_on())
        };
        let start = self.words.len();
        let mut length = 0;
        for &unit in units {
            let letter = Character::of(unit);
            if !letter.is_in_word() || !continues(letter.script) {
                break;
            }
            self.layout += case.advance(letter.kind, length == 0);
            self.words.push(letter.folded);
            length += 1;
        }
        self.words.push(SPACE);
        let (word, rest) = units.split_at(length);
        if word.iter().all(|&unit| unit < 0x80) {
            self.ascii_words.extend(self.words.drain(start..));
        }
        rest
    }

    /// The cost of the text in the language of `model`. Gives up on reaching `limit`, and then
    /// returns no less than that.
    pub fn cost(&self, model: &Model, limit: Cost) -> Cost {
        let cost = self.layout + model.cost(&self.words, limit.saturating_sub(self.layout));
        if cost >= limit || self.ascii_words.is_empty() {
            return cost;
        }
        let unexplained = self.ascii_words.len() as Cost * ANY_LETTER;
        let borrowed = *self.borrowed_cost.get_or_init(|| {
            BORROWING + unexplained.min(ENGLISH.model.cost(&self.ascii_words, unexplained))
        });
        cost + borrowed.min(model.cost(&self.ascii_words, borrowed))
    }
}

/// The letter case so far. Text is mostly in lower case, Capitalised or ALL IN CAPITALS.
#[derive(Clone, Copy, Default)]
enum Case {
    #[default]
    Lower,
    OneCapital,
    Capitals,
}

impl Case {
    /// Moves past a letter, and returns the cost of its case.
    fn advance(&mut self, kind: Kind, starts_word: bool) -> Cost {
        use Case::*;
        let (next, bits) = match (kind, *self, starts_word) {
            (Kind::Lower, Capitals, false) => (Lower, 7),
            (Kind::Lower, Capitals, true) => (Lower, 1),
            (Kind::Lower, ..) => (Lower, 0),
            (Kind::Upper, Lower, false) => (OneCapital, 10),
            (Kind::Upper, Capitals, false) => (Capitals, 0),
            (Kind::Upper, OneCapital, false) => (Capitals, 3),
            (Kind::Upper, _, true) => (OneCapital, 1),
            _ => return 0,
        };
        *self = next;
        bits * BIT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Reading {
        let mut reading = Reading::default();
        reading.read(&text.encode_utf16().collect::<Vec<_>>());
        reading
    }

    #[test]
    fn words_are_folded_and_sorted_by_kind() {
        let reading = read("Un CAFÉ, Tシャツ姿");
        assert_eq!(String::from_utf16_lossy(&reading.words), "café シャツ姿 ");
        assert_eq!(String::from_utf16_lossy(&reading.ascii_words), "un t ");
    }

    #[test]
    fn disorder_costs_more() {
        let costs = ["мир", "Мир", "МИР", "мИР", "мiр"].map(|text| read(text).layout);
        assert!(costs.is_sorted_by(|a, b| a < b), "{costs:?}");
    }
}
