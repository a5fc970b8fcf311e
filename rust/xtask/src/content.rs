//! Content commands. The checks are programs of the rules crates, so that xtask builds without them.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::{process, srd};

/// Each ruleset's package and program.
const RULESETS: [(&str, &str); 2] = [
    ("starmarch-campaign", "content"),
    ("starmarch-tabletop", "tabletop_content"),
];

/// The subcommands of `cargo xtask content`.
#[derive(clap::Subcommand)]
pub enum Task {
    /// Check the game's content, or these sources on top of it, and count the entries.
    Check {
        /// A folder or a zip archive with a source.json.
        #[arg(value_name = "DIR")]
        sources: Vec<PathBuf>,
    },
    /// Regenerate content/schemas, and the table of what Tabletop automates.
    Schemas,
    /// Download the SRD and convert it into content/tabletop/srd.
    Srd,
}

/// Runs a content command for both rulesets. Fails if the content has errors, or a program can't
/// run.
pub fn run(task: Task) -> Result<()> {
    let arguments: Vec<OsString> = match task {
        Task::Check { sources } => ["check".into()]
            .into_iter()
            .chain(sources.into_iter().map(Into::into))
            .collect(),
        Task::Schemas => vec!["schemas".into()],
        Task::Srd => return srd::convert(),
    };
    let mut is_valid = true;
    for (package, program) in RULESETS {
        is_valid &= process::example(package, program, &[], &arguments)?.success();
    }
    ensure!(is_valid, "the content has errors");
    println!("No errors.");
    Ok(())
}
