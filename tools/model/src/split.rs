//! Splits all words into those that are trained on, tuned on, and tested on.

use crate::train::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// Eight words in ten.
    Training,
    /// One in ten. The model's constants are set by looking at these.
    Tuning,
    /// One in ten. The manual's figures come from these.
    Testing,
}

impl Share {
    /// The share depends on the word's letters alone, so it is the same in every source, language
    /// and letter case.
    pub fn of(word: &str) -> Self {
        // FNV-1a, which is fixed by its specification.
        let hash = word
            .chars()
            .map(fold)
            .fold(0xCBF2_9CE4_8422_2325_u64, |hash, letter| {
                (hash ^ u64::from(letter)).wrapping_mul(0x100_0000_01B3)
            });
        match (hash >> 24) % 10 {
            0 => Self::Testing,
            1 => Self::Tuning,
            _ => Self::Training,
        }
    }
}
