//! `cargo xtask content`, for Tabletop.

mod coverage;

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs, io};

use starmarch_tabletop::content::RULESET;

fn main() -> io::Result<ExitCode> {
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    if env::args_os()
        .nth(1)
        .is_some_and(|argument| argument == "schemas")
    {
        fs::write(
            root.join("docs/tabletop-coverage.md"),
            coverage::table(&RULESET.base_in_checkout(root)),
        )?;
    }
    Ok(content_tools::run_command(
        &RULESET,
        root,
        env::args_os().skip(1),
        |_| Vec::new(),
    ))
}
