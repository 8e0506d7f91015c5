//! Charset labels, and detection of the charset of a query.
//!
//! Detection decodes the query under each candidate, and asks how many bits it would take to write
//! the result down with the model of a language that uses that charset. The cheapest reading wins.
//! `docs/charset-detection.md` has the method and its measured accuracy.

mod candidates;
mod character;
mod contest;
mod evidence;
mod label;
mod language;
mod legacy;
mod model;
mod reading;
mod set;
mod stray;
mod symbol;
mod utf8;

pub use candidates::Candidates;
pub use label::for_label;

/// How unlikely something is: the negated logarithm of its probability, in eighths of a bit.
type Cost = u32;

const BIT: Cost = 8;
