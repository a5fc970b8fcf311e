//! Saves that can't be lost. A slot is a folder that holds its save, the one before, and a history.
//!
//! Files are only ever replaced whole, so reading needs no lock. Writers hold one for the store.

mod error;
mod file;
mod history;
mod name;

use std::fs::{self, File};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

pub use self::error::StoreError;
pub use self::file::{Document, Stored, decode, digest, encode, envelope, read, write};
pub use self::history::{Reason, Snapshot};
pub use self::name::free_file;
use crate::content::LARGEST_FILE;

const SAVE: &str = "save.json";
const PREVIOUS: &str = "previous.json";
const LOCK: &str = "lock";

pub struct Store<D> {
    folder: PathBuf,
    kind: PhantomData<fn() -> D>,
}

#[derive(Debug)]
pub struct Loaded<D> {
    pub stored: Stored<D>,
    /// What was wrong with the slot's own save, if an older copy had to stand in for it.
    pub recovered: Option<StoreError>,
}

/// Seconds since 1970, for the `now` of a save.
pub fn now() -> u64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |it| it.as_secs())
}

impl<D: Document> Store<D> {
    /// Nothing is created until something is saved.
    pub fn open(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            kind: PhantomData,
        }
    }

    /// The last saved first.
    pub fn slots(&self) -> Vec<String> {
        let slot = |folder: fs::DirEntry| {
            let copies = copies(&folder.path());
            let changed = copies
                .iter()
                .find_map(|it| fs::metadata(it).and_then(|it| it.modified()).ok())?;
            Some((
                std::cmp::Reverse(changed),
                name::from_folder(folder.file_name().to_str()?)?,
            ))
        };
        let mut slots = Vec::from_iter(
            fs::read_dir(&self.folder)
                .into_iter()
                .flatten()
                .flatten()
                .filter_map(slot),
        );
        slots.sort();
        slots.into_iter().map(|(_, name)| name).collect()
    }

    /// A failure in the history doesn't fail the save, and is returned inside `Ok`.
    pub fn save(
        &self,
        slot: &str,
        document: &D,
        reason: Reason,
        now: u64,
    ) -> Result<Option<StoreError>, StoreError> {
        let (folder, bytes) = (self.slot(slot)?, file::encode(document, now));
        let _lock = self.lock()?;
        replace::<D>(&folder, &bytes)?;
        Ok(history::record(&folder, &bytes, reason, now).err())
    }

    /// A damaged save gives way to the newest good copy. One from a newer version does not.
    pub fn load(&self, slot: &str) -> Result<Loaded<D>, StoreError> {
        let copies = copies(&self.slot(slot)?);
        if !copies.iter().any(|it| it.exists()) {
            return Err(StoreError::NoSuchSlot(slot.to_owned()));
        }
        let trouble = match read(&copies[0]) {
            Ok(stored) => {
                return Ok(Loaded {
                    stored,
                    recovered: None,
                });
            }
            Err(newer @ StoreError::Newer { .. }) => return Err(newer),
            Err(trouble) => trouble,
        };
        // The newest snapshot can be later than the previous save.
        let snapshot = copies[2..].iter().find_map(|it| read::<D>(it).ok());
        let newest = snapshot
            .into_iter()
            .chain(read(&copies[1]).ok())
            .reduce(|best, it| {
                if it.saved_at > best.saved_at {
                    it
                } else {
                    best
                }
            });
        newest
            .map(|stored| Loaded {
                stored,
                recovered: Some(trouble.clone()),
            })
            .ok_or(trouble)
    }

    /// Newest first.
    pub fn history(&self, slot: &str) -> Vec<Snapshot> {
        self.slot(slot)
            .map(|it| history::list(&it))
            .unwrap_or_default()
    }

    pub fn snapshot(&self, slot: &str, number: u64) -> Result<Stored<D>, StoreError> {
        let snapshot = self
            .history(slot)
            .into_iter()
            .find(|it| it.number == number);
        read(
            &snapshot
                .ok_or_else(|| StoreError::NoSuchSnapshot(number.to_string()))?
                .path,
        )
    }

    /// Makes a snapshot the slot's save, after taking one of the present.
    pub fn restore(&self, slot: &str, number: u64, now: u64) -> Result<D, StoreError> {
        let folder = self.slot(slot)?;
        let _lock = self.lock()?;
        let (past, present) = (
            self.snapshot(slot, number)?.document,
            self.load(slot)?.stored,
        );
        history::record(
            &folder,
            &file::encode(&present.document, present.saved_at),
            Reason::BeforeRestore,
            now,
        )?;
        replace::<D>(&folder, &file::encode(&past, now))?;
        Ok(past)
    }

    /// As [`Store::save`], but never over a slot that exists.
    pub fn create(&self, slot: &str, document: &D, now: u64) -> Result<(), StoreError> {
        let (folder, bytes) = (self.slot(slot)?, file::encode(document, now));
        let _lock = self.lock()?;
        if copies(&folder).iter().any(|it| it.exists()) {
            return Err(StoreError::SlotTaken(slot.to_owned()));
        }
        replace::<D>(&folder, &bytes)?;
        _ = history::record(&folder, &bytes, Reason::Manual, now);
        Ok(())
    }

    pub fn duplicate(&self, slot: &str, copy: &str, now: u64) -> Result<(), StoreError> {
        self.create(copy, &self.load(slot)?.stored.document, now)
    }

    /// Moves a slot with its whole history, under a name that is free there. Returns that name.
    pub fn move_to(&self, slot: &str, other: &Self) -> Result<String, StoreError> {
        let (from, name) = (self.slot(slot)?, other.free_name(slot));
        let (to, _lock) = (other.slot(&name)?, self.lock()?);
        fs::create_dir_all(&other.folder)
            .and_then(|()| fs::rename(&from, &to))
            .map_err(StoreError::writing(&to))?;
        Ok(name)
    }

    pub fn export(&self, slot: &str, path: &Path) -> Result<(), StoreError> {
        let Stored { document, saved_at } = self.load(slot)?.stored;
        file::write(path, &file::encode(&document, saved_at))
    }

    pub fn import(&self, path: &Path, slot: &str, now: u64) -> Result<(), StoreError> {
        self.create(slot, &read::<D>(path)?.document, now)
    }

    /// `wanted`, made a legal name, and numbered if it is taken.
    pub fn free_name(&self, wanted: &str) -> String {
        let mut stem = String::from_iter(
            wanted
                .trim()
                .chars()
                .filter(|it| !it.is_control())
                .take(name::LONGEST),
        );
        while !stem.is_empty() && name::to_folder(&format!("{stem} 9999")).is_err() {
            stem.pop();
        }
        let taken = self.slots();
        let names = (1_u64..).map(|number| {
            if number == 1 {
                stem.clone()
            } else {
                format!("{stem} {number}")
            }
        });
        names
            .map(|it| it.trim().to_owned())
            .find(|it| !it.is_empty() && !taken.contains(it))
            .unwrap_or(stem)
    }

    fn slot(&self, slot: &str) -> Result<PathBuf, StoreError> {
        Ok(self.folder.join(name::to_folder(slot)?))
    }

    /// The system lets go of it when its holder dies.
    fn lock(&self) -> Result<File, StoreError> {
        let path = self.folder.join(LOCK);
        let take = || {
            fs::create_dir_all(&self.folder)?;
            let file = File::create(&path)?;
            file.lock().map(|()| file)
        };
        take().map_err(StoreError::writing(&self.folder))
    }
}

/// The save, the previous one, and then the snapshots from the newest.
fn copies(slot: &Path) -> Vec<PathBuf> {
    let snapshots = history::list(slot).into_iter().map(|it| it.path);
    [slot.join(SAVE), slot.join(PREVIOUS)]
        .into_iter()
        .chain(snapshots)
        .collect()
}

/// What is there is first kept: as the previous save if it is good, and for good if it is not.
fn replace<D: Document>(slot: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let save = slot.join(SAVE);
    if bytes.len() > LARGEST_FILE {
        return Err(StoreError::TooLarge);
    }
    sweep(slot);
    if save.exists() {
        let keep_as = match read::<D>(&save) {
            Ok(_) => Some(slot.join(PREVIOUS)),
            Err(error @ (StoreError::Newer { .. } | StoreError::Unreadable { .. })) => {
                return Err(error);
            }
            Err(_) => (1_u64..)
                .map(|it| slot.join(format!("damaged-{it}.json")))
                .find(|it| !it.exists()),
        };
        let old = fs::read(&save).map_err(StoreError::reading(&save))?;
        keep_as
            .into_iter()
            .try_for_each(|it| file::write(&it, &old))?;
    }
    file::write(&save, bytes)
}

/// Removes the half-written files of a writer that was killed.
fn sweep(slot: &Path) {
    for file in fs::read_dir(slot).into_iter().flatten().flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        if [SAVE, PREVIOUS]
            .iter()
            .any(|it| name.starts_with(&format!(".{it}.")))
        {
            _ = fs::remove_file(file.path());
        }
    }
}

impl<D> Clone for Store<D> {
    fn clone(&self) -> Self {
        Self {
            folder: self.folder.clone(),
            kind: PhantomData,
        }
    }
}
