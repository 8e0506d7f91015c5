//! `application/x-www-form-urlencoded`, on octets.

mod decoder;
pub mod edit;
mod encoder;
mod split;
#[cfg(test)]
mod tests;

use crate::Output;
use crate::percent::Set;
use crate::simd::dispatch;
use split::RawFields;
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
#[inline]
pub fn raw_fields(
    query: &[u8],
    separators: Separators,
) -> impl Iterator<Item = RawField<'_>> + Clone {
    RawFields::new(query, separators)
}

/// Where a decoded field stands in the output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The name.
    pub name: Range<usize>,
    /// The value, if the field has a `=`.
    pub value: Option<Range<usize>>,
}

impl Field {
    /// Whether nothing stands between its separators.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.name.is_empty() && self.value.is_none()
    }
}

/// Decodes every field of `query` into `out`, the empty ones too, and reports where each stands.
/// The delimiters stay between the ranges. The output is never longer than the query.
pub fn decode(query: &[u8], separators: Separators, out: &mut Output, found: impl FnMut(Field)) {
    dispatch!(
        simd, out => decoder::decode_blocks(simd, query, separators, out, found),
        else decoder::decode_bytes(query, separators, out, found)
    );
}

/// Writes the fields with `separator` between them. One without a value gets no `=`.
pub fn encode<'a>(
    fields: impl IntoIterator<Item = (&'a [u8], Option<&'a [u8]>)>,
    set: &Set,
    separator: u8,
    out: &mut Output,
) {
    dispatch!(
        simd, out => encoder::encode_blocks(simd, fields, *set, separator, out),
        else encoder::encode_bytes(fields, set, separator, out)
    );
}
