//! For each first octet of UTF-8 and each language, the cost of a character that starts with it.

use super::cost_of;
use super::counts::Counts;
use uri_octets::text::format::{LANES, LEAD_BYTES};

/// The octets that start signs and emoji, which are not counted.
const LEADS_OF_SIGNS: [u8; 3] = [0xC2, 0xE2, 0xF0];
const SHARE_OF_SIGNS: f64 = 1.0 / 512.0;
const LEAST_SHARE: f64 = 1.0 / 4_000_000.0;

pub fn table(languages: &[Counts]) -> Vec<u8> {
    let mut shares = vec![[LEAST_SHARE; LANES]; LEAD_BYTES.len()];
    let row = |lead: u8| usize::from(lead - LEAD_BYTES.start());
    for (lane, counts) in languages.iter().enumerate() {
        for (letter, share) in counts
            .letter_shares()
            .into_iter()
            .filter(|pair| !pair.0.is_ascii())
        {
            shares[row(letter.to_string().as_bytes()[0])][lane] += share;
        }
        for lead in LEADS_OF_SIGNS {
            shares[row(lead)][lane] += SHARE_OF_SIGNS;
        }
    }
    let costs = shares
        .as_flattened()
        .iter()
        .map(|&share| cost_of(share).round() as u8);
    costs.collect()
}
