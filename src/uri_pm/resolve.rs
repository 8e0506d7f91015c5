//! `abs`, for a reference without a scheme.

use super::split::{self, Authority};
use super::{HOST, Rules, WHOLE, construct, set};
use crate::Output;
use crate::percent::Set;

/// Writes `reference` resolved against `base`. `rules` are those of the base scheme's class.
///
/// URI.pm builds the result with its constructor and setters. This declines wherever those would do
/// more than copy.
pub fn resolve(reference: &[u8], base: &[u8], rules: &Rules, out: &mut Output) -> Option<()> {
    let scheme = split::scheme(base)?;
    let write_scheme = |out: &mut Output| {
        scheme.iter().for_each(|b| out.push(b.to_ascii_lowercase()));
        out.push(b':');
    };
    if !construct::is_clean(reference, rules) {
        return None;
    }
    if reference.starts_with(b"//") {
        write_scheme(out);
        out.extend(reference);
        return Some(());
    }

    let authority = Authority::find(base)?;
    let userinfo = authority.userinfo().map(|range| &base[range]);
    let is_bare = |text: &[u8], set: &Set| set.span(text) == text.len();
    let is_copied = is_bare(&base[authority.end..], rules.bare(&WHOLE))
        && (authority.is_plain
            || (is_bare(&base[authority.range()], &HOST)
                && set::is_unambiguous(userinfo, &base[authority.host.clone()])));
    if !is_copied || split::path_start(reference) > 0 {
        return None;
    }
    let (path, rest) = reference.split_at(split::path_end(reference));
    let base_path_end = authority.end + split::path_end(&base[authority.end..]);
    if path.is_empty() {
        return same_document(rest, base, base_path_end, out);
    }

    write_scheme(out);
    out.extend(&base[scheme.len() + 1..authority.end]);
    if path.starts_with(b"/") {
        out.extend(reference);
    } else {
        let base_path = &base[authority.end..base_path_end];
        let directory_len = memchr::memrchr(b'/', base_path).unwrap_or(0);
        merge(&base_path[..directory_len], path, rules, out);
        out.extend(rest);
    }
    Some(())
}

/// The base, with the query and the fragment that `rest` has. URI.pm keeps the base's otherwise.
fn same_document(rest: &[u8], base: &[u8], base_path_end: usize, out: &mut Output) -> Option<()> {
    let (query, fragment) = rest.split_at(split::query_end(rest));
    let base_query_end = split::query_end(base);
    out.extend(&base[..base_path_end]);
    out.extend(if query.is_empty() {
        &base[base_path_end..base_query_end]
    } else {
        query
    });
    out.extend(if fragment.is_empty() {
        &base[base_query_end..]
    } else {
        fragment
    });
    // The setter would escape a second `#`.
    fragment.iter().skip(1).all(|&b| b != b'#').then_some(())
}

/// Writes `directory/path` without dot segments. Unlike RFC 3986, URI.pm keeps a `..` at the root.
fn merge(directory: &[u8], path: &[u8], rules: &Rules, out: &mut Output) {
    let mut segments = directory
        .split(|&b| b == b'/')
        .skip(1)
        .chain(path.split(|&b| b == b'/'))
        .peekable();
    let mut kept: Vec<&[u8]> = Vec::with_capacity(16);
    while let Some(segment) = segments.next() {
        kept.pop_if(|last| *last == b".");
        if segment != b".." || kept.pop_if(|last| *last != b"..").is_none() {
            kept.push(segment);
        } else if segments.peek().is_none() {
            kept.push(b"");
        }
    }
    if let Some(last @ &mut b".") = kept.last_mut() {
        *last = b"";
    }
    let is_dropped = |segment: &&[u8]| rules.drops_leading_dots && *segment == b"..";
    let root = out.len();
    for segment in kept.into_iter().skip_while(is_dropped) {
        out.push(b'/');
        out.extend(segment);
    }
    if out.len() == root {
        out.push(b'/');
    }
}
