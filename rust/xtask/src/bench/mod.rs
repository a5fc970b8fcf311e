//! Runs the benchmarks. Each prints its own Markdown table, and fails if it misses its target.

mod browser;
mod exported;
mod frames;
mod speaker;
mod start;

use std::fs;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use self::exported::{Exported, Exports, print_table};
use crate::extension;
use crate::project::{self, Project};
use crate::{process, workspace};

const BENCHMARKS: &[(&str, BenchmarkKind)] = &[
    ("character", BenchmarkKind::AgainstGdscript),
    ("simulation", BenchmarkKind::Rust),
    ("start", BenchmarkKind::Start),
    ("effects", BenchmarkKind::Rust),
    ("saves", BenchmarkKind::Rust),
    ("content", BenchmarkKind::Rust),
    ("sheet", BenchmarkKind::Rust),
    ("library", BenchmarkKind::Rust),
    ("continue", BenchmarkKind::Script),
    ("limits", BenchmarkKind::Script),
    ("long_voyage", BenchmarkKind::Script),
    ("frames", BenchmarkKind::Frames),
    ("browser", BenchmarkKind::Browser),
];

/// How a benchmark is run.
enum BenchmarkKind {
    /// `benches/NAME.rs`, in one of the rules crates.
    Rust,
    /// `bench/NAME.gd`: a `SceneTree` script, run headless with the release extension.
    Script,
    /// `benches/NAME.rs` prints JSON for `bench/NAME.gd`, an autoload of the exported game.
    AgainstGdscript,
    /// The exported game's start against an empty project's.
    Start,
    /// The exported game's frames against an empty project's.
    Frames,
    /// The export for the browser, in Chromium.
    Browser,
}

/// Keeps the project and the exports, which are made for the first benchmark that needs them.
#[derive(Default)]
struct Runner {
    project: Option<Project>,
    exports: Option<Exports>,
}

/// Runs each benchmark whose name contains `substring`. Fails if there is none, or if any misses
/// its target or can't run.
pub fn run(substring: &str) -> Result<()> {
    let chosen = Vec::from_iter(
        BENCHMARKS
            .iter()
            .filter(|benchmark| benchmark.0.contains(substring)),
    );
    ensure!(
        !chosen.is_empty(),
        "no benchmark's name contains `{substring}`. They are: {}",
        Vec::from_iter(BENCHMARKS.iter().map(|benchmark| benchmark.0)).join(", ")
    );
    let (mut runner, mut failed) = (Runner::default(), Vec::new());
    for (name, kind) in chosen {
        println!("\n## {name}\n");
        if let Err(error) = runner.run(name, kind) {
            eprintln!("{name}: {error:#}");
            failed.push(*name);
        }
    }
    ensure!(
        failed.is_empty(),
        "these missed a target or could not run: {}",
        failed.join(", ")
    );
    Ok(())
}

impl Runner {
    fn run(&mut self, name: &str, kind: &BenchmarkKind) -> Result<()> {
        match kind {
            BenchmarkKind::Rust => process::run(&mut cargo_bench(name)),
            BenchmarkKind::Script => {
                run_script(get_or_make(&mut self.project, Project::prepare)?, name)
            }
            BenchmarkKind::AgainstGdscript => {
                compare(&get_or_make(&mut self.exports, Exports::make)?.game, name)
            }
            BenchmarkKind::Start => start::run(get_or_make(&mut self.exports, Exports::make)?),
            BenchmarkKind::Browser => browser::run(get_or_make(&mut self.exports, Exports::make)?),
            BenchmarkKind::Frames => frames::run(get_or_make(&mut self.exports, Exports::make)?),
        }
    }
}

fn get_or_make<T>(place: &mut Option<T>, make: fn() -> Result<T>) -> Result<&T> {
    let made = place.take().map_or_else(make, Ok)?;
    Ok(place.insert(made))
}

fn cargo_bench(name: &str) -> Command {
    let mut command = process::cargo();
    command.args(["bench", "--bench", name]);
    // Naming all three every time keeps the features the same, so that they share one build.
    for package in ["kernel", "campaign", "tabletop"] {
        command.arg(format!("--package=starmarch-{package}"));
    }
    command
}

fn run_script(project: &Project, name: &str) -> Result<()> {
    extension::run_with_release(&mut project.script(&format!("res://bench/{name}.gd")))
}

fn compare(game: &Exported, name: &str) -> Result<()> {
    let readings = workspace::output(&format!("bench-{name}.json"));
    let printed = process::stdout(cargo_bench(name).stderr(Stdio::inherit()))?;
    fs::write(&readings, printed)?;
    let mut command = Command::new(game.engine_with(name)?);
    project::isolate_user_data(&mut command);
    // A script that fails would otherwise leave the game at its title for good.
    command.args(["--headless", "--no-header", "--quit-after", "2", "--"]);
    print_table(command.arg(readings), "a ratio is under its target")
}
