//! The private ABI through which the XS module reaches [`crate::uri_pm`]. The shared library does not
//! export it, and it may change in any release.
//!
//! A string with a `NULL` pointer is `undef`. A function that writes a string returns the length that
//! it needs, whether or not it fitted, or one of the negative constants.

mod code;
mod escapes;
mod lists;
mod parts;
mod strings;

use super::boundary::buffer;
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
#[inline]
unsafe fn respond(
    out: *mut c_char,
    capacity: size_t,
    answer: impl FnOnce(&mut Output) -> Option<Answer>,
) -> ptrdiff_t {
    // SAFETY: the XS module passes a buffer of that size.
    let mut out = Output::new(unsafe { buffer(out.cast(), capacity) }.unwrap_or_default());
    match guard(|| answer(&mut out)) {
        Some(Answer::Written) => out.len() as ptrdiff_t,
        Some(Answer::Undefined) => URI_PM_UNDEFINED,
        Some(Answer::Unchanged) => URI_PM_UNCHANGED,
        None => URI_PM_DECLINED,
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
