//! Finds the charset of each piece of a survey: by a declaration if one holds, and else by weighing.
//!
//! Guessing goes on until it finds nothing more in what is left. That last, fruitless guess is the
//! one that a second fix would make, so a second fix changes nothing.

use super::declaration::Declaration;
use super::edits::Part;
use super::field::Field;
use super::reading;
use super::survey::{Entry, Row, Survey};
use crate::text::{
    Charset, Circumstances, Explanation, Trust, Value, could_be_utf8_by_chance, detect,
};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8};
use std::borrow::Cow;

/// Fields that seem to hold more old charsets than this hold none that can be trusted.
const MOST_CHARSETS: usize = 3;
/// How many values are weighed to guess the charset of all.
const MOST_WEIGHED: usize = 12;
/// How many different declarations are tried. Each costs a pass over the fields.
const MOST_DECLARATIONS: usize = 3;

/// A piece beyond ASCII that the options let be read.
struct Doubt<'s> {
    entry: Entry<'s>,
    row: Row<'s>,
    is_name: bool,
    /// The octets whose charset is in question.
    octets: Cow<'s, [u8]>,
}

impl Doubt<'_> {
    fn is(&self, explanation: Explanation) -> bool {
        self.entry.explained_as() == explanation
    }

    fn explain_as(&self, explanation: Explanation) {
        if let Some(cell) = self.entry.explanation {
            cell.set(explanation);
        }
    }
}

impl<'a, F: Iterator<Item = Field<'a>> + Clone> Survey<'_, F> {
    pub(super) fn find_charsets(&mut self) {
        let declarations = self.context.declarations.iter().take(MOST_DECLARATIONS);
        let declared = declarations
            .copied()
            .find(|&declaration| self.follows(declaration));
        self.charset = declared.map(Declaration::encoding);
        self.is_declared = declared.is_some();
        if self.charset != Some(UTF_8) && self.may_guess() {
            self.guess();
        }
        if self.charset.is_none() {
            self.charset = self.charset_without_guessing();
        }
    }

    fn charset_without_guessing(&self) -> Option<&'static Encoding> {
        let is_iso_2022_jp = |row: Row| {
            let mut pieces = [row.field.name, row.field.value].into_iter().flatten();
            pieces.any(|piece| self.reader().read_iso_2022_jp(piece.octets).is_some())
        };
        if self.reader().allows_iso_2022_jp() && self.rows().any(is_iso_2022_jp) {
            return Some(ISO_2022_JP);
        }
        (!self.explanations.is_empty()).then_some(UTF_8)
    }

    pub(super) fn may_guess(&self) -> bool {
        !self.options.profile.candidates.is_empty() || self.own_charset().is_some()
    }

    fn has(&self, explanation: Explanation) -> bool {
        self.explanations
            .iter()
            .any(|cell| cell.get() == explanation)
    }

    /// The pieces whose charset is in question. A value is asked for only after its name has been
    /// given, since what the name reads as decides whether the value is selected.
    fn doubts<'s>(&'s self) -> impl Iterator<Item = Doubt<'s>>
    where
        'a: 's,
    {
        self.rows().flat_map(move |row| {
            let entries = [(row.name, true), (row.value, false)].into_iter();
            entries.filter_map(move |(entry, is_name)| {
                let entry = entry.filter(|entry| entry.explanation.is_some())?;
                let is_selected = match is_name {
                    true => !row.field.continues_value || self.selects_name(&row),
                    false => self.selects_value(&row),
                };
                let octets =
                    is_selected.then(|| reading::evidence_in(entry.piece, self.options))?;
                (!octets.is_ascii() && !Value::is_plainly_binary(&octets)).then_some(Doubt {
                    entry,
                    row,
                    is_name,
                    octets,
                })
            })
        })
    }

    fn value_of<'d>(&self, doubt: &'d Doubt) -> Value<'d> {
        let is_value = !doubt.is_name || doubt.row.field.continues_value;
        Value::new(&doubt.octets, is_value && self.is_password(&doubt.row))
    }

    /// Whether the declaration holds. If so, the pieces have been explained by it.
    fn follows(&self, declaration: Declaration) -> bool {
        let Some(charset) = Charset::of(declaration.encoding()) else {
            return self.doubts().all(|doubt| doubt.is(Explanation::Utf8));
        };
        // Its escapes vanish, so a sender cannot ask for it. Where it is allowed, it shows itself.
        if charset == Charset::Iso2022Jp {
            return false;
        }
        let decodes = |doubt: &Doubt| charset.decode(&doubt.octets).is_some();
        if matches!(declaration, Declaration::ByBrowser(_)) && self.doubts().all(|d| decodes(&d)) {
            for doubt in self.doubts() {
                self.take_for(&doubt, Explanation::Charset(charset));
            }
            return true;
        }
        let is_against = |doubt: Doubt| doubt.is(Explanation::Unreadable) && !decodes(&doubt);
        if self.doubts().any(is_against) {
            return false;
        }
        // Beside a value that is plainly UTF-8, only another that is not bears the declaration out.
        let is_borne_out = self.convert(Explanation::Unreadable, charset, Trust::Declared);
        let is_open = is_borne_out
            || self.doubts().all(|doubt| {
                !doubt.is(Explanation::Utf8)
                    || self.explain(&doubt, charset, Trust::Declared) != Explanation::Utf8
            });
        let has_converted = is_open && self.convert(Explanation::Utf8, charset, Trust::Declared);
        is_borne_out || has_converted || self.doubts().next().is_none()
    }

    fn explain(&self, doubt: &Doubt, charset: Charset, trust: Trust) -> Explanation {
        let candidates = &self.options.profile.candidates;
        self.value_of(doubt).explain(charset, trust, candidates)
    }

    /// Weighs each piece that is `undecided` so far, and says whether any is in `charset`.
    fn convert(&self, undecided: Explanation, charset: Charset, trust: Trust) -> bool {
        let mut has_converted = false;
        if self.has(undecided) {
            for doubt in self.doubts().filter(|doubt| doubt.is(undecided)) {
                let explanation = self.explain(&doubt, charset, trust);
                has_converted |= explanation != undecided && self.take_for(&doubt, explanation);
            }
        }
        has_converted
    }

    /// Records the explanation, unless it makes the piece a name that is to be left alone.
    fn take_for(&self, doubt: &Doubt, explanation: Explanation) -> bool {
        let before = doubt.entry.explained_as();
        doubt.explain_as(explanation);
        let is_selected = !doubt.is_name || self.selects_name(&doubt.row);
        if !is_selected {
            doubt.explain_as(before);
        }
        is_selected
    }

    fn trust_in(&self, charset: Charset) -> Trust {
        match Some(charset) == self.own_charset() {
            true => Trust::Declared,
            false => Trust::Guessed,
        }
    }

    /// Guesses the charsets of the pieces that are still open.
    fn guess(&mut self) {
        if self.charset.is_none() && self.unread().next().is_none() {
            return self.guess_among_valid_utf8();
        }
        for _ in 0..=MOST_CHARSETS {
            let Some(charset) = self.charset_of_unread() else {
                return;
            };
            if !self.convert(Explanation::Unreadable, charset, self.trust_in(charset)) {
                return;
            }
            if self.charset.is_none() {
                self.charset = Some(charset.encoding());
                self.convert(Explanation::Utf8, charset, self.trust_in(charset));
            }
        }
        self.is_abandoned = true;
    }

    /// The pieces that no charset has explained so far.
    fn unread<'s>(&'s self) -> impl Iterator<Item = Doubt<'s>>
    where
        'a: 's,
    {
        let doubts = self.has(Explanation::Unreadable).then(|| self.doubts());
        doubts
            .into_iter()
            .flatten()
            .filter(|doubt| doubt.is(Explanation::Unreadable))
    }

    fn charset_of_unread(&self) -> Option<Charset> {
        let unread: Vec<_> = self.unread().take(MOST_WEIGHED).collect();
        let values: Vec<_> = unread.iter().map(|doubt| self.value_of(doubt)).collect();
        let has_utf8 = self.charset.is_some() || self.has(Explanation::Utf8);
        let mentioned = self
            .mentions
            .iter()
            .find_map(|&mention| Charset::of(mention));
        let circumstances = Circumstances {
            has_utf8,
            // Beside UTF-8, it is as likely to be out of date.
            mentioned: mentioned.filter(|_| !has_utf8),
            own: self.own_charset(),
        };
        values.first()?;
        detect(&values, &self.options.profile.candidates, circumstances)
    }

    /// Where nothing is unreadable, a few characters may still be UTF-8 only by chance.
    fn guess_among_valid_utf8(&mut self) {
        if self.explanations.is_empty() {
            return;
        }
        if let Some(charset) = self.charset_by_chance(self.doubts().map(|doubt| doubt.octets)) {
            for doubt in self.doubts() {
                self.take_for(&doubt, Explanation::Charset(charset));
            }
            self.charset = Some(charset.encoding());
        }
    }

    /// The old charset that texts in valid UTF-8 are really in, if any.
    fn charset_by_chance<'t>(&self, texts: impl Iterator<Item = Cow<'t, [u8]>>) -> Option<Charset> {
        let mut few = Vec::new();
        for text in texts {
            few.push(text);
            could_be_utf8_by_chance(few.iter().map(|text| &**text)).then_some(())?;
        }
        let values: Vec<_> = few.iter().map(|text| Value::new(text, false)).collect();
        let circumstances = Circumstances {
            own: self.own_charset(),
            ..Circumstances::default()
        };
        values.first()?;
        detect(&values, &self.options.profile.candidates, circumstances)
    }

    /// Whether a second fix would take the UTF-8 that this one writes for an old charset. Then the
    /// call was too close to act on.
    pub(super) fn would_be_misread_again(&self) -> bool {
        if self.is_declared || self.own_charset().is_some() || self.unread().next().is_some() {
            return false;
        }
        let results = self.rows().flat_map(|row| {
            let is_open = !row.field.continues_value || self.selects_name(&row);
            let name = row.name.filter(|_| is_open).map(|name| (name, Part::Name));
            let value = row.value.filter(|_| self.selects_value(&row));
            let pieces = name
                .into_iter()
                .chain(value.map(|value| (value, Part::Value)));
            pieces.map(move |(entry, part)| match self.new_form(&row, part) {
                Some(new) => Cow::Owned(new.octets),
                None => Cow::Borrowed(entry.piece.octets),
            })
        });
        let is_doubt = |text: &Cow<[u8]>| {
            !text.is_ascii() && !Value::is_plainly_binary(text) && str::from_utf8(text).is_ok()
        };
        self.charset_by_chance(results.filter(is_doubt)).is_some()
    }
}
