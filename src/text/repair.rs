//! Decides whether valid text is right as it is, or was misread.
//!
//! Right text can look like damage: the end of `CAFÉ…` is also a misread `Ʌ`. So a repair must
//! give text that is cheaper by more than the misreading costs.

use super::candidates::Candidates;
use super::character::{Character, Kind};
use super::cost::{TextCost, estimate, in_unknown_language};
use super::language::Lanes;
use super::misreading::{MISREADINGS, Misreading, Trace, may_be_misread};
use super::sample::Sample;
use super::{BIT, Cost};
use std::ops::RangeInclusive;

/// Text that was misread more often than this stays. A second repair would change a partial one.
const MOST_LAYERS: usize = 4;
/// For each misreading after the first.
const FURTHER_LAYER: Cost = 3 * BIT;
/// What a misreading costs on top if each of its traces is also a word's end and a usual sign.
const ORDINARY_TYPOGRAPHY: Cost = 10 * BIT;
/// The same for `Ã–`. Few words end in `Ã`, and many have an `Ö`.
const ORDINARY_BUT_RARE: Cost = 4 * BIT;
/// The same where the repair would give a word of another language, as `PÅ®` gives `PŮ`. The models
/// cannot tell such words apart reliably, so this much more is asked.
const ORDINARY_IN_OTHER_LANGUAGE: Cost = 18 * BIT;
/// What is taken off where each trace is `Â` before a sign. That is the commonest damage of all, and
/// next to no word ends in that letter.
const ONLY_SIGNS: Cost = 3 * BIT;
/// What it costs on top if it has spared other text of the value.
const PART_OF_A_VALUE: Cost = 2 * BIT;
/// So many traces are no chance, however odd the text that they give.
const MANY_TRACES: usize = 3;
/// An estimate that favours a repair by this much settles it.
const BEYOND_DOUBT: Cost = 48 * BIT;

/// The letters whose traces start with `Ä`, `Å` and `Æ`.
const LATIN_PAST_LATIN1: RangeInclusive<char> = '\u{100}'..='\u{1BF}';

/// For a random string, such as a password or a voucher.
const RANDOM_STRING: Cost = 10 * BIT;
const RANDOM_STRING_LENGTHS: RangeInclusive<usize> = 6..=64;
const RANDOM_ASCII: Cost = 7 * BIT;
const RANDOM_LATIN1: Cost = 33 * BIT / 4;

/// The text with its damage undone, where that damage explains all that is beyond ASCII.
#[inline]
pub fn repair_whole(text: &str, candidates: &Candidates) -> Option<String> {
    let priors = candidates.language_costs();
    until_right(text, |text| best_repair(text, Extent::Value, priors))
}

/// As [`repair_whole`], or else with the damage undone in those words that show it.
#[inline]
pub fn repair_parts(text: &str, candidates: &Candidates) -> Option<String> {
    let priors = candidates.language_costs();
    until_right(text, |text| {
        best_repair(text, Extent::Value, priors).or_else(|| repair_words(text, priors))
    })
}

/// The cost of a short text, be it right or misread.
pub fn cost_right_or_misread(text: &str, priors: &Lanes) -> Cost {
    let repairs = repairs_of(text, Extent::Value);
    repairs.fold(cost_as_right(text, priors), |best, repair| {
        best.min(repair.total_cost(priors))
    })
}

/// A text without one or more layers of damage.
struct Repair {
    text: String,
    layers: usize,
    /// The cost of that damage.
    cost: Cost,
}

impl Repair {
    /// The cost of the damage and of the text.
    fn total_cost(&self, priors: &Lanes) -> Cost {
        let text = exact_cost(&self.text, priors);
        let restored = self.text.chars().filter(|c| !c.is_ascii()).count();
        match restored >= MANY_TRACES {
            true => self.cost + text.min(in_unknown_language(&self.text)),
            false => self.cost + text,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Value,
    Word,
}

/// Repeats `step` until it finds nothing, so that a second repair changes nothing.
#[inline]
fn until_right(text: &str, step: impl Fn(&str) -> Option<Repair>) -> Option<String> {
    let step = |text: &str| may_be_misread(text.as_bytes()).then(|| step(text))?;
    let mut repair = step(text)?;
    while repair.layers <= MOST_LAYERS {
        let Some(deeper) = step(&repair.text) else {
            return Some(repair.text);
        };
        repair.text = deeper.text;
        repair.layers += deeper.layers;
    }
    None
}

/// What `text` was before each misreading that it could have gone through, layer by layer.
fn repairs_of(text: &str, extent: Extent) -> impl Iterator<Item = Repair> {
    MISREADINGS.iter().flat_map(move |misreading| {
        let undo = move |text: &str, layers: usize, cost: Cost| {
            let undone = may_be_misread(text.as_bytes()).then(|| match extent {
                Extent::Value => misreading.undo_whole(text),
                Extent::Word => misreading.undo_traces(text),
            })??;
            Some(Repair {
                text: undone,
                layers: layers + 1,
                cost: cost + cost_of_doubt(misreading, text),
            })
        };
        let cost = misreading.cost + Cost::from(extent == Extent::Word) * PART_OF_A_VALUE;
        std::iter::successors(undo(text, 0, cost), move |last| {
            let is_within_limit = last.layers <= MOST_LAYERS;
            is_within_limit.then(|| undo(&last.text, last.layers, last.cost + FURTHER_LAYER))?
        })
    })
}

fn best_repair(text: &str, extent: Extent, priors: &Lanes) -> Option<Repair> {
    let mut repairs = repairs_of(text, extent).peekable();
    let first = repairs.next()?;
    if text.len() > Sample::LONGEST_WHOLE {
        // The first damage in a long text speaks for all. Deeper layers get their turn afterwards.
        let unchanged = text
            .bytes()
            .zip(first.text.bytes())
            .take_while(|(a, b)| a == b);
        let sample = Sample::around(text.as_bytes(), unchanged.count());
        let sample: String = sample.utf8().collect();
        return shows_damage(&sample, extent, priors).then_some(first);
    }
    if repairs.peek().is_none() && is_beyond_doubt(text, &first) {
        return Some(first);
    }
    cheapest(text, [first].into_iter().chain(repairs), priors)
}

/// Whether a sample is damaged. It may end inside a trace, so that end is left out.
fn shows_damage(sample: &str, extent: Extent, priors: &Lanes) -> bool {
    let traces = MISREADINGS
        .iter()
        .flat_map(|misreading| misreading.traces(sample));
    let end = traces.map(|trace| trace.at + trace.misread.len()).max();
    let mut end = end.unwrap_or(0);
    end += encoding_rs::Encoding::ascii_valid_up_to(&sample.as_bytes()[end..]);
    let sample = &sample[..end];
    let mut repairs = repairs_of(sample, extent).peekable();
    repairs
        .peek()
        .is_some_and(|first| is_beyond_doubt(sample, first))
        || cheapest(sample, repairs, priors).is_some()
}

/// The cheapest repair, if it is cheaper than the text as it is.
fn cheapest(text: &str, repairs: impl Iterator<Item = Repair>, priors: &Lanes) -> Option<Repair> {
    let priced = repairs.map(|repair| (repair.total_cost(priors), repair));
    let (cost, repair) = priced.min_by_key(|&(cost, _)| cost)?;
    (cost < cost_as_right(text, priors)).then_some(repair)
}

fn is_beyond_doubt(text: &str, repair: &Repair) -> bool {
    let needed = repair.cost + estimate(repair.text.chars(), Cost::MAX) + BEYOND_DOUBT;
    estimate(text.chars(), needed) >= needed
        && cost_as_random(text).is_none_or(|cost| cost + BEYOND_DOUBT / 2 >= needed)
}

/// Repairs each word by itself.
fn repair_words(text: &str, priors: &Lanes) -> Option<Repair> {
    let mut whole = Repair {
        text: String::with_capacity(text.len()),
        layers: 0,
        cost: 0,
    };
    for word in text.split_inclusive(ends_word) {
        let repair = best_repair(word, Extent::Word, priors);
        whole.text += repair.as_ref().map_or(word, |repair| &repair.text);
        whole.layers = whole.layers.max(repair.map_or(0, |repair| repair.layers));
    }
    (whole.layers > 0).then_some(whole)
}

/// Whether a text can be split after `character`, without parting a trace from its word.
fn ends_word(character: char) -> bool {
    match character.is_ascii() {
        true => !character.is_ascii_alphanumeric(),
        false => Character::of(character).script.needs_no_spaces(),
    }
}

fn exact_cost(text: &str, priors: &Lanes) -> Cost {
    TextCost::of(text.chars()).in_best_language(priors)
}

fn cost_as_right(text: &str, priors: &Lanes) -> Cost {
    let as_words = exact_cost(text, priors);
    cost_as_random(text).map_or(as_words, |cost| cost.min(as_words))
}

/// The cost of the text as characters that were drawn by lot, if it could be that.
fn cost_as_random(text: &str) -> Option<Cost> {
    let (len, cost) = text.chars().try_fold((0, 0), |(len, cost), c| match c {
        '!'..='~' => Some((len + 1, cost + RANDOM_ASCII)),
        '\u{A0}'..='ÿ' => Some((len + 1, cost + RANDOM_LATIN1)),
        _ => None,
    })?;
    RANDOM_STRING_LENGTHS
        .contains(&len)
        .then_some(RANDOM_STRING + cost)
}

/// What a misreading costs on top, if each trace is also what people write, as `Spaß“` is.
fn cost_of_doubt(misreading: &Misreading, text: &str) -> Cost {
    let mut costs = misreading.traces(text).map(|trace| match trace.original {
        '\u{A0}'..='¿' => Some(-ONLY_SIGNS),
        _ if is_in_measurement(trace, text) => Some(ORDINARY_IN_OTHER_LANGUAGE),
        _ if !is_end_of_word(trace, text) => None,
        'Ö' => Some(ORDINARY_BUT_RARE),
        letter if LATIN_PAST_LATIN1.contains(&letter) => Some(ORDINARY_IN_OTHER_LANGUAGE),
        _ => Some(ORDINARY_TYPOGRAPHY),
    });
    costs
        .try_fold(-ONLY_SIGNS, |most, cost| Some(cost?.max(most)))
        .unwrap_or(0)
}

/// Whether the trace is a sign of diameter or of multiplication that touches a digit, as in `Ø±0.1`.
fn is_in_measurement(trace: Trace, text: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let (before, after) = (&text[..trace.at], &text[trace.at + trace.misread.len()..]);
    trace.misread.starts_with(['Ø', '×'])
        && (before.ends_with(is_digit) || after.starts_with(is_digit))
}

/// Whether the trace is a letter that fits the word before it, and then signs that follow words.
fn is_end_of_word(trace: Trace, text: &str) -> bool {
    let kind = |character: char| Character::of(character).kind;
    let before = text[..trace.at].chars().next_back().map(kind);
    let after = text[trace.at + trace.misread.len()..].chars().next();
    let after = after.map(kind);
    let mut characters = trace.misread.chars();
    let Some(letter) = characters.next() else {
        return false;
    };
    let fits = match (before, kind(letter)) {
        (Some(Kind::Upper), Kind::Upper) | (Some(Kind::Lower | Kind::Upper), Kind::Lower) => true,
        (Some(Kind::Lower), _) => false,
        // A word of one letter, such as `Å`. Before small letters it is more often a misread `Š`.
        (_, Kind::Upper) => {
            LATIN_PAST_LATIN1.contains(&trace.original) && after != Some(Kind::Lower)
        }
        _ => false,
    };
    let is_before_word = matches!(after, Some(Kind::Lower | Kind::Upper));
    let last = characters.clone().next_back().map(kind);
    fits && (!is_before_word || matches!(last, Some(Kind::Joining | Kind::Apostrophe)))
        && characters.all(|sign| {
            matches!(
                kind(sign),
                Kind::Closing | Kind::Quote | Kind::Apostrophe | Kind::Joining
            )
        })
}
