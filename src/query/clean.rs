//! The quick test that most queries pass, and that spares them a survey.

use super::Settings;
use super::options::{DECLARATION, ESCAPE};
use crate::percent::{self, Plus};
use crate::{Output, form, mojibake};
use encoding_rs::{Encoding, ISO_2022_JP};

/// Loops over a multiple of this have no remainder, whose varying length would cost more than they do.
const PADDING: usize = 32;

/// Whether the query is sure to mean just what it says: in ASCII, or else, if `takes_utf8`, in UTF-8
/// that is undamaged and that no declaration or candidate contests.
pub fn is_clean(query: &[u8], settings: &Settings, takes_utf8: bool) -> bool {
    let (mut short, mut long) = ([0; 384], Vec::new());
    let room = query.len() + 2 * PADDING;
    let buffer = short.get_mut(..room).unwrap_or_else(|| {
        long = vec![0; room];
        &mut long
    });
    let mut out = Output::new(buffer);
    percent::decode(query, Plus::Space, &mut out);
    let len = out.len();
    out.extend(&[b' '; PADDING + 2]);
    let (text, padded) = (
        &buffer[..len],
        &buffer[..(len + 1).next_multiple_of(PADDING)],
    );

    let holds = |needle: &[u8]| memchr::memmem::find(text, needle).is_some();
    let candidates = &settings.options.candidates;
    if (candidates.contains(ISO_2022_JP) && memchr::memchr(ESCAPE, padded).is_some())
        || (settings.percent_u && holds(b"%u"))
        || (settings.character_references && holds(b"&#"))
    {
        return false;
    }
    let highest = padded.iter().fold(0, |highest, &byte| byte.max(highest));
    let may_declare = || {
        let is_standard = |at: usize| {
            text[at..]
                .get(..DECLARATION.len())
                .is_some_and(|name| name.eq_ignore_ascii_case(DECLARATION))
        };
        memchr::memchr_iter(b'_', padded).any(is_standard)
            || settings
                .options
                .charset_params
                .iter()
                .any(|name| holds(name))
    };
    let is_contested = || {
        let is_utf8 = |piece| candidates.takes_for_utf8(piece);
        // Chance hardly makes a character of three octets.
        highest < 0xE0
            && !candidates.is_empty()
            && !form::raw_fields(text, settings.separators)
                .all(|field| is_utf8(field.name) && field.value.is_none_or(is_utf8))
    };
    highest.is_ascii()
        || (takes_utf8
            && Encoding::utf8_valid_up_to(padded) == padded.len()
            && !mojibake::may_be_damaged(&buffer[..padded.len() + 2])
            && !may_declare()
            && !is_contested())
}
