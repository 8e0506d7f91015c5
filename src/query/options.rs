//! What the caller knows about its queries.

use crate::charset::{self, Candidates};
use crate::error::Quoted;
use crate::form::Separators;
use crate::{Error, Result, Status};
use encoding_rs::{Encoding, ISO_2022_JP};

/// The options of decoding and fixing that take a value.
#[derive(Clone, Default)]
pub struct Options {
    pub(super) candidates: Candidates,
    pub(super) charset_params: Vec<Vec<u8>>,
    pub(super) except: Vec<Vec<u8>>,
    pub(super) to: Option<&'static Encoding>,
}

impl Options {
    /// Adds a value to the option of that name. Without a value, it only checks the name.
    pub fn add(&mut self, name: &[u8], value: Option<&[u8]>) -> Result<()> {
        match (name, value) {
            (b"charsets", Some(b"any")) => self.candidates.add_any(),
            (b"charsets", Some(label)) => self.candidates.add_charset(charset::for_label(label)?),
            (b"language", Some(tag)) => self.candidates.add_language(tag)?,
            (b"charset_param", Some(name)) => self.charset_params.push(name.into()),
            (b"except", Some(name)) => self.except.push(name.into()),
            (b"to", Some(label)) => self.to = Some(charset::for_label(label)?),
            (b"charsets" | b"language" | b"charset_param" | b"except" | b"to", None) => {}
            _ => {
                return Err(Error::new(
                    Status::InvalidOption,
                    format!("Unknown option {}", Quoted(name)),
                ));
            }
        }
        Ok(())
    }
}

/// All the options of one call.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// Those that take a value.
    pub options: &'a Options,
    /// What ends a field when decoding. Fixing keeps both separators in any case.
    pub separators: Separators,
    /// Read JavaScript's `%uXXXX`.
    pub percent_u: bool,
    /// Read `&#NNNN;` where the charset lacks that character.
    pub character_references: bool,
    /// Repair double encoding.
    pub repair: bool,
}

impl<'a> Settings<'a> {
    /// The defaults, with those options.
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            separators: Separators::Ampersand,
            percent_u: false,
            character_references: false,
            repair: true,
        }
    }

    pub(super) fn excepts(&self, name: &[u8]) -> bool {
        self.options.except.iter().any(|excepted| excepted == name)
    }

    /// Whether the octets depend on the charset. ISO-2022-JP is ASCII with escapes.
    pub(super) fn is_evidence(&self, octets: &[u8]) -> bool {
        !octets.is_ascii()
            || (octets.contains(&ESCAPE) && self.options.candidates.contains(ISO_2022_JP))
    }
}

pub(super) const ESCAPE: u8 = 0x1B;

/// The name of the field that a browser fills with its charset.
pub(super) const DECLARATION: &[u8] = b"_charset_";
