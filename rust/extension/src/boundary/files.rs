//! Content through the engine's file system, which `std::fs` can't reach inside an export.

use std::io;

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, ProjectSettings, ResourceLoader};
use godot::meta::AsArg;
use godot::prelude::*;
use kernel::content::{Files, LARGEST_FILE};
use kernel::text;
use kernel::text::Text;

pub const CONTENT_ROOT: &str = "res://content";

/// A user's file, up to just past the size that any reader refuses.
pub fn read_file(path: &GString) -> Result<Vec<u8>, Text> {
    GodotFiles::at("").read(&path.to_string()).map_err(|error| {
        text!(
            "The file can't be read: {cause}.",
            cause = Text::verbatim(error.to_string())
        )
    })
}

/// Loading what isn't there would log an error, and content may name an asset that isn't.
pub fn load_if_present<T: Inherits<Resource>>(path: &str) -> Option<Gd<T>> {
    let exists = ResourceLoader::singleton().exists(path);
    exists.then(|| try_load(path).ok()).flatten()
}

pub struct GodotFiles {
    root: GString,
}

impl GodotFiles {
    pub fn at(root: impl Into<GString>) -> Self {
        Self { root: root.into() }
    }

    pub fn shipped() -> Self {
        Self::at(CONTENT_ROOT)
    }
}

impl Files for GodotFiles {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let path = self.root.path_join(folder);
        let folder = DirAccess::open(&path).ok_or_else(|| cannot_open_error(&path))?;
        Ok(folder
            .get_files()
            .as_slice()
            .iter()
            .map(GString::to_string)
            .collect())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let path = self.root.path_join(path);
        let mut file =
            FileAccess::open(&path, ModeFlags::READ).ok_or_else(|| cannot_open_error(&path))?;
        // One byte past the limit is enough to refuse it.
        let length = file.get_length().min(LARGEST_FILE as u64 + 1);
        Ok(file.get_buffer(length as i64).to_vec())
    }
}

/// The assets by the names that they were authored with, which an export's folders don't show.
pub struct GodotAssets;

impl Files for GodotAssets {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let names = ResourceLoader::singleton().list_directory(&format!("res://assets/{folder}"));
        Ok(names.as_slice().iter().map(GString::to_string).collect())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        GodotFiles::at("res://assets").read(path)
    }
}

fn cannot_open_error(path: &GString) -> io::Error {
    io::Error::other(format!("{path} does not exist or may not be opened"))
}

pub fn native_path(path: impl AsArg<GString>) -> std::path::PathBuf {
    ProjectSettings::singleton()
        .globalize_path(path)
        .to_string()
        .into()
}
