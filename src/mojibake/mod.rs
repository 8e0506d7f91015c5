//! The `mojibake` module.
