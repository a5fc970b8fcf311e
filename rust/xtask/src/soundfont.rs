//! Cuts Debian's Fluid SoundFont down to what the scores play.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::godot::apt;
use crate::{process, workspace};

/// A released suite, so that every run starts from the same font.
const SUITE: &str = "bookworm";
const PACKAGE: &str = "fluid-soundfont-gm";
const FONT: &str = "usr/share/sounds/sf2/FluidR3_GM.sf2";

/// Writes the cut font and its licence. Fails if the package can't be downloaded, or a score has a
/// mistake in it.
pub fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let root = scratch.path().join("root");
    let debs = apt::download(SUITE, &[PACKAGE], scratch.path())
        .context("could not get the SoundFont, which takes Debian's apt-get")?;
    for deb in debs {
        process::capture(Command::new("dpkg-deb").arg("-x").arg(deb).arg(&root))?;
    }
    let cut = workspace::root().join("rust/music/instruments.sf2");
    let paths = [root.join(FONT).into(), cut.into()];
    let status = process::example("starmarch-music", "cut_soundfont", &[], &paths)?;
    ensure!(status.success(), "the SoundFont was not cut");
    fs::copy(
        root.join(format!("usr/share/doc/{PACKAGE}/copyright")),
        workspace::godot_project().join("assets/licenses/fluid-soundfont.txt"),
    )?;
    Ok(())
}
