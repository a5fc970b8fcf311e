//! Finding a Godot to run, and installing one when there is none.

mod cache;
mod debian;
mod official;
mod version;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use self::cache::{Cache, step};
pub use self::debian::{DebianRoot, apt};
use self::official::Release;

const INSTALL_ADVICE: &str = "could not get Godot. Install Godot 4.6 or later from \
    https://godotengine.org/download, then put it on PATH as `godot`, or set GODOT to its executable";

/// A Godot editor that is recent enough to load the extension.
pub struct Godot {
    executable: PathBuf,
}

/// An editor and the export template of the same version: what an export is made from.
pub struct ExportKit {
    pub godot: Godot,
    pub template: PathBuf,
    /// Set when the template runs on Debian's libraries, which must then ship with it.
    pub libraries: Option<DebianRoot>,
}

impl Godot {
    /// Returns the first of `$GODOT`, a recent enough `godot` or `godot4` on `PATH`, the cached
    /// one, and a new install. Fails if `$GODOT` is unusable, or the install fails.
    pub fn find_or_install() -> Result<Self> {
        if let Some(chosen) = path_from_env("GODOT") {
            return which::which(&chosen)
                .context("there is no such executable")
                .and_then(Self::checked)
                .with_context(|| format!("GODOT is set to {}", chosen.display()));
        }
        let on_path = ["godot", "godot4"]
            .into_iter()
            .filter_map(|name| which::which(name).ok())
            .find_map(|path| Self::checked(path).ok());
        on_path.map_or_else(|| Self::from_cache().context(INSTALL_ADVICE), Ok)
    }

    /// Returns the path of the editor.
    pub fn executable(&self) -> &Path {
        &self.executable
    }

    fn checked(executable: PathBuf) -> Result<Self> {
        version::require_supported(&executable)?;
        Ok(Self { executable })
    }

    fn from_cache() -> Result<Self> {
        let cache = Cache::for_user()?;
        let executable = if debian::is_host() {
            DebianRoot::get(&cache)?.editor()
        } else {
            Release::pinned().editor(&cache)?
        };
        Self::checked(executable)
    }
}

impl ExportKit {
    /// Returns `$GODOT_TEMPLATE` with the usual Godot, or else the cached editor and template. A
    /// Godot found on the machine is not enough, since a template must be of its exact version.
    ///
    /// Fails if `$GODOT_TEMPLATE` doesn't exist, or the install fails.
    pub fn find_or_install(file: &str) -> Result<Self> {
        // A zip is the browser's template or macOS's, and can stay set while the others are exported.
        let suits = |template: &PathBuf| {
            file.ends_with(".zip") || template.extension().is_none_or(|end| end != "zip")
        };
        if let Some(template) = path_from_env("GODOT_TEMPLATE").filter(suits) {
            let template = template
                .canonicalize()
                .with_context(|| format!("GODOT_TEMPLATE is set to {}", template.display()))?;
            return Ok(Self {
                godot: Godot::find_or_install()?,
                template,
                libraries: None,
            });
        }
        Self::from_cache(file).with_context(|| {
            format!(
                "could not get an export template. Download the templates for your Godot from \
                 https://godotengine.org/download, then set GODOT_TEMPLATE to {file}"
            )
        })
    }

    /// Returns a release build of the engine. On Debian that is a second template, and this fails
    /// if it can't be installed.
    pub fn release_engine(&self) -> Result<PathBuf> {
        match self.libraries {
            Some(_) => DebianRoot::release_template(&Cache::for_user()?),
            None => Ok(self.template.clone()),
        }
    }

    fn from_cache(file: &str) -> Result<Self> {
        let cache = Cache::for_user()?;
        // Debian has a template for Linux alone.
        let libraries = (debian::is_host() && file.starts_with("linux"))
            .then(|| DebianRoot::get(&cache))
            .transpose()?;
        let template = match &libraries {
            Some(root) => root.template(),
            None => Release::pinned().template(&cache, file)?,
        };
        Ok(Self {
            godot: Godot::from_cache()?,
            template,
            libraries,
        })
    }
}

fn path_from_env(name: &str) -> Option<PathBuf> {
    let value = std::env::var_os(name)?;
    (!value.is_empty()).then(|| value.into())
}
