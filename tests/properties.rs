//! The fuzz targets' invariants, on seeded input and on what the fuzzer has found.

mod invariants;

use std::panic::catch_unwind;
use uri_octets::percent::{self, Plus};

/// Inputs at the edges of the invariants, which seeded input is unlikely to hit. What the fuzzer finds
/// goes here too. The first byte of each picks the target's options.
const HARD_CASES: &[(&str, &[u8])] = &[
    ("uri", b"\0a/b/../../..\xFF../..//../c"),
];

fn tokens() -> Vec<Vec<u8>> {
    let quoted = include_str!("../fuzz/tokens.dict")
        .lines()
        .filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'));
    let escaped = quoted.map(|token| {
        token
            .replace('%', "%25")
            .replace("\\\\", "%5C")
            .replace("\\x", "%")
    });
    escaped
        .map(|token| percent::decoded(token.as_bytes(), Plus::Literal).into())
        .collect()
}

#[test]
fn seeded_inputs_keep_the_invariants() {
    let tokens = tokens();
    let cases = std::env::var("PROPERTY_CASES").map_or(30_000, |count| count.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for (target, _) in invariants::TARGETS {
        for _ in 0..cases {
            let mut data: Vec<u8> = (0..random.usize(..3)).map(|_| random.u8(..)).collect();
            for _ in 0..random.usize(..9) {
                data.extend(random.choice(&tokens).unwrap());
            }
            let outcome = catch_unwind(|| invariants::check(target, &data));
            assert!(outcome.is_ok(), "{target}: {}", data.escape_ascii());
        }
    }
}

#[test]
fn findings_stay_fixed() {
    for (target, data) in FINDINGS {
        invariants::check(target, data);
    }
}
