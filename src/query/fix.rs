//! Rewrites the names and values that need it, and no other byte.

use super::clean::is_clean;
use super::survey::{Survey, SurveyedField};
use super::text::{Piece, Reader, Text};
use super::{Options, Settings};
use crate::form::Separators;
use crate::percent::{self, FORM};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8};
use std::borrow::Cow;
use std::collections::HashMap;

/// Each pass settles on one charset, so this many may be mixed in a query.
const MOST_PASSES: usize = 4;

/// The query in UTF-8, or in the charset `to`, with double encoding repaired. What cannot be decoded
/// stays as it is.
pub fn fix<'q>(query: &'q [u8], settings: &Settings) -> Cow<'q, [u8]> {
    if is_clean(query, settings, target(settings) == UTF_8) {
        return query.into();
    }
    let options = with_target_as_candidate(settings.options);
    let settings = &Settings {
        options: &options,
        ..*settings
    };
    let Some(mut fixed) = pass(query, settings) else {
        return query.into();
    };
    if target(settings) != UTF_8 {
        return fixed.query.into();
    }
    // The result must be one that another fix leaves alone. Where a pass misreads the result of the
    // one before it, the guess was too close to act on.
    for _ in 0..MOST_PASSES {
        let is_settled = is_clean(&fixed.query, settings, true);
        match (!is_settled)
            .then(|| pass(&fixed.query, settings))
            .flatten()
        {
            None => return fixed.query.into(),
            Some(next) if next.undecodable < fixed.undecodable => fixed = next,
            Some(_) => break,
        }
    }
    query.into()
}

/// As [`fix`], for one value that is not percent-encoded.
pub fn fix_value<'v>(value: &'v [u8], settings: &Settings) -> Cow<'v, [u8]> {
    let candidates = &settings.options.candidates;
    let is_open = !candidates.is_empty() && settings.is_evidence(value);
    let charset = is_open.then(|| candidates.detect(&[value])).flatten();
    let piece = Piece {
        raw: b"",
        octets: value,
    };
    let text = Reader::new(settings, charset).read(piece);
    text.and_then(|text| encoded(text, target(settings)))
        .map_or(value.into(), Cow::Owned)
}

fn target(settings: &Settings) -> &'static Encoding {
    settings.options.to.unwrap_or(UTF_8)
}

/// An application that wants a charset also writes its own links in it.
fn with_target_as_candidate(options: &Options) -> Cow<'_, Options> {
    let mut options = Cow::Borrowed(options);
    if let Some(to) = options.to {
        options.to_mut().candidates.favour(to);
    }
    options
}

/// The octets that `text` should have in `target`, or `None` if it has them already.
fn encoded(text: Text, target: &'static Encoding) -> Option<Vec<u8>> {
    let is_plain_ascii = text.source == UTF_8 && text.utf8.is_ascii();
    if !text.is_mended && (text.source == target || is_plain_ascii) {
        return None;
    }
    if target == UTF_8 {
        return Some(text.utf8.into_owned());
    }
    // These would be written as U+FFFD.
    if target == ISO_2022_JP && text.utf8.iter().any(|b| matches!(b, 0x0E | 0x0F | 0x1B)) {
        return None;
    }
    Some(
        target
            .encode(str::from_utf8(&text.utf8).ok()?)
            .0
            .into_owned(),
    )
}

struct Fixed {
    query: Vec<u8>,
    /// How many pieces were left for want of a charset.
    undecodable: usize,
}

/// New octets for a field.
struct Change {
    field: usize,
    name: Option<Vec<u8>>,
    value: Option<Vec<u8>>,
}

/// `None` if nothing needs to change.
fn pass(query: &[u8], settings: &Settings) -> Option<Fixed> {
    let survey = Survey::new(query, Separators::AmpersandOrSemicolon, settings);
    let target = target(settings);
    let (mut undecodable, mut is_converted) = (0, false);
    let mut read = |piece| {
        let text = survey.read(piece);
        undecodable += usize::from(text.is_none());
        text.inspect(|text| {
            is_converted |= text.source != target && settings.is_evidence(piece.octets)
        })
    };
    let mut changes = Vec::new();
    for (index, field) in survey
        .fields()
        .enumerate()
        .filter(|(_, field)| !field.continues_excepted)
    {
        let name = read(field.name);
        let is_excepted = settings.excepts(field.name.octets)
            || name
                .as_ref()
                .is_some_and(|name| settings.excepts(&name.utf8));
        let value = field.value.filter(|_| !is_excepted).and_then(&mut read);
        let [name, value] = [name, value].map(|text| encoded(text?, target));
        if name.is_some() || value.is_some() {
            // A field whose name vanished would be no field.
            changes.push(Change {
                field: index,
                name: name.filter(|name| !name.is_empty()),
                value,
            });
        }
    }
    changes.first()?;
    keep_names_apart(&survey, &mut changes);

    let mut fixed = Vec::with_capacity(2 * query.len());
    let mut changes = changes.into_iter().peekable();
    for (index, field) in survey.fields().enumerate() {
        let change = changes.next_if(|change| change.field == index);
        let (name, mut value) = change.map_or((None, None), |change| (change.name, change.value));
        if is_converted
            && !settings.excepts(field.name.octets)
            && survey
                .declared_by(&field)
                .is_some_and(|declared| declared != target)
        {
            value = Some(target.name().into());
        }
        write_field(&field, name.as_deref(), value.as_deref(), &mut fixed);
    }
    (fixed != query).then_some(Fixed {
        query: fixed,
        undecodable,
    })
}

/// Takes back each new name that another, differently written name has or gets.
fn keep_names_apart(survey: &Survey, changes: &mut [Change]) {
    if changes.iter().all(|change| change.name.is_none()) {
        return;
    }
    let old_names: Vec<_> = survey.fields().map(|field| field.name.octets).collect();
    let mut owners: HashMap<Cow<[u8]>, &[u8]> =
        old_names.iter().map(|&name| (name.into(), name)).collect();
    for change in changes {
        let old = old_names[change.field];
        change
            .name
            .take_if(|new| *owners.entry(new.clone().into()).or_insert(old) != old);
    }
}

fn write_field(
    field: &SurveyedField,
    name: Option<&[u8]>,
    value: Option<&[u8]>,
    out: &mut Vec<u8>,
) {
    write_piece(field.name.raw, name, out);
    if let Some(old) = field.value {
        out.push(b'=');
        write_piece(old.raw, value, out);
    }
    out.extend(field.separator);
}

/// Writes the new octets if there are any, with each ASCII one spelled as it was: `%20` or `+`.
fn write_piece(raw: &[u8], new: Option<&[u8]>, out: &mut Vec<u8>) {
    let Some(new) = new else {
        return out.extend_from_slice(raw);
    };
    let mut rest = raw;
    let mut spellings = std::iter::from_fn(|| {
        let (octet, len) = percent::leading_octet(rest)?;
        Some((octet, rest.split_off(..len)?))
    });
    for &octet in new {
        let old = octet
            .is_ascii()
            .then(|| spellings.find(|&(old, _)| old == octet))
            .flatten();
        match old {
            // A bare `%` could come to stand before two digits.
            Some((_, spelling)) if spelling != b"%" => out.extend_from_slice(spelling),
            _ if octet == b' ' => out.push(b'+'),
            _ if FORM.contains(octet) => out.push(octet),
            _ => out.extend(percent::escape(octet)),
        }
    }
}
