//! Finds the charset of each piece of a survey: by a declaration if one holds, and else by weighing.
//!
//! Guessing goes on until it finds nothing more in what is left. That last, fruitless guess is the
//! one that a second fix would make, so a second fix changes nothing.

use super::declaration::Declaration;
use super::edits::Part;
use super::field::{Field, Piece};
use super::reading;
use super::survey::{Entry, Row, Survey};
use crate::text::{
    Charset, Circumstances, Explanation, Trust, Value, could_be_utf8_by_chance, detect,
};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8};
use std::borrow::Cow;
use std::cell::Cell;

/// Fields that seem to hold more old charsets than this hold none that can be trusted.
const MOST_CHARSETS: usize = 3;
/// How many values are weighed to guess the charset of all.
const MOST_WEIGHED: usize = 12;
/// How many different declarations are tried. Each costs a pass over the fields.
const MOST_DECLARATIONS: usize = 3;

/// A piece beyond ASCII that the options let be read.
struct ForeignPiece<'r, 's> {
    entry: Entry<'s>,
    row: &'r Row<'s>,
    is_name: bool,
    /// The octets whose charset is in question.
    octets: Cow<'s, [u8]>,
}

impl ForeignPiece<'_, '_> {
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

    /// Shows `test` the pieces whose charset is in question, until it holds for one. A value is
    /// looked at only after its name, since what the name reads as decides whether it is selected.
    #[inline]
    fn any_foreign<'s>(&'s self, mut test: impl FnMut(ForeignPiece<'_, 's>) -> bool) -> bool
    where
        'a: 's,
    {
        let mut test = |row: &Row<'s>, entry: Option<Entry<'s>>, is_name| {
            let entry = entry.filter(|entry| entry.explanation.is_some());
            let is_selected = |_: &Entry| match is_name {
                true => !row.field.continues_value || self.selects_name(row),
                false => self.selects_value(row),
            };
            entry.filter(is_selected).is_some_and(|entry| {
                let octets = reading::evidence_in(entry.piece, self.options);
                let may_be_text = !octets.is_ascii() && !Value::is_plainly_binary(&octets);
                may_be_text
                    && test(ForeignPiece {
                        entry,
                        row,
                        is_name,
                        octets,
                    })
            })
        };
        self.rows()
            .any(|row| test(&row, row.name, true) || test(&row, row.value, false))
    }

    fn each_foreign(&self, mut visit: impl FnMut(&ForeignPiece)) {
        self.any_foreign(|foreign| {
            visit(&foreign);
            false
        });
    }

    fn holds_password(&self, foreign: &ForeignPiece) -> bool {
        (!foreign.is_name || foreign.row.field.continues_value) && self.is_password(foreign.row)
    }

    /// Whether the declaration holds. If so, the pieces have been explained by it.
    fn follows(&self, declaration: Declaration) -> bool {
        let Some(charset) = Charset::of(declaration.encoding()) else {
            return !self.any_foreign(|foreign| !foreign.is(Explanation::Utf8));
        };
        // Its escapes vanish, so a sender cannot ask for it. Where it is allowed, it shows itself.
        if charset == Charset::Iso2022Jp {
            return false;
        }
        let decodes = |foreign: &ForeignPiece| charset.decode(&foreign.octets).is_some();
        if matches!(declaration, Declaration::ByBrowser(_)) && !self.any_foreign(|d| !decodes(&d)) {
            self.take_all_for(charset);
            return true;
        }
        if self.any_foreign(|foreign| foreign.is(Explanation::Unreadable) && !decodes(&foreign)) {
            return false;
        }
        // Beside a value that is plainly UTF-8, only another that is not bears the declaration out.
        let is_borne_out = self.convert(Explanation::Unreadable, charset, Trust::Declared);
        let may_overrule_utf8 = is_borne_out
            || !self.any_foreign(|foreign| {
                foreign.is(Explanation::Utf8)
                    && self.explain(&foreign, charset, Trust::Declared) == Explanation::Utf8
            });
        let has_converted =
            may_overrule_utf8 && self.convert(Explanation::Utf8, charset, Trust::Declared);
        is_borne_out || has_converted || !self.any_foreign(|_| true)
    }

    fn explain(&self, foreign: &ForeignPiece, charset: Charset, trust: Trust) -> Explanation {
        let candidates = &self.options.profile.candidates;
        Value::new(&foreign.octets, self.holds_password(foreign))
            .explain(charset, trust, candidates)
    }

    /// Weighs each piece that is `undecided` so far, and says whether any is in `charset`.
    fn convert(&self, undecided: Explanation, charset: Charset, trust: Trust) -> bool {
        let mut has_converted = false;
        // A query holds the most pieces if they have one octet each, and few of those differ.
        let mut of_one_octet = [None; 256];
        if self.has(undecided) {
            self.each_foreign(|foreign| {
                if foreign.is(undecided) {
                    let explain = || self.explain(foreign, charset, trust);
                    let explanation = match *foreign.octets {
                        [only] if !self.holds_password(foreign) => {
                            *of_one_octet[usize::from(only)].get_or_insert_with(explain)
                        }
                        _ => explain(),
                    };
                    has_converted |=
                        explanation != undecided && self.take_for(foreign, explanation);
                }
            });
        }
        has_converted
    }

    /// Records the explanation, unless it makes the piece a name that is to be left alone.
    fn take_for(&self, foreign: &ForeignPiece, explanation: Explanation) -> bool {
        let before = foreign.entry.explained_as();
        foreign.explain_as(explanation);
        let is_selected = !foreign.is_name || self.selects_name(foreign.row);
        if !is_selected {
            foreign.explain_as(before);
        }
        is_selected
    }

    fn take_all_for(&self, charset: Charset) {
        self.each_foreign(|foreign| {
            self.take_for(foreign, Explanation::Charset(charset));
        });
    }

    fn trust_in(&self, charset: Charset) -> Trust {
        match Some(charset) == self.own_charset() {
            true => Trust::Declared,
            false => Trust::Guessed,
        }
    }

    /// Guesses the charsets of the pieces that are still open.
    fn guess(&mut self) {
        if self.charset.is_none() && !self.has_unread() {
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

    /// Whether there is a piece that no charset has explained so far.
    fn has_unread(&self) -> bool {
        self.has(Explanation::Unreadable)
            && self.any_foreign(|foreign| foreign.is(Explanation::Unreadable))
    }

    fn charset_of_unread(&self) -> Option<Charset> {
        let is_unread = |cell: &&Cell<Explanation>| cell.get() == Explanation::Unreadable;
        let most = self
            .explanations
            .iter()
            .filter(is_unread)
            .take(MOST_WEIGHED)
            .count();
        let mut unread = Vec::new();
        (most > 0).then_some(())?;
        self.any_foreign(|foreign| {
            if foreign.is(Explanation::Unreadable) {
                unread.push((self.holds_password(&foreign), foreign.octets));
            }
            unread.len() == most
        });
        let values = unread
            .iter()
            .map(|(holds_password, octets)| Value::new(octets, *holds_password));
        let values: Vec<_> = values.collect();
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
        let mut few = Vec::new();
        let is_plainly_utf8 =
            self.any_foreign(|foreign| rules_out_chance(&mut few, foreign.octets));
        if !is_plainly_utf8 && let Some(charset) = self.charset_by_chance(&few) {
            self.take_all_for(charset);
            self.charset = Some(charset.encoding());
        }
    }

    /// The old charset that a few texts in valid UTF-8 are really in, if any.
    fn charset_by_chance(&self, few: &[Cow<[u8]>]) -> Option<Charset> {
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
        if self.is_declared || self.own_charset().is_some() || self.has_unread() {
            return false;
        }
        let mut few = Vec::new();
        let is_plainly_utf8 = self.rows().any(|row| {
            let is_name_selected = !row.field.continues_value || self.selects_name(&row);
            let mut settles = |piece: Option<Piece<'_>>, part| {
                let text = match (self.new_form(&row, part), piece) {
                    (Some(new), _) => new.octets,
                    (None, Some(piece)) if reading::is_beyond_ascii(piece, self.options) => {
                        reading::evidence_in(piece, self.options).into_owned()
                    }
                    (None, _) => return false,
                };
                let is_foreign = !text.is_ascii() && !Value::is_plainly_binary(&text);
                is_foreign
                    && str::from_utf8(&text).is_ok()
                    && rules_out_chance(&mut few, text.into())
            };
            (is_name_selected && settles(row.field.name, Part::Name))
                || (self.selects_value(&row) && settles(row.field.value, Part::Value))
        });
        !is_plainly_utf8 && self.charset_by_chance(&few).is_some()
    }
}

/// Adds a text in valid UTF-8 to `few`, and says whether they are now too much for chance.
fn rules_out_chance<'t>(few: &mut Vec<Cow<'t, [u8]>>, text: Cow<'t, [u8]>) -> bool {
    few.push(text);
    !could_be_utf8_by_chance(few.iter().map(|text| &**text))
}
