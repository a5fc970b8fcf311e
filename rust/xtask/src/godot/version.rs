//! Which Godot versions can load the extension.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process;

const MAJOR: u32 = 4;
const OLDEST_MINOR: u32 = 6;

/// Fails unless `executable` runs and is a Godot that can load the extension.
pub fn require_supported(executable: &Path) -> Result<()> {
    check(&process::stdout(Command::new(executable).arg("--version"))?)
}

fn check(printed: &str) -> Result<()> {
    let (major, minor) = printed
        .lines()
        .find_map(parse)
        .context("it does not print a Godot version")?;
    ensure!(
        major == MAJOR && minor >= OLDEST_MINOR,
        "it is Godot {major}.{minor}, and Starmarch needs {MAJOR}.{OLDEST_MINOR} or a later {MAJOR}.x"
    );
    Ok(())
}

fn parse(line: &str) -> Option<(u32, u32)> {
    let mut parts = line.trim().split('.');
    Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accepts_4_6_and_later() {
        for printed in ["4.6.stable", "a warning\n4.6.3.stable.debian\n", "4.10.dev"] {
            assert!(check(printed).is_ok(), "{printed}");
        }
    }

    #[test]
    fn refuses_others_by_name() {
        let message = |printed| check(printed).unwrap_err().to_string();
        assert!(message("4.5.1.stable").contains("Godot 4.5"));
        assert!(message("3.6.stable").contains("Godot 3.6"));
        assert!(message("hello").contains("does not print"));
    }
}
