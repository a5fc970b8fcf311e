//! Saves one open document in the background, so that play never waits for the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::{
    Document, Fingerprint, Loaded, Saved, SnapshotReason, Store, StoreError, encode, now,
    unused_file_path, write,
};
use crate::text;
use crate::text::Text;

/// Keeps one document saved in its slot. It writes only when the document has changed, and never
/// overwrites another writer's work: if the slot changed since it was read, the document moves to a
/// new slot.
pub struct Saver<D> {
    store: Store<D>,
    slot: String,
    seen: Fingerprint,
    /// What the slot is known to hold.
    on_disk: Option<Arc<D>>,
    /// The reason for the next write, which may have to wait for the one before.
    reason: SnapshotReason,
    /// A save has been asked for, and has yet to begin.
    is_due: bool,
    writer: Option<(Arc<WriteJob<D>>, JoinHandle<WriteResult>)>,
    notices: Vec<SaveNotice>,
    /// The last failure, so that a disk that stays full is reported once and not at every save.
    last_failure: Option<SaveNotice>,
    rescued: Option<(Arc<D>, PathBuf)>,
}

/// Something about a save that the player should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveNotice {
    Failed(StoreError),
    /// The save itself is on the disk.
    HistoryFailed(StoreError),
    /// The slot `from` was changed elsewhere, so the document is now kept in `to`.
    Moved {
        from: String,
        to: String,
    },
    /// A copy was made from an older save, because of what is wrong with the latest.
    OlderCopyUsed(StoreError),
}

/// The result of a write. If the document had to move, it includes the name of the slot that it
/// left.
type WriteResult = Result<(Saved, Option<String>), StoreError>;

/// Everything that one write needs, so that it can run on another thread.
struct WriteJob<D> {
    store: Store<D>,
    slot: String,
    seen: Fingerprint,
    document: Arc<D>,
    has_changed: bool,
    reason: SnapshotReason,
}

impl<D: Document + Clone + PartialEq + Send + Sync + 'static> Saver<D> {
    /// Makes a saver for a document that has never been saved. The first save creates its slot.
    pub fn for_new(store: Store<D>, wanted_name: &str) -> Self {
        Self::new(store.unused_name(wanted_name), store)
    }

    /// Makes a saver for a document that was loaded from `slot`. One that was recovered from an
    /// older copy counts as unsaved.
    pub fn for_loaded(store: Store<D>, slot: &str, loaded: &Loaded<D>) -> Self {
        let mut saver = Self::new(slot.to_owned(), store);
        saver.seen = loaded.fingerprint.clone();
        saver.on_disk = loaded
            .recovered
            .is_none()
            .then(|| loaded.stored.document.clone().into());
        saver
    }

    /// Returns the name of the slot that the document is saved in.
    pub fn slot(&self) -> &str {
        &self.slot
    }

    /// Whether [`Saver::poll`] has anything left to do.
    pub fn is_saving(&self) -> bool {
        self.is_due || self.writer.is_some()
    }

    /// Saves on another thread, or where there are no threads, before it returns. If a write is still
    /// under way, this one waits for a later call or [`Saver::poll`]. Failures are in [`Saver::take_notices`].
    pub fn save_in_background(&mut self, document: &D, reason: SnapshotReason) {
        (self.is_due, self.reason) = (true, self.reason.max(reason));
        self.poll(document);
    }

    /// Collects a write that has finished, and begins one that was waiting for it.
    pub fn poll(&mut self, document: &D) {
        if self
            .writer
            .as_ref()
            .is_some_and(|(_, writer)| !writer.is_finished())
        {
            return;
        }
        if let Err(error) = self.finish_writing() {
            self.record_failure(Some(SaveNotice::Failed(error)));
        }
        let Some(job) = self.is_due.then(|| self.next_job(document)).flatten() else {
            return;
        };
        let shared = Arc::clone(&job);
        match thread::Builder::new().spawn(move || shared.run()) {
            Ok(writer) => self.writer = Some((job, writer)),
            Err(_) => {
                if let Err(error) = self.finish_job(&job, job.run()) {
                    self.record_failure(Some(SaveNotice::Failed(error)));
                }
            }
        }
    }

    /// Saves and waits until the document is on the disk. It fails as [`Store::save`] does.
    pub fn save_now(&mut self, document: &D, reason: SnapshotReason) -> Result<(), StoreError> {
        // If the background write failed, this write tries again.
        _ = self.finish_writing();
        self.reason = self.reason.max(reason);
        let Some(job) = self.next_job(document) else {
            return Ok(());
        };
        self.finish_job(&job, job.run())
            .inspect_err(|error| self.last_failure = Some(SaveNotice::Failed(error.clone())))
    }

    /// Saves and takes a snapshot. It fails as [`Saver::save_now`] does, and also if the snapshot
    /// can't be taken.
    pub fn keep_version(&mut self, document: &D, reason: SnapshotReason) -> Result<(), StoreError> {
        // A later state must not be filed under this reason.
        self.save_now(document, reason)
            .inspect_err(|_| self.reason = SnapshotReason::Automatic)?;
        let Some(SaveNotice::HistoryFailed(error)) = self.last_failure.clone() else {
            return Ok(());
        };
        self.notices
            .retain(|notice| !matches!(notice, SaveNotice::HistoryFailed(_)));
        Err(error)
    }

    /// Writes an emergency copy after saving has failed, in `folder` or else in the system's
    /// temporary folder. Returns a message that says where the copy is, or why that failed too.
    pub fn rescue(&mut self, document: &D, folder: &Path) -> Text {
        let write_in = |folder: &Path| {
            let file = unused_file_path(folder, &format!("rescued {}", self.slot), "json");
            write(&file, &encode(document, now())).map(|()| file)
        };
        let file = match &self.rescued {
            Some((rescued, file)) if **rescued == *document && file.exists() => Ok(file.clone()),
            _ => write_in(folder).or_else(|_| write_in(&std::env::temp_dir())),
        };
        match file {
            Ok(file) => {
                let name = Text::plain(file.display());
                self.rescued = Some((document.clone().into(), file));
                text!(
                    "A copy that you can import was written to {file}",
                    file = name
                )
            }
            Err(error) => text!(
                "No copy could be written either. {cause}",
                cause = error.text()
            ),
        }
    }

    /// Renames the slot, and goes on saving there. Fails if a write in progress fails, or if
    /// [`Store::rename`] does.
    pub fn rename(&mut self, name: &str) -> Result<(), StoreError> {
        self.finish_writing()?;
        self.store.rename(&self.slot, name)?;
        name.clone_into(&mut self.slot);
        Ok(())
    }

    /// Returns what the player has not yet been told, and clears the list.
    pub fn take_notices(&mut self) -> Vec<SaveNotice> {
        std::mem::take(&mut self.notices)
    }

    fn new(slot: String, store: Store<D>) -> Self {
        Self {
            store,
            slot,
            seen: Fingerprint::default(),
            on_disk: None,
            reason: SnapshotReason::Automatic,
            is_due: false,
            writer: None,
            notices: Vec::new(),
            last_failure: None,
            rescued: None,
        }
    }

    /// Returns the write that is due, or `None` if there is no change to save and no snapshot to
    /// take.
    fn next_job(&mut self, document: &D) -> Option<Arc<WriteJob<D>>> {
        self.is_due = false;
        let has_changed = self.on_disk.as_deref() != Some(document);
        (has_changed || self.reason != SnapshotReason::Automatic).then(|| {
            Arc::new(WriteJob {
                store: self.store.clone(),
                slot: self.slot.clone(),
                seen: self.seen.clone(),
                document: document.clone().into(),
                has_changed,
                reason: std::mem::replace(&mut self.reason, SnapshotReason::Automatic),
            })
        })
    }

    fn finish_writing(&mut self) -> Result<(), StoreError> {
        let Some((job, writer)) = self.writer.take() else {
            return Ok(());
        };
        let interrupted = || StoreError::Unwritable {
            file: job.slot.clone(),
            cause: "it stopped part of the way".into(),
        };
        self.finish_job(&job, writer.join().unwrap_or_else(|_| Err(interrupted())))
    }

    /// Updates the saver from a finished write.
    fn finish_job(&mut self, job: &WriteJob<D>, outcome: WriteResult) -> Result<(), StoreError> {
        let (saved, old_slot) =
            outcome.inspect_err(|_| self.reason = self.reason.max(job.reason))?;
        (self.slot, self.seen) = (saved.slot, saved.fingerprint);
        self.on_disk = Some(Arc::clone(&job.document));
        self.notices.extend(old_slot.map(|from| SaveNotice::Moved {
            from,
            to: self.slot.clone(),
        }));
        self.record_failure(saved.history_error.map(SaveNotice::HistoryFailed));
        Ok(())
    }

    /// Records how the last write went, and queues a notice if it failed in a new way.
    fn record_failure(&mut self, failure: Option<SaveNotice>) {
        // A snapshot's file is named after its time, so two failures there never read the same.
        let is_old = match (&self.last_failure, &failure) {
            (Some(SaveNotice::HistoryFailed(_)), Some(SaveNotice::HistoryFailed(_))) => true,
            (last, failure) => last == failure,
        };
        self.notices.extend(failure.clone().filter(|_| !is_old));
        self.last_failure = failure;
    }
}

/// A write that has begun is never abandoned.
impl<D> Drop for Saver<D> {
    fn drop(&mut self) {
        self.writer.take().map(|(_, writer)| writer.join());
    }
}

impl<D: Document> WriteJob<D> {
    fn run(&self) -> WriteResult {
        let Self {
            store,
            slot,
            seen,
            document,
            reason,
            ..
        } = self;
        let saved = if self.has_changed {
            store.save_if_unchanged(slot, seen, document, *reason, now())
        } else {
            store.snapshot_if_unchanged(slot, seen, document, *reason, now())
        };
        match saved {
            Err(StoreError::ChangedElsewhere(old_slot)) => {
                Ok((store.add(slot, document, now())?, Some(old_slot)))
            }
            other => Ok((other?, None)),
        }
    }
}

impl SaveNotice {
    /// Returns the translatable message for the player.
    pub fn text(&self) -> Text {
        match self {
            Self::Failed(error) => error.text(),
            Self::HistoryFailed(error) => text!(
                "It was saved, but its history was not. {cause}",
                cause = error.text()
            ),
            Self::Moved { from, to } if from == to => text!(
                "{name} was renamed or deleted somewhere else, so yours has been saved afresh under that name.",
                name = Text::quoted(to)
            ),
            Self::Moved { from, to } => text!(
                "{from} was changed somewhere else, perhaps in another window. Both are kept, and yours is now {to}.",
                from = Text::quoted(from),
                to = Text::quoted(to)
            ),
            Self::OlderCopyUsed(trouble) => text!(
                "{trouble} The newest good copy was used instead, and nothing was deleted.",
                trouble = trouble.text()
            ),
        }
    }
}
