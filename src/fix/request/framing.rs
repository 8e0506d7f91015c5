//! Where a body ends: at its declared length, at the end of the input, or with its last chunk.

use super::Transfer;
use super::chunks::{self, Chunks};
use super::header;
use super::variables::Variables;
use crate::Result;

pub struct Framing {
    end: End,
    /// The body's octets in the latest input, where they are not that input itself.
    joined: Vec<u8>,
    has_input_ended: bool,
}

enum End {
    /// That many octets have yet to come.
    After(u64),
    OfInput,
    OfChunks(Chunks),
    /// `CONTENT_LENGTH=0` beside a transfer coding does not say whether the server has joined the
    /// chunks. The input so far is kept until its first line tells.
    Unknown(Chunks, Vec<u8>),
}

impl Framing {
    /// `None` if the request has no body.
    pub fn of(variables: &Variables, transfer: Transfer) -> Option<Self> {
        let length = variables.get("CONTENT_LENGTH").and_then(number);
        let coding = variables.get("HTTP_TRANSFER_ENCODING");
        let is_chunked = coding.is_some_and(|it| !it.contains(&b',') && header::is(it, "chunked"));
        let end = match (length, transfer) {
            (Some(length @ 1..), _) => End::After(length),
            _ if !is_chunked => End::After(length?),
            (_, Transfer::Joined) => End::OfInput,
            (None, Transfer::MayBeChunked) => End::OfChunks(Chunks::default()),
            (Some(0), Transfer::MayBeChunked) => End::Unknown(Chunks::default(), Vec::new()),
        };
        Some(Self {
            end,
            joined: Vec::new(),
            has_input_ended: false,
        })
    }

    /// The most octets that the caller may read next.
    #[inline]
    pub fn wanted(&self) -> u64 {
        match &self.end {
            _ if self.has_input_ended => 0,
            End::After(len) => *len,
            End::OfInput => u64::MAX,
            End::OfChunks(chunks) | End::Unknown(chunks, _) => chunks.wanted(),
        }
    }

    /// How many octets of the body have been announced, but have not come.
    #[inline]
    pub fn announced(&self) -> u64 {
        match &self.end {
            End::After(len) => *len,
            End::OfInput | End::Unknown(..) => 0,
            End::OfChunks(chunks) => chunks.announced(),
        }
    }

    /// How many octets have come that are neither the body's nor needed to frame it.
    #[inline]
    pub fn overhead(&self) -> u64 {
        match &self.end {
            End::OfChunks(chunks) => chunks.overhead,
            _ => 0,
        }
    }

    /// Whether the caller's input is in chunks, which the application will not get.
    pub fn joins_chunks(&self) -> bool {
        matches!(self.end, End::OfChunks(_))
    }

    /// The body's octets in `input`. An empty input is the end.
    #[inline]
    pub fn unframe<'a>(&'a mut self, input: &'a [u8]) -> Result<&'a [u8]> {
        self.joined.clear();
        self.has_input_ended = input.is_empty() && self.wanted() > 0;
        match &mut self.end {
            End::After(left) => {
                let len = (*left).min(input.len() as u64);
                *left -= len;
                return Ok(&input[..len as usize]);
            }
            End::OfInput => return Ok(input),
            End::OfChunks(chunks) => chunks.join(input, &mut self.joined)?,
            End::Unknown(chunks, seen) => {
                seen.extend(input);
                let outcome = chunks.join(input, &mut self.joined);
                if chunks.has_begun {
                    outcome?;
                    self.end = End::OfChunks(std::mem::take(chunks));
                } else if outcome.is_err() || input.is_empty() {
                    self.joined = std::mem::take(seen);
                    self.end = End::OfInput;
                }
            }
        }
        Ok(&self.joined)
    }

    /// Whether all of the body has come. Half of a chunked body cannot be passed on as it came.
    pub fn is_complete(&self) -> Result<bool> {
        match &self.end {
            End::After(left) => Ok(*left == 0),
            End::OfInput => Ok(true),
            End::OfChunks(chunks) if chunks.wanted() == 0 => Ok(true),
            End::OfChunks(_) | End::Unknown(..) => Err(chunks::malformed()),
        }
    }
}

fn number(text: &[u8]) -> Option<u64> {
    let digits = text.trim_ascii();
    let add = |sum: u64, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
        .then(|| digits.iter().fold(0, add))
}
