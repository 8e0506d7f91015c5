//! The `charset` module.
