//! Queries in unknown charsets, and mojibake.

use super::boundary::{Destination, bytes, create, destroy, guard, required, transform};
use super::flags::*;
use super::form::{List, QueryField, separators};
use crate::query::{self, Options, Settings};
use crate::{Output, Result, Status};
use libc::{c_char, size_t};

/// Makes options with which nothing is guessed. Wherever options are taken, NULL means such ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_octets_query_options_new(options: *mut *mut Options) -> Status {
    // SAFETY: the header's conventions.
    unsafe { create(options, || Ok(Options::default())) }
}

/// Adds a value to an option. A NULL value only checks the name, which is one of:
///
/// - "charsets": a candidate besides UTF-8, by its label, or "any"
/// - "language": a language tag, whose charsets become candidates
/// - "charset_param": a parameter that declares the charset
/// - "except": a parameter whose value is left alone
/// - "to": the charset that fixing writes, instead of UTF-8
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_octets_query_options_add(
    options: *mut Options,
    name: *const c_char,
    name_len: size_t,
    value: *const c_char,
    value_len: size_t,
) -> Status {
    guard(|| {
        // SAFETY: the header's conventions.
        let (options, name, octets) = unsafe {
            (
                required(options.as_mut())?,
                bytes(name, name_len)?,
                bytes(value, value_len)?,
            )
        };
        options.add(name, (!value.is_null()).then_some(octets))
    })
}

/// Frees options. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_octets_query_options_free(options: *mut Options) {
    // SAFETY: the header's conventions.
    unsafe { destroy(options) }
}

/// As parse_query, but the names and values are UTF-8, repaired, and may need more room than the query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_octets_decode_query(
    options: *const Options,
    input: *const c_char,
    input_len: size_t,
    flags: u32,
    out: *mut c_char,
    out_cap: size_t,
    out_len: *mut size_t,
    fields: *mut QueryField,
    field_cap: size_t,
    field_count: *mut size_t,
) -> Status {
    // SAFETY: the header's conventions.
    unsafe {
        transform_by(
            options,
            (input, input_len),
            flags,
            Destination(out, out_cap, out_len),
            |query, settings, out| {
                List::fill(fields, field_cap, field_count, |list| {
                    query::decode(query, settings, out, |field, is_text| {
                        list.push(QueryField::new(field, is_text))
                    })
                })
            },
        )
    }
}

/// The WHATWG name of the charset that decode_query uses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_octets_query_charset(
    options: *const Options,
    input: *const c_char,
    input_len: size_t,
    flags: u32,
    out: *mut c_char,
    out_cap: size_t,
    out_len: *mut size_t,
) -> Status {
    let write = |text: &[u8], settings: &Settings, out: &mut Output| {
        query::charset(text, settings).map(|charset| out.extend(charset.name().as_bytes()))
    };
    // SAFETY: the header's conventions.
    unsafe {
        transform_by(
            options,
            (input, input_len),
            flags,
            Destination(out, out_cap, out_len),
            write,
        )
    }
}

/// The query in UTF-8, with double encoding repaired. All that needs no change, or cannot be decoded,
/// stays octet for octet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_octets_fix_query(
    options: *const Options,
    input: *const c_char,
    input_len: size_t,
    flags: u32,
    out: *mut c_char,
    out_cap: size_t,
    out_len: *mut size_t,
) -> Status {
    let write = |text: &[u8], settings: &Settings, out: &mut Output| {
        out.extend(&query::fix(text, settings));
        Ok(())
    };
    // SAFETY: the header's conventions.
    unsafe {
        transform_by(
            options,
            (input, input_len),
            flags,
            Destination(out, out_cap, out_len),
            write,
        )
    }
}

/// As fix_query, for one value that is not percent-encoded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_octets_fix_value(
    options: *const Options,
    input: *const c_char,
    input_len: size_t,
    flags: u32,
    out: *mut c_char,
    out_cap: size_t,
    out_len: *mut size_t,
) -> Status {
    let write = |text: &[u8], settings: &Settings, out: &mut Output| {
        out.extend(&query::fix_value(text, settings));
        Ok(())
    };
    // SAFETY: the header's conventions.
    unsafe {
        transform_by(
            options,
            (input, input_len),
            flags,
            Destination(out, out_cap, out_len),
            write,
        )
    }
}

/// Restores UTF-8 that was misread as ISO-8859-1 or windows-1252. Other input stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_octets_repair_mojibake(
    input: *const c_char,
    input_len: size_t,
    flags: u32,
    out: *mut c_char,
    out_cap: size_t,
    out_len: *mut size_t,
) -> Status {
    // SAFETY: the header's conventions.
    unsafe {
        uri_octets_fix_value(
            std::ptr::null(),
            input,
            input_len,
            flags,
            out,
            out_cap,
            out_len,
        )
    }
}

#[inline]
unsafe fn transform_by(
    options: *const Options,
    input: (*const c_char, size_t),
    flags: u32,
    destination: Destination,
    write: impl FnOnce(&[u8], &Settings, &mut Output) -> Result<()>,
) -> Status {
    const KNOWN: u32 = URI_OCTETS_SEMICOLON
        | URI_OCTETS_PERCENT_U
        | URI_OCTETS_CHARACTER_REFERENCES
        | URI_OCTETS_NO_REPAIR;
    let defaults = Options::default();
    let settings = Settings {
        // SAFETY: the header's conventions.
        options: unsafe { options.as_ref() }.unwrap_or(&defaults),
        separators: separators(flags),
        percent_u: flags & URI_OCTETS_PERCENT_U != 0,
        character_references: flags & URI_OCTETS_CHARACTER_REFERENCES != 0,
        repair: flags & URI_OCTETS_NO_REPAIR == 0,
    };
    // SAFETY: the header's conventions.
    unsafe {
        transform(input, (flags, KNOWN), destination, |text, out| {
            write(text, &settings, out)
        })
    }
}
