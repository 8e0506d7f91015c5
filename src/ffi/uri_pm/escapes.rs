//! The functions of URI::Escape. They take no flags, as a short string leaves no time to check any.

use super::{Answer, guard, respond};
use crate::ffi::form::Str;
use crate::percent::{self, Plus};
use crate::uri_pm::escape::{self, LearnedSet};
use libc::{c_char, ptrdiff_t, size_t};

/// Escapes what is outside the set, or for a NULL set all but RFC 3986's unreserved characters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_pm_escape(
    set: Option<&LearnedSet>,
    text: Str,
    out: *mut c_char,
    out_cap: size_t,
) -> ptrdiff_t {
    // SAFETY: the XS module passes a live string and buffer.
    unsafe {
        respond(out, out_cap, |out| {
            match set {
                Some(set) => set.escape(text.get()?, out),
                None => percent::encode(text.get()?, &percent::UNRESERVED, out),
            }
            Some(Answer::Written)
        })
    }
}

/// Replaces each escape with its octet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_pm_unescape(
    text: Str,
    out: *mut c_char,
    out_cap: size_t,
) -> ptrdiff_t {
    // SAFETY: the XS module passes a live string and buffer.
    unsafe {
        respond(out, out_cap, |out| {
            percent::decode(text.get()?, Plus::Literal, out);
            Some(Answer::Written)
        })
    }
}

/// Whether the text is one character class when it is put between square brackets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_pm_is_one_class(text: Str) -> bool {
    // SAFETY: the XS module passes a live string.
    guard(|| Some(escape::is_one_class(unsafe { text.get() }?))) == Some(true)
}

/// Sets `*set` from what `uri_escape` made of the octets from 0 to 255, or returns false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_pm_learn_set(escaped: Str, set: &mut LearnedSet) -> bool {
    // SAFETY: the XS module passes a live string.
    let learned = guard(|| LearnedSet::from_answer(unsafe { escaped.get() }?));
    learned.map(|learned| *set = learned).is_some()
}
