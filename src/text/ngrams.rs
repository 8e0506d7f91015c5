//! What a word costs in each language of its script, from the letters before each letter.
//!
//! A model that falls back on shorter contexts can be written as a sum with one weight for each run
//! of one, two or three letters. So the languages of a script share one table, and one look-up
//! gives the weight in all of them.

use super::BIT;
use super::character::{Script, folded};
use super::language::lanes_of;
use std::ops::Range;

/// Stands before and after each word.
pub const WORD_EDGE: u16 = b' ' as u16;

/// How many runs of letters share one place in a table.
pub const BUCKET_SIZE: usize = 8;

/// The most languages that one script has.
pub const MOST_LANGUAGES: usize = 40;

/// The cost of a letter that no language of the script was seen to use.
const UNLISTED_LETTER: i16 = 24 * BIT as i16;

/// A hash table that is read in place. It holds a fingerprint of two bytes for each slot, and then
/// for each slot a signed byte a language.
pub struct Table {
    fingerprints: &'static [[u8; 2 * BUCKET_SIZE]],
    weights: &'static [u8],
    lanes: Range<usize>,
}

/// The bucket and the fingerprint of a run of letters, given as 16 bits each with the last lowest.
/// No fingerprint is 0, which marks an empty slot.
#[inline]
pub fn place_of(letters: u64, buckets: usize) -> (usize, u16) {
    let product = u128::from(letters ^ 0x2545_F491_4F6C_DD1D) * 0x9E37_79B9_7F4A_7C15;
    let hash = (product >> 64) as u64 ^ product as u64;
    let bucket = ((hash >> 32) * buckets as u64) >> 32;
    (bucket as usize, (hash as u16).max(1))
}

macro_rules! table {
    ($script:ident, $file:literal) => {{
        static TABLE: Table = Table::new(Script::$script, include_bytes!($file));
        Some(&TABLE)
    }};
}

impl Table {
    pub fn of(script: Script) -> Option<&'static Self> {
        match script {
            Script::Latin => table!(Latin, "tables/latin.bin"),
            Script::Cyrillic => table!(Cyrillic, "tables/cyrillic.bin"),
            Script::Greek => table!(Greek, "tables/greek.bin"),
            Script::Hebrew => table!(Hebrew, "tables/hebrew.bin"),
            Script::Arabic => table!(Arabic, "tables/arabic.bin"),
            Script::Thai => table!(Thai, "tables/thai.bin"),
            Script::EastAsian => table!(EastAsian, "tables/east_asian.bin"),
            Script::Other | Script::Rare | Script::Shared => None,
        }
    }

    const fn new(script: Script, bytes: &'static [u8]) -> Self {
        let lanes = lanes_of(script);
        let slots = bytes.len() / (2 + lanes.end - lanes.start);
        let (fingerprints, weights) = bytes.split_at(2 * slots);
        Self {
            fingerprints: fingerprints.as_chunks().0,
            weights,
            lanes,
        }
    }

    /// Where the script's languages stand among all languages.
    pub fn lanes(&self) -> Range<usize> {
        self.lanes.clone()
    }

    /// Adds the cost of `letters` in each language to `costs`, which has one item for each.
    #[inline]
    pub fn add_word(&self, letters: &[char], is_finished: bool, costs: &mut [i16]) {
        // With the width known, the compiler adds the Latin weights as whole vectors.
        match <&mut [i16; MOST_LANGUAGES]>::try_from(&mut *costs) {
            Ok(costs) => self.add_runs(letters, is_finished, costs),
            Err(_) => self.add_runs(letters, is_finished, costs),
        }
    }

    #[inline(always)]
    fn add_runs(&self, letters: &[char], is_finished: bool, costs: &mut [i16]) {
        let end = is_finished.then_some(WORD_EDGE);
        let mut history = u64::from(WORD_EDGE);
        let mut follows_listed_pair = false;
        for letter in letters.iter().map(|&letter| folded(letter)).chain(end) {
            history = history << 16 | u64::from(letter);
            if !self.add_run(history & 0xFFFF, costs) {
                costs.iter_mut().for_each(|cost| *cost += UNLISTED_LETTER);
                follows_listed_pair = false;
                continue;
            }
            // A table lists three letters only if it lists both of their pairs.
            let is_listed_pair = self.add_run(history & 0xFFFF_FFFF, costs);
            if is_listed_pair && follows_listed_pair {
                self.add_run(history & 0xFFFF_FFFF_FFFF, costs);
            }
            follows_listed_pair = is_listed_pair;
        }
    }

    /// Adds the weights of a run of letters, and says whether the table lists it.
    #[inline(always)]
    fn add_run(&self, letters: u64, costs: &mut [i16]) -> bool {
        let (bucket, fingerprint) = place_of(letters, self.fingerprints.len());
        let Some(slot) = position_in(&self.fingerprints[bucket], fingerprint) else {
            return false;
        };
        let weights = &self.weights[(bucket * BUCKET_SIZE + slot) * costs.len()..][..costs.len()];
        for (cost, &weight) in costs.iter_mut().zip(weights) {
            *cost += i16::from(weight as i8);
        }
        true
    }
}

/// Compares all the fingerprints at once, since a loop's exit would be mispredicted each time.
#[inline(always)]
fn position_in(bucket: &[u8; 2 * BUCKET_SIZE], fingerprint: u16) -> Option<usize> {
    const ONES: u128 = u128::MAX / 0xFFFF;
    let differences = u128::from_le_bytes(*bucket) ^ (ONES * u128::from(fingerprint));
    let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 15);
    (zeros != 0).then(|| zeros.trailing_zeros() as usize / 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_is_found_in_each_slot() {
        let fingerprints: [u16; BUCKET_SIZE] = [0x8000, 1, 0xFFFF, 2, 0x100, 0x7FFF, 3, 0x101];
        let bucket = std::array::from_fn(|at| fingerprints[at / 2].to_le_bytes()[at % 2]);
        for (slot, fingerprint) in fingerprints.into_iter().enumerate() {
            assert_eq!(position_in(&bucket, fingerprint), Some(slot));
        }
        assert_eq!(position_in(&bucket, 4), None);
    }
}
