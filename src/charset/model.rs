//! A language's model: what each letter costs after the two before it.

use super::character::Character;
use super::{BIT, Cost};

/// Ends each word.
pub const SPACE: u16 = b' ' as u16;

/// The cost of a letter from a script that the language does not use.
const FOREIGN_LETTER: Cost = 22 * BIT;

/// A hash table of n-grams, read in place. It holds, in little-endian order:
///
/// - the number of buckets, in two bytes;
/// - the index of each bucket's first entry, and the number of entries, in two bytes each;
/// - the entries: two bytes of the hash, then the two fields of [`Entry`] in a byte each.
pub struct Model(pub &'static [u8]);

#[derive(Clone, Copy)]
struct Entry {
    /// The cost of the n-gram's last letter after the others.
    cost: Cost,
    /// What is added when the n-gram is followed by a letter that is not listed after it.
    /// A trigram has that of its last two letters, which saves a lookup.
    backoff: Cost,
}

struct Table {
    starts: &'static [[u8; 2]],
    entries: &'static [[u8; 4]],
}

impl Model {
    /// The cost of lower-case `words`, each followed by [`SPACE`]. Gives up on reaching `limit`,
    /// and then returns no less than that.
    pub fn cost(&self, words: &[u16], limit: Cost) -> Cost {
        if words.is_empty() {
            return 0;
        }
        let table = self.table();
        let mut history = u64::from(SPACE);
        // The backoff of the last two letters, if the model lists them.
        let mut pair_backoff = None;
        let mut total = 0;
        for &letter in words {
            if total >= limit {
                break;
            }
            let previous = history as u16;
            history = history << 16 | u64::from(letter);
            let trigram = pair_backoff.and_then(|_| table.get(history & 0xFFFF_FFFF_FFFF));
            if trigram.is_none() {
                total += pair_backoff.unwrap_or(0);
            }
            let listed = trigram.or_else(|| table.get(history & 0xFFFF_FFFF));
            total += match listed {
                Some(entry) => entry.cost,
                None => table.letter(previous).backoff + table.letter(letter).cost,
            };
            pair_backoff = listed
                .filter(|_| letter != SPACE)
                .map(|entry| entry.backoff);
        }
        total
    }

    fn table(&self) -> Table {
        let buckets = usize::from(u16::from_le_bytes([self.0[0], self.0[1]]));
        let (starts, entries) = self.0[2..].split_at(2 * (buckets + 1));
        Table {
            starts: starts.as_chunks().0,
            entries: entries.as_chunks().0,
        }
    }
}

impl Table {
    /// Looks up an n-gram, given as 16 bits a letter with the last one lowest.
    #[inline]
    fn get(&self, ngram: u64) -> Option<Entry> {
        let hash = ngram.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bucket = ((hash >> 48) as usize * (self.starts.len() - 1)) >> 16;
        let fingerprint = ((hash >> 32) as u16).to_le_bytes();
        let start = |bucket: usize| usize::from(u16::from_le_bytes(self.starts[bucket]));
        self.entries[start(bucket)..start(bucket + 1)]
            .iter()
            .find(|entry| entry[..2] == fingerprint)
            .map(|&[_, _, cost, backoff]| Entry {
                cost: cost.into(),
                backoff: backoff.into(),
            })
    }

    /// A script's number stands for those of its letters that have no entry.
    fn letter(&self, letter: u16) -> Entry {
        self.get(letter.into())
            .or_else(|| self.get(Character::of(letter).script.0.into()))
            .unwrap_or(Entry {
                cost: FOREIGN_LETTER,
                backoff: 0,
            })
    }
}

#[cfg(test)]
mod tests {
    use super::super::language::{ENGLISH, LANGUAGES};
    use super::*;

    fn cost(words: &str, limit: Cost) -> Cost {
        ENGLISH
            .model
            .cost(&words.encode_utf16().collect::<Vec<_>>(), limit)
    }

    #[test]
    fn a_word_costs_less_than_its_letters_in_disorder() {
        assert!(cost("station ", Cost::MAX) + 10 * BIT < cost("tsoitna ", Cost::MAX));
    }

    #[test]
    fn words_are_independent() {
        let apart = cost("red ", Cost::MAX) + cost("wine ", Cost::MAX);
        assert_eq!(cost("red wine ", Cost::MAX), apart);
    }

    #[test]
    fn scoring_stops_at_the_limit() {
        let long = "station ".repeat(20);
        assert!((10 * BIT..cost(&long, Cost::MAX)).contains(&cost(&long, 10 * BIT)));
    }

    #[test]
    fn every_table_is_whole() {
        for table in LANGUAGES.iter().map(|language| language.model.table()) {
            let end = u16::from_le_bytes(*table.starts.last().unwrap());
            assert_eq!(usize::from(end), table.entries.len());
            assert!(table.get(SPACE.into()).is_some());
        }
    }
}
