//! Runs the Rust tests and the engine tests.

use std::fs::{self, File};
use std::io;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::project::Project;
use crate::{extension, process, workspace};

/// A Rust test that takes more than a second or so has a name that starts with this.
const SLOW_PREFIX: &str = "slow_";
/// The engine tests that call the script classes and open no screen.
const QUICK_FOLDERS: &str = "res://tests/creation,res://tests/conquest";

/// Runs every test whose name contains `substring`.
pub fn run(substring: Option<&str>) -> Result<()> {
    substring.map_or_else(run_all, run_matching)
}

/// The engine uses one core, so its tests run beside the Rust ones, and are printed after them.
fn run_all() -> Result<()> {
    let mut engine = engine_tests()?;
    let log = workspace::output("reports").join("engine.log");
    let file = File::create(&log)?;
    let mut running = engine.stdout(file.try_clone()?).stderr(file).spawn()?;
    let rust = process::run(&mut cargo_test());
    let status = running.wait()?;
    io::copy(&mut File::open(log)?, &mut io::stdout())?;
    rust.context("a Rust test failed")?;
    ensure!(status.success(), "an engine test failed ({status})");
    Ok(())
}

fn run_matching(substring: &str) -> Result<()> {
    let listing = process::stdout(
        cargo_test()
            .args(["--", "--list"])
            .arg(substring)
            .stderr(std::process::Stdio::inherit()),
    )?;
    let matched_rust = listing.lines().any(|line| line.ends_with(": test"));
    if matched_rust {
        process::run(cargo_test().arg("--").arg(substring))?;
    }

    let mut engine = engine_tests()?;
    engine.arg(format!("--filter={substring}"));
    // A substring has to match somewhere, not on both sides.
    if matched_rust {
        engine.arg("--allow-empty");
    }
    process::run(&mut engine)
}

/// Runs the Rust tests that are not slow, and enough engine tests to show that the extension works.
pub fn run_quick() -> Result<()> {
    process::run(cargo_test().args(["--tests", "--", "--quiet", "--skip", SLOW_PREFIX]))?;
    process::run(engine_tests()?.arg(format!("--dir={QUICK_FOLDERS}")))
}

/// Sends `inputs` random inputs to a release build of the game.
pub fn soak(inputs: u32, seed: u32, leak: f32) -> Result<()> {
    let mut engine = Project::prepare()?.script("res://tests/soak/run.gd");
    engine.args([inputs.to_string(), seed.to_string(), leak.to_string()]);
    extension::run_with_release(&mut engine)
}

fn cargo_test() -> Command {
    let mut command = process::cargo();
    command.args(["test", "--workspace", "--exclude", extension::PACKAGE]);
    command
}

fn engine_tests() -> Result<Command> {
    let reports = workspace::output("reports");
    fs::create_dir_all(&reports)?;
    let mut engine = Project::prepare()?.script("res://addons/gdext_test/run.gd");
    engine.arg(format!("--junit={}", reports.join("engine.xml").display()));
    // The layout tests open every screen at every size, which is slow on a busy machine.
    engine.arg("--timeout=900");
    Ok(engine)
}
