//! The table of one script's languages, whose format `src/text/ngrams.rs` describes.
//!
//! Each language gets a Witten-Bell model of a letter after the two before it. The runs that matter
//! most are listed, and the rest fall back on a shorter context.

use super::cost_of;
use super::counts::{Counts, Run, last_of, length_of};
use super::respell::is_half_width;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use uri_octets::text::format::{BUCKET_SIZE, Script, WORD_EDGE, place_of};

/// Values are unlike the sources, so longer contexts are trusted less than their counts say.
const SMOOTHING: f64 = 2.0;
/// The probability of a letter that a language never used.
const UNSEEN_LETTER: f64 = 1.0 / 8_000_000.0;
/// Charsets differ only beyond ASCII, so a run with such a letter matters this many times more.
const WORTH_BEYOND_ASCII: f64 = 8.0;
/// A pair is needed for each of the triples that hold it.
const WORTH_OF_A_PAIR: f64 = 8.0;
/// Half-width kana are so rare by themselves that a word of them cannot do without its pairs.
const WORTH_OF_HALF_WIDTH: f64 = 30.0;

pub fn build(languages: &[&Counts], slots: usize) -> Vec<u8> {
    // East Asian text has too many characters for triples to be worth their room.
    let longest = if languages[0].script == Script::EastAsian {
        2
    } else {
        3
    };
    let counts = |counts: &&Counts| (1..=longest).flat_map(|len| counts.runs_of(len)).collect();
    let languages: Vec<BTreeMap<Run, f64>> = languages.iter().map(counts).collect();

    let buckets = choose_runs(&languages, slots / BUCKET_SIZE);
    let mut listed: Vec<Run> = buckets.concat();
    listed.sort_unstable();
    let weights: Vec<_> = languages
        .iter()
        .map(|counts| weights(counts, &listed))
        .collect();

    let slots = buckets
        .iter()
        .flat_map(|bucket| (0..BUCKET_SIZE).map(|slot| bucket.get(slot)));
    let (mut fingerprints, mut rows) = (Vec::new(), Vec::new());
    for run in slots {
        fingerprints.extend(
            run.map_or(0, |&run| place_of(run, buckets.len()).1)
                .to_le_bytes(),
        );
        let weight = |language: &FxHashMap<Run, f64>| run.map_or(0.0, |run| language[run]);
        rows.extend(
            weights
                .iter()
                .map(|language| weight(language).round() as i8 as u8),
        );
    }
    [fingerprints, rows].concat()
}

/// Fills the buckets with all single letters, and then with the runs that are worth most.
fn choose_runs(languages: &[BTreeMap<Run, f64>], bucket_count: usize) -> Vec<Vec<Run>> {
    let mut worths = BTreeMap::<Run, f64>::new();
    for counts in languages {
        let total: f64 = counts.range(..1 << 16).map(|(_, count)| count).sum();
        for (&run, count) in counts {
            let beyond_ascii = if run & 0xFF80_FF80_FF80 != 0 {
                WORTH_BEYOND_ASCII
            } else {
                1.0
            };
            let pair = if length_of(run) == 2 {
                WORTH_OF_A_PAIR
            } else {
                1.0
            };
            let is_kana = char::from_u32(last_of(run, 1) as u32).is_some_and(is_half_width);
            let kana = if is_kana { WORTH_OF_HALF_WIDTH } else { 1.0 };
            *worths.entry(run).or_default() += count / total * beyond_ascii * pair * kana;
        }
    }
    let mut runs: Vec<_> = worths.into_iter().collect();
    runs.sort_by(|a, b| {
        (length_of(a.0) > 1)
            .cmp(&(length_of(b.0) > 1))
            .then(b.1.total_cmp(&a.1))
    });

    let mut buckets = vec![Vec::new(); bucket_count];
    for (run, _) in runs {
        let is_listed = |part: Run| buckets[place_of(part, bucket_count).0].contains(&part);
        let has_parts =
            length_of(run) == 1 || (is_listed(context_of(run)) && is_listed(shorter(run)));
        let (index, fingerprint) = place_of(run, bucket_count);
        let bucket = &mut buckets[index];
        let is_unique = bucket
            .iter()
            .all(|&other| place_of(other, bucket_count).1 != fingerprint);
        if has_parts && is_unique && bucket.len() < BUCKET_SIZE {
            bucket.push(run);
        }
    }
    buckets
}

/// The run without its last letter.
fn context_of(run: Run) -> Run {
    run >> 16
}

/// The run without its first letter.
fn shorter(run: Run) -> Run {
    last_of(run, length_of(run) - 1)
}

/// The weight of each listed run in one language. `listed` is in order, so short runs come first.
fn weights(counts: &BTreeMap<Run, f64>, listed: &[Run]) -> FxHashMap<Run, f64> {
    // For each context: how often it occurs, and how many different letters follow it.
    let mut contexts = FxHashMap::<Run, (f64, f64)>::default();
    for (&run, &count) in counts {
        let (total, variety) = contexts.entry(context_of(run)).or_default();
        *total += count;
        *variety += count.sqrt().min(1.0);
    }

    let mut probabilities = FxHashMap::<Run, f64>::default();
    // For each context: the probability of the letters that are not listed after it, with that
    // context and with the shorter one.
    let mut unlisted = FxHashMap::<Run, (f64, f64)>::default();
    for &run in listed {
        let count = counts.get(&run).copied().unwrap_or(0.0);
        let (total, variety) = contexts
            .get(&context_of(run))
            .copied()
            .unwrap_or((0.0, 0.0));
        if length_of(run) == 1 {
            probabilities.insert(run, count / total + UNSEEN_LETTER);
            continue;
        }
        let (fallback, doubt) = (probabilities[&shorter(run)], SMOOTHING * (variety + 1.0));
        let probability = (count + doubt * fallback) / (total + doubt);
        probabilities.insert(run, probability);
        let left = unlisted.entry(context_of(run)).or_insert((1.0, 1.0));
        *left = (left.0 - probability, left.1 - fallback);
    }

    let backoff = |context: Run| {
        let ratio = |&(own, shorter): &(f64, f64)| own.max(1e-6) / shorter.max(1e-4);
        unlisted
            .get(&context)
            .map_or(0.0, |left| cost_of(ratio(left).min(4.0)))
    };
    // Each run pays in advance for falling back after it, and a longer one takes that back. The end
    // of a word pays for the start of the next.
    let weight = |&run: &Run| {
        let is_last = length_of(run) > 1 && run as u16 == WORD_EDGE;
        let in_advance = if is_last { 0.0 } else { backoff(run) };
        let paid = match length_of(run) {
            1 => 0.0,
            _ => backoff(context_of(run)) + cost_of(probabilities[&shorter(run)]),
        };
        (run, cost_of(probabilities[&run]) - paid + in_advance)
    };
    listed.iter().map(weight).collect()
}
