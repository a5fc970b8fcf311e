//! The stored characters, and saving the one that is open.

use std::path::Path;

use kernel::store::{Loaded, SaveNotice, Saver, SnapshotReason, Store, StoreError, now};
use kernel::text;
use kernel::text::Text;

use crate::character::Character;
use crate::command::Translate;
use crate::view::Dialog;

/// A slot is this and a number, because a character can be renamed and two can share a name.
const SLOT_PREFIX: &str = "character";

/// The characters on disk. Each fallible method returns the store's error in words.
pub(super) struct CharacterLibrary {
    store: Store<Character>,
    /// Present while a character is open.
    saver: Option<Saver<Character>>,
    /// Problems with saving. They stay until the player dismisses them.
    save_messages: Vec<Text>,
}

impl CharacterLibrary {
    pub(super) fn new(folder: &Path) -> Self {
        Self {
            store: Store::open(folder),
            saver: None,
            save_messages: Vec::new(),
        }
    }

    pub(super) fn store(&self) -> &Store<Character> {
        &self.store
    }

    /// The slot of the open character, if one is open.
    pub(crate) fn open_slot(&self) -> Option<&str> {
        self.saver.as_ref().map(Saver::slot)
    }

    /// Stores a new character. Returns its slot, and a message if its history could not be written.
    pub(super) fn add(&self, character: &Character) -> Result<(String, Text), Text> {
        let saved = self
            .store
            .add(SLOT_PREFIX, character, now())
            .map_err(|error| error.text())?;
        let message = saved
            .history_error
            .map(|error| SaveNotice::HistoryFailed(error).text());
        Ok((saved.slot, message.unwrap_or_default()))
    }

    /// Loads a character, and saves to its slot from now on. The text says if an older copy was used.
    pub(super) fn open(&mut self, slot: &str) -> Result<(Character, Text), Text> {
        let loaded = self.store.load(slot).map_err(|error| error.text())?;
        Ok(self.start_saving(slot, loaded))
    }

    /// Opens an earlier version of the open character, as [`Self::open`] does.
    pub(crate) fn restore_version(&mut self, number: u64) -> Result<(Character, Text), Text> {
        let slot = self.open_slot().unwrap_or_default().to_owned();
        let loaded = self
            .store
            .restore(&slot, number, now())
            .map_err(|error| error.text())?;
        Ok(self.start_saving(&slot, loaded))
    }

    pub(super) fn close(&mut self) {
        self.saver = None;
    }

    /// Stores a copy of a character, with a new name and seed.
    pub(crate) fn duplicate(&self, slot: &str, translate: Translate) -> Result<Text, Text> {
        let Loaded {
            stored, recovered, ..
        } = self.store.load(slot).map_err(|error| error.text())?;
        let name = text!(
            "{name} (copy)",
            name = Text::clipped(&stored.document.name, 70)
        );
        let copy = Character {
            name: name.render(&translate),
            seed: kernel::dice::new_seed(),
            ..stored.document
        };
        let (_, history_message) = self.add(&copy)?;
        Ok(Text::join(
            " ",
            [
                text!("Copied."),
                recovery_message(recovered),
                history_message,
            ],
        ))
    }

    /// Moves a character to the list of the deleted.
    pub(crate) fn delete(&self, slot: &str) -> Result<Text, Text> {
        // The slot stands in for the name of a character that can't be opened.
        let name = self.store.load(slot).map_or_else(
            |_| Text::verbatim(slot),
            |loaded| loaded.stored.document.title(),
        );
        self.store.delete(slot).map_err(|error| error.text())?;
        Ok(text!(
            "{name} was deleted, and can be restored from the list of the deleted.",
            name = name
        ))
    }

    /// Brings a deleted character back.
    pub(crate) fn undelete(&self, slot: &str) -> Result<Text, Text> {
        self.store.undelete(slot).map_err(|error| error.text())?;
        Ok(text!("Restored."))
    }

    pub(super) fn save(&mut self, character: &Character) -> Result<(), Text> {
        let Some(saver) = &mut self.saver else {
            return Ok(());
        };
        let saved = saver.save_now(character, SnapshotReason::Automatic);
        self.collect_save_messages(character);
        saved.map_err(|error| error.text())
    }

    /// If saving fails, the character is written to `rescue_folder` and the error says so.
    pub(super) fn save_or_rescue(
        &mut self,
        character: &Character,
        rescue_folder: &Path,
    ) -> Result<(), Text> {
        self.save(character).map_err(|why| {
            let rescue = self
                .saver
                .as_mut()
                .map(|saver| saver.rescue(character, rescue_folder));
            Text::join(" ", [why].into_iter().chain(rescue))
        })
    }

    /// Returns true if there are new messages.
    pub(super) fn save_in_background(&mut self, character: &Character) -> bool {
        if let Some(saver) = &mut self.saver {
            saver.save_in_background(character, SnapshotReason::Automatic);
        }
        self.collect_save_messages(character)
    }

    pub(super) fn keep_version(
        &mut self,
        character: &Character,
        reason: SnapshotReason,
    ) -> Result<(), Text> {
        let kept = self
            .saver
            .as_mut()
            .map(|saver| saver.keep_version(character, reason));
        self.collect_save_messages(character);
        kept.unwrap_or(Ok(())).map_err(|error| error.text())
    }

    /// Whether there are problems with saving that the player has not dismissed.
    pub(crate) fn has_save_messages(&self) -> bool {
        !self.save_messages.is_empty()
    }

    /// The dialog that shows the problems with saving.
    pub(crate) fn save_messages_dialog(&self) -> Dialog {
        Dialog {
            title: text!("About saving"),
            text: Text::join("\n\n", self.save_messages.clone()),
            ..Dialog::default()
        }
    }

    /// Forgets the problems that the player has now seen.
    pub(crate) fn dismiss_save_messages(&mut self) {
        self.save_messages.clear();
    }

    fn start_saving(&mut self, slot: &str, loaded: Loaded<Character>) -> (Character, Text) {
        self.saver = Some(Saver::for_loaded(self.store.clone(), slot, &loaded));
        (loaded.stored.document, recovery_message(loaded.recovered))
    }

    fn collect_save_messages(&mut self, character: &Character) -> bool {
        let news = self
            .saver
            .as_mut()
            .map(|saver| saver.take_notices())
            .unwrap_or_default();
        let describe = |news: &SaveNotice| match news {
            // A character's slot is only a number, which means nothing to the player.
            SaveNotice::Moved { .. } => text!(
                "{name} was changed or deleted somewhere else, perhaps in another window. Nothing was written over: this one is now a separate character in the list.",
                name = character.title()
            ),
            other => other.text(),
        };
        self.save_messages.extend(news.iter().map(describe));
        !news.is_empty()
    }
}

fn recovery_message(recovered: Option<StoreError>) -> Text {
    recovered
        .map(|error| SaveNotice::OlderCopyUsed(error).text())
        .unwrap_or_default()
}
