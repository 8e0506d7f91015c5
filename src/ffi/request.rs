//! The private ABI through which the CGI and Plack modules fix a request.

use super::boundary::{Destination, required};
use super::form::Str;
use super::query_options::options_for;
use crate::Status;
use crate::fix::Profile;
use crate::fix::request::Request;
use libc::{c_char, size_t};

/// The parts of a request that bear on a fix. A NULL string is an empty one.
#[repr(C)]
pub struct RequestParts {
    /// The query string, as it was sent.
    pub query: Str,
    /// The body, if it is a form.
    pub form: Str,
    /// The charset in the body's type.
    pub form_charset: Str,
    /// The value of the Authorization header.
    pub authorization: Str,
    /// The names of all headers, separated by spaces.
    pub header_names: Str,
}

/// Fixes a query of the request, or its form if the pointer of `query` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uri_request_fix(
    options: *const Profile,
    request: *const RequestParts,
    query: Str,
    flags: u32,
    out: *mut c_char,
    out_cap: size_t,
    out_len: *mut size_t,
) -> Status {
    // SAFETY: the XS module lends `options`, `request` and all the strings for reading, and `out`
    // and `out_len` for writing.
    unsafe {
        Destination(out, out_cap, out_len).fill(|out| {
            let (parts, options) = (required(request.as_ref())?, options_for(options, flags)?);
            let request = Request {
                query: parts.query.get().unwrap_or_default(),
                form: parts.form.get().unwrap_or_default(),
                form_charset: parts.form_charset.get().unwrap_or_default(),
                authorization: parts.authorization.get().unwrap_or_default(),
                header_names: parts.header_names.get().unwrap_or_default(),
            };
            match query.get() {
                Some(query) => request.fix_query(query, &options, out),
                None => request.fix_form(&options, out),
            }
            Ok(())
        })
    }
}
