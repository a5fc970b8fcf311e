//! Where content files come from.

use std::path::PathBuf;
use std::{fs, io};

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
        fs::read(self.0.join(path))
    }
}
