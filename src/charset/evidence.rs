//! The part of a query that is scored, and what it costs when it is not read as legacy text.

use super::utf8::Verdict;
use super::{BIT, Cost};
use std::borrow::Cow;

/// The most bytes that are scored of one text, and of one query.
const MOST_OF_A_TEXT: usize = 400;
const MOST_OF_A_QUERY: usize = 1200;
/// The most that is scored of a stretch of ASCII in a long text, at each of its ends.
const ASCII_MARGIN: usize = 12;

const RANDOM_BYTE: Cost = 8 * BIT;
/// For a value that is no text at all, such as a signature.
const BINARY: Cost = 16 * BIT;
/// What a binary value costs on top where it does not even decode.
const UNDECODABLE: Cost = 8 * BIT;
/// Past the cost of binary data, a text's cost counts this many times less.
const DAMPING: Cost = 8;
/// For UTF-8 that is like nothing that people write.
const ODD_UTF8: Cost = 4 * BIT;

/// For a query that has both UTF-8 and a legacy charset.
pub const MIXED_QUERY: Cost = 8 * BIT;

/// A text that may be in a legacy charset.
pub struct Evidence<'a> {
    pub text: &'a [u8],
    pub verdict: Verdict,
    /// What is scored. Empty once the query has given enough.
    pub sample: Cow<'a, [u8]>,
}

/// Samples the texts in turn.
pub fn gather<'a>(texts: impl Iterator<Item = (&'a [u8], Verdict)>) -> Vec<Evidence<'a>> {
    let mut room = MOST_OF_A_QUERY;
    let take = |(text, verdict)| {
        let sample = sample(text, room.min(MOST_OF_A_TEXT));
        room -= sample.len();
        Evidence {
            text,
            verdict,
            sample,
        }
    };
    texts.map(take).collect()
}

/// `text` without the ASCII words at its ends.
pub fn trim_ascii_words(text: &[u8]) -> &[u8] {
    let is_high = |byte: &u8| !byte.is_ascii();
    let is_space = |byte: &u8| *byte == b' ';
    let first = text.iter().position(is_high).unwrap_or(0);
    let last = text.iter().rposition(is_high).unwrap_or(0);
    let start = text[..first]
        .iter()
        .rposition(is_space)
        .map_or(0, |at| at + 1);
    let end = text[last..]
        .iter()
        .position(is_space)
        .map_or(text.len(), |at| last + at);
    &text[start..end]
}

/// Whether all that tells charsets apart is one byte, which touches no letter.
pub fn is_lone_byte(evidence: &[Evidence]) -> bool {
    let [Evidence { sample, .. }] = evidence else {
        return false;
    };
    // From `@` on, a byte may be a letter or the second half of a character.
    let words = sample.split(|&byte| byte < b'@');
    let mut words = words.filter(|word| !word.is_ascii());
    matches!((words.next(), words.next()), (Some([_]), None))
}

/// Up to `most` bytes, without the middles of long ASCII stretches. Only its end can split a
/// character, since no character has two ASCII bytes in a row.
fn sample(text: &[u8], most: usize) -> Cow<'_, [u8]> {
    if text.len() <= most.min(4 * ASCII_MARGIN) {
        return Cow::Borrowed(text);
    }
    let pieces = text
        .chunk_by(|a, b| a.is_ascii() == b.is_ascii())
        .flat_map(|run| {
            if run[0].is_ascii() && run.len() > 2 * ASCII_MARGIN {
                [&run[..ASCII_MARGIN], b" ", &run[run.len() - ASCII_MARGIN..]]
            } else {
                [run, b"", b""]
            }
        });
    pieces.flatten().copied().take(most).collect()
}

impl Evidence<'_> {
    fn noise_cost(&self) -> Cost {
        self.sample.len() as Cost * RANDOM_BYTE
    }

    /// ASCII is text in any reading, so it must not speak for a legacy charset.
    fn ascii_credit(&self) -> Cost {
        self.sample.iter().filter(|byte| byte.is_ascii()).count() as Cost * RANDOM_BYTE / 2
    }

    /// The cost under a charset that cannot decode it.
    pub fn undecodable_cost(&self) -> Cost {
        self.noise_cost() + BINARY + UNDECODABLE
    }

    pub fn utf8_cost(&self) -> Cost {
        match self.verdict {
            Verdict::Plain => 0,
            Verdict::Odd => self.noise_cost() + ODD_UTF8 - self.ascii_credit(),
            Verdict::CutShort => self.noise_cost() * 7 / 8,
            Verdict::Invalid => self.undecodable_cost(),
        }
    }

    /// Bounds the cost as text, so that a binary value cannot outvote the others.
    pub fn cost_if_maybe_binary(&self, as_text: Cost) -> Cost {
        let as_binary = self.noise_cost() + BINARY;
        let excess = as_text.saturating_sub(as_binary);
        as_text.min(as_binary) + UNDECODABLE.min(excess / DAMPING)
    }

    /// The inverse of [`Self::cost_if_maybe_binary`], as far as that grows.
    pub fn text_cost_that_counts_as(&self, cost: Cost) -> Cost {
        let as_binary = self.noise_cost() + BINARY;
        let excess = cost.saturating_sub(as_binary);
        cost.min(as_binary) + UNDECODABLE.min(excess) * DAMPING
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_reaches_past_any_amount_of_ascii() {
        let text = [&[b'a'; 9999][..], b"\xE9"].concat();
        assert_eq!(*sample(&text, 100), *b"aaaaaaaaaaaa aaaaaaaaaaaa\xE9");
    }

    #[test]
    fn trimming_keeps_whole_words() {
        assert_eq!(trim_ascii_words(b"un bon caf\xE9, s'il"), b"caf\xE9,");
        assert_eq!(trim_ascii_words(b"\x83e a \x83X"), b"\x83e a \x83X");
    }

    #[test]
    fn evidence_is_capped() {
        let text = [0xE9; 1000];
        let evidence = gather(std::iter::repeat_n((&text[..], Verdict::Invalid), 9));
        let scored: usize = evidence.iter().map(|item| item.sample.len()).sum();
        assert_eq!((evidence.len(), scored), (9, MOST_OF_A_QUERY));
    }
}
