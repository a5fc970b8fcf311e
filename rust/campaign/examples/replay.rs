//! `cargo xtask replay FILE`: plays a save's commands again, and says whether they come to the same.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use kernel::content::DiskFiles;
use starmarch_campaign::content::Content;
use starmarch_campaign::save::Run;

#[derive(Parser)]
#[command(bin_name = "cargo xtask replay")]
struct Arguments {
    /// An exported save, or a slot's save.json.
    file: PathBuf,
}

fn main() -> ExitCode {
    let outcome = replay(&Arguments::parse()).inspect_err(|error| eprintln!("error: {error}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn replay(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let (content, _) = Content::load(&DiskFiles(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../content").into(),
    ));
    let run: Run = kernel::store::read(&arguments.file)?.document;
    let commands = run.replay(&content)?;
    println!(
        "{commands} commands reach the same state: digest={}",
        run.campaign().digest()
    );
    Ok(())
}
