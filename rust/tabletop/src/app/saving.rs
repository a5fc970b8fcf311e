//! Getting the open character on to the disk. A write in the background ends before any other begins.

use std::thread;

use kernel::store::{Reason, now};
use kernel::text::Text;

use super::App;
use crate::character::Character;
use crate::table::Table;

impl App {
    /// Does nothing if nothing has changed. A failure also becomes the news.
    pub fn save(&mut self, table: &Table) -> Result<(), Text> {
        self.wait_for_the_disk();
        if !self.has_unsaved_changes {
            return Ok(());
        }
        self.store(&table.character, Reason::Automatic)
            .inspect_err(|why| self.news = Err(why.clone()))
    }

    /// As [`App::save`], but without waiting for the disk, which would make the dice stutter.
    /// Call it again while [`App::is_saving`]: a later call is what reports a failure.
    pub fn save_in_background(&mut self, table: &Table) -> Result<(), Text> {
        if self.writer.as_ref().is_some_and(|it| !it.is_finished()) {
            return Ok(());
        }
        let has_failed = !self.wait_for_the_disk();
        if let Some(slot) = self
            .slot
            .clone()
            .filter(|_| self.has_unsaved_changes && !has_failed)
        {
            let (store, character) = (self.characters.clone(), table.character.clone());
            let write = move || {
                store
                    .save(&slot, &character, Reason::Automatic, now())
                    .is_ok()
            };
            if let Ok(writer) = thread::Builder::new().spawn(write) {
                (self.writer, self.has_unsaved_changes) = (Some(writer), false);
                return Ok(());
            }
        }
        self.save(table)
    }

    pub fn is_saving(&self) -> bool {
        self.writer.is_some()
    }

    pub(super) fn store(&mut self, character: &Character, reason: Reason) -> Result<(), Text> {
        self.wait_for_the_disk();
        let saved = self
            .slot
            .as_ref()
            .map(|slot| self.characters.save(slot, character, reason, now()))
            .transpose();
        self.has_unsaved_changes = saved.is_err();
        saved.map(drop).map_err(|it| it.text())
    }

    /// False if a write in the background failed, which leaves its changes unsaved.
    fn wait_for_the_disk(&mut self) -> bool {
        let is_written = self
            .writer
            .take()
            .is_none_or(|it| it.join().unwrap_or(false));
        self.has_unsaved_changes |= !is_written;
        is_written
    }
}
