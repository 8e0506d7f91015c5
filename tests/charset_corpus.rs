//! The accuracy of charset detection on `../shared/corpus/decode.tsv`.

use encoding_rs::{Encoding, ISO_2022_JP, UTF_8};
use std::path::Path;
use uri_octets::Output;
use uri_octets::charset::{Candidates, for_label};
use uri_octets::percent::{self, Plus};

struct Row {
    language: String,
    charset: &'static Encoding,
    /// The names and values that are not plain ASCII, as sent and in UTF-8.
    texts: Vec<Vec<u8>>,
    expected: Vec<Vec<u8>>,
}

impl Row {
    fn parse(line: &str) -> Self {
        let columns: Vec<&str> = line.split('\t').collect();
        Self {
            language: columns[0].to_owned(),
            charset: for_label(columns[1].as_bytes()).unwrap(),
            texts: texts_of(columns[2]),
            expected: texts_of(columns[3]),
        }
    }

    fn is_read_rightly(&self, candidates: &Candidates) -> bool {
        let texts: Vec<&[u8]> = self.texts.iter().map(Vec::as_slice).collect();
        let Some(charset) = candidates.detect(&texts) else {
            return false;
        };
        let decoded = texts.iter().map(|&text| {
            let stays = str::from_utf8(text).is_ok() && candidates.is_plainly_utf8(text, charset);
            let charset = if stays { UTF_8 } else { charset };
            charset
                .decode_without_bom_handling(text)
                .0
                .as_bytes()
                .to_vec()
        });
        decoded.eq(self.expected.iter().cloned())
    }
}

fn texts_of(query: &str) -> Vec<Vec<u8>> {
    let decode = |raw: &str| {
        Output::collect(raw.len(), |out| {
            percent::decode(raw.as_bytes(), Plus::Space, out)
        })
    };
    let texts = query.split(['&', '=']).map(decode);
    texts
        .filter(|text| !text.is_ascii() || text.contains(&0x1B))
        .collect()
}

/// Checks the number of rows that are misread, and that no row in UTF-8 is among them.
fn assert_at_most_wrong(limit: usize, candidates_for: impl Fn(&Row, &[Row]) -> Candidates) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/decode.tsv");
    if !path.exists() {
        let is_ci = std::env::var("CI").is_ok_and(|value| value == "true");
        assert!(!is_ci, "{} is missing", path.display());
        eprintln!("skipped: {} is missing", path.display());
        return;
    }
    let corpus = std::fs::read_to_string(path).unwrap();
    let rows: Vec<Row> = corpus.lines().map(Row::parse).collect();
    let is_wrong = |row: &&Row| !row.is_read_rightly(&candidates_for(row, &rows));
    let wrong: Vec<&Row> = rows.iter().filter(is_wrong).collect();
    println!("{} wrong of {}", wrong.len(), rows.len());
    assert!(!rows.is_empty() && wrong.len() <= limit);
    assert!(wrong.iter().all(|row| row.charset != UTF_8));
}

fn language_of(row: &Row) -> Candidates {
    let mut candidates = Candidates::default();
    candidates.add_language(row.language.as_bytes()).unwrap();
    candidates
}

#[test]
fn among_all_charsets() {
    let mut any = Candidates::default();
    any.add_any();
    assert_at_most_wrong(150, |row, _| {
        if row.charset == ISO_2022_JP {
            language_of(row)
        } else {
            any.clone()
        }
    });
}

#[test]
fn with_the_language() {
    assert_at_most_wrong(13, |row, _| language_of(row));
}

#[test]
fn with_the_charsets_of_the_language() {
    assert_at_most_wrong(20, |row, rows| {
        let mut candidates = Candidates::default();
        for peer in rows.iter().filter(|peer| peer.language == row.language) {
            candidates.add_charset(peer.charset);
        }
        candidates
    });
}
