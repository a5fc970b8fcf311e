//! Content commands. Each is a program of a rules crate, so that xtask builds without them.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::process;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Check the game's content, or these sources on top of it, and count the entries.
    Check {
        /// A folder or a zip archive with a source.json.
        #[arg(value_name = "DIR")]
        sources: Vec<PathBuf>,
    },
    /// Regenerate content/schemas from the Rust types.
    Schemas,
}

pub fn run(task: Task) -> Result<()> {
    let mut cargo = process::cargo();
    cargo.args([
        "run",
        "--quiet",
        "--package",
        "starmarch-campaign",
        "--example",
        "content",
        "--",
    ]);
    match task {
        Task::Check { sources } => cargo.arg("check").args(sources),
        Task::Schemas => cargo.arg("schemas"),
    };
    let status = process::status(cargo.current_dir(std::env::current_dir()?))?;
    ensure!(status.success(), "the content has errors");
    println!("No errors.");
    Ok(())
}
