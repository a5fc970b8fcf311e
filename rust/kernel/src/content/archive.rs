//! Packs a mod's folder into the zip archive that players install.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::package::list_folder;
use super::source::{is_json_file, is_visible};
use super::{ContentError, media};
use crate::disk;

/// Writes the mod in `folder` to `archive`, under one folder named `id`. Returns the files that were
/// left out for being neither content, media nor notes, such as scripts and scenes.
///
/// Fails if the folder can't be read or is past a limit, or the archive can't be written.
pub fn pack_source(folder: &Path, id: &str, archive: &Path) -> Result<Vec<String>, ContentError> {
    let mut paths = list_folder(folder).map_err(|problem| ContentError::new(id, problem))?;
    paths.retain(|path| is_visible(path));
    paths.sort();
    let (packed, left_out): (Vec<_>, _) = paths
        .into_iter()
        .partition(|path| is_json_file(path) || media::is_media_file(path) || is_note(path));
    let write = || -> io::Result<_> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for path in &packed {
            zip.start_file(format!("{id}/{path}"), SimpleFileOptions::default())?;
            zip.write_all(&fs::read(folder.join(path))?)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    let bytes = write().map_err(ContentError::unreadable(id))?;
    disk::replace(archive, &bytes)
        .map_err(ContentError::unwritable(&archive.display().to_string()))?;
    Ok(left_out)
}

/// Whether it is a file for people to read, such as a licence or the credits for a picture.
fn is_note(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    name.ends_with(".txt")
        || name.ends_with(".md")
        || matches!(name.as_str(), "license" | "licence" | "readme")
}
