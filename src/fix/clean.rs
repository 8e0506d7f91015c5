//! The quick test that most requests pass, and that spares them a survey.

use super::declaration::{BROWSERS_FIELD, Context};
use super::options::Options;
use super::reading::ESCAPE;
use super::survey::Purpose;
use crate::simd::{self, BLOCK, dispatch};
use crate::text::{could_be_utf8_by_chance, may_be_misread};
use encoding_rs::Encoding;
use fearless_simd::prelude::*;
use memchr::memmem;

/// Whether a survey of the fields would read each as UTF-8, and find nothing to change. `text` is
/// all of their octets, with ASCII between them.
#[inline]
pub fn is_clean(text: &[u8], context: &Context, options: &Options, purpose: Purpose) -> bool {
    let profile = options.profile;
    let holds = |needle: &[u8]| memmem::find(text, needle).is_some();
    let contents = Contents::of(text);
    let may_guess = !profile.candidates.is_empty();
    let has_own_charset = purpose == Purpose::Fixing && profile.own_charset().is_some();
    if ((may_guess || has_own_charset) && contents.has_escape)
        || (options.percent_u && holds(b"%u"))
        || (options.character_references && holds(b"&#"))
    {
        return false;
    }
    let may_declare = || {
        !context.declarations.is_empty()
            || (contents.has_underscore && has_browsers_field(text))
            || profile.charset_params.iter().any(|name| holds(name))
    };
    // Values that are left alone are no evidence, so there the whole text says too little.
    let may_be_chance = || profile.selects_names() || could_be_utf8_by_chance([text]);
    !contents.has_high_octet
        || (!has_own_charset
            && Encoding::utf8_valid_up_to(text) == text.len()
            && !may_be_misread(text)
            && !may_declare()
            && !(may_guess && may_be_chance()))
}

/// The octets that call for a closer look. One pass finds them all.
#[derive(Default)]
struct Contents {
    has_high_octet: bool,
    has_escape: bool,
    has_underscore: bool,
}

impl Contents {
    #[inline]
    fn of(text: &[u8]) -> Self {
        let mut found = Self::default();
        dispatch!(
            simd => {
                for chunk in text.chunks(BLOCK) {
                    let block = simd::load(simd, chunk);
                    found.has_high_octet |= block.simd_ge(0x80).any_true();
                    found.has_escape |= block.simd_eq(ESCAPE).any_true();
                    found.has_underscore |= block.simd_eq(b'_').any_true();
                }
                found
            },
            else {
                found.has_high_octet = !text.is_ascii();
                found.has_escape = text.contains(&ESCAPE);
                found.has_underscore = text.contains(&b'_');
                found
            }
        )
    }
}

#[inline]
fn has_browsers_field(text: &[u8]) -> bool {
    memchr::memchr_iter(b'_', text).any(|at| {
        let name = text[at..].get(..BROWSERS_FIELD.len());
        name.is_some_and(|name| name.eq_ignore_ascii_case(BROWSERS_FIELD))
    })
}
