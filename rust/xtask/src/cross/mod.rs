//! Builds the extension for another system: for Windows from Linux, and for the browser.

mod conda;
mod emscripten;
mod standard_library;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{extension, library, process};

pub const WINDOWS: &str = "x86_64-pc-windows-gnu";
pub const WEB: &str = "wasm32-unknown-emscripten";

const MINGW_LINKER: &str = "x86_64-w64-mingw32-gcc";
/// The engine's web builds have no exceptions, and load the extension as a side module.
const WEB_FLAGS: &str = "-Clink-args=-sSIDE_MODULE=2 -Cpanic=abort -Zlink-native-libraries=no \
    -Cllvm-args=-enable-emscripten-cxx-exceptions=0 -Zemscripten-wasm-eh=false \
    -Zdefault-visibility=hidden";

/// Returns the path of the library. Fails if MinGW is missing, or the build fails.
pub fn build_for_windows() -> Result<PathBuf> {
    which::which(MINGW_LINKER).with_context(|| {
        format!(
            "an export for Windows needs {MINGW_LINKER}. Install MinGW-w64, which on Debian and \
             Ubuntu is the package g++-mingw-w64-x86-64-posix"
        )
    })?;
    let mut cargo = cargo_build(WINDOWS);
    cargo.args(["--profile=windows", "--features=any-template"]);
    if !standard_library::is_installed(WINDOWS)? {
        let source = standard_library::build_with(&mut cargo, "std")?;
        let objects = standard_library::windows_startup_objects(&source)?;
        cargo.env(
            "CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS",
            format!("-L{}", objects.display()),
        );
    }
    library::build_with(&mut cargo, &format!("{}.dll", extension::NAME))
}

/// Returns the path of the library. Fails if a tool can't be installed, or the build fails.
pub fn build_for_web() -> Result<PathBuf> {
    let mut cargo = cargo_build(WEB);
    cargo.args(["--profile=web", "--features=web"]);
    cargo.env(
        "CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS",
        WEB_FLAGS,
    );
    // The standard library that rustup has unwinds, so this one is always built.
    standard_library::build_with(&mut cargo, "std,panic_abort")?;
    emscripten::add_to(&mut cargo)?;
    library::build_with(&mut cargo, &format!("{}.wasm", extension::NAME))
}

fn cargo_build(target: &str) -> Command {
    let mut cargo = process::cargo();
    cargo.args(["build", "--package", extension::PACKAGE]);
    cargo.args(["--no-default-features", "--target", target]);
    cargo
}
