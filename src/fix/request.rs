//! The adapter for a request: what its query, its form and its headers say about each other.

use super::names::{self, is_one_of};
use super::query::{self, with_octets};
use super::{Context, Declaration, Options, Repair};
use crate::Output;
use crate::form::Separators;
use crate::text::usable_charset;

/// The parts of a request that bear on a fix. What it lacks is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    /// The query string, as it was sent.
    pub query: &'a [u8],
    /// A body in `application/x-www-form-urlencoded`, as it was sent.
    pub form: &'a [u8],
    /// The `charset` of the body's type.
    pub form_charset: &'a [u8],
    /// The value of the `Authorization` header.
    pub authorization: &'a [u8],
    /// The names of all headers, separated by spaces.
    pub header_names: &'a [u8],
}

impl Request<'_> {
    /// Writes `query` fixed. It is the request's query, or the one that the request had before a
    /// redirect within the server.
    pub fn fix_query(&self, query: &[u8], options: &Options, out: &mut Output) {
        // Only a repair depends on a signature, and the form may be long.
        let is_signed = || self.is_signed_by_header() || said_by(self.form, options).is_signed;
        let context = Context {
            declarations: Vec::new(),
            is_signed: !query.is_empty() && options.repair != Repair::Off && is_signed(),
        };
        query::fix_in_context(query, &context, options, out);
    }

    /// Writes the form fixed. People type there, and may quote mojibake on purpose, so it is
    /// repaired only under [`Repair::All`].
    pub fn fix_form(&self, options: &Options, out: &mut Output) {
        // JSON and XML get the type of a form from `curl -d`. A browser would escape these.
        if matches!(self.form.trim_ascii_start(), [b'{' | b'[' | b'<', ..]) {
            return out.extend(self.form);
        }
        let in_query = said_by(self.query, options);
        let mut context = Context {
            declarations: Vec::new(),
            is_signed: in_query.is_signed || self.is_signed_by_header(),
        };
        // The page wrote the query, as in action="search?ie=EUC-JP", so the browser did not.
        let declared = in_query
            .declarations
            .iter()
            .map(|declaration| declaration.encoding());
        for encoding in declared.chain(self.charset_in_type(options)) {
            context.declare(Declaration::BySender(encoding));
        }
        let repair = match options.repair {
            Repair::All => Repair::All,
            Repair::WholeValues | Repair::Off => Repair::Off,
        };
        query::fix_in_context(self.form, &context, &Options { repair, ..*options }, out);
    }

    fn charset_in_type(&self, options: &Options) -> Option<&'static encoding_rs::Encoding> {
        // Many clients name one of these whatever they send, and any octets decode under it.
        let is_habit = is_one_of(self.form_charset, &["iso-8859-1", "us-ascii"]);
        usable_charset(self.form_charset)
            .filter(|_| !is_habit || options.profile.candidates.is_empty())
    }

    fn is_signed_by_header(&self) -> bool {
        const UNSIGNED_SCHEMES: &[&str] = &["", "Basic", "Bearer", "Negotiate", "NTLM", "Token"];
        let mut words = self
            .authorization
            .trim_ascii()
            .split(u8::is_ascii_whitespace);
        let mut header_names = self.header_names.split(u8::is_ascii_whitespace);
        words
            .next()
            .is_some_and(|scheme| !is_one_of(scheme, UNSIGNED_SCHEMES))
            || header_names.any(names::is_signature)
    }
}

/// What the fields of a query or a form say.
fn said_by(fields: &[u8], options: &Options) -> Context {
    let mut context = Context::default();
    with_octets(fields, |octets| {
        for field in query::fields(fields, octets, Separators::AmpersandOrSemicolon) {
            context.learn_from(&field, options.profile);
        }
    });
    context
}
