//! Repairs a text that is damaged only in part, word by word.

use super::{Extent, Judge, Repair};
use crate::text::character::Character;
use crate::text::misreading::{Misreading, may_be_western};

/// A text that is put together from words, some of them repaired.
#[derive(Default)]
struct Patchwork {
    text: String,
    /// The most that any word had.
    layers: usize,
    /// A rarer misreading of UTF-8 than the Western one, if a word has shown one.
    shown: Option<Misreading>,
}

impl Patchwork {
    fn push(&mut self, repair: Repair) {
        self.text += &repair.text;
        self.layers = self.layers.max(repair.layers);
        if matches!(repair.misreading, Misreading::Utf8As(_))
            && repair.misreading != Misreading::WESTERN
        {
            self.shown.get_or_insert(repair.misreading);
        }
    }
}

impl Judge<'_> {
    /// Undoes any misreading in each word that it explains, and the Western one wherever it shows.
    pub(super) fn repair_words(self, text: &str) -> Option<Repair> {
        let mut patchwork = Patchwork::default();
        for word in split_after(text, ends_word_in_any_charset) {
            if !self.suspects.may_be_in(word.as_bytes()) {
                patchwork.text += word;
            } else if let Some(repair) = self.best_repair(word, Extent::Word) {
                patchwork.push(repair);
            } else {
                self.repair_traces(word, &mut patchwork);
            }
        }
        (patchwork.layers > 0).then(|| Repair {
            text: match patchwork.shown {
                Some(misreading) => self.undo_in_short_words(&patchwork.text, misreading),
                None => patchwork.text,
            },
            misreading: Misreading::WESTERN,
            layers: patchwork.layers,
            cost: 0,
            needs_known_words: false,
        })
    }

    fn repair_traces(self, text: &str, patchwork: &mut Patchwork) {
        for word in split_after(text, ends_word) {
            let is_suspect = may_be_western(word.as_bytes());
            match is_suspect
                .then(|| self.best_repair(word, Extent::Traces))
                .flatten()
            {
                Some(repair) => patchwork.push(repair),
                None => patchwork.text += word,
            }
        }
    }

    /// Once a misreading has shown itself, a word of one letter needs no lead to follow.
    fn undo_in_short_words(self, text: &str, misreading: Misreading) -> String {
        const LONGEST: usize = 16;
        let mut undone = String::with_capacity(text.len());
        for word in split_after(text, ends_word_in_any_charset) {
            let original = (word.len() <= LONGEST)
                .then(|| misreading.undo_whole(word))
                .flatten();
            let original =
                original.filter(|original| self.cost_as_right(original) < self.cost_as_right(word));
            undone += original.as_deref().unwrap_or(word);
        }
        undone
    }
}

/// Splits where `is_end` holds, but not at a space that may belong to a trace.
fn split_after(text: &str, is_end: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    text.split_inclusive(move |character| {
        let pair = (std::mem::replace(&mut previous, character), character);
        !matches!(pair, ('Â' | 'Ã', ' ')) && is_end(character)
    })
}

/// From `@` on, ASCII may be the second half of an East Asian character.
fn ends_word_in_any_charset(character: char) -> bool {
    character < '@' && !character.is_ascii_digit() && character != '\''
}

fn ends_word(character: char) -> bool {
    match character.is_ascii() {
        true => !character.is_ascii_alphanumeric(),
        false => Character::of(character).script.needs_no_spaces(),
    }
}
