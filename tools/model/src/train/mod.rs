//! Writes the tables of `src/text`. The same packages give the same bytes.

mod characters;
mod counts;
mod east_asian;
mod lead_bytes;
mod ngram_table;
mod respell;
mod signs;
mod vocabulary;

pub use characters::{classify, fold, words_of};
pub use respell::{in_half_width, is_half_width};
pub use vocabulary::tesseract_name;

use crate::Result;
use crate::sources::Sources;
use std::fs;
use std::path::Path;
use uri_octets::text::format::{BIT, Script, models};

/// Each script's file, and how many runs of letters it has room for.
const NGRAM_TABLES: [(Script, &str, usize); 7] = [
    (Script::Latin, "latin", 14_000),
    (Script::Cyrillic, "cyrillic", 9_000),
    (Script::Greek, "greek", 4_000),
    (Script::Hebrew, "hebrew", 4_000),
    (Script::Arabic, "arabic", 5_000),
    (Script::Thai, "thai", 4_000),
    (Script::EastAsian, "east_asian", 64_000),
];

pub fn write_tables(sources: &Sources, folder: &Path) -> Result<()> {
    let write = |name: &str, table: Vec<u8>| fs::write(folder.join(format!("{name}.bin")), table);
    let cldr = sources.cldr()?;
    let count = |(locale, script)| vocabulary::count(sources, &cldr, locale, script);
    let languages = models().map(count).collect::<Result<Vec<_>>>()?;

    write("characters", characters::table(&cldr, &languages))?;
    write("lead_bytes", lead_bytes::table(&languages))?;
    for (script, name, slots) in NGRAM_TABLES {
        let of_script: Vec<_> = languages
            .iter()
            .filter(|counts| counts.script == script)
            .collect();
        write(name, ngram_table::build(&of_script, slots))?;
    }
    Ok(())
}

/// The cost of something with that probability, in the library's unit.
fn cost_of(probability: f64) -> f64 {
    -probability.log2() * f64::from(BIT)
}
