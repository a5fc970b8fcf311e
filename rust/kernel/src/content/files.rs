//! Where content files come from.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;

use super::LARGEST_FILE;

/// A tree of files. Paths are relative to its root and use `/`.
pub trait Files {
    /// The names of the files directly inside `folder`, in any order.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
}

/// A folder on disk.
pub struct DiskFiles(pub PathBuf);

impl Files for DiskFiles {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        fs::read_dir(self.0.join(folder))?
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
            .collect()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        read_to_the_limit(File::open(self.0.join(path))?)
    }
}

/// What is below a folder, whose name ends in `/`.
pub(super) struct Below<'a>(pub &'a dyn Files, pub &'a str);

impl Files for Below<'_> {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.0.list(&format!("{}{folder}", self.1))
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.read(&format!("{}{path}", self.1))
    }
}

/// Stops one byte past the limit, which is enough to refuse it.
pub fn read_to_the_limit(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
