//! What a misreading costs as the explanation of a text: how rare it is, with the lead that a repair
//! needs over leaving the text alone.

use super::candidates::Candidates;
use super::character::{Character, Kind, Script};
use super::misreading::{Misreading, Trace, WrongCharset};
use super::{BIT, Cost};
use std::ops::RangeInclusive;

/// The most that it costs to have read UTF-8 in a charset that the caller has named.
const IN_NAMED_CHARSET: Cost = 12 * BIT;
/// For an old charset that was read as windows-1252. Its rarity comes on top.
const OLD_CHARSET: Cost = 12 * BIT;
/// The same where windows-1252's punctuation has become controls, which no text has.
const CONTROLS: Cost = 4 * BIT;
/// What is taken off that if the damage has put a sign on a Latin word, as in `mo¿na`.
const SIGN_IN_WORD: Cost = 7 * BIT;
/// What that costs on top in another alphabet if no word has two letters of it, as in `Ã e Õ`.
/// A few half-width katakana are as weak, since they share their octets with `°`, `±` and `£`.
const ONLY_SINGLE_LETTERS: Cost = 24 * BIT;
/// What any but the Western misreading costs on top if it has touched only one character, or
/// a word of two.
const ONE_CHARACTER: Cost = 4 * BIT;
/// What that costs on top if the character touches no letter, as in `√π`.
const LONE_CHARACTER: Cost = 5 * BIT;
/// What it costs on top if most of the characters that it gives are next to never used.
const UNUSED_CHARACTERS: Cost = 40 * BIT;
/// For each no-break space that has become a plain one.
const LOST_SPACE: Cost = 2 * BIT;

/// A word that a model knows well costs at least this much less than its estimate.
const KNOWN_WORD: Cost = -17 * BIT;
/// A word that no model knows at all costs more than this beyond its estimate.
const POSSIBLE_WORD: Cost = 10 * BIT;

/// What a misreading costs on top if each of its traces is also a word's end and a usual sign.
const ORDINARY_TYPOGRAPHY: Cost = 10 * BIT;
/// The same for `Â` or `Ã` before a dash or a space. Few words end in those.
const ORDINARY_BUT_RARE: Cost = 4 * BIT;
/// The same where the repair would give a word of another language, as `PÅ®` gives `PŮ`. The models
/// cannot tell such words apart reliably, so this much more is asked.
const ORDINARY_IN_OTHER_LANGUAGE: Cost = 18 * BIT;
/// What is taken off where each trace is `Â` before a sign. That is the commonest damage of all, and
/// next to no word ends in that letter.
const ONLY_SIGNS: Cost = 3 * BIT;
/// What is taken off for `Ã` as a word among small letters, or `Â` after a number. Only damage
/// puts them there.
const NO_WORD: Cost = 8 * BIT;

/// The letters whose traces start with `Ä`, `Å` and `Æ`.
const LATIN_PAST_LATIN1: RangeInclusive<char> = '\u{100}'..='\u{1BF}';

/// What it costs that the misreading made `text` of `original`.
pub fn cost_of_kind(
    misreading: Misreading,
    text: &str,
    original: &str,
    candidates: &Candidates,
) -> Cost {
    let restored = original.chars().filter(|character| !character.is_ascii());
    let cost = match misreading {
        Misreading::WESTERN => return Cost::from(WrongCharset::WESTERN.rarity()) * BIT,
        Misreading::Utf8As(wrong) => {
            let rarity = Cost::from(wrong.rarity()) * BIT;
            let balance = restored
                .clone()
                .map(|character| match Character::of(character) {
                    described if described.is_in_use() || described.script == Script::EastAsian => {
                        1
                    }
                    _ => -1,
                });
            let is_unused = balance.sum::<isize>() < 0;
            Cost::from(is_unused) * UNUSED_CHARACTERS
                + if is_named(wrong, candidates) {
                    rarity.min(IN_NAMED_CHARSET)
                } else {
                    rarity
                }
        }
        Misreading::AsWestern(_) if has_controls_for_signs(text, original) => return CONTROLS,
        Misreading::AsWestern(_) if is_latin(original) => {
            OLD_CHARSET - Cost::from(has_sign_for_letter(text, original)) * SIGN_IN_WORD
        }
        Misreading::AsWestern(charset) => {
            let runs = text.split(|character: char| character.is_ascii());
            let longest = runs.map(|run| run.chars().count()).max();
            OLD_CHARSET
                + match longest {
                    _ if restored.clone().all(is_half_width) && restored.clone().count() < 4 => {
                        ONLY_SINGLE_LETTERS
                    }
                    Some(1) if charset.encoding().is_single_byte() => ONLY_SINGLE_LETTERS,
                    _ if text.chars().count() == 2 && restored.clone().count() == 2 => {
                        ONE_CHARACTER
                    }
                    _ => 0,
                }
        }
    };
    let first = restored.clone().next();
    if restored.clone().any(|character| Some(character) != first) {
        return cost;
    }
    let touches_letter = |pair: &[u8]| !pair.is_ascii() && pair.iter().any(u8::is_ascii_alphabetic);
    let is_lone = !original.as_bytes().windows(2).any(touches_letter);
    cost + ONE_CHARACTER + Cost::from(is_lone) * LONE_CHARACTER
}

/// The most that `original` may cost beyond its [`estimate`](super::cost::estimate), where the
/// misreading is believed only for words that some model knows.
pub fn most_beyond_estimate(
    misreading: Misreading,
    text: &str,
    original: &str,
    candidates: &Candidates,
) -> Option<Cost> {
    let most = match misreading {
        Misreading::WESTERN => None,
        // Many languages without a model have `è` or `ù`.
        Misreading::AsWestern(_) => {
            let is_plain =
                has_sign_for_letter(text, original) || has_controls_for_signs(text, original);
            (!is_plain).then_some(KNOWN_WORD)
        }
        // Art that is drawn with lines and signs gives odd letters.
        Misreading::Utf8As(wrong) => {
            let restored = original
                .chars()
                .filter(|&character| !character.is_ascii() && character.is_alphabetic());
            (!is_named(wrong, candidates) && restored.count() > 3).then_some(POSSIBLE_WORD)
        }
    };
    most.filter(|_| is_latin(original))
}

fn is_named(wrong: WrongCharset, candidates: &Candidates) -> bool {
    matches!(wrong, WrongCharset::OfTheWeb(charset) if candidates.names(charset))
}

fn is_half_width(character: char) -> bool {
    ('｡'..='ﾟ').contains(&character)
}

/// Whether all that differs is controls in `text`, where `original` has usual punctuation.
fn has_controls_for_signs(text: &str, original: &str) -> bool {
    let mut pairs = std::iter::zip(text.chars(), original.chars());
    pairs.all(|(misread, right)| {
        misread == right || (misread.is_control() && "‘’“”„–—…•€™".contains(right))
    })
}

fn is_latin(text: &str) -> bool {
    text.chars().all(|character| {
        matches!(
            Character::of(character).script,
            Script::Latin | Script::Shared
        )
    })
}

/// Whether a sign beside a small letter of `text` is a letter in `original`, which has as many
/// characters.
fn has_sign_for_letter(text: &str, original: &str) -> bool {
    let is_letter = |character| Character::of(character).is_in_word();
    std::iter::zip(text.char_indices(), original.chars()).any(|((at, sign), letter)| {
        let (before, after) = (&text[..at], &text[at + sign.len_utf8()..]);
        !is_letter(sign)
            && is_letter(letter)
            && (before.ends_with(char::is_lowercase) || after.starts_with(char::is_lowercase))
    })
}

/// What it costs on top that the misreading made just `text`. That is much if each trace is also
/// what people write, as `Spaß“` is.
pub fn cost_of_traces(misreading: Misreading, text: &str) -> Cost {
    let may_have_lost_space = text.contains(' ');
    let (mut doubt, mut lost_spaces) = (None, 0);
    let mut is_plain = false;
    for trace in misreading.traces(text) {
        lost_spaces += Cost::from(trace.has_lost_space());
        match (!is_plain).then(|| doubt_about(trace, text)).flatten() {
            None if !may_have_lost_space => return 0,
            None => (doubt, is_plain) = (None, true),
            cost => doubt = doubt.max(cost),
        }
    }
    doubt.unwrap_or(0) + lost_spaces * LOST_SPACE
}

/// `None` for a trace that nobody would write.
fn doubt_about(trace: Trace, text: &str) -> Option<Cost> {
    match trace.original {
        '\u{A0}' if is_between_capitals(trace, text) => Some(ORDINARY_BUT_RARE),
        '\u{A0}'..='¿' if trace.misread.starts_with('Â') && !trace.has_lost_space() => {
            Some(-ONLY_SIGNS)
        }
        'à' if is_preposition(trace, text) => Some(-NO_WORD),
        '\u{A0}' if text[..trace.at].ends_with(|last: char| last.is_ascii_digit()) => {
            Some(-NO_WORD)
        }
        _ if is_in_measurement(trace, text) => Some(ORDINARY_IN_OTHER_LANGUAGE),
        _ if !is_end_of_word(trace, text) => None,
        'é' | 'í' => None,
        'Ö' | 'à' => Some(ORDINARY_BUT_RARE),
        letter if LATIN_PAST_LATIN1.contains(&letter) => Some(ORDINARY_IN_OTHER_LANGUAGE),
        _ => Some(ORDINARY_TYPOGRAPHY),
    }
}

fn is_between_capitals(trace: Trace, text: &str) -> bool {
    let (before, after) = trace.neighbours(text);
    before.ends_with(char::is_uppercase) && after.starts_with(char::is_uppercase)
}

/// Whether the trace is a word by itself, before one in small letters.
fn is_preposition(trace: Trace, text: &str) -> bool {
    let (before, after) = trace.neighbours(text);
    let mut next_word = after.trim_start().chars();
    // A letter after it may be part of a list, as in the Portuguese `Ã e Õ`.
    !before.ends_with(char::is_alphabetic)
        && next_word.next().is_some_and(char::is_lowercase)
        && next_word
            .next()
            .is_some_and(|second| !second.is_whitespace())
}

/// Whether the trace is a sign of diameter or of multiplication that touches a digit, as in `Ø±0.1`.
fn is_in_measurement(trace: Trace, text: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let (before, after) = trace.neighbours(text);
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
    let is_possessive = || {
        let rest = text[trace.at + letter.len_utf8()..].strip_prefix("’s");
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let fits = match (before, kind(letter)) {
        (Some(Kind::Upper), Kind::Upper) | (Some(Kind::Lower | Kind::Upper), Kind::Lower) => true,
        (Some(Kind::Lower), _) => false,
        // A word of one letter, such as `Å`. Before small letters it is more often a misread `Š`.
        (_, Kind::Upper) => {
            let is_rare = matches!(
                Character::of(trace.original).script,
                Script::Other | Script::Rare
            );
            ((is_rare || LATIN_PAST_LATIN1.contains(&trace.original)) && after != Some(Kind::Lower))
                || is_possessive()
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
