//! How often each run of letters occurs in one language.

use super::fold;
use crate::split::Share;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use uri_octets::text::format::{Script, WORD_EDGE};

/// One to three letters, at 16 bits each with the last lowest. An edge of the word counts as one.
pub type Run = u64;

pub struct Counts {
    pub script: Script,
    /// Each letter or end of a word, with up to two letters before it.
    longest_runs: FxHashMap<Run, f64>,
    /// The total weight of the words.
    pub words: f64,
}

impl Counts {
    pub fn new(script: Script) -> Self {
        Self {
            script,
            longest_runs: FxHashMap::default(),
            words: 0.0,
        }
    }

    /// Adds a word, unless it is kept for tuning or testing.
    pub fn add_training_word(&mut self, word: &str, weight: f64) {
        if Share::of(word) == Share::Training {
            self.add(word, weight);
        }
    }

    /// Adds a word of one letter. An alphabet is no secret, so none of these is kept back.
    pub fn add_letter(&mut self, letter: char, weight: f64) {
        self.add(letter.encode_utf8(&mut [0; 4]), weight);
    }

    fn add(&mut self, word: &str, weight: f64) {
        let mut run = Run::from(WORD_EDGE);
        for letter in word
            .chars()
            .map(|letter| fold(letter) as u16)
            .chain([WORD_EDGE])
        {
            run = (run << 16 | Run::from(letter)) & 0xFFFF_FFFF_FFFF;
            *self.longest_runs.entry(run).or_default() += weight;
        }
        self.words += weight;
    }

    /// Adds `other`, scaled so that its words weigh `weight` in all.
    pub fn mix_in(&mut self, other: &Self, weight: f64) {
        for (&run, count) in &other.longest_runs {
            *self.longest_runs.entry(run).or_default() += count * weight / other.words;
        }
        self.words += weight;
    }

    /// The counts of all runs of `len` letters. They are summed in order, to round alike everywhere.
    pub fn runs_of(&self, len: u32) -> BTreeMap<Run, f64> {
        let mut longest: Vec<_> = self.longest_runs.iter().collect();
        longest.sort_unstable_by_key(|&(&run, _)| run);
        let mut runs = BTreeMap::new();
        for (run, count) in longest
            .into_iter()
            .filter(|&(&run, _)| length_of(run) >= len)
        {
            *runs.entry(last_of(*run, len)).or_default() += count;
        }
        runs
    }

    /// The share that each letter has of all letters.
    pub fn letter_shares(&self) -> Vec<(char, f64)> {
        shares_of(
            self.runs_of(1)
                .into_iter()
                .filter(|&(letter, _)| letter != Run::from(WORD_EDGE)),
        )
    }

    /// The share that each letter has of the first letters of words.
    pub fn initial_shares(&self) -> Vec<(char, f64)> {
        shares_of(
            self.runs_of(2)
                .into_iter()
                .filter(|&(pair, _)| pair >> 16 == Run::from(WORD_EDGE)),
        )
    }
}

/// The last letter of each run, with its share of their counts.
fn shares_of(runs: impl Iterator<Item = (Run, f64)>) -> Vec<(char, f64)> {
    let runs: Vec<_> = runs.collect();
    let total: f64 = runs.iter().map(|(_, count)| count).sum();
    let share =
        |(run, count): (Run, f64)| Some((char::from_u32(last_of(run, 1) as u32)?, count / total));
    runs.into_iter().filter_map(share).collect()
}

pub fn length_of(run: Run) -> u32 {
    (Run::BITS - run.leading_zeros()).div_ceil(16)
}

/// The last `len` letters.
pub fn last_of(run: Run, len: u32) -> Run {
    run & ((1 << (16 * len)) - 1)
}
