//! The private ABI through which the XS module reaches [`crate::uri_pm`]. The shared library does not
//! export it, and it may change in any release.
//!
//! A string with a `NULL` pointer is `undef`. A function that writes a string returns the length that
//! it needs, whether or not it fitted, or one of the negative constants.
//!
//! # Safety
//!
//! The XS module keeps to these conditions in every call:
//!
//! - A string's pointer is `NULL`, or points to `len` octets. No Perl code runs during a call, so
//!   nothing moves or changes them.
//! - An output has room for as many items as its capacity says. It need hold no values yet, and it
//!   overlaps no other argument.
//! - What a reference points to has been initialised, unless its type is `MaybeUninit`.

mod code;
mod escapes;
mod lists;
mod parts;
mod strings;

use super::boundary::buffer;
use super::form::Str;
use crate::Output;
use libc::{c_char, ptrdiff_t, size_t};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The result is `undef`.
pub const URI_PM_UNDEFINED: ptrdiff_t = -1;
/// The result is the first string, which has not been copied.
pub const URI_PM_UNCHANGED: ptrdiff_t = -2;
/// URI.pm's own code must answer.
pub const URI_PM_DECLINED: ptrdiff_t = -3;

enum Answer {
    Written,
    Undefined,
    Unchanged,
}

/// Runs the body of a function. A panic declines the call, so that URI.pm's own code answers it.
#[inline]
fn guard<T>(body: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(body)).ok().flatten()
}

/// Runs `answer` under the guard, with the caller's buffer as its output.
///
/// # Safety
///
/// `out` and `capacity` are a [`buffer`], which overlaps nothing that `answer` reads.
#[inline]
unsafe fn respond(
    out: *mut c_char,
    capacity: size_t,
    answer: impl FnOnce(&mut Output) -> Option<Answer>,
) -> ptrdiff_t {
    // SAFETY: by this function's condition, `out` has room for `capacity` octets that are ours alone.
    let mut out = Output::new(unsafe { buffer(out.cast(), capacity) }.unwrap_or_default());
    match guard(|| answer(&mut out)) {
        Some(Answer::Written) => out.len() as ptrdiff_t,
        Some(Answer::Undefined) => URI_PM_UNDEFINED,
        Some(Answer::Unchanged) => URI_PM_UNCHANGED,
        None => URI_PM_DECLINED,
    }
}

/// Runs `write` on one string, as [`respond`] does. An undefined string declines the call.
///
/// # Safety
///
/// `text` is as for [`Str::get`], and the output as for [`respond`].
#[inline]
unsafe fn rewrite(
    text: Str,
    (out, capacity): (*mut c_char, size_t),
    write: impl FnOnce(&[u8], &mut Output),
) -> ptrdiff_t {
    // SAFETY: by this function's condition, `text` is NULL or points to its octets, which stay as they are.
    let text = unsafe { text.get() };
    // SAFETY: by the same condition, `out` has room for `capacity` octets, apart from those of `text`.
    unsafe {
        respond(out, capacity, |out| {
            write(text?, out);
            Some(Answer::Written)
        })
    }
}

/// Writes `text` if there is one.
#[inline]
fn copy(text: Option<&[u8]>, otherwise: Answer, out: &mut Output) -> Option<Answer> {
    Some(text.map_or(otherwise, |text| {
        out.extend(text);
        Answer::Written
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_declines_the_call() {
        // SAFETY: a buffer without room may be NULL.
        let answer = unsafe { respond(std::ptr::null_mut(), 0, |_| panic!("on purpose")) };
        assert_eq!(answer, URI_PM_DECLINED);
    }
}
