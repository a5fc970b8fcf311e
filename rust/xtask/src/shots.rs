//! Pictures of every screen, from a real renderer.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::project::{Project, isolate_user_data};
use crate::{display, process, workspace};

/// The arguments of `cargo xtask shots`.
#[derive(clap::Args)]
pub struct Options {
    /// Take only the pictures whose name contains this.
    substring: Option<String>,
    /// Where to write them [default: target/shots].
    #[arg(long)]
    out: Option<PathBuf>,
    /// The style to wear.
    #[arg(long, default_value = "parchment")]
    style: String,
    /// A percentage.
    #[arg(long, default_value_t = 100, value_parser = 100..=150)]
    text_size: i64,
    /// Accent and lengthen all translatable text.
    #[arg(long)]
    pseudolocalise: bool,
}

/// Takes the screenshots. Fails if the project can't be prepared, there is no real or virtual
/// display, or the script fails.
pub fn take(options: Options) -> Result<()> {
    let out = std::path::absolute(options.out.unwrap_or_else(|| workspace::output("shots")))?;
    fs::create_dir_all(&out)?;
    let mut command = Project::prepare()?.command();
    command.args(["--audio-driver", "Dummy", "--fixed-fps", "60"]);
    command.args(["--script", "res://tools/shots.gd", "--"]);
    command
        .arg(out)
        .arg(options.style)
        .arg(options.text_size.to_string())
        .arg(options.pseudolocalise.to_string());
    command.args(options.substring);
    let mut command = display::with_virtual_fallback(command)?;
    isolate_user_data(&mut command);
    process::run(&mut command)
}
