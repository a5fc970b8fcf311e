//! Builds the archive that players download.

mod libraries;
mod licences;

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::write::GzEncoder;

use crate::extension;
use crate::godot::ExportKit;
use crate::project::Project;
use crate::workspace;

const NAME: &str = "starmarch-linux-x86_64";
const ENGINE: &str = "starmarch.x86_64";

pub fn run() -> Result<()> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "{NAME} can only be exported on x86-64 Linux, where its extension is compiled"
    );
    let kit = ExportKit::find_or_install()?;
    let project = Project::prepare_for(kit.godot)?;
    let library = extension::install_for_export()?;

    let staging = tempfile::tempdir()?;
    let folder = staging.path();
    write_pack(&project, &folder.join("starmarch.pck"))?;
    fs::copy(
        &library,
        folder.join(library.file_name().unwrap_or_default()),
    )?;
    fs::copy(&kit.template, folder.join(ENGINE))?;
    fs::write(folder.join("starmarch"), include_str!("launcher.sh"))?;
    make_runnable(&[folder, &folder.join(ENGINE), &folder.join("starmarch")])?;

    licences::write(&project, &folder.join("licenses"))?;
    if let Some(root) = &kit.libraries {
        let mut bundled = libraries::bundle(root, &folder.join(ENGINE))?;
        bundled.push(kit.template);
        licences::write_debian(root, &bundled, &folder.join("licenses/libraries"))?;
    }
    write_archive(folder)
}

pub fn write_pack(project: &Project, pack: &Path) -> Result<()> {
    let errors =
        project.edit_headless(&["--export-pack".as_ref(), "Linux".as_ref(), pack.as_ref()])?;
    ensure!(
        errors.is_empty(),
        "the export failed:\n{}",
        errors.join("\n")
    );
    Ok(())
}

pub fn make_runnable(paths: &[&Path]) -> Result<()> {
    #[cfg(unix)]
    for path in paths {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
    }
    Ok(())
}

fn write_archive(folder: &Path) -> Result<()> {
    let dist = workspace::root().join("dist");
    fs::create_dir_all(&dist)?;
    let partial = dist.join(format!("{NAME}.partial"));
    let compressed = GzEncoder::new(fs::File::create(&partial)?, flate2::Compression::default());
    let mut tar = tar::Builder::new(compressed);
    tar.mode(tar::HeaderMode::Deterministic);
    tar.append_dir_all(NAME, folder)?;
    tar.into_inner()?.finish()?;

    let archive = dist.join(format!("{NAME}.tar.gz"));
    fs::rename(partial, &archive)?;
    eprintln!("Wrote {}", archive.display());
    Ok(())
}
