use super::*;
use crate::simd::testing::{assert_appends, for_random_texts, on_every_level};
use fastrand::Rng;

const TEXT_PIECES: &[&[u8]] = &[
    b" ",
    b"+",
    b"%",
    b"/",
    b"~",
    b"\0",
    b"\x7F",
    b"\xFF",
    "é".as_bytes(),
];
const ESCAPE_PIECES: &[&[u8]] = &[
    b"%", b"%4", b"%41", b"%e9", b"%2B", b"%25", b"%00", b"%Fg", b"+", b"\xC1",
];

fn naive_encode(input: &[u8], keeps: impl Fn(u8) -> bool, space_as_plus: bool) -> Vec<u8> {
    let spell = |&byte: &u8| match byte {
        _ if keeps(byte) => vec![byte],
        b' ' if space_as_plus => vec![b'+'],
        _ => format!("%{byte:02X}").into_bytes(),
    };
    input.iter().flat_map(spell).collect()
}

fn naive_decode(input: &[u8], plus: Plus) -> Vec<u8> {
    let (mut output, mut at) = (Vec::new(), 0);
    while at < input.len() {
        let digits = input
            .get(at + 1..at + 3)
            .filter(|two| two.iter().all(u8::is_ascii_hexdigit));
        match (input[at], digits) {
            (b'%', Some(digits)) => {
                output.push(u8::from_str_radix(str::from_utf8(digits).unwrap(), 16).unwrap());
                at += 2;
            }
            (b'+', _) if plus == Plus::Space => output.push(b' '),
            (byte, _) => output.push(byte),
        }
        at += 1;
    }
    output
}

#[test]
fn a_set_has_the_bytes_that_it_was_given() {
    let all: Vec<u8> = (0..=255).collect();
    on_every_level(|| {
        let mut rng = Rng::with_seed(2);
        for _ in 0..200 {
            let members: Vec<u8> = (0..128).filter(|_| rng.bool()).collect();
            let mut set = Set::ALPHANUMERIC.without(&all[..128]);
            let space_as_plus = rng.bool();
            if space_as_plus {
                set = set.space_as_plus();
            }
            set = set.with(&members);
            for &byte in &all {
                assert_eq!(set.contains(byte), members.contains(&byte));
                assert_eq!(set.span(&[byte]), usize::from(members.contains(&byte)));
            }
            assert_eq!(set.span(&members), members.len());
            let expected = naive_encode(&all, |byte| members.contains(&byte), space_as_plus);
            assert_appends(&expected, &mut rng, |out| encode(&all, &set, out));
        }
    });
}

#[test]
fn spans_as_the_oracle_does() {
    for_random_texts(TEXT_PIECES, |text, _| {
        // The last holds the byte that pads a short block.
        for set in [FORM, PATH, PATH.with(b"\0")] {
            let expected = text.iter().take_while(|&&byte| set.contains(byte)).count();
            assert_eq!(set.span(text), expected, "{}", text.escape_ascii());
        }
    });
}

#[test]
fn encodes_as_the_oracle_does() {
    for_random_texts(TEXT_PIECES, |text, rng| {
        for (set, space_as_plus) in [(FORM, true), (PATH, false)] {
            let expected = naive_encode(text, |byte| set.contains(byte), space_as_plus);
            assert_appends(&expected, rng, |out| encode(text, &set, out));
        }
    });
}

#[test]
fn decodes_as_the_oracle_does() {
    for_random_texts(ESCAPE_PIECES, |text, rng| {
        for plus in [Plus::Literal, Plus::Space] {
            let expected = naive_decode(text, plus);
            assert_appends(&expected, rng, |out| decode(text, plus, out));
            assert_eq!(decoded(text, plus), expected);
        }
    });
}

#[test]
fn decodes_any_two_bytes_after_a_percent_sign() {
    let text: Vec<u8> = (0..=u16::MAX)
        .flat_map(|two| [b'%', (two >> 8) as u8, two as u8])
        .collect();
    let expected = naive_decode(&text, Plus::Space);
    on_every_level(|| assert!(decoded(&text, Plus::Space) == expected));
}

#[test]
fn borrows_where_there_is_nothing_to_decode() {
    assert!(matches!(
        decoded(b"a+b", Plus::Literal),
        Cow::Borrowed(b"a+b")
    ));
    assert!(matches!(decoded(b"ab", Plus::Space), Cow::Borrowed(b"ab")));
}
