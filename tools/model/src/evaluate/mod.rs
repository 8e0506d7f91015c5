//! Measures the good that the library does, and the harm, on words that it was not trained on.

mod corpus;
mod detection;
mod harm;
mod peers;
mod repair;
mod report;
mod sites;

use crate::Result;
use crate::sources::Sources;
use crate::split::Share;
use report::Report;

const MANUAL: &str = "docs/accuracy.md";
const USAGE: &str = "the options are --check, --tuning, and --show TEXT";

pub fn run(sources: &Sources, mut options: &[&str]) -> Result<()> {
    let (mut share, mut is_checked, mut shown) = (Share::Testing, false, None);
    while let Some(option) = options.split_off_first() {
        match *option {
            "--check" => is_checked = true,
            "--tuning" => share = Share::Tuning,
            "--show" => shown = Some(options.split_off_first().ok_or(USAGE)?.to_string()),
            _ => return Err(USAGE.into()),
        }
    }
    let texts = sites::Texts::read(sources, share)?;
    let mut report = Report::new(shown, std::fs::read_to_string(MANUAL)?);
    harm::measure(&texts, &mut report)?;
    detection::measure(&texts, &mut report)?;
    repair::measure(&texts, &mut report)?;
    corpus::measure(&mut report)?;
    match report.over_limit() {
        rows @ [_, ..] if is_checked => Err(format!("over the limit:\n{}", rows.join("\n")).into()),
        _ => Ok(()),
    }
}
