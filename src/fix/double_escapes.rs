//! Values that were percent-encoded twice, as by two calls of `encodeURI`.

use crate::percent::{self, Plus};

/// The octets behind the second layer of escapes, if the value plainly has one.
pub fn unescaped_again(value: &[u8]) -> Option<Vec<u8>> {
    // The inner encoding left no bare `%`, and nothing beyond ASCII.
    let (mut high_octets, mut percentages) = (0, 0);
    for at in memchr::memchr_iter(b'%', value) {
        let octet = percent::leading_escape(&value[at..]).filter(|&octet| octet != 0)?;
        high_octets += usize::from(!octet.is_ascii());
        percentages += usize::from(value[..at].last().is_some_and(u8::is_ascii_digit));
    }
    // A lone escape after a digit is more often a percentage, as in `100%beef`.
    let is_likely = high_octets > 1 || (high_octets == 1 && percentages == 0);
    (is_likely && value.is_ascii() && !is_url(value))
        .then(|| percent::decoded(value, Plus::Literal).into_owned())
}

/// Whether it may be a URL, a path or a query. Those hold escapes by right.
fn is_url(value: &[u8]) -> bool {
    let sentence = value.strip_suffix(b"?").unwrap_or(value);
    let scheme_len = value.iter().position(|byte| !byte.is_ascii_alphanumeric());
    sentence.iter().any(|byte| b"/=?#".contains(byte))
        || scheme_len.is_some_and(|len| len > 1 && value[len] == b':')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_layers_go() {
        for (value, octets) in [
            ("caf%C3%A9%20a+b", &b"caf\xC3\xA9 a+b"[..]),
            ("%e5%ad%97?", b"\xE5\xAD\x97?"),
            ("%E9t", b"\xE9t"),
        ] {
            assert_eq!(unescaped_again(value.as_bytes()).as_deref(), Some(octets));
        }
    }

    #[test]
    fn what_holds_escapes_by_right_stays() {
        let urls = "/%C3%A9 wiki/%C3%A9 q=%C3%A9 s?%C3%A9 #%C3%A9 mailto:%C3%A9@a";
        for value in
            urls.split(' ')
                .chain(["a%20b", "100%beef", "%C3%A9 50%", "é%C3%A9", "%C3%A9%00"])
        {
            assert_eq!(unescaped_again(value.as_bytes()), None, "{value}");
        }
    }
}
