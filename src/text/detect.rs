//! Finds the old charset that explains a group of values best, if any does.

use super::candidates::{Candidates, least};
use super::character::Character;
use super::charset::Charset;
use super::cost::{TextCost, estimate, least_sum};
use super::explain::Value;
use super::language::{LANES, Lanes};
use super::sample::Decoded;
use super::{BIT, Cost};

/// The lead that an old charset needs over valid UTF-8, since harming right text is the worse
/// mistake. This is for two East Asian characters, which are valid UTF-8 in one word of thirty.
const UTF8_BY_CHANCE: Cost = 3 * BIT;
/// The same for anything else.
const UTF8_BY_RARE_CHANCE: Cost = 16 * BIT;
/// For an old charset beside values that are in UTF-8.
const BESIDE_UTF8: Cost = 6 * BIT;
/// What it is worth that a parameter such as `charset` names the charset.
const MENTIONED: Cost = 8 * BIT;
/// What it is worth that the charset is the application's own.
const OWN_CHARSET: Cost = 18 * BIT;
/// For any charset but windows-1252, which is the default of the web, where nothing was named.
const NOT_WESTERN: Cost = BIT;
/// The same where all the evidence is one lone octet, which is some letter in nearly every charset.
const NOT_WESTERN_FOR_ONE_OCTET: Cost = 12 * BIT;

/// A charset is priced in full only if its estimate is this near to the best one.
const SHORTLIST: Cost = 16 * BIT;
/// What is added to that for each octet beyond ASCII.
const SHORTLIST_PER_OCTET: Cost = BIT;

/// What is known of the values' neighbours and of their reader.
#[derive(Clone, Copy, Default)]
pub struct Circumstances {
    /// Other values are in UTF-8.
    pub has_utf8: bool,
    /// The charset that a parameter names, though that is no declaration.
    pub mentioned: Option<Charset>,
    /// The charset that the application wants, and so writes its own links in. It is a candidate.
    pub own: Option<Charset>,
}

/// The charset in which the values cost least, if that is less than they cost without one.
///
/// Either none of the values is valid UTF-8, or all are. In the first case some may stay unread,
/// since a digest can stand beside text.
pub fn detect(
    values: &[Value],
    candidates: &Candidates,
    circumstances: Circumstances,
) -> Option<Charset> {
    let utf8_characters = utf8_characters(values);
    // One character is too little to overrule UTF-8 with, unless nobody would send that one.
    let is_one_in_use = matches!(utf8_characters[..], [only] if Character::of(only).is_in_use());
    if is_one_in_use && circumstances.own.is_none() {
        return None;
    }
    let language_costs = candidates.language_costs();
    let rivals = values
        .iter()
        .map(|v| v.cost_without_charset(language_costs));
    let search = Search {
        values,
        rivals: rivals.collect(),
        candidates,
        circumstances,
        is_one_octet: is_one_lone_octet(values),
        utf8_characters: utf8_characters.len(),
    };
    let mut best = None;
    let mut best_cost = 0;
    for charset in search.shortlist() {
        let cost = search.cost(charset);
        if cost < best_cost {
            (best, best_cost) = (Some(charset), cost);
        }
    }
    best
}

/// All costs here are relative to that of the values without an old charset.
struct Search<'a> {
    values: &'a [Value<'a>],
    /// What each value costs without an old charset.
    rivals: Vec<Cost>,
    candidates: &'a Candidates,
    circumstances: Circumstances,
    is_one_octet: bool,
    /// How many characters beyond ASCII the values have, if they are valid UTF-8.
    utf8_characters: usize,
}

impl Search<'_> {
    /// The candidates that are worth the time that the languages' models take.
    fn shortlist(&self) -> impl Iterator<Item = Charset> {
        let octets = self.values.iter().flat_map(|value| &*value.sample.octets);
        let high_octets = octets.filter(|octet| !octet.is_ascii()).count();
        let margin = SHORTLIST + high_octets as Cost * SHORTLIST_PER_OCTET;

        let own = self.circumstances.own;
        let unlisted = own.filter(|&own| !self.candidates.contains(own));
        let mut estimates = [Cost::MAX; Charset::ALL.len()];
        let mut limit = margin;
        for charset in unlisted.into_iter().chain(self.candidates.charsets()) {
            // Its escapes tell ISO-2022-JP, which has no octets beyond ASCII.
            if charset != Charset::Iso2022Jp {
                estimates[charset as usize] = self.estimate(charset, limit);
                limit = limit.min(estimates[charset as usize].saturating_add(margin));
            }
        }
        let charsets = Charset::ALL.iter().copied();
        charsets.filter(move |&charset| estimates[charset as usize] < limit)
    }

    /// A rough [`Self::cost`], or [`Cost::MAX`] if it is not under `limit`.
    fn estimate(&self, charset: Charset, limit: Cost) -> Cost {
        let mut total = self.circumstantial_cost(charset) + least(&self.priors(charset));
        let mut most_to_gain: Cost = self.rivals.iter().sum();
        let mut decoded = Decoded::EMPTY;
        let mut is_of_use = false;
        for (value, &rival) in self.values.iter().zip(&self.rivals) {
            let room = limit - total + most_to_gain;
            let mut cost = match decoded.read(&value.sample, charset) {
                true => estimate(decoded.chars(), room),
                false if value.is_utf8 => return Cost::MAX,
                false => Cost::MAX,
            };
            if let Some(text) = value.estimate_in_two_charsets(charset, room) {
                cost = cost.min(text);
            }
            is_of_use |= cost < room;
            total += self.counted(value, cost.saturating_sub(rival));
            most_to_gain -= rival;
        }
        if is_of_use { total } else { Cost::MAX }
    }

    fn cost(&self, charset: Charset) -> Cost {
        let mut totals: Lanes = [0; LANES];
        let mut decoded = Decoded::EMPTY;
        for (value, &rival) in self.values.iter().zip(&self.rivals) {
            let is_valid = decoded.read(&value.sample, charset);
            let alone = is_valid.then(|| TextCost::of(decoded.chars()));
            let mut costs: Lanes = [self.counted(value, i16::MAX.into()) as i16; LANES];
            for text in [alone, value.cost_in_two_charsets(charset)]
                .iter()
                .flatten()
            {
                let base = (text.base - rival).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
                for (cost, lane) in costs.iter_mut().zip(text.lanes) {
                    *cost = base.saturating_add(lane).min(*cost);
                }
            }
            for (total, cost) in totals.iter_mut().zip(costs) {
                *total = total.saturating_add(cost);
            }
        }
        self.circumstantial_cost(charset) + least_sum(&totals, &self.priors(charset))
    }

    /// A value that is not UTF-8 can stay unread, so it never counts against a charset.
    fn counted(&self, value: &Value, cost: Cost) -> Cost {
        if value.is_utf8 { cost } else { cost.min(0) }
    }

    fn priors(&self, charset: Charset) -> Lanes {
        match Some(charset) == self.circumstances.own {
            true => self.candidates.costs_given(charset),
            false => self.candidates.costs_in(charset),
        }
    }

    /// What the charset costs whatever the language.
    fn circumstantial_cost(&self, charset: Charset) -> Cost {
        let Circumstances {
            has_utf8,
            mentioned,
            own,
        } = self.circumstances;
        let is_blind_guess = self.candidates.is_blind_guess(charset) && own != Some(charset);
        let not_western = match self.is_one_octet {
            true => NOT_WESTERN_FOR_ONE_OCTET,
            false => NOT_WESTERN,
        };
        let is_east_asian_word = !charset.encoding().is_single_byte() && self.utf8_characters <= 2;
        let chance = match is_east_asian_word && !is_blind_guess {
            true => UTF8_BY_CHANCE,
            false => UTF8_BY_RARE_CHANCE,
        };
        [
            (self.utf8_characters > 0, chance),
            (has_utf8, BESIDE_UTF8),
            (mentioned == Some(charset), -MENTIONED),
            (own == Some(charset), -OWN_CHARSET),
            (
                is_blind_guess && charset != Charset::Windows1252,
                not_western,
            ),
        ]
        .into_iter()
        .map(|(applies, cost)| Cost::from(applies) * cost)
        .sum()
    }
}

fn utf8_characters(values: &[Value]) -> Vec<char> {
    let valid = values.iter().filter(|value| value.is_utf8);
    valid
        .flat_map(|value| value.sample.utf8())
        .filter(|c| !c.is_ascii())
        .collect()
}

/// Whether all that tells charsets apart is one octet, which touches no letter.
fn is_one_lone_octet(values: &[Value]) -> bool {
    let [value] = values else {
        return false;
    };
    // From `@` on, an octet may be a letter or the second half of a character.
    let words = value.sample.octets.split(|&octet| octet < b'@');
    let mut words = words.filter(|word| !word.is_ascii());
    matches!((words.next(), words.next()), (Some([_]), None))
}
