//! The peers that are Rust crates, for `benches/c.cpp`. Each function returns a size, so that its
//! work cannot be optimised away. Buffers are reused where a crate allows it.

// This only brings in ada's compiled C++.
extern crate ada_url;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC};
use std::cell::RefCell;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

thread_local! {
    static BUFFER: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Has the layout of `uri_octets_str`.
#[repr(C)]
pub struct Text(*const u8, usize);

impl Text {
    fn bytes(&self) -> &[u8] {
        // SAFETY: the benchmark passes live strings.
        unsafe { std::slice::from_raw_parts(self.0, self.1) }
    }

    fn str(&self) -> &str {
        // SAFETY: where this is used, they are UTF-8.
        unsafe { str::from_utf8_unchecked(self.bytes()) }
    }
}

fn written(write: impl FnOnce(&mut String)) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.clear();
        write(buffer);
        buffer.len()
    })
}

#[unsafe(no_mangle)]
extern "C" fn crate_encode(text: Text) -> usize {
    written(|out| out.extend(percent_encoding::percent_encode(text.bytes(), RESERVED)))
}

#[unsafe(no_mangle)]
extern "C" fn crate_decode(text: Text) -> usize {
    std::borrow::Cow::from(percent_encoding::percent_decode(text.bytes())).len()
}

#[unsafe(no_mangle)]
extern "C" fn crate_parse(query: Text) -> usize {
    form_urlencoded::parse(query.bytes())
        .map(|(name, value)| name.len() + value.len())
        .sum()
}

#[unsafe(no_mangle)]
extern "C" fn crate_build(pairs: *const [Text; 2], count: usize) -> usize {
    // SAFETY: the benchmark passes that many.
    let pairs = unsafe { std::slice::from_raw_parts(pairs, count) };
    let pairs = pairs.iter().map(|[name, value]| (name.str(), value.str()));
    written(|out| _ = form_urlencoded::Serializer::new(out).extend_pairs(pairs))
}

#[unsafe(no_mangle)]
extern "C" fn crate_detect(query: Text, top_level_domain: Text) -> usize {
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Allow);
    let octets: Vec<u8> = percent_encoding::percent_decode(query.bytes()).collect();
    detector.feed(&octets, true);
    detector
        .guess(
            Some(top_level_domain.bytes()),
            chardetng::Utf8Detection::Allow,
        )
        .name()
        .len()
}

#[unsafe(no_mangle)]
extern "C" fn crate_repair(text: Text) -> usize {
    plsfix::fix_text(text.str(), None).len()
}
