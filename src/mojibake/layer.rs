//! Undoes one layer of damage, by finding the cheapest reading of a value.
//!
//! Each sequence can be kept or repaired. As in Viterbi's algorithm, only two readings are carried
//! along: the cheapest that kept the latest character beyond ASCII, and the cheapest that repaired
//! it. Damage spares no such character, so changing from one to the other has a price. That is how
//! plain damage vouches for a doubtful sequence, and an intact accent speaks against one.

use super::plausibility::{Bits, Reader};
use super::sequence::{self, Sequence};
use std::iter;

/// The lead that a repair must have, since harming correct text is worse than missing damage.
const DAMAGE: Bits = 10;
/// The same, for sequences that correct text hardly ever holds.
const TYPICAL_DAMAGE: Bits = 4;
const MIX_BETWEEN_WORDS: Bits = 4;
const MIX_IN_WORD: Bits = 10;
/// The cost of a repaired character that goes on a sequence of the next layer. It is not text yet.
const DEEPER_DAMAGE: Bits = 4;

/// What lies between the latest character beyond ASCII and the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    /// There has been no such character.
    Start,
    Empty,
    Letters,
    WordBreak,
}

#[derive(Clone, Copy)]
struct Reading {
    cost: Bits,
    reader: Reader,
    /// An index into [`Search::repairs`].
    last_repair: Option<usize>,
}

impl Reading {
    fn read(&mut self, text: &str) {
        for character in text.chars() {
            self.cost += self.reader.read(character);
        }
    }

    fn plus(mut self, cost: Bits) -> Self {
        self.cost += cost;
        self
    }

    fn or_cheaper(self, other: Option<Self>) -> Self {
        other.filter(|other| other.cost < self.cost).unwrap_or(self)
    }
}

/// A link in a reading's list of repairs, which runs from its last to its first.
struct Repair {
    at: usize,
    sequence: Sequence,
    previous: Option<usize>,
}

struct Search {
    kept: Reading,
    /// `None` unless the latest character beyond ASCII was in a sequence.
    repaired: Option<Reading>,
    gap: Gap,
    repairs: Vec<Repair>,
}

/// `text` with one layer of damage undone, or `None` if it is most plausible as it stands.
pub fn undo(text: &str) -> Option<String> {
    if !sequence::occurs_in(text.as_bytes()) {
        return None;
    }
    let mut search = Search::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let sequence = sequence::starting(rest.as_bytes());
        let len = match sequence {
            Some(sequence) => usize::from(sequence.len),
            None if first.is_ascii() => rest.bytes().take_while(u8::is_ascii).count(),
            None => first.len_utf8(),
        };
        let (piece, after) = rest.split_at(len);
        match sequence {
            Some(sequence) => search.read_sequence(piece, text.len() - rest.len(), sequence),
            None if first.is_ascii() => search.read_ascii(piece),
            None => search.read_intact(piece),
        }
        rest = after;
    }
    search.finish(text)
}

impl Search {
    fn new() -> Self {
        Self {
            kept: Reading {
                cost: 0,
                reader: Reader::START,
                last_repair: None,
            },
            repaired: None,
            gap: Gap::Start,
            repairs: Vec::new(),
        }
    }

    fn read_ascii(&mut self, ascii: &str) {
        self.kept.read(ascii);
        if let Some(repaired) = &mut self.repaired {
            repaired.read(ascii);
        }
        if self.gap != Gap::Start {
            let in_word = ascii.bytes().all(|byte| byte.is_ascii_alphabetic());
            self.gap = if in_word {
                Gap::Letters
            } else {
                Gap::WordBreak
            };
        }
    }

    fn read_intact(&mut self, intact: &str) {
        self.keep(intact);
        self.repaired = None;
    }

    fn read_sequence(&mut self, misread: &str, at: usize, sequence: Sequence) {
        let damage = match (self.gap, sequence.original) {
            // `Â` and then a sign: the commonest damage, and few words end in `Â`.
            (Gap::Start | Gap::WordBreak, '\u{A0}'..='¿') => TYPICAL_DAMAGE,
            // `Ã` and then one of `ŠŒŽšœžŸ`: no alphabet has both.
            (_, 'Ê' | 'Ì' | 'Î' | 'Ú' | 'Ü' | 'Þ' | 'ß') => TYPICAL_DAMAGE,
            _ => DAMAGE,
        };
        let starting = self.kept.plus(damage + self.cost_of_mixing());
        let mut reading = starting.or_cheaper(self.repaired);
        let cost = reading.reader.read(sequence.original);
        let adjoins_sequence = self.gap == Gap::Empty && self.repaired.is_some();
        reading.cost += if adjoins_sequence && sequence::can_continue(sequence.original) {
            DEEPER_DAMAGE
        } else {
            cost
        };
        let previous = reading.last_repair.replace(self.repairs.len());
        self.repairs.push(Repair {
            at,
            sequence,
            previous,
        });
        self.keep(misread);
        self.repaired = Some(reading);
    }

    fn keep(&mut self, text: &str) {
        let ending = self.repaired.map(|last| last.plus(self.cost_of_mixing()));
        self.kept = self.kept.or_cheaper(ending);
        self.kept.read(text);
        self.gap = Gap::Empty;
    }

    fn cost_of_mixing(&self) -> Bits {
        match self.gap {
            Gap::Start => 0,
            Gap::Empty | Gap::Letters => MIX_IN_WORD,
            Gap::WordBreak => MIX_BETWEEN_WORDS,
        }
    }

    fn finish(mut self, text: &str) -> Option<String> {
        // The end of the value ends a word as a space does.
        self.read_ascii(" ");
        let last = self.kept.or_cheaper(self.repaired).last_repair?;

        let chosen: Vec<_> =
            iter::successors(Some(last), |&index| self.repairs[index].previous).collect();

        let mut out = String::with_capacity(text.len());
        let mut copied = 0;
        for &index in chosen.iter().rev() {
            let Repair { at, sequence, .. } = self.repairs[index];
            out.push_str(&text[copied..at]);
            out.push(sequence.original);
            copied = at + usize::from(sequence.len);
        }
        out.push_str(&text[copied..]);
        Some(out)
    }
}
