//! The `uri` module.
