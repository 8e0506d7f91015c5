//! UTF-8 that was misread as ISO-8859-1 or windows-1252, and right text that looks like it.

use super::peers::ftfy;
use super::report::Figure::{Ours, Peer};
use super::report::{Case, Report, Tally};
use super::sites::Texts;
use crate::Result;
use encoding_rs::WINDOWS_1252;
use uri_octets::fix::{Options, Profile, Repair, value};

pub const COLUMNS: [&str; 3] = ["`fix_query`", "`repair_mojibake`", "ftfy"];

pub fn measure(texts: &Texts, report: &mut Report) -> Result<()> {
    report.table("Mojibake missed, or right text changed", &COLUMNS);
    let words = texts
        .sites
        .iter()
        .flat_map(|site| site.words.iter().chain(&site.names));
    let words: Vec<_> = words.cloned().collect();
    let capitals = words
        .iter()
        .filter(|word| word.to_uppercase() != **word)
        .map(|word| word.to_uppercase());
    let capitals: Vec<_> = capitals.filter(|word| !word.is_ascii()).collect();
    let letters: Vec<_> = texts
        .sites
        .iter()
        .flat_map(|site| site.letters.clone())
        .collect();
    let damaged = |texts: &[String], layers: usize| {
        let case = |(index, text): (usize, &String)| {
            Case::new(
                (0..layers).fold(text.clone(), |text, _| misread(&text, index)),
                &**text,
            )
        };
        texts.iter().enumerate().map(case).collect::<Vec<_>>()
    };
    let partly = |(index, pair): (usize, &[String])| {
        Case::new(
            format!("{} {}", pair[0], misread(&pair[1], index)),
            pair.join(" "),
        )
    };
    let partly: Vec<_> = words.windows(2).enumerate().map(partly).collect();

    row("Damaged words and names", &damaged(&words, 1), report)?;
    row("Damaged words in capitals", &damaged(&capitals, 1), report)?;
    row("Words damaged twice", &damaged(&words, 2), report)?;
    row("Damaged single letters", &damaged(&letters, 1), report)?;
    row(
        "Damaged messages of MediaWiki",
        &damaged(&texts.messages, 1),
        report,
    )?;
    row("A damaged word after a right one", &partly, report)?;
    row("Right messages", &damaged(&texts.messages, 0), report)?;
    row(
        "Right words before a typographic sign",
        &super::harm::words_before_signs(texts),
        report,
    )
}

/// Even cases are misread as ISO-8859-1, and odd ones as windows-1252.
fn misread(text: &str, index: usize) -> String {
    match index % 2 {
        0 => encoding_rs::mem::decode_latin1(text.as_bytes()).into_owned(),
        _ => WINDOWS_1252
            .decode_without_bom_handling(text.as_bytes())
            .0
            .into_owned(),
    }
}

pub fn row(title: &str, cases: &[Case], report: &mut Report) -> Result<()> {
    let (mut in_query, mut alone) = (Tally::default(), Tally::default());
    in_query.fix(cases, Profile::empty());
    let options = Options {
        repair: Repair::All,
        ..Options::default()
    };
    for case in cases {
        alone.add(case, &value::fix(&case.sent, &options));
    }
    let peer = ftfy(cases)?;
    report.row(title, &[Ours(&in_query), Ours(&alone), Peer(peer.as_ref())]);
    Ok(())
}
