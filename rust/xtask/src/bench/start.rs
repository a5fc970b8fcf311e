//! Measures the time and memory that the game takes to reach its first frame, against an empty
//! project.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::exported::{Exported, Exports};
use crate::{display, process, project};

const ROUNDS: usize = 11;
const TARGET: f64 = 2.0;
const MEASURES: [&str; 2] = ["Start, ms", "Resident memory, MB"];

type Reading = [f64; MEASURES.len()];

/// Prints the comparison. Fails if an export can't be launched, or a ratio is over the target.
pub fn run(exports: &Exports) -> Result<()> {
    println!("| Measure | Empty project | Starmarch | Ratio |\n| --- | --- | --- | --- |");
    let mut meets_target = true;
    for (mode, is_windowed) in [("headless", false), ("in a window", true)] {
        let mut least = [[f64::INFINITY; MEASURES.len()]; 2];
        // The two take turns, so that whatever else the machine is doing falls on both alike.
        for _ in 0..ROUNDS {
            for (least, export) in least.iter_mut().zip([&exports.empty, &exports.game]) {
                let reading = launch(export, is_windowed)?;
                *least = std::array::from_fn(|measure| reading[measure].min(least[measure]));
            }
        }
        let [empty, game] = least;
        for ((name, empty), game) in MEASURES.into_iter().zip(empty).zip(game) {
            let ratio = game / empty;
            println!("| {name}, {mode} | {empty:.0} | {game:.0} | {ratio:.2} |");
            meets_target &= ratio <= TARGET;
        }
    }
    ensure!(meets_target, "a ratio is over {TARGET}");
    Ok(())
}

fn launch(export: &Exported, is_windowed: bool) -> Result<Reading> {
    // The shell reads the clock, so that the start of a virtual screen is not counted.
    let mut command = Command::new("sh");
    command.args(["-c", r#"date '+launched %s.%N'; exec "$@""#, "sh"]);
    command.arg(export.engine_with("first_frame")?);
    command.args(["--quit-after", "10"]); // In case the script fails.
    if is_windowed {
        command.args(["--audio-driver", "Dummy"]);
        command = display::with_virtual_fallback(command)?;
    } else {
        command.arg("--headless");
    }
    project::isolate_user_data(&mut command);
    let printed = process::stdout(&mut command)?;
    let number = |name: &str| {
        let rest = printed.lines().find_map(|line| line.strip_prefix(name));
        rest.and_then(|digits| digits.trim().parse::<f64>().ok())
            .with_context(|| format!("the export printed no `{name}`:\n{printed}"))
    };
    Ok([
        (number("drawn")? - number("launched")?) * 1e3,
        number("resident")? / 1e3,
    ])
}
