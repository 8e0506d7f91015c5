//! The private ABI through which the XS module reaches [`crate::uri_pm`]. The shared library does not
//! export it, and it may change in any release.
//!
//! A call takes an array of strings, of which the first is the object's. A `NULL` one is `undef`.

use super::boundary::{array, buffer};
use super::form::{List, Span, Str};
use crate::Output;
use crate::uri_pm::form::{self, Delimiters, Edit};
use crate::uri_pm::split::{self, Authority};
use crate::uri_pm::{Rules, canonical, construct, get, hosts, iri, resolve, set};
use libc::{c_char, ptrdiff_t, size_t};
use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The result is `undef`.
pub const URI_PM_UNDEFINED: ptrdiff_t = -1;
/// The result is the first string, which has not been copied.
pub const URI_PM_UNCHANGED: ptrdiff_t = -2;
/// URI.pm's own code must answer.
pub const URI_PM_DECLINED: ptrdiff_t = -3;

/// A part of a URI that has a getter and a setter of its name.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "only C makes these")]
pub enum Part {
    Scheme,
    Authority,
    Userinfo,
    Host,
    Port,
    HostPort,
    Path,
    PathQuery,
    Query,
    Fragment,
}

/// An operation that gives a string, and the strings that it takes after the first.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "only C makes these")]
pub enum Make {
    /// The constructor's escaping, after uri_pm_unwrap.
    New,
    Canonical,
    /// The base.
    Abs,
    /// The segments.
    PathSegments,
    /// The keywords.
    Keywords,
    /// The given and the default delimiter, then names and values.
    Form,
    /// The two delimiters, a name, then its values.
    Param,
    /// As for the one before.
    ParamAppend,
    /// A-labels, where the string is an authority.
    ConvertAuthority,
    /// A-labels, where the string is a URI.
    ConvertHost,
    /// A-labels, where the string is a URI with a percent-encoded host.
    ConvertEscapedHost,
    /// What `ihost` returns, where the string is a host.
    HostCharacters,
    IriCharacters,
    IriHost,
}

/// An operation that gives a list.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "only C makes these")]
pub enum Find {
    PathSegments,
    Keywords,
    Form,
    ParamNames,
    /// Takes the name.
    ParamValues,
    /// As the one before, for the first value alone.
    FirstParamValue,
}

/// Narrows `*text` to what the constructor keeps of it. Returns the length of its scheme, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_pm_unwrap(text: &mut Str) -> size_t {
    // SAFETY: the XS module passes a live string.
    let kept = construct::unwrap(unsafe { text.get() }.unwrap_or_default());
    *text = Str {
        ptr: kept.as_ptr().cast(),
        len: kept.len(),
    };
    split::scheme(kept).map_or(0, <[u8]>::len)
}

/// A getter. Like the next two, it returns a negative constant, or the length that the result needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_pm_get(
    part: Part,
    rules: &Rules,
    uri: Str,
    out: *mut c_char,
    out_cap: size_t,
) -> ptrdiff_t {
    // SAFETY: the XS module passes a live string and buffer.
    unsafe { respond(out, out_cap, |out| get_part(part, rules, uri.get()?, out)) }
}

/// A setter, which gives the object's new string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_pm_set(
    part: Part,
    rules: &Rules,
    uri: Str,
    value: Str,
    out: *mut c_char,
    out_cap: size_t,
) -> ptrdiff_t {
    // SAFETY: the XS module passes live strings and a buffer.
    unsafe {
        respond(out, out_cap, |out| {
            set_part(part, rules, uri.get()?, value.get(), out).map(|()| Answer::Written)
        })
    }
}

/// Any other operation that gives a string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_pm_make(
    operation: Make,
    rules: &Rules,
    strings: *const Str,
    count: size_t,
    out: *mut c_char,
    out_cap: size_t,
) -> ptrdiff_t {
    // SAFETY: the XS module passes live strings and a buffer.
    unsafe {
        respond(out, out_cap, |out| {
            let (uri, rest) = array(strings, count).ok()?.split_first()?;
            make(
                operation,
                rules,
                uri.get()?,
                rest.iter().map(|string| string.get()),
                out,
            )
        })
    }
}

/// Returns URI_PM_DECLINED, or the number of items. Those that fit become spans of `out`, which is
/// as long as the URI. An undefined item starts at SIZE_MAX.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_pm_find(
    operation: Find,
    rules: &Rules,
    uri: Str,
    name: Str,
    out: *mut c_char,
    spans: *mut Span,
    span_cap: size_t,
) -> ptrdiff_t {
    // SAFETY: the XS module passes live strings and buffers.
    unsafe {
        respond(out, uri.len, |out| {
            let mut list = List::new(spans, span_cap).ok()?;
            let mut push =
                |item: Option<_>| list.push(item.unwrap_or(usize::MAX..usize::MAX).into());
            let uri = uri.get()?;
            match operation {
                Find::PathSegments => get::path_segments(uri, out, |item| push(Some(item)))?,
                Find::Keywords => form::keywords(uri, out, |item| push(Some(item))),
                Find::ParamNames => form::names(uri, out, |item| push(Some(item))),
                Find::ParamValues | Find::FirstParamValue => {
                    let limit = if matches!(operation, Find::ParamValues) {
                        usize::MAX
                    } else {
                        1
                    };
                    form::values(uri, (name.get()?, limit), rules, out, push);
                }
                Find::Form => form::pairs(uri, rules, out, |name, value| {
                    push(Some(name));
                    push(value);
                }),
            }
            Some(Answer::Counted(list.count))
        })
    }
}

enum Answer {
    Written,
    Counted(usize),
    Undefined,
    Unchanged,
}

/// After a panic, too, URI.pm's own code answers.
#[inline]
unsafe fn respond(
    out: *mut c_char,
    capacity: size_t,
    answer: impl FnOnce(&mut Output) -> Option<Answer>,
) -> ptrdiff_t {
    // SAFETY: the XS module passes a buffer of that size.
    let mut out = Output::new(unsafe { buffer(out.cast(), capacity) }.unwrap_or_default());
    match catch_unwind(AssertUnwindSafe(|| answer(&mut out))) {
        Ok(Some(Answer::Written)) => out.len() as ptrdiff_t,
        Ok(Some(Answer::Counted(count))) => count as ptrdiff_t,
        Ok(Some(Answer::Undefined)) => URI_PM_UNDEFINED,
        Ok(Some(Answer::Unchanged)) => URI_PM_UNCHANGED,
        Ok(None) | Err(_) => URI_PM_DECLINED,
    }
}

#[inline]
fn copy(text: Option<&[u8]>, otherwise: Answer, out: &mut Output) -> Option<Answer> {
    Some(text.map_or(otherwise, |text| {
        out.extend(text);
        Answer::Written
    }))
}

#[inline]
fn get_part(part: Part, rules: &Rules, uri: &[u8], out: &mut Output) -> Option<Answer> {
    let found = match part {
        Part::Scheme => {
            let Some(scheme) = split::scheme(uri) else {
                return Some(Answer::Undefined);
            };
            scheme.iter().for_each(|b| out.push(b.to_ascii_lowercase()));
            return Some(Answer::Written);
        }
        Part::Path => Some(&uri[split::path(uri)]),
        Part::PathQuery => Some(&uri[split::path_start(uri)..split::query_end(uri)]),
        Part::Query => split::query(uri),
        Part::Fragment => split::fragment(uri),
        _ => match (part, Authority::find(uri)) {
            (_, None) => None,
            (Part::Authority, Some(authority)) => Some(&uri[authority.range()]),
            (_, Some(authority)) if authority.has_line_break(uri) => return None,
            (Part::Userinfo, Some(authority)) => authority.userinfo().map(|range| &uri[range]),
            (Part::Port, Some(authority)) => authority
                .port()
                .filter(|port| !port.is_empty())
                .map(|port| &uri[port]),
            (Part::HostPort, Some(authority)) => {
                return get::host_port(uri, &authority, rules.default_port, out)
                    .map(|()| Answer::Written);
            }
            (_, Some(authority)) => {
                get::host(uri, &authority, out);
                return Some(Answer::Written);
            }
        },
    };
    copy(found, Answer::Undefined, out)
}

fn set_part(
    part: Part,
    rules: &Rules,
    uri: &[u8],
    value: Option<&[u8]>,
    out: &mut Output,
) -> Option<()> {
    let text = value.unwrap_or_default();
    match part {
        Part::Scheme => set::scheme(uri, text, out)?,
        Part::Authority => set::authority(uri, value, rules, out)?,
        Part::Userinfo => set::userinfo(uri, value, rules, out)?,
        Part::Host | Part::HostPort => set::host(uri, text, rules, out)?,
        Part::Port => set::port(uri, value, rules, out)?,
        Part::Path => set::path(uri, text, rules, out)?,
        Part::PathQuery => set::path_query(uri, text, rules, out)?,
        Part::Query => set::query(uri, value, rules, out),
        Part::Fragment => set::fragment(uri, value, rules, out),
    }
    Some(())
}

#[inline]
fn make<'a>(
    operation: Make,
    rules: &Rules,
    uri: &'a [u8],
    mut rest: impl ExactSizeIterator<Item = Option<&'a [u8]>> + Clone,
    out: &mut Output,
) -> Option<Answer> {
    match operation {
        Make::New if construct::is_clean(uri, rules) => return Some(Answer::Unchanged),
        Make::New => construct::construct(uri, rules, out)?,
        Make::Canonical => match canonical::canonical(uri, rules)? {
            Cow::Borrowed(_) => return Some(Answer::Unchanged),
            Cow::Owned(canonical) => out.extend(&canonical),
        },
        Make::Abs => resolve::resolve(uri, rest.next()??, rules, out)?,
        // URI.pm warns of an undefined segment or keyword.
        Make::PathSegments | Make::Keywords if rest.clone().any(|item| item.is_none()) => {
            return None;
        }
        Make::PathSegments => set::path_segments(uri, rest.flatten(), rules, out)?,
        Make::Keywords => form::set_keywords(uri, rest.map(Option::unwrap_or_default), out),
        Make::Form | Make::Param | Make::ParamAppend => {
            let delimiters = Delimiters {
                given: rest.next()?,
                default: rest.next()?,
            };
            let edit = match operation {
                Make::Param => Edit::Replace,
                Make::ParamAppend => Edit::Append,
                _ => {
                    let pairs = (0..rest.len() / 2).map(|_| {
                        (
                            rest.next().flatten().unwrap_or_default(),
                            rest.next().flatten(),
                        )
                    });
                    return form::set_pairs(uri, pairs, delimiters, rules, out)
                        .map(|()| Answer::Written);
                }
            };
            form::edit(uri, (edit, rest.next()??), rest, delimiters, rules, out)?;
        }
        Make::ConvertAuthority => {
            let converted =
                hosts::convert_within(uri, &Authority::within(uri, 0..uri.len()), Cow::Borrowed);
            return copy(converted.as_deref(), Answer::Unchanged, out);
        }
        Make::ConvertHost => {
            return copy(
                hosts::convert_in(uri, rules, Cow::Borrowed).as_deref(),
                Answer::Unchanged,
                out,
            );
        }
        Make::ConvertEscapedHost => {
            return copy(
                hosts::convert_escaped(uri, rules).as_deref(),
                Answer::Unchanged,
                out,
            );
        }
        Make::HostCharacters => hosts::to_characters(uri, out),
        Make::IriCharacters => iri::decode_characters(uri, out),
        Make::IriHost => {
            return Some(
                iri::decode_host(uri, out).map_or(Answer::Unchanged, |()| Answer::Written),
            );
        }
    }
    Some(Answer::Written)
}
