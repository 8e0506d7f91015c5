//! The getters and setters of a URI's parts.

use super::{Answer, copy, respond};
use crate::Output;
use crate::ffi::form::Str;
use crate::uri_pm::split::{self, Authority};
use crate::uri_pm::{Rules, get, set};
use libc::{c_char, ptrdiff_t, size_t};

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
    Opaque,
    /// All of it, which has no setter.
    AsString,
    /// URI::URL's decoded `path`, which has no native setter.
    UrlPath,
    /// The same for its `query`.
    UrlQuery,
    /// The name of the file on Unix, which has no setter.
    UnixFile,
}

/// A getter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_pm_get(
    part: Part,
    rules: &Rules,
    uri: Str,
    out: *mut c_char,
    out_cap: size_t,
) -> ptrdiff_t {
    // SAFETY: `uri` is NULL or points to its octets, and `out` has room for `out_cap` others.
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
    // SAFETY: `uri` and `value` are NULL or point to their octets, and `out` has room for `out_cap`
    // others.
    unsafe {
        respond(out, out_cap, |out| {
            set_part(part, rules, uri.get()?, value.get(), out).map(|()| Answer::Written)
        })
    }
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
        Part::Opaque => Some(&uri[split::scheme_end(uri)..split::query_end(uri)]),
        Part::AsString => Some(uri),
        Part::UrlPath => return get::url_path(uri, out).map(|()| Answer::Written),
        Part::UnixFile => return get::unix_file(uri, out).map(|()| Answer::Written),
        Part::UrlQuery => {
            let Some(query) = split::query(uri) else {
                return Some(Answer::Undefined);
            };
            // URI::URL may die of a query that would be ambiguous when it is decoded.
            return get::decode_unless_escaped(query, b"&+=", out).map(|()| Answer::Written);
        }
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
        Part::Opaque => set::opaque(uri, text, rules, out),
        Part::AsString | Part::UrlPath | Part::UrlQuery | Part::UnixFile => return None,
    }
    Some(())
}
