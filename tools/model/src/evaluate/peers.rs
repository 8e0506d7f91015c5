//! What other libraries make of the same cases.

use super::report::{Case, Tally};
use crate::Result;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::io::Write;
use std::process::{Command, Stdio};

/// The text by Firefox's detector. It takes a country's domain where we take a language.
pub fn chardetng(octets: &[u8], domain: Option<&str>) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(octets, true);
    let charset = detector.guess(domain.map(str::as_bytes), Utf8Detection::Allow);
    charset.decode_without_bom_handling(octets).0.into_owned()
}

/// How ftfy does, if `FTFY_PYTHON` names a Python that has it.
pub fn ftfy(cases: &[Case]) -> Result<Option<Tally>> {
    const PROGRAM: &str = "import ftfy, json, sys; json.dump([ftfy.fix_encoding(s) for s in json.load(sys.stdin)], sys.stdout)";
    let Some(python) = std::env::var_os("FTFY_PYTHON") else {
        return Ok(None);
    };
    let texts: Vec<_> = cases
        .iter()
        .map(|case| String::from_utf8_lossy(&case.sent))
        .collect();
    let mut command = Command::new(python);
    let mut child = command
        .args(["-X", "utf8", "-c", PROGRAM])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    child
        .stdin
        .take()
        .ok_or("no pipe to Python")?
        .write_all(&serde_json::to_vec(&texts)?)?;
    let results: Vec<String> = serde_json::from_slice(&child.wait_with_output()?.stdout)?;
    let mut tally = Tally::default();
    for (case, result) in cases.iter().zip(results) {
        tally.add(case, result.as_bytes());
    }
    Ok(Some(tally))
}
