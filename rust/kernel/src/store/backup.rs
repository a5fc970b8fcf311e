//! One zip file of everything that a player has stored, laid out as the user data folder is.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::slot::Slot;
use super::{StoreError, name, user_files};
use crate::content::MANIFEST;
use crate::text::Text;
use crate::{disk, text};

/// The file that tells a backup from any other archive.
const MARKER: &str = "starmarch-backup.txt";
const MARKER_TEXT: &str = "A backup of Starmarch. Restore it in the browser under Your data, or \
    unzip it into the user data folder of an installed game that has none yet.\n";
/// A backup gets passed around, so it neither holds a secret nor may plant one.
const SECRETS: &str = "secrets/";
const MAX_FILES: usize = 50_000;
const MAX_MEGABYTES: u64 = 512;

/// What a restore did, as counts of saves, characters and mods.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Restored {
    pub added: usize,
    /// Saves and characters that differ from the ones here, and were added under another name.
    pub renamed: usize,
    /// Mods and books that are installed here already, and stay as they are.
    pub kept: usize,
}

/// Returns the backup of the user data folder `home`. Fails if a file can't be read.
pub fn pack(home: &Path) -> Result<Vec<u8>, StoreError> {
    let write = || -> io::Result<_> {
        let mut files = user_files::list(home)?;
        files.retain(|(path, _)| !path.starts_with(SECRETS) && path != MARKER);
        // A zip's times are too coarse to say which save is the latest, so the order says it.
        files.sort_by_key(|(_, metadata)| metadata.modified().ok());
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(MARKER, SimpleFileOptions::default())?;
        zip.write_all(MARKER_TEXT.as_bytes())?;
        for (path, _) in files {
            zip.start_file(&path, SimpleFileOptions::default())?;
            io::copy(&mut File::open(home.join(path))?, &mut zip)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(StoreError::reading(home))
}

/// Unpacks a backup into `staging`, which must be on the same disk as the folder to restore to.
/// Fails with a message if the file is no backup, is damaged, or is past a limit.
pub fn unpack(backup: &Path, staging: &Path) -> Result<(), Text> {
    let opened = File::open(backup).map_err(|error| StoreError::reading(backup)(error).text())?;
    let with_top = |zip: ZipArchive<File>| Some((top_folder(&zip)?, zip));
    let (top, mut zip) = (ZipArchive::new(opened).ok().and_then(with_top))
        .ok_or(text!("That file is not a whole backup of Starmarch."))?;
    let size = zip.decompressed_size().unwrap_or(u128::MAX);
    if zip.len() > MAX_FILES || size > u128::from(MAX_MEGABYTES << 20) {
        return Err(text!(
            "A backup may have at most {files} files and {size} MB.",
            files = MAX_FILES,
            size = MAX_MEGABYTES
        ));
    }
    unpack_files(&mut zip, &top, staging)
        .map_err(|error| text!("The backup is damaged: {cause}", cause = Text::plain(error)))
}

/// Some browsers unpack what they download, and a player who zips that again adds a folder.
fn top_folder(zip: &ZipArchive<File>) -> Option<PathBuf> {
    let paths = zip.file_names().map(Path::new);
    let markers = paths.filter(|path| path.ends_with(MARKER));
    Some(
        markers
            .min_by_key(|path| path.as_os_str().len())?
            .parent()?
            .into(),
    )
}

fn unpack_files(zip: &mut ZipArchive<File>, top: &Path, staging: &Path) -> io::Result<()> {
    let mut modified = SystemTime::now() - Duration::from_millis(zip.len() as u64);
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        let outside = || io::Error::other(format!("{} leads outside it", entry.name()));
        let name = entry.enclosed_name().ok_or_else(outside)?;
        if let Ok(name) = name.strip_prefix(top)
            && entry.is_file()
            && name != Path::new(MARKER)
        {
            let path = staging.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let (mut file, size) = (File::create(path)?, entry.size());
            // One byte more reaches the end, where the checksum is tested.
            if io::copy(&mut entry.take(size + 1), &mut file)? > size {
                return Err(io::Error::other("a file is larger than it says"));
            }
            modified += Duration::from_millis(1);
            file.set_modified(modified)?;
        }
    }
    disk::none_if_missing(fs::remove_dir_all(staging.join(SECRETS))).map(drop)
}

/// Moves what was unpacked into `home`. The settings are replaced, and nothing else is. Fails if a
/// file can't be moved, and what was moved until then stays.
pub fn merge(staging: &Path, home: &Path) -> Result<Restored, StoreError> {
    let mut restored = Restored::default();
    let mut merge_all = || -> io::Result<()> {
        for from in disk::list_folder(staging)? {
            let to = home.join(from.file_name().unwrap_or_default());
            if from.is_dir() {
                restored.merge_folder(&from, &to)?;
            } else {
                disk::rename(&from, &to)?;
            }
        }
        Ok(())
    };
    merge_all().map_err(StoreError::writing(home))?;
    Ok(restored)
}

impl Restored {
    /// Says what happened, in whole sentences.
    pub fn text(&self) -> Text {
        if *self == Self::default() {
            return text!("Its settings are restored, and the rest is here already.");
        }
        let added = text!(
            "Saves, characters, mods and books restored: {count}.",
            count = self.added + self.renamed
        );
        let renamed = (self.renamed > 0).then(|| {
            text!(
                "Those that differ from yours have a number after their name: {count}.",
                count = self.renamed
            )
        });
        let kept = (self.kept > 0).then(|| {
            text!(
                "Mods and books that you have already are unchanged: {count}.",
                count = self.kept
            )
        });
        Text::join(" ", [added].into_iter().chain(renamed).chain(kept))
    }

    fn merge_folder(&mut self, staged: &Path, folder: &Path) -> io::Result<()> {
        let mut saves_here = Vec::new();
        for path in disk::list_folder(folder)? {
            saves_here.extend(Slot(path).fingerprint());
        }
        for from in disk::list_folder(staged)? {
            let file_name = from.file_name().unwrap_or_default().to_string_lossy();
            let to = folder.join(&*file_name);
            let slot = Slot(from.clone());
            let is_source = from.join(MANIFEST).is_file() || file_name.ends_with(".zip");
            if slot
                .fingerprint()
                .is_some_and(|save| saves_here.contains(&save))
            {
                continue;
            }
            if from.is_dir() && !slot.exists() && !is_source {
                self.merge_folder(&from, &to)?;
            } else if !to.exists() {
                self.added += usize::from(slot.exists() || is_source);
                disk::rename(&from, &to)?;
            } else if slot.exists() {
                // A name that is still to be restored is taken too.
                let is_taken = |name: &str| {
                    let is_in =
                        |slot: String| folder.join(&slot).exists() || staged.join(&slot).exists();
                    name::to_folder(name).map_or(true, is_in)
                };
                let unused = name::unused(&name::from_folder(&file_name), is_taken);
                let unused = name::to_folder(&unused).map_err(io::Error::other)?;
                disk::rename(&from, &folder.join(unused))?;
                self.renamed += 1;
            } else {
                self.kept += usize::from(is_source);
            }
        }
        Ok(())
    }
}
