//! Tells a form from a body that only has a form's type, as whatever `curl -d` sends has.

use crate::form::{self, Separators};

/// Whether the body, or the start of one, is plausibly `application/x-www-form-urlencoded`.
///
/// Scripts often leave spaces and text beyond ASCII unescaped in a value. But controls are binary
/// data, lines are a text file, and brackets or quotes in a name are JSON or XML.
pub fn is_plausible(body: &[u8]) -> bool {
    let body = body.trim_ascii_end();
    let is_name = |name: &[u8]| !name.iter().any(|byte| b" \"<{".contains(byte));
    let mut fields = form::raw_fields(body, Separators::Ampersand).peekable();
    let starts_as_form = fields.peek().is_some_and(|first| {
        let is_named = first.name.is_ascii() && !first.name.is_empty() && first.value.is_some();
        !first.name.starts_with(b"[") && is_name(first.name) && (is_named || body.is_ascii())
    });
    // A value with an unescaped `&` goes on in what looks like a name without a value.
    starts_as_form
        && !body.iter().any(u8::is_ascii_control)
        && fields.all(|field| field.value.is_none() || is_name(field.name))
}
