//! URIs, hosts and query strings as octets.
//!
//! The core is safe Rust that takes bytes and gives bytes. [`ffi`] puts it behind the C ABI that
//! C programs and the Perl modules call.

pub mod charset;

pub mod error;

#[allow(unsafe_code)]
pub mod ffi;

pub mod form;

pub mod host;

pub mod mojibake;

pub mod output;

pub mod percent;

pub mod query;

mod simd;

pub mod uri_pm;

pub mod url;

pub use error::{Error, Result, Status};
pub use output::Output;
