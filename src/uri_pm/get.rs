//! The getters that do more than [`split`](super::split) does.

use super::split::{self, Authority};
use crate::Output;
use crate::percent::{self, Plus};
use std::ops::Range;

/// The host as `host` sees it, still escaped. A colon without a port counts as a part of it.
#[inline]
pub fn escaped_host<'a>(uri: &'a [u8], authority: &Authority) -> &'a [u8] {
    let end = match authority.port() {
        Some(port) if port.is_empty() => authority.end,
        _ => authority.host.end,
    };
    match &uri[authority.host.start..end] {
        [b'[', address @ .., b']'] => address,
        host => host,
    }
}

/// `host`.
#[inline]
pub fn host(uri: &[u8], authority: &Authority, out: &mut Output) {
    if authority.is_plain {
        out.extend(&uri[authority.range()]);
    } else {
        percent::decode(escaped_host(uri, authority), Plus::Literal, out);
    }
}

/// `host_port`.
pub fn host_port(
    uri: &[u8],
    authority: &Authority,
    default_port: u16,
    out: &mut Output,
) -> Option<()> {
    let host = &uri[authority.host.clone()];
    match authority.port() {
        Some(port) if !port.is_empty() => out.extend(&uri[authority.host.start..authority.end]),
        Some(_) if host.contains(&b':') => return None,
        _ => {
            let digits = default_port.checked_ilog10()? + 1;
            out.extend(host);
            out.push(b':');
            for place in (0..digits).rev() {
                out.push(b'0' + (default_port / 10_u16.pow(place) % 10) as u8);
            }
        }
    }
    Some(())
}

/// Decodes each piece of `text` between `separator`s, and reports where it stands in `out`.
pub(super) fn pieces(
    text: &[u8],
    separator: u8,
    out: &mut Output,
    mut found: impl FnMut(Range<usize>),
) {
    if text.is_empty() {
        return;
    }
    for piece in text.split(|&b| b == separator) {
        let start = out.len();
        percent::decode(piece, Plus::Literal, out);
        found(start..out.len());
    }
}

/// `path_segments`. A segment with parameters is an object, which is URI.pm's to make.
pub fn path_segments(uri: &[u8], out: &mut Output, found: impl FnMut(Range<usize>)) -> Option<()> {
    let path = &uri[split::path(uri)];
    (!path.contains(&b';')).then(|| pieces(path, b'/', out, found))
}
