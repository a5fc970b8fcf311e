//! Debian's release template, in a root of its own, since only the benchmarks want it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{DebianRoot, SUITE, apt};
use crate::godot::cache::Cache;

const TEMPLATE: &str = "godot-template-release";

impl DebianRoot {
    /// Returns the path of the release template, installing it first if needed. It fails as
    /// [`DebianRoot::get`] does.
    pub fn release_template(cache: &Cache) -> Result<PathBuf> {
        let binary = |folder: &Path| folder.join("usr/bin").join(TEMPLATE);
        let folder = cache.entry(
            &format!("{TEMPLATE}-debian-{SUITE}"),
            |folder| binary(folder).is_file(),
            |staging, destination| {
                let (root, scratch) = (Self::at(staging), tempfile::tempdir()?);
                let debs = apt::download(SUITE, &[TEMPLATE, "patchelf"], scratch.path())?;
                root.unpack(&debs)?;
                root.link(&binary(staging), &Self::at(destination))
            },
        )?;
        Ok(binary(&folder))
    }
}
