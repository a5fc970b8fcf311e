//! Where things are in the checkout.

use std::path::{Path, PathBuf};

/// Returns the top of the checkout.
pub fn root() -> PathBuf {
    // Cargo's run-time value stays right when a checkout is moved or shares a target folder.
    let xtask: PathBuf = std::env::var_os("CARGO_MANIFEST_DIR")
        .map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    xtask.ancestors().nth(2).unwrap_or(Path::new(".")).into()
}

/// Returns the folder of the Godot project.
pub fn godot_project() -> PathBuf {
    root().join("godot-project")
}

/// Returns a path for reports and pictures that git ignores.
pub fn output(name: &str) -> PathBuf {
    root().join("target").join(name)
}
