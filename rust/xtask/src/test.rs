//! Runs the Rust tests, then the engine tests.

use std::fs;

use anyhow::Result;

use crate::project::Project;
use crate::{extension, process, workspace};

pub fn run(substring: Option<&str>) -> Result<()> {
    let listing = process::stdout(
        cargo_test(substring)
            .arg("--list")
            .stderr(std::process::Stdio::inherit()),
    )?;
    let matched_rust = listing.lines().any(|line| line.ends_with(": test"));
    if matched_rust {
        process::run(&mut cargo_test(substring))?;
    }

    let reports = workspace::output("reports");
    fs::create_dir_all(&reports)?;
    let mut engine = Project::prepare()?.script("res://addons/gdext_test/run.gd");
    engine.arg(format!("--junit={}", reports.join("engine.xml").display()));
    // The layout tests open every screen at every size, which is slow on a busy machine.
    engine.arg("--timeout=900");
    if let Some(substring) = substring {
        engine.arg(format!("--filter={substring}"));
        // A substring has to match somewhere, not on both sides.
        if matched_rust {
            engine.arg("--allow-empty");
        }
    }
    process::run(&mut engine)
}

pub fn soak(inputs: u32, seed: u32, leak: f32) -> Result<()> {
    let mut engine = Project::prepare()?.script("res://tests/soak/run.gd");
    engine.args([inputs.to_string(), seed.to_string(), leak.to_string()]);
    extension::run_with_release(&mut engine)
}

fn cargo_test(substring: Option<&str>) -> std::process::Command {
    let mut command = process::cargo();
    command.args(["test", "--workspace", "--exclude", extension::PACKAGE, "--"]);
    command.args(substring);
    command
}
