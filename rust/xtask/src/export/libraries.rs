//! Makes Debian's template run on any machine, by shipping the libraries that it was built for.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::godot::DebianRoot;
use crate::process;

/// The extension and graphics drivers load these late; they must match the bundled libc.
const LOADED_LATE: [&str; 4] = [
    "libgcc_s.so.1",
    "libpthread.so.0",
    "libdl.so.2",
    "librt.so.1",
];

/// Copies the libraries into `lib/` beside `engine`, and returns their original paths. Fails if
/// they can't be listed or copied, or the engine can't be relinked.
pub fn bundle(root: &DebianRoot, engine: &Path) -> Result<Vec<PathBuf>> {
    let listing = process::stdout(Command::new(root.loader()).arg("--list").arg(engine))?;
    let mut libraries = listed_paths(&listing);
    libraries.push(root.loader());
    libraries.extend(LOADED_LATE.map(|name| root.library(name)));

    let folder = engine.with_file_name("lib");
    fs::create_dir(&folder)?;
    for library in &libraries {
        fs::copy(
            library,
            folder.join(library.file_name().unwrap_or_default()),
        )
        .with_context(|| format!("could not bundle {}", library.display()))?;
    }
    let loader = Path::new("lib").join(root.loader().file_name().unwrap_or_default());
    root.relink(engine, &loader, "$ORIGIN/lib")?;
    Ok(libraries)
}

fn listed_paths(listing: &str) -> Vec<PathBuf> {
    listing
        .lines()
        .filter_map(|line| line.split_once(" => ")?.1.rsplit_once(" ("))
        .map(|(path, _address)| path.into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_loaders_listing() {
        let listing = "\tlinux-vdso.so.1 (0x01)\n\tlibz.so.1 => /my (own) cache/libz.so.1 (0x02)\n";
        assert_eq!(
            listed_paths(listing),
            [Path::new("/my (own) cache/libz.so.1")]
        );
    }
}
