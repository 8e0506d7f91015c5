//! `application/x-www-form-urlencoded`, on octets.

pub mod edit;

use crate::Output;
use crate::percent::{self, Plus, Set};
use std::ops::Range;

/// What ends a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separators {
    /// `&` alone, as in the URL Standard.
    Ampersand,
    /// `&` or `;`, as in URI.pm and CGI.pm.
    AmpersandOrSemicolon,
}

/// A field as it is written in the query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawField<'a> {
    /// What stands before the first `=`.
    pub name: &'a [u8],
    /// What stands after it, if there is one.
    pub value: Option<&'a [u8]>,
    /// The separator after the field. The last field has none.
    pub separator: Option<u8>,
}

/// Every field of `query`, the empty ones too, so that together they hold each of its bytes.
pub fn raw_fields(query: &[u8], separators: Separators) -> impl Iterator<Item = RawField<'_>> {
    let other = match separators {
        Separators::Ampersand => b'&',
        Separators::AmpersandOrSemicolon => b';',
    };
    let mut rest = Some(query);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = memchr::memchr2(b'&', other, text).unwrap_or(text.len());
        rest = text.get(end + 1..);
        let equals = memchr::memchr(b'=', &text[..end]);
        Some(RawField {
            name: &text[..equals.unwrap_or(end)],
            value: equals.map(|at| &text[at + 1..end]),
            separator: text.get(end).copied(),
        })
    })
}

/// Where a decoded field stands in the output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The name.
    pub name: Range<usize>,
    /// The value, if the field has a `=`.
    pub value: Option<Range<usize>>,
}

/// Decodes every field of `query` into `out`, the empty ones too, and reports where each stands.
/// The output is never longer than the query.
pub fn decode(
    query: &[u8],
    separators: Separators,
    out: &mut Output,
    mut found: impl FnMut(Field),
) {
    let mut append = |raw: &[u8]| {
        let start = out.len();
        percent::decode(raw, Plus::Space, out);
        start..out.len()
    };
    for field in raw_fields(query, separators) {
        let name = append(field.name);
        let value = field.value.map(&mut append);
        found(Field { name, value });
    }
}

/// Writes the fields with `separator` between them. One without a value gets no `=`.
pub fn encode<'a>(
    fields: impl IntoIterator<Item = (&'a [u8], Option<&'a [u8]>)>,
    set: &Set,
    separator: u8,
    out: &mut Output,
) {
    for (index, (name, value)) in fields.into_iter().enumerate() {
        if index > 0 {
            out.push(separator);
        }
        percent::encode(name, set, out);
        if let Some(value) = value {
            out.push(b'=');
            percent::encode(value, set, out);
        }
    }
}
