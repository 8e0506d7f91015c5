//! URI references on octets, by RFC 3986.

pub mod resolve;
pub mod split;
