//! The accuracy of mojibake repair on the shared corpus.

use std::io::{self, Write};
use std::path::Path;
use std::{env, fs};
use uri_octets::mojibake::repair;
use uri_octets::percent::{self, Plus};

const MOST_MISSED: usize = 40;
const MOST_CHANGED: usize = 30;

struct Row {
    clean: bool,
    received: String,
    right: String,
}

impl Row {
    fn parse(line: &str) -> Self {
        let [kind, received, right] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not three columns: {line}");
        };
        Self {
            clean: kind == "clean",
            received: form_decoded(received),
            right: form_decoded(right),
        }
    }

    fn is_wrong(&self) -> bool {
        repair(self.received.as_bytes()) != self.right.as_bytes()
    }

    /// The corpus makes its traps by setting typographic signs around names and keywords, which
    /// are otherwise words and ASCII.
    fn is_natural(&self) -> bool {
        let is_sign = |c: char| matches!(c, '\u{80}'..='¿' | '–'..='™');
        !self.right.contains(is_sign)
    }
}

fn form_decoded(value: &str) -> String {
    let octets = percent::decoded(value.as_bytes(), Plus::Space);
    String::from_utf8(octets.into_owned()).expect("the corpus is UTF-8")
}

/// The rows, or none where the corpus is absent.
fn corpus() -> Vec<Row> {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    if !shared.exists() {
        assert!(
            env::var("CI").as_deref() != Ok("true"),
            "../shared is missing"
        );
        // Unlike `eprintln!`, this is not captured by the test harness.
        writeln!(io::stderr(), "skipped: ../shared is missing").expect("standard error is open");
        return Vec::new();
    }
    let text =
        fs::read_to_string(shared.join("corpus/repair.tsv")).expect("the corpus is readable");
    let rows: Vec<_> = text.lines().map(Row::parse).collect();
    assert_eq!(rows.len(), 8_000, "the goals are set for this many rows");
    rows
}

fn assert_wrong_at_most(most: usize, selected: impl Fn(&Row) -> bool) {
    let rows: Vec<_> = corpus().into_iter().filter(selected).collect();
    let wrong: Vec<_> = rows
        .iter()
        .filter(|row| row.is_wrong())
        .map(|row| &row.received)
        .collect();
    println!("{} wrong of {}", wrong.len(), rows.len());
    assert!(wrong.len() <= most, "{wrong:?}");
}

#[test]
fn misses_few_damaged_values() {
    assert_wrong_at_most(MOST_MISSED, |row| !row.clean);
}

#[test]
fn changes_few_correct_values() {
    assert_wrong_at_most(MOST_CHANGED, |row| row.clean);
}

#[test]
fn changes_no_natural_text() {
    assert_wrong_at_most(0, |row| row.clean && row.is_natural());
}
