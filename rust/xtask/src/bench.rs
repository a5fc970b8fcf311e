//! Runs the Rust benchmarks, then the scripts. Each prints its own table, and fails if it misses its target.

use std::fs;

use anyhow::Result;

use crate::extension::{self, Profile};
use crate::project::Project;
use crate::{process, workspace};

pub fn run() -> Result<()> {
    for (package, bench) in [
        ("starmarch-kernel", "effects"),
        ("starmarch-campaign", "saves"),
        ("starmarch-campaign", "content"),
        ("starmarch-tabletop", "sheet"),
    ] {
        process::run(process::cargo().args(["bench", "--package", package, "--bench", bench]))?;
    }
    let project = Project::prepare()?;
    extension::install_for_editor(Profile::Release)?;
    let outcome = run_scripts(&project);
    extension::install_for_editor(Profile::Debug)?;
    outcome
}

fn run_scripts(project: &Project) -> Result<()> {
    let files = fs::read_dir(workspace::godot_project().join("bench"))?.flatten();
    let mut names: Vec<_> = files
        .filter_map(|file| file.file_name().into_string().ok())
        .collect();
    names.sort();
    for name in names.iter().filter(|name| name.ends_with(".gd")) {
        process::run(&mut project.script(&format!("res://bench/{name}")))?;
    }
    Ok(())
}
