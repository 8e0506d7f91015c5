//! The operations that give a list of strings.

use super::{Answer, URI_PM_DECLINED, respond};
use crate::Output;
use crate::ffi::form::{List, Span, Str};
use crate::uri_pm::{Rules, form, get, join};
use libc::{c_char, ptrdiff_t, size_t};
use std::ops::Range;

/// An operation that gives a list.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "only C makes these")]
pub enum ListOperation {
    /// `uri_split`.
    Split,
    PathSegments,
    Keywords,
    Form,
    /// The names that `query_param` gives without an argument.
    ParamNames,
    /// The values of `name`.
    ParamValues,
    /// The first value of `name`.
    FirstParamValue,
}

/// Returns the number of items, or URI_PM_DECLINED, also if their text does not fit in `out`. As much
/// room as the URI has is enough. The first `span_cap` items become spans of `out`, and an undefined
/// one starts at SIZE_MAX.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_pm_make_list(
    operation: ListOperation,
    rules: &Rules,
    uri: Str,
    name: Str,
    out: *mut c_char,
    out_cap: size_t,
    spans: *mut Span,
    span_cap: size_t,
) -> ptrdiff_t {
    let mut count = 0;
    // SAFETY: `uri` and `name` are NULL or point to their octets. `out` has room for `out_cap` octets
    // and `spans` for `span_cap` spans, and neither overlaps the other or a string.
    let text_len = unsafe {
        respond(out, out_cap, |out| {
            let mut list = List::new(spans, span_cap).ok()?;
            let push = |item: Option<_>| list.push(item.unwrap_or(usize::MAX..usize::MAX).into());
            make_list(operation, rules, uri.get()?, name.get(), out, push)?;
            count = list.count;
            Some(Answer::Written)
        })
    };
    match usize::try_from(text_len) {
        Ok(len) if len <= out_cap => count as ptrdiff_t,
        _ => URI_PM_DECLINED,
    }
}

#[inline]
fn make_list(
    operation: ListOperation,
    rules: &Rules,
    uri: &[u8],
    name: Option<&[u8]>,
    out: &mut Output,
    mut push: impl FnMut(Option<Range<usize>>),
) -> Option<()> {
    use ListOperation::*;
    match operation {
        Split => {
            let parts = join::split(uri);
            for part in [
                parts.scheme,
                parts.authority,
                Some(parts.path),
                parts.query,
                parts.fragment,
            ] {
                out.extend(part.unwrap_or_default());
                push(part.map(|part| out.len() - part.len()..out.len()));
            }
        }
        PathSegments => get::path_segments(uri, out, |item| push(Some(item)))?,
        Keywords => form::keywords(uri, out, |item| push(Some(item))),
        ParamNames => form::names(uri, out, |item| push(Some(item))),
        ParamValues | FirstParamValue => {
            let limit = if matches!(operation, ParamValues) {
                usize::MAX
            } else {
                1
            };
            form::values(uri, (name?, limit), rules, out, push);
        }
        Form => form::pairs(uri, rules, out, |name, value| {
            push(Some(name));
            push(value);
        }),
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::uri_pm::Family;

    #[test]
    fn declines_where_the_text_does_not_fit() {
        let string = |text: &str| Str {
            ptr: text.as_ptr().cast(),
            len: text.len(),
        };
        let count_with_room = |room| {
            let (rules, mut out) = (Rules::newest(Family::Http), [0; 5]);
            // SAFETY: the strings are literals, `out` has at least that room, and no span is asked for.
            unsafe {
                uri_pm_make_list(
                    ListOperation::PathSegments,
                    &rules,
                    string("ab/cde"),
                    string(""),
                    out.as_mut_ptr(),
                    room,
                    std::ptr::null_mut(),
                    0,
                )
            }
        };
        assert_eq!([5, 4].map(count_with_room), [2, URI_PM_DECLINED]);
    }
}
