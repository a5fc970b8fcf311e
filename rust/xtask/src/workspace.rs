//! Where things are in the checkout.

use std::path::{Path, PathBuf};

pub fn root() -> PathBuf {
    // Cargo's run-time value stays right when a checkout is moved or shares a target folder.
    let xtask: PathBuf = std::env::var_os("CARGO_MANIFEST_DIR")
        .map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    xtask.ancestors().nth(2).unwrap_or(Path::new(".")).into()
}

pub fn godot_project() -> PathBuf {
    root().join("godot-project")
}

/// A place for reports and pictures that git ignores.
pub fn output(name: &str) -> PathBuf {
    root().join("target").join(name)
}
