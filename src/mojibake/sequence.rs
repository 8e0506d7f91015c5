//! Finds the two to four characters that a misreading makes of one.

use std::iter;

/// What windows-1252 reads for the bytes 0x80 to 0x9F, where ISO-8859-1 reads control characters.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
];

/// In UTF-8, every character that a lead byte is misread as starts with this byte.
const MISREAD_LEAD: u8 = 0xC3;

/// Characters whose bytes in ISO-8859-1 or windows-1252 are the UTF-8 of one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sequence {
    /// That character. It is never ASCII or U+FFFD.
    pub original: char,
    /// The length of the misread characters in bytes.
    pub len: u8,
}

/// Whether `text` holds a sequence. It need not be UTF-8, so most values are never validated.
#[inline]
pub fn occurs_in(text: &[u8]) -> bool {
    may_occur_in(text)
        && memchr::memchr_iter(MISREAD_LEAD, text).any(|at| starting(&text[at..]).is_some())
}

/// Whether a possible misread lead has more than ASCII after it. Without an early exit this has no
/// branch to mispredict on a short value, and is vectorised on a long one.
#[inline]
fn may_occur_in(text: &[u8]) -> bool {
    let following = text.get(2..).unwrap_or_default();
    iter::zip(text, following).fold(false, |found, (&lead, &next)| {
        found | (lead == MISREAD_LEAD) & !next.is_ascii()
    })
}

/// The sequence that `text` starts with.
#[inline]
pub fn starting(text: &[u8]) -> Option<Sequence> {
    let &[MISREAD_LEAD, second, ref tail @ ..] = text else {
        return None;
    };
    let lead = u32::from(second) + 0x40;
    let (continuations, mut code, smallest) = match lead {
        0xC2..=0xDF => (1, lead & 0x1F, 0x80),
        0xE0..=0xEF => (2, lead & 0x0F, 0x800),
        0xF0..=0xF4 => (3, lead & 0x07, 0x1_0000),
        _ => return None,
    };
    let mut rest = tail;
    for _ in 0..continuations {
        let (byte, after) = split_continuation(rest)?;
        code = code << 6 | u32::from(byte & 0x3F);
        rest = after;
    }
    let original = char::from_u32(code)?;
    (code >= smallest && original != char::REPLACEMENT_CHARACTER).then_some(Sequence {
        original,
        len: (text.len() - rest.len()) as u8,
    })
}

/// Whether a continuation byte can be misread as `character`.
pub fn can_continue(character: char) -> bool {
    continuation_byte(character).is_some()
}

/// What windows-1252 has in the place of a C1 control, if anything.
pub fn printable_twin(control: char) -> Option<char> {
    let twin = *WINDOWS_1252.get((control as usize).checked_sub(0x80)?)?;
    (twin != control).then_some(twin)
}

/// The continuation byte that was misread as the first character of `text`, and the rest.
#[inline]
fn split_continuation(text: &[u8]) -> Option<(u8, &[u8])> {
    let bits = |byte: u8| u32::from(byte & 0x3F);
    let (code, rest) = match *text {
        [0xC2, byte, ref rest @ ..] => return Some((byte, rest)),
        [lead @ 0xC5..=0xCB, low, ref rest @ ..] => (bits(lead) << 6 | bits(low), rest),
        [0xE2, high, low, ref rest @ ..] => (0x2000 | bits(high) << 6 | bits(low), rest),
        _ => return None,
    };
    Some((continuation_byte(char::from_u32(code)?)?, rest))
}

fn continuation_byte(character: char) -> Option<u8> {
    match character {
        '\u{80}'..='\u{BF}' => Some(character as u8),
        'Œ'..='˜' | '–'..='™' => {
            let index = WINDOWS_1252.iter().position(|&known| known == character)?;
            Some(0x80 + index as u8)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mojibake::tests::MISREADINGS;

    #[test]
    fn finds_every_character_but_the_replacement() {
        for original in '\u{80}'..=char::MAX {
            for misread in MISREADINGS {
                let text = misread(original.encode_utf8(&mut [0; 4]));
                let len = text.len() as u8;
                let expected = (original != '\u{FFFD}').then_some(Sequence { original, len });
                assert_eq!(starting(text.as_bytes()), expected);
            }
        }
    }

    #[test]
    fn refuses_what_utf8_forbids() {
        let overlong = ["À€", "À¦", "Á¿", "à€¯", "àŸ¿", "ð€€¯", "ð\u{8F}¿¿"];
        let out_of_range = ["í\u{A0}€", "í¿¿", "ô\u{90}€€", "õ€€€"];
        let cut_short = ["Ã", "â€", "ðŸ˜", "â€x"];
        for text in [&overlong[..], &out_of_range, &cut_short].concat() {
            assert!(!occurs_in(text.as_bytes()), "{text}");
        }
    }
}
