//! Queries whose charset is unknown, or whose text is damaged.
//!
//! [`survey`] splits a query and settles its charset, and [`text`] reads one name or value in it.
//! [`decode`] and [`fix`] are built on those two.

mod clean;
mod fix;
mod options;
mod script_escapes;
mod survey;
mod text;

pub use fix::{fix, fix_value};
pub use options::{Options, Settings};

use crate::error::Quoted;
use crate::form::Field;
use crate::{Error, Output, Result, Status, form};
use encoding_rs::{Encoding, UTF_8};
use survey::Survey;

/// Decodes each field that is not empty into `out`, as UTF-8, and reports where it stands and whether
/// its value is text. An excepted value is not: it stays octets.
pub fn decode(
    query: &[u8],
    settings: &Settings,
    out: &mut Output,
    mut found: impl FnMut(Field, bool),
) -> Result<()> {
    if settings.options.except.is_empty() && clean::is_clean(query, settings, true) {
        form::decode(query, settings.separators, out, |field| {
            if !field.is_empty() {
                found(field, true);
            }
        });
        return Ok(());
    }
    decode_surveyed(
        &Survey::new(query, settings.separators, settings),
        settings,
        out,
        found,
    )
}

fn decode_surveyed(
    survey: &Survey,
    settings: &Settings,
    out: &mut Output,
    mut found: impl FnMut(Field, bool),
) -> Result<()> {
    let mut append = |bytes: &[u8]| {
        out.extend(bytes);
        out.len() - bytes.len()..out.len()
    };
    for field in survey.fields().filter(|field| !field.is_empty()) {
        let name = survey
            .read(field.name)
            .ok_or_else(|| undecodable("name", field.name.raw, settings))?;
        let is_text = !settings.excepts(field.name.octets) && !settings.excepts(&name.utf8);
        let name = append(&name.utf8);
        let value = match field.value {
            Some(value) if is_text => {
                let text = survey
                    .read(value)
                    .ok_or_else(|| undecodable("value of", field.name.raw, settings))?;
                Some(append(&text.utf8))
            }
            value => value.map(|value| append(value.octets)),
        };
        found(Field { name, value }, is_text);
    }
    Ok(())
}

/// The charset that [`decode`] uses. It fails where that does.
pub fn charset(query: &[u8], settings: &Settings) -> Result<&'static Encoding> {
    let survey = Survey::new(query, settings.separators, settings);
    decode_surveyed(&survey, settings, &mut Output::new(&mut []), |_, _| {})?;
    Ok(survey.charset().unwrap_or(UTF_8))
}

#[cold]
fn undecodable(part: &str, name: &[u8], settings: &Settings) -> Error {
    let tried = match settings.options.candidates.is_empty() {
        true => "UTF-8, and no other charset is allowed",
        false => "in the charset of the rest of the query, or in any that is allowed",
    };
    Error::new(
        Status::Undecodable,
        format!("The {part} {} is not {tried}", Quoted(name)),
    )
}

#[cfg(test)]
mod tests;
