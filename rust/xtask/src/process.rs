//! Running other programs, with failures that name the program.

use std::ffi::OsString;
use std::process::{Command, ExitStatus, Output};

use anyhow::{Context, Result, ensure};

use crate::workspace;

/// Returns a `cargo` command that runs at the top of the checkout.
pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(workspace::root());
    // `cargo run` describes xtask in these. Build scripts that watch them would see a change
    // whenever cargo is called directly, and rebuild.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// Runs one of a package's examples in the caller's folder, so that paths in `args` mean what was
/// typed. Fails only if cargo can't start.
pub fn example(package: &str, name: &str, flags: &[&str], args: &[OsString]) -> Result<ExitStatus> {
    let mut command = cargo();
    command.args(["run", "--quiet", "--package", package, "--example", name]);
    command.args(flags).arg("--").args(args);
    status(command.current_dir(std::env::current_dir()?))
}

/// Runs a program with the terminal attached, and returns its exit status. Fails only if it can't
/// start.
pub fn status(command: &mut Command) -> Result<ExitStatus> {
    command.status().with_context(|| cannot_start(command))
}

/// Runs a program with the terminal attached. Fails if it can't start or exits with an error.
pub fn run(command: &mut Command) -> Result<()> {
    let status = status(command)?;
    ensure!(status.success(), "{} failed ({status})", program(command));
    Ok(())
}

/// Runs a program silently. Fails, with what it printed, if it can't start or exits with an error.
pub fn capture(command: &mut Command) -> Result<Output> {
    let output = command.output().with_context(|| cannot_start(command))?;
    ensure!(
        output.status.success(),
        "{} failed ({}):\n{}",
        program(command),
        output.status,
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(output)
}

/// Runs a program silently and returns what it printed. It fails as [`capture`] does.
pub fn stdout(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&capture(command)?.stdout).into_owned())
}

fn program(command: &Command) -> String {
    command.get_program().to_string_lossy().into_owned()
}

fn cannot_start(command: &Command) -> String {
    format!("could not start {}", program(command))
}
