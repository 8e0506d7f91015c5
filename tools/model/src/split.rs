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
        // Its last step hardly stirs the high bits, so all words of one letter would share a fate.
        match (hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) % 10 {
            0 => Self::Testing,
            1 => Self::Tuning,
            _ => Self::Training,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_differ_only_in_their_last_letter_are_split_fairly() {
        for start in ["", "山"] {
            let shares = ('一'..)
                .take(10_000)
                .map(|last| Share::of(&format!("{start}{last}")));
            let tested = shares.filter(|&share| share == Share::Testing).count();
            assert!((900..1100).contains(&tested), "{tested}");
        }
    }
}
