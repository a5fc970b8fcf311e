//! Godot from Debian's packages. Debian 12 ships only Godot 3, and the suite that has Godot 4
//! needs a newer libc, so its packages are unpacked into a private root and each Godot binary
//! is pointed at that root's loader and libraries.

pub mod apt;
mod release;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::cache::{Cache, step};
use super::version;
use crate::process;

const SUITE: &str = "forky";
/// Not the release template: Debian's build of that one fails to disconnect the engine's own
/// signals, and logs errors whenever a container is freed, even in an empty project.
const TEMPLATE: &str = "godot-template-debug";
const PACKAGES: [&str; 3] = ["godot", TEMPLATE, "patchelf"];
const LIBRARIES: &str = "usr/lib/x86_64-linux-gnu";
const LOADER: &str = "ld-linux-x86-64.so.2";
const MANIFEST: &str = "packages.json";

/// The files of each package, by `name_version`.
type Manifest = BTreeMap<String, Vec<PathBuf>>;

/// Whether this machine runs Debian on x86-64.
pub fn is_host() -> bool {
    let release = fs::read_to_string("/etc/os-release").unwrap_or_default();
    cfg!(target_arch = "x86_64") && release.lines().any(|line| line == "ID=debian")
}

/// A private folder into which Debian's Godot packages are unpacked.
pub struct DebianRoot {
    folder: PathBuf,
}

impl DebianRoot {
    /// Returns the cached root, installing it first if needed. Fails if the packages can't be
    /// downloaded, unpacked or linked.
    pub fn get(cache: &Cache) -> Result<Self> {
        let folder = cache.entry(
            &format!("godot-debian-{SUITE}"),
            |folder| version::require_supported(&Self::at(folder).editor()).is_ok(),
            |staging, destination| Self::at(staging).fill(&Self::at(destination)),
        )?;
        Ok(Self { folder })
    }

    /// Returns the path of the Godot editor.
    pub fn editor(&self) -> PathBuf {
        self.folder.join("usr/bin/godot")
    }

    /// Returns the path of the export template.
    pub fn template(&self) -> PathBuf {
        self.folder.join("usr/bin").join(TEMPLATE)
    }

    /// Returns the path of a shared library.
    pub fn library(&self, name: &str) -> PathBuf {
        self.folder.join(LIBRARIES).join(name)
    }

    /// Returns the path of the dynamic loader.
    pub fn loader(&self) -> PathBuf {
        self.library(LOADER)
    }

    /// Makes `binary` start with this loader and search this path for its libraries. Fails if
    /// `patchelf` does.
    pub fn relink(&self, binary: &Path, loader: &Path, search_path: &str) -> Result<()> {
        let mut patchelf = self.patchelf();
        patchelf.arg("--set-interpreter").arg(loader);
        patchelf.args(["--force-rpath", "--set-rpath", search_path]);
        process::capture(patchelf.arg(binary)).map(drop)
    }

    /// Returns the `name_version` and the copyright file of every package that owns one of `files`.
    /// Fails if the root's list of packages can't be read.
    pub fn copyrights(&self, files: &[PathBuf]) -> Result<Vec<(String, PathBuf)>> {
        let mut manifest = self.manifest()?;
        manifest.retain(|_, owned| {
            owned
                .iter()
                .any(|own| files.contains(&self.folder.join(own)))
        });
        let with_copyright = |package: String| {
            let name = package.split('_').next().unwrap_or_default();
            let copyright = self.folder.join(format!("usr/share/doc/{name}/copyright"));
            (package, copyright)
        };
        Ok(manifest.into_keys().map(with_copyright).collect())
    }

    fn at(folder: &Path) -> Self {
        let folder = folder.to_owned();
        Self { folder }
    }

    fn fill(&self, destination: &Self) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let debs = apt::download(SUITE, &PACKAGES, scratch.path())?;
        step(&format!("unpacking {} packages", debs.len()), || {
            self.unpack(&debs)
        })?;
        step("linking Godot to its libraries", || {
            self.link(&self.editor(), destination)?;
            self.link(&self.template(), destination)
        })
    }

    fn unpack(&self, debs: &[PathBuf]) -> Result<()> {
        let mut manifest = Manifest::new();
        for deb in debs {
            let mut extract = Command::new("dpkg-deb");
            let listing = process::stdout(extract.arg("--vextract").arg(deb).arg(&self.folder))?;
            let files = listing.lines().map(|line| line.trim_start_matches("./"));
            let package = deb.file_stem().unwrap_or_default().to_string_lossy();
            manifest.insert(
                package.replace("%3a", "-"),
                files.map(PathBuf::from).collect(),
            );
        }
        Ok(fs::write(
            self.folder.join(MANIFEST),
            serde_json::to_vec(&manifest)?,
        )?)
    }

    /// The paths written into `binary` are absolute, so they name the root's final place.
    fn link(&self, binary: &Path, destination: &Self) -> Result<()> {
        // libpulse searches only the system's folder for this one; loading it first avoids that.
        let pulse_common = fs::read_dir(self.library("pulseaudio"))?
            .flatten()
            .map(|entry| entry.file_name())
            .find(|name| name.to_string_lossy().starts_with("libpulsecommon"))
            .context("Debian's libpulse0 holds no libpulsecommon")?;
        process::capture(
            self.patchelf()
                .arg("--add-needed")
                .arg(pulse_common)
                .arg(binary),
        )?;

        let libraries = destination.folder.join(LIBRARIES);
        let search_path = format!("{0}:{0}/pulseaudio", libraries.display());
        self.relink(binary, &destination.loader(), &search_path)
    }

    fn patchelf(&self) -> Command {
        let mut command = Command::new(self.loader());
        command
            .arg("--library-path")
            .arg(self.folder.join(LIBRARIES));
        command.arg(self.folder.join("usr/bin/patchelf"));
        command
    }

    fn manifest(&self) -> Result<Manifest> {
        Ok(serde_json::from_slice(&fs::read(
            self.folder.join(MANIFEST),
        )?)?)
    }
}
