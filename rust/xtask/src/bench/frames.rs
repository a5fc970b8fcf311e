//! Times whole frames of the exported game in a window, against those of an empty project.

use std::ffi::OsString;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use super::exported::{Exported, Exports, print_table};
use super::speaker;
use crate::{display, process, project};

/// Prints the comparison. Fails if an export can't be launched, or a screen misses a target.
pub fn run(exports: &Exports) -> Result<()> {
    let printed = process::stdout(&mut launch(&exports.empty, "empty_frames")?)?;
    let slow = printed.lines().find_map(|line| line.strip_prefix("slow "));
    let slow = slow.with_context(|| format!("the empty project printed no time:\n{printed}"))?;
    print_table(
        launch(&exports.game, "frames")?.arg(slow),
        "a screen is over its target",
    )
}

fn launch(export: &Exported, script: &str) -> Result<Command> {
    let mut engine = Command::new(export.engine_with(script)?);
    engine.args(["--no-header", "--disable-vsync", "--fixed-fps", "60"]);
    engine.args(["--quit-after", "200000"]); // In case the script fails.
    engine.args(["--audio-driver", "ALSA", "--"]);
    let mut command = display::with_virtual_fallback(engine)?;
    // Mesa then takes every call and draws nothing, so only a graphics card's work is left out.
    command.env("GALLIUM_NOOP", "1");
    command.env("GALLIUM_THREAD", "0");
    command.env("PATH", path_with_no_file_manager(export)?);
    command.current_dir(export.folder());
    project::isolate_user_data(&mut command);
    speaker::attach(&mut command)?;
    Ok(command)
}

/// The random player presses the buttons that show a folder, and no window must open for them.
fn path_with_no_file_manager(export: &Exported) -> Result<OsString> {
    fs::copy(which::which("true")?, export.folder().join("xdg-open"))?;
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = [export.folder().to_owned()].into_iter();
    Ok(env::join_paths(folders.chain(env::split_paths(&path)))?)
}
