//! Whether a window can open, and a virtual screen for when it can't.

use std::process::Command;

use anyhow::{Context, Result, ensure};

const XVFB_PACKAGES: &str = "xvfb xauth libgl1 libgl1-mesa-dri libglx-mesa0";

/// Fails, with advice, if there is no display to open a window on.
pub fn require() -> Result<()> {
    ensure!(
        available(),
        "there is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set.\n\
         Run this from a desktop session, or over `ssh -X`. Without a display you can still use:\n  \
         ./run_tests.sh                     the tests\n  \
         cargo xtask shots                  pictures of every screen\n  \
         cargo xtask godot -- --headless …  any script"
    );
    Ok(())
}

/// Returns the command, wrapped in a virtual screen if there is no real one. Fails if that needs
/// `xvfb-run` and it is not installed.
pub fn with_virtual_fallback(command: Command) -> Result<Command> {
    if available() {
        return Ok(command);
    }
    let xvfb = which::which("xvfb-run").with_context(|| {
        format!(
            "there is no display, and no xvfb-run to stand in for one. \
             On Debian: sudo apt-get install {XVFB_PACKAGES}"
        )
    })?;
    let mut wrapped = Command::new(xvfb);
    wrapped.args(["-a", "-s", "-screen 0 1920x1080x24"]);
    wrapped.arg(command.get_program()).args(command.get_args());
    Ok(wrapped)
}

fn available() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
