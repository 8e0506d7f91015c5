//! Keeps in step the many variables that hold a request's path.
//!
//! Programs find their own URL by taking `PATH_INFO` off the end of `REQUEST_URI`. So the segments
//! of all copies are surveyed once, and each segment then gets the same new form everywhere.
//! `PATH_TRANSLATED` is no such copy: it names a file, which must still be found.

use super::variables::{Role, Variable, Variables, split_request_uri};
use crate::fix::Options;
use crate::fix::ledger::Ledger;
use crate::fix::path::{self, Hints};
use crate::fix::respell::respell;
use crate::percent::{self, Plus};
use std::collections::{BTreeMap, BTreeSet};

/// The new form of each segment that changes.
#[derive(Default)]
pub struct NewSegments(BTreeMap<Vec<u8>, Vec<u8>>);

fn segments(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    path.split(|&byte| byte == b'/')
}

impl NewSegments {
    pub fn find(
        variables: &Variables,
        hints: Hints,
        options: &Options,
        ledger: &mut Ledger,
    ) -> Self {
        let paths = variables.iter().filter_map(|variable| match variable.role {
            Role::Path => Some(variable.value.into()),
            Role::RequestUri => {
                let (path, _) = split_request_uri(variable.value);
                Some(percent::decoded(path, Plus::Literal))
            }
            _ => None,
        });
        let paths: Vec<_> = paths.collect();
        let mut distinct: BTreeSet<_> = paths.iter().flat_map(|path| segments(path)).collect();
        // The script's name is that of a file, which must still be found by it.
        for segment in segments(variables.get("SCRIPT_NAME").unwrap_or_default()) {
            distinct.remove(segment);
        }
        let mut new = BTreeMap::new();
        let pieces = distinct.iter().map(|&segment| segment.into());
        path::fix_segments(pieces, hints, options, ledger, |old, edit| {
            new.insert(old.octets.to_vec(), edit.octets);
        });
        Self(new)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The new value of a variable that holds a path without escapes.
    pub fn in_variable(&self, variable: Variable) -> Option<Vec<u8>> {
        matches!(variable.role, Role::Path | Role::ScriptUri)
            .then(|| self.in_unescaped(variable.value))
    }

    fn in_unescaped(&self, path: &[u8]) -> Vec<u8> {
        let new = segments(path).map(|old| self.0.get(old).map_or(old, Vec::as_slice));
        new.collect::<Vec<_>>().join(&b'/')
    }

    /// The new form of a path with escapes. A segment may hold a `%2F`, which stays one.
    pub fn in_escaped(&self, path: &[u8]) -> Vec<u8> {
        let new = segments(path).map(|escaped| {
            let old = percent::decoded(escaped, Plus::Literal);
            let (new, mut spelled) = (self.in_unescaped(&old), Vec::new());
            match new == *old {
                true => spelled.extend(escaped),
                false => respell(escaped, &new, &mut spelled),
            }
            spelled
        });
        new.collect::<Vec<_>>().join(&b'/')
    }
}
