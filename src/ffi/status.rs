//! Names and messages for failures, and the library's version.

use crate::{Error, Status};
use libc::{c_char, c_int};
use std::cell::RefCell;

/// Room for the longest message. A plain array needs no destructor when a thread ends.
const MESSAGE_CAPACITY: usize = 2048;

thread_local! {
    static LAST_MESSAGE: RefCell<[u8; MESSAGE_CAPACITY]> = const { RefCell::new([0; MESSAGE_CAPACITY]) };
}

#[cold]
pub(super) fn remember(error: &Error) -> Status {
    let message = error.message().as_bytes();
    let len = message.len().min(MESSAGE_CAPACITY - 1);
    LAST_MESSAGE.with_borrow_mut(|last| {
        last[..len].copy_from_slice(&message[..len]);
        last[len] = 0;
    });
    error.status()
}

/// The name of a status, such as "not_utf8", or "unknown" for any other number. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn uri_octets_strerror(status: c_int) -> *const c_char {
    let name = usize::try_from(status).ok().and_then(Status::name_of);
    name.unwrap_or(c"unknown").as_ptr()
}

/// Why this thread's latest failed call failed: a sentence in UTF-8 that names the character or the
/// label at fault, and holds no control characters. It lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn uri_octets_last_error() -> *const c_char {
    LAST_MESSAGE.with(|last| last.as_ptr().cast())
}

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn uri_octets_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
