//! `cargo xtask replay FILE`: plays a save's commands again, and says whether they come to the same.

mod checkout;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use starmarch_campaign::save::Run;

#[derive(Parser)]
#[command(bin_name = "cargo xtask replay")]
struct Arguments {
    /// An exported save, or a slot's save.json.
    file: PathBuf,
    /// A mod to play with: a folder or a zip archive. May be given more than once.
    #[arg(long)]
    source: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let outcome = replay(&Arguments::parse()).inspect_err(|error| eprintln!("error: {error}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn replay(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let content = checkout::content(&arguments.source)?;
    let run: Run = kernel::store::read(&arguments.file)?.document;
    if let Some(source) = run
        .sources()
        .iter()
        .find(|source| content.sources.iter().all(|had| had.id != source.id))
    {
        return Err(format!(
            "it was played with the mod {}; give that with --source",
            source.name
        )
        .into());
    }
    let commands = run.replay(&content)?;
    println!(
        "{commands} commands reach the same state: digest={}",
        run.campaign().digest()
    );
    Ok(())
}
