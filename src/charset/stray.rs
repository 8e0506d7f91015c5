//! How plausible a text is as UTF-8 in a query that is otherwise in a legacy charset.

use super::evidence::{self, MIXED_QUERY};
use super::language::LANGUAGES;
use super::legacy::Legacy;
use super::reading::Reading;
use super::utf8::{self, Verdict};
use super::{BIT, Cost};

/// The most that a character costs: many are in use for which there is no model.
const ANY_CHARACTER: Cost = 20 * BIT;
/// Changing correct text is the worse mistake, so characters in use get the benefit of the doubt.
const BENEFIT_OF_THE_DOUBT: Cost = 3 * BIT;

/// What the reading of `text` in `charset` must beat, or `None` if the text is beyond doubt.
pub fn cost_if_in_doubt(text: &[u8], charset: Legacy) -> Option<Cost> {
    if utf8::judge(text) == Verdict::Odd {
        let odd = evidence::gather([(text, Verdict::Odd)].into_iter());
        return Some(odd[0].utf8_cost() + MIXED_QUERY);
    }
    let text = str::from_utf8(text)
        .ok()
        .filter(|text| utf8::is_too_short_to_tell(text))?;
    let cost = cost_in_any_language(text);
    // Under a single-byte charset the rival is a pair of letters, which is seldom a value either.
    let is_unlikely = utf8::has_obscure_character(text) && !charset.encoding().is_single_byte();
    Some(if is_unlikely {
        cost + MIXED_QUERY
    } else {
        cost.saturating_sub(BENEFIT_OF_THE_DOUBT)
    })
}

fn cost_in_any_language(text: &str) -> Cost {
    let units: Vec<u16> = text.encode_utf16().collect();
    let mut reading = Reading::default();
    reading.read(&units);
    LANGUAGES
        .iter()
        .fold(units.len() as Cost * ANY_CHARACTER, |best, language| {
            best.min(language.cost() + reading.cost(&language.model, best))
        })
}
