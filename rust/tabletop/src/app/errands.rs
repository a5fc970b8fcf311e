//! Making, opening, copying, deleting and restoring characters.

use kernel::store::{Reason, StoreError, now};
use kernel::text;
use kernel::text::Text;

use super::App;
use crate::character::Character;
use crate::errand::Errand;
use crate::studio::Studio;
use crate::table::Table;
use crate::view::Tab;

/// A slot is only a number: a character can be renamed, and two can share a name.
const SLOT: &str = "character";

impl App {
    pub(super) fn run(&mut self, table: &mut Table, errand: Errand) -> Result<Text, Text> {
        let words = |error: StoreError| error.text();
        self.save(table)?;
        match errand {
            Errand::New => self.run(
                table,
                Errand::Add(Table::new(Default::default()).character.into()),
            ),
            Errand::Add(character) => {
                let slot = self.characters.free_name(SLOT);
                self.characters
                    .create(&slot, &character, now())
                    .map_err(words)?;
                Ok(self.open(table, slot, *character, None))
            }
            Errand::Open(slot) => {
                let loaded = self.characters.load(&slot).map_err(words)?;
                Ok(self.open(table, slot, loaded.stored.document, loaded.recovered))
            }
            Errand::Restore(slot, number) => {
                let character = self
                    .characters
                    .restore(&slot, number, now())
                    .map_err(words)?;
                let troubles = self.open(table, slot, character, None);
                Ok(Text::join(
                    " ",
                    [
                        text!("Restored. What you had is kept as a version too."),
                        troubles,
                    ],
                ))
            }
            Errand::Leave => {
                self.studio.take_if(|it| !it.back(&*self.shelf));
                (self.slot, self.topics) = (None, Vec::new());
                Ok(Text::default())
            }
            Errand::OpenStudio => {
                (self.slot, self.studio) = (None, Some(Studio::new(&*self.shelf)));
                Ok(Text::default())
            }
            Errand::Duplicate(slot) => {
                let original = self.characters.load(&slot).map_err(words)?.stored.document;
                let copy = Character {
                    name: text!("{name} (copy)", name = Text::clipped(&original.name, 70))
                        .render(&self.translate),
                    seed: kernel::dice::new_seed(),
                    ..original
                };
                self.characters
                    .create(&self.characters.free_name(SLOT), &copy, now())
                    .map(|()| text!("Copied."))
                    .map_err(words)
            }
            Errand::Delete(slot) => self
                .characters
                .move_to(&slot, &self.deleted)
                .map(|_| text!("Deleted. It can be restored from the list of the deleted."))
                .map_err(words),
            Errand::Undelete(slot) => self
                .deleted
                .move_to(&slot, &self.characters)
                .map(|_| text!("Restored."))
                .map_err(words),
            Errand::Import(bytes) => self.import(table, &bytes),
            Errand::Export(format) => self.export(table, format),
            Errand::KeepVersion => self
                .store(&table.character, Reason::Manual)
                .map(|()| text!("This version is kept for good.")),
        }
    }

    /// Returns whatever the player should know about how it opened.
    fn open(
        &mut self,
        table: &mut Table,
        slot: String,
        character: Character,
        recovered: Option<StoreError>,
    ) -> Text {
        let (compendium, troubles) = self.shelf.read(&character.sources);
        let missing = character
            .sources
            .iter()
            .filter(|it| !compendium.sources.contains(&it.id));
        let missing = Vec::from_iter(missing.map(|it| {
            text!(
                "{name} is missing. What came from it is kept, but does nothing until it is back.",
                name = Text::verbatim(&it.name)
            )
        }));
        let recovered = recovered.map(|it| {
            text!(
                "{trouble} The newest good copy was opened instead.",
                trouble = it.text()
            )
        });
        self.tab = if character.levels.is_empty() {
            Tab::Build
        } else {
            Tab::Core
        };
        (self.slot, self.topics, self.search, self.filter) =
            (Some(slot), Vec::new(), String::new(), String::new());
        self.studio = None;
        *table = Table {
            compendium,
            character,
        };
        Text::join(" ", recovered.into_iter().chain(missing).chain(troubles))
    }
}
