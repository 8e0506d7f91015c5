//! The cases in ftfy's own test suite, most of which people found in the wild.

use super::repair;
use super::report::{Case, Report};
use crate::Result;
use serde_json::Value;

/// Does nothing unless `FTFY_CASES` names the folder of those files.
pub fn measure(report: &mut Report) -> Result<()> {
    let Some(folder) = std::env::var_os("FTFY_CASES") else {
        return Ok(());
    };
    let (mut damaged, mut right) = (Vec::new(), Vec::new());
    for file in std::fs::read_dir(folder)? {
        let path = file?.path();
        if path.extension().is_none_or(|extension| extension != "json") {
            continue;
        }
        for case in serde_json::from_slice::<Vec<Value>>(&std::fs::read(&path)?)? {
            let text = |key: &str| case[key].as_str();
            let (sent, fixed) = text("original")
                .zip(text("fixed-encoding").or(text("fixed")))
                .ok_or("a case without text")?;
            if sent == fixed {
                right.push(Case::right_already(sent));
            } else if !fixed.contains(char::REPLACEMENT_CHARACTER) {
                damaged.push(Case::new(sent, fixed));
            }
        }
    }
    report.table("Wrong in ftfy's test suite", &repair::COLUMNS);
    repair::row(
        "Its damaged cases, where no byte was lost",
        &damaged,
        report,
    )?;
    repair::row("Its cases that should stay", &right, report)
}
