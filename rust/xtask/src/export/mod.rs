//! Builds the archive that players download, for the system that this runs on.

pub mod archive;
mod libraries;
pub mod licences;
mod platform;

use std::env::consts::{ARCH, OS};
use std::path::Path;

use anyhow::{Result, ensure};

pub use self::platform::{Platform, make_runnable};
use crate::extension;
use crate::godot::ExportKit;
use crate::project::Project;
use crate::workspace;

/// Writes the archive to `dist/`. Fails if this system has no export, or any step of the build
/// fails.
pub fn run() -> Result<()> {
    let platform = Platform::of(OS, ARCH)?;
    let kit = ExportKit::find_or_install(platform.template())?;
    let project = Project::prepare_for(kit.godot)?;
    let library = extension::install_for_export()?;

    let staging = tempfile::tempdir()?;
    let (folder, layout) = (staging.path(), platform.layout());
    platform.assemble(&kit.template, &library, folder)?;
    write_pack(&project, platform.preset(), &folder.join(layout.pack))?;
    platform.sign(folder)?;

    licences::write(&project, &folder.join("licenses"))?;
    if let Some(root) = &kit.libraries {
        let mut bundled = libraries::bundle(root, &folder.join(layout.engine))?;
        bundled.push(kit.template);
        licences::write_debian(root, &bundled, &folder.join("licenses/libraries"))?;
    }
    let (name, dist) = (
        format!("starmarch-{OS}-{ARCH}"),
        workspace::root().join("dist"),
    );
    let archive = archive::write(platform.archive_format(), folder, &name, &dist)?;
    eprintln!("Wrote {}", archive.display());
    Ok(())
}

/// Has Godot export the project's resources as a `.pck` file. Fails if Godot logs an error.
pub fn write_pack(project: &Project, preset: &str, pack: &Path) -> Result<()> {
    let errors =
        project.edit_headless(&["--export-pack".as_ref(), preset.as_ref(), pack.as_ref()])?;
    ensure!(
        errors.is_empty(),
        "the export failed:\n{}",
        errors.join("\n")
    );
    Ok(())
}
