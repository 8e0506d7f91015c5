use super::*;
use crate::percent::{self, FORM, Plus, UNRESERVED};
use crate::simd::testing::{assert_appends, for_random_texts};

const PIECES: &[&[u8]] = &[
    b"&", b";", b"=", b"+", b" ", b"%", b"%3", b"%3D", b"%26", b"%C3%A9", b"\xFF",
];
const SEPARATORS: [(Separators, &[u8]); 2] = [
    (Separators::Ampersand, b"&"),
    (Separators::AmpersandOrSemicolon, b"&;"),
];

fn naive_fields<'a>(query: &'a [u8], separators: &[u8]) -> Vec<RawField<'a>> {
    let is_separator = |byte: &u8| separators.contains(byte);
    let mut ends = query.iter().copied().filter(is_separator);
    let field = |text: &'a [u8]| {
        let mut parts = text.splitn(2, |&byte| byte == b'=');
        RawField {
            name: parts.next().unwrap(),
            value: parts.next(),
            separator: ends.next(),
        }
    };
    query.split(is_separator).map(field).collect()
}

#[test]
fn splits_as_the_oracle_does() {
    for_random_texts(PIECES, |query, _| {
        for (separators, bytes) in SEPARATORS {
            let fields: Vec<_> = raw_fields(query, separators).collect();
            assert_eq!(fields, naive_fields(query, bytes));
        }
    });
}

#[test]
fn decodes_as_it_would_field_by_field() {
    let decoded = |raw: &[u8]| percent::decoded(raw, Plus::Space).into_owned();
    for_random_texts(PIECES, |query, rng| {
        for (separators, bytes) in SEPARATORS {
            let mut fields = Vec::new();
            let text = Output::collect(1 + query.len(), |out| {
                out.push(b'#');
                decode(query, separators, out, |field| fields.push(field));
            });
            assert!(text.len() <= 1 + query.len());
            let expected = naive_fields(query, bytes);
            assert_eq!(fields.len(), expected.len(), "{}", query.escape_ascii());
            for (field, raw) in fields.into_iter().zip(expected) {
                assert_eq!(text[field.name], decoded(raw.name));
                assert_eq!(
                    field.value.map(|range| text[range].to_vec()),
                    raw.value.map(decoded)
                );
            }
            assert_appends(&text[1..], rng, |out| decode(query, separators, out, drop));
        }
    });
}

#[test]
fn encodes_as_it_would_field_by_field() {
    for_random_texts(PIECES, |mut text, rng| {
        let mut fields = Vec::new();
        while !text.is_empty() {
            let (longest, has_value) = (rng.choice([4, 17, 70]).unwrap(), rng.u8(..5) > 0);
            let mut take = || {
                text.split_off(..rng.usize(..=longest).min(text.len()))
                    .unwrap()
            };
            fields.push((take(), has_value.then(take)));
        }
        for (set, separator) in [(FORM, b'&'), (UNRESERVED, b';')] {
            let encoded = |raw| Output::collect(0, |out| percent::encode(raw, &set, out));
            let written = fields.iter().map(|&(name, value)| match value {
                Some(value) => [encoded(name), encoded(value)].join(&b'='),
                None => encoded(name),
            });
            let expected = written.collect::<Vec<_>>().join(&separator);
            assert_appends(&expected, rng, |out| {
                encode(fields.iter().copied(), &set, separator, out)
            });
        }
    });
}
