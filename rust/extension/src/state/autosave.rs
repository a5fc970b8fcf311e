//! Saving on another thread, so that play never waits for the disk.

use std::thread::{self, JoinHandle};

use campaign::save::{Run, Store};
use kernel::store::{Reason, StoreError, now};

pub struct Autosave {
    store: Store,
    pub slot: String,
    writing: Option<JoinHandle<Option<StoreError>>>,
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
    pub fn begin(&mut self, run: Run, reason: Reason) {
        let (store, slot) = (self.store.clone(), self.slot.clone());
        self.writing = thread::Builder::new()
            .spawn(move || store.save(&slot, &run, reason, now()).err())
            .ok();
    }

    /// Waits for the save being written, if there is one, and returns what went wrong with it.
    pub fn finish(&mut self) -> Option<StoreError> {
        self.writing.take()?.join().ok()?
    }

    pub fn save_now(&mut self, run: &Run) -> Option<StoreError> {
        self.finish();
        self.store
            .save(&self.slot, run, Reason::Automatic, now())
            .err()
    }
}
