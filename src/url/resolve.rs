//! Resolving a reference against a base (RFC 3986, section 5.2).

use super::split::Components;
use crate::Output;

/// Writes `reference` resolved against `base`. It takes any octets, and linear time.
///
/// ```
/// use uri_octets::{Output, url::resolve::resolve};
///
/// let link = Output::collect(64, |out| resolve(b"http://a/b/c?d", b"../e#f", out));
/// assert_eq!(link, b"http://a/e#f");
/// ```
pub fn resolve(base: &[u8], reference: &[u8], out: &mut Output) {
    let target = Target::new(&Components::of(base), &Components::of(reference));
    let mut path = [target.directory, target.components.path].concat();
    if target.path_source != PathSource::Base {
        remove_dot_segments(&mut path, AboveRoot::Drop);
    }
    // Without an authority before it, such a path would be read as one.
    if target.components.authority.is_none() && path.starts_with(b"//") {
        path.splice(..0, *b"/.");
    }
    Components {
        path: &path,
        ..target.components
    }
    .write(out);
}

/// Where the path of a [`Target`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathSource {
    /// The reference has none, so it is the base's.
    Base,
    /// It is the reference's alone.
    Reference,
    /// The reference's is relative to the base's directory.
    Merged,
}

/// The result of resolving, before its dot segments are removed (section 5.2.2).
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    /// Each component, from the base or from the reference.
    pub components: Components<'a>,
    /// What goes before the path. It is empty unless the path is merged.
    pub directory: &'a [u8],
    /// Where the path comes from.
    pub path_source: PathSource,
}

impl<'a> Target<'a> {
    /// Takes from the base all that comes before the reference's first component.
    #[inline]
    pub fn new(base: &Components<'a>, reference: &Components<'a>) -> Self {
        let mut target = Self {
            components: *reference,
            directory: b"",
            path_source: PathSource::Reference,
        };
        if reference.scheme.is_some() {
            return target;
        }
        target.components.scheme = base.scheme;
        if reference.authority.is_some() {
            return target;
        }
        target.components.authority = base.authority;
        if reference.path.is_empty() {
            target.path_source = PathSource::Base;
            target.components.path = base.path;
            target.components.query = reference.query.or(base.query);
        } else if !reference.path.starts_with(b"/") {
            target.path_source = PathSource::Merged;
            target.directory = match (base.authority, base.path) {
                (Some(_), b"") => b"/",
                _ => directory(base.path),
            };
        }
        target
    }
}

/// The path up to and including its last `/`.
#[inline]
pub fn directory(path: &[u8]) -> &[u8] {
    &path[..memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1)]
}

/// What becomes of a `..` that would climb above the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AboveRoot {
    /// It is dropped, as RFC 3986 says.
    Drop,
    /// It stays, as RFC 2396 allowed.
    Keep,
}

/// Removes the segments `.` and `..` in place (section 5.2.4).
pub fn remove_dot_segments(path: &mut Vec<u8>, above_root: AboveRoot) {
    // The result is `path[..len]`. Its first `fixed` bytes are `..` segments that have been kept.
    let (mut start, mut len, mut fixed) = (0, 0, 0);
    while start < path.len() {
        let slash = path[start + 1..].iter().position(|&b| b == b'/');
        let end = slash.map_or(path.len(), |at| start + 1 + at);
        let segment = &path[start..end];
        let is_parent = segment == b"/..";
        if matches!(segment, b"." | b"..") {
            start = end + 1;
            continue;
        }
        if segment == b"/." || (is_parent && (len > fixed || above_root == AboveRoot::Drop)) {
            if is_parent {
                len = path[..len].iter().rposition(|&b| b == b'/').unwrap_or(0);
            }
            if end == path.len() {
                path[len] = b'/';
                len += 1;
            }
        } else {
            if len < start {
                path.copy_within(start..end, len);
            }
            len += end - start;
            if is_parent {
                fixed = len;
            }
        }
        start = end;
    }
    path.truncate(len);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolved(base: &str, reference: &str) -> String {
        let octets = Output::collect(0, |out| resolve(base.as_bytes(), reference.as_bytes(), out));
        String::from_utf8(octets).unwrap()
    }

    #[test]
    fn each_kind_of_reference() {
        for (reference, expected) in [
            ("x:/y/../z", "x:/z"),
            ("//other/./y", "http://other/y"),
            ("/y/..", "http://host/"),
            ("y?a/../b#c/../d", "http://host/one/two/y?a/../b#c/../d"),
            ("../y/.", "http://host/one/y/"),
            ("../../../y", "http://host/y"),
            ("..y/y../;.", "http://host/one/two/..y/y../;."),
            ("?", "http://host/one/two/three?"),
            ("#y", "http://host/one/two/three?q#y"),
            ("", "http://host/one/two/three?q"),
        ] {
            assert_eq!(
                resolved("http://host/one/two/three?q#f", reference),
                expected
            );
        }
    }

    #[test]
    fn each_kind_of_base() {
        for (base, reference, expected) in [
            ("http://host", "y", "http://host/y"),
            ("http://host/a/../b", "?y", "http://host/a/../b?y"),
            ("file:///a", "y", "file:///y"),
            ("tag:a/b", "y", "tag:a/y"),
            ("tag:a", "../y", "tag:y"),
            ("tag:/a", "..//y", "tag:/.//y"),
            ("", "y", "y"),
        ] {
            assert_eq!(resolved(base, reference), expected);
        }
    }

    /// The steps of section 5.2.4, one by one.
    fn by_the_book(mut input: String) -> String {
        let mut output = String::new();
        while !input.is_empty() {
            let first_len = input[1..].find('/').map_or(input.len(), |at| at + 1);
            let first: String = input.drain(..first_len).collect();
            match first.as_str() {
                "." | ".." => input = input.get(1..).unwrap_or_default().into(),
                "/." | "/.." if input.is_empty() => input.push('/'),
                "/." | "/.." => {}
                _ => output += &first,
            }
            if first == "/.." {
                output.truncate(output.rfind('/').unwrap_or(0));
            }
        }
        output
    }

    #[test]
    fn every_short_path_loses_its_dot_segments() {
        for len in 0..=9 {
            for number in 0..3_usize.pow(len) {
                let digit = |place| b"/.a"[number / 3_usize.pow(place) % 3];
                let mut path: Vec<u8> = (0..len).map(digit).collect();
                let expected = by_the_book(String::from_utf8(path.clone()).unwrap());
                remove_dot_segments(&mut path, AboveRoot::Drop);
                assert_eq!(path, expected.as_bytes());
            }
        }
    }

    #[test]
    fn parents_above_the_root_can_stay() {
        let mut path = b"/a/../../b/../../c/..".to_vec();
        remove_dot_segments(&mut path, AboveRoot::Keep);
        assert_eq!(path, b"/../../");
    }
}
