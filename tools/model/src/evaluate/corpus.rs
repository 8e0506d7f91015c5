//! The corpora in `../shared`, where that folder is there. They are made of CLDR's strings, so most
//! of their words are trained on.

use super::repair;
use super::report::{Case, Figure::Ours, Report, Tally, profile};
use crate::Result;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use uri_octets::fix::{Options, query};
use uri_octets::percent::{self, Plus};

const FOLDER: &str = "../shared/corpus";

pub fn measure(report: &mut Report) -> Result<()> {
    if !Path::new(FOLDER).exists() && std::env::var("CI").as_deref() != Ok("true") {
        eprintln!("skipped: {FOLDER} is missing");
        return Ok(());
    }
    measure_queries(report)?;
    report.table("Wrong in `repair.tsv`", &repair::COLUMNS);
    let rows = rows_of::<3>("repair.tsv")?;
    let cases = |kinds: &[&str]| {
        let rows = rows
            .iter()
            .filter(|[kind, ..]| kinds.contains(&kind.as_str()));
        rows.map(|[_, sent, right]| Case::new(decoded(sent), decoded(right)))
            .collect::<Vec<_>>()
    };
    repair::row("Clean values, full of traps", &cases(&["clean"]), report)?;
    repair::row(
        "Values damaged in whole",
        &cases(&["latin1", "cp1252", "twice"]),
        report,
    )?;
    repair::row("Values damaged in part", &cases(&["partial"]), report)
}

fn measure_queries(report: &mut Report) -> Result<()> {
    report.table("Queries of `decode.tsv`", &["Wrong"]);
    let rows = rows_of::<4>("decode.tsv")?;
    let charsets_of = |language: &str| {
        let rows = rows.iter().filter(|row| row[0] == language);
        let charsets: BTreeSet<_> = rows.map(|row| format!("charsets={} ", row[1])).collect();
        charsets.into_iter().collect::<String>()
    };
    let mut row = |title: &str, options_for: &dyn Fn(&str, &str) -> Option<String>| -> Result<()> {
        let mut tally = Tally::default();
        for [language, charset, sent, right] in &rows {
            if let Some(options) = options_for(language, charset) {
                let fixed = query::fixed(sent.as_bytes(), &Options::new(&profile(&options)?));
                tally.add(&Case::new(decoded(sent), decoded(right)), &decoded(&fixed));
            }
        }
        report.row(title, &[Ours(&tally)]);
        Ok(())
    };
    row("With `language`", &|language, _| {
        Some(format!("language={language}"))
    })?;
    row("With the language's charsets as a list", &|language, _| {
        Some(charsets_of(language))
    })?;
    row(
        "With `charsets => 'any'`, less those in ISO-2022-JP",
        &|_, charset| (charset != "ISO-2022-JP").then(|| "charsets=any".into()),
    )
}

fn rows_of<const COLUMNS: usize>(name: &str) -> Result<Vec<[String; COLUMNS]>> {
    let path = format!("{FOLDER}/{name}");
    let text = fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    let row = |line: &str| {
        let columns: Vec<_> = line.split('\t').map(str::to_owned).collect();
        columns
            .try_into()
            .map_err(|_| format!("{path}: not {COLUMNS} columns: {line}").into())
    };
    text.lines().map(row).collect()
}

fn decoded(escaped: impl AsRef<[u8]>) -> Vec<u8> {
    percent::decoded(escaped.as_ref(), Plus::Space).into_owned()
}
