//! Saving on another thread, so that play never waits for the disk.

use std::thread::{self, JoinHandle};

use campaign::save::{Run, Store};
use kernel::store::{Reason, StoreError, now};

pub type Saved = Result<(), StoreError>;

pub struct Autosave {
    store: Store,
    pub slot: String,
    writing: Option<JoinHandle<Saved>>,
}

impl Autosave {
    pub fn new(store: Store, slot: String) -> Self {
        Self {
            store,
            slot,
            writing: None,
        }
    }

    pub fn is_writing(&self) -> bool {
        self.writing.as_ref().is_some_and(|it| !it.is_finished())
    }

    /// Call [`Autosave::finish`] first, so that saves land in order.
    pub fn begin(&mut self, run: Run, reason: Reason) -> Saved {
        let (store, slot) = (self.store.clone(), self.slot.clone());
        let writing =
            thread::Builder::new().spawn(move || store.save(&slot, &run, reason, now()).map(drop));
        self.writing = Some(writing.map_err(|cause| self.unwritable(cause.to_string()))?);
        Ok(())
    }

    /// Waits for the save being written, if there is one, and returns how it went.
    pub fn finish(&mut self) -> Option<Saved> {
        let joined = self.writing.take()?.join();
        Some(joined.unwrap_or_else(|_| Err(self.unwritable("it stopped part of the way".into()))))
    }

    pub fn save_now(&mut self, run: &Run) -> Saved {
        self.finish();
        self.store
            .save(&self.slot, run, Reason::Automatic, now())
            .map(drop)
    }

    fn unwritable(&self, cause: String) -> StoreError {
        StoreError::Unwritable {
            file: self.slot.clone(),
            cause,
        }
    }
}
