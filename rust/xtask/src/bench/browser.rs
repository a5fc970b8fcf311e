//! Compares the game in Chromium with an empty project there, and with the game outside a browser.

use std::process::Command;

use anyhow::{Context, Result};

use super::exported::Exports;
use crate::export::web;
use crate::{process, project, workspace};

/// Prints the comparison, or that there is no template to make it with. Fails if the export does,
/// or a ratio is over the target.
pub fn run(exports: &Exports) -> Result<()> {
    if web::kit().is_err() {
        println!("SKIPPED: this needs a web template. Set GODOT_TEMPLATE to one.");
        return Ok(());
    }
    web::export()?;
    let mut native = Command::new(exports.game.engine_with("rules")?);
    native.current_dir(exports.game.folder());
    native.args(["--headless", "--quit-after", "100"]); // In case the script fails.
    project::isolate_user_data(&mut native);
    let printed = process::stdout(&mut native)?;
    let times = printed.lines().find_map(|line| line.strip_prefix("times "));
    let times = times.with_context(|| format!("the export printed no times:\n{printed}"))?;

    let mut python = Command::new(workspace::root().join(".ci/browser_python"));
    python.arg("web/tests/bench.py");
    process::run(python.arg(exports.empty.pack()).arg(times))
}
