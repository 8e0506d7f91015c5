//! A set of hosts and wildcards that fails closed.

use super::check::check_characters;
use super::locate::locate;
use super::suffix::{BUILT_IN, Scope};
use super::{Host, key, trim};
use crate::error::Quoted;
use crate::{Error, Result, Status};
use std::collections::HashSet;

/// The hosts that are allowed.
#[derive(Default)]
pub struct Allowlist {
    hosts: HashSet<Box<[u8]>>,
    /// The domains whose subdomains are allowed.
    parents: HashSet<Box<[u8]>>,
    longest_parent: usize,
}

impl Allowlist {
    /// Reads entries. `on_invalid` gets the error of each bad one, and says whether to go on.
    pub fn parse(text: &[u8], mut on_invalid: impl FnMut(Error) -> Result<()>) -> Result<Self> {
        let mut list = Self::default();
        for entry in entries(text) {
            if let Err(error) = list.add(entry) {
                let message = format!("Bad allowlist entry {}: {error}", Quoted(entry));
                on_invalid(Error::new(error.status(), message))?;
            }
        }
        Ok(list)
    }

    /// Whether `host` is allowed. One that cannot be parsed is not.
    pub fn allows(&self, host: &[u8]) -> bool {
        key(host).is_ok_and(|host| self.contains(&host))
    }

    /// Whether `url` has one of the `schemes` and an allowed host.
    pub fn allows_url<'a>(&self, url: &[u8], mut schemes: impl Iterator<Item = &'a [u8]>) -> bool {
        locate(url).is_ok_and(|found| {
            let is_wanted =
                |scheme: &[u8]| schemes.any(|wanted| wanted.eq_ignore_ascii_case(scheme));
            found.scheme.is_some_and(is_wanted) && self.contains(&found.host)
        })
    }

    fn contains(&self, host: &Host) -> bool {
        let name = host.as_bytes();
        let mut parents = memchr::memrchr_iter(b'.', name)
            .map(|dot| &name[dot + 1..])
            .take_while(|parent| parent.len() <= self.longest_parent);
        self.hosts.contains(name)
            || (parents.any(|parent| self.parents.contains(parent))
                && check_characters(name).is_ok())
    }

    fn add(&mut self, entry: &[u8]) -> Result<()> {
        let parent = entry.strip_prefix(b"*.");
        let host = key(parent.unwrap_or(entry))?;
        if let Host::Name(name) = &host {
            check_characters(name)?;
        }
        if parent.is_none() {
            self.hosts.insert(host.as_bytes().into());
            return Ok(());
        }
        let Host::Name(name) = host else {
            return Err(Error::new(
                Status::IpAddress,
                "An IP address has no subdomains",
            ));
        };
        // The subdomain shows a rule such as `*.kawasaki.jp`, which the name alone does not match.
        let subdomain = [b"_.", &*name].concat();
        if BUILT_IN
            .split_name(&subdomain, Scope::All)
            .domain
            .is_none_or(|start| start == 0)
        {
            let message = "The wildcard covers a public suffix, under which anyone can register";
            return Err(Error::new(Status::PublicSuffix, message));
        }
        self.longest_parent = self.longest_parent.max(name.len());
        self.parents.insert(name.into());
        Ok(())
    }
}

/// The entries of a list as people type it, or as a spreadsheet copies or saves its cells.
fn entries(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let separator_len = |rest: &[u8]| match rest {
        [b',' | b';' | b'\t' | b'\r' | b'\n', ..] => Some(1),
        // The ideographic and full-width commas.
        [0xE3, 0x80, 0x81, ..] | [0xEF, 0xBC, 0x8C, ..] => Some(3),
        _ => None,
    };
    let cells = std::iter::from_fn(move || {
        text.first()?;
        let separator = (0..text.len()).find_map(|at| Some((at, separator_len(&text[at..])?)));
        let (end, len) = separator.unwrap_or((text.len(), 0));
        let cell = trim(&text[..end]);
        text = &text[end + len..];
        let cell = cell.strip_prefix(b"\"").unwrap_or(cell);
        Some(trim(cell.strip_suffix(b"\"").unwrap_or(cell)))
    });
    cells.filter(|cell| !cell.is_empty())
}
