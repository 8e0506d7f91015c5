//! Trains the tables of `src/text`, and measures how well the library does with them.
//!
//! `tools/train` and `tools/evaluate` unpack the Debian packages that this reads, and run it.

mod evaluate;
mod sources;
mod split;
mod train;

use sources::Sources;
use std::path::Path;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments[..] {
        ["train", packages, tables] => {
            train::write_tables(&Sources::new(packages), Path::new(tables))
        }
        ["evaluate", packages, ref options @ ..] => evaluate::run(&Sources::new(packages), options),
        _ => Err("usage: model train PACKAGES TABLES | model evaluate PACKAGES [OPTION...]".into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("model: {error}");
            ExitCode::FAILURE
        }
    }
}
