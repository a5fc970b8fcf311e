//! Making, opening, copying, deleting and restoring characters.

use kernel::store::{Loaded, Reason, SaveNews, Saver, StoreError, now};
use kernel::text;
use kernel::text::Text;

use super::App;
use crate::app_command::AppCommand;
use crate::character::Character;
use crate::table::Table;
use crate::view::Tab;

/// A slot is only a number: a character can be renamed, and two can share a name.
const SLOT_PREFIX: &str = "character";

impl App {
    pub(super) fn run(&mut self, table: &mut Table, app_command: AppCommand) -> Result<Text, Text> {
        let words = |error: StoreError| error.text();
        // Exporting must work when saving doesn't, since it is the way to rescue a character.
        if !matches!(app_command, AppCommand::Export(_)) {
            self.save_or_rescue(table)?;
        }
        match app_command {
            AppCommand::New => self.run(
                table,
                AppCommand::Add(Table::new(Default::default()).character.into()),
            ),
            AppCommand::Add(character) => {
                let (slot, history_news) = self.add(&character)?;
                Ok(Text::join(
                    " ",
                    [self.run(table, AppCommand::Open(slot))?, history_news],
                ))
            }
            AppCommand::Open(slot) => {
                let loaded = self.characters.load(&slot).map_err(words)?;
                Ok(self.open(table, &slot, loaded))
            }
            AppCommand::RestoreVersion(number) => {
                let slot = self.slot().unwrap_or_default().to_owned();
                let loaded = self
                    .characters
                    .restore(&slot, number, now())
                    .map_err(words)?;
                let restored = text!("Restored. What you had is kept as a version too.");
                Ok(Text::join(" ", [restored, self.open(table, &slot, loaded)]))
            }
            AppCommand::Leave => {
                self.studio
                    .take_if(|studio| !studio.back(&*self.source_store));
                (self.saver, self.overlays) = (None, Vec::new());
                Ok(Text::default())
            }
            AppCommand::OpenStudio => {
                (self.saver, self.studio) = (None, Some(self.new_studio()));
                Ok(Text::default())
            }
            AppCommand::Duplicate(slot) => {
                let Loaded {
                    stored, recovered, ..
                } = self.characters.load(&slot).map_err(words)?;
                let name = text!(
                    "{name} (copy)",
                    name = Text::clipped(&stored.document.name, 70)
                );
                let copy = Character {
                    name: name.render(&self.translate),
                    seed: kernel::dice::new_seed(),
                    ..stored.document
                };
                let (_, history_news) = self.add(&copy)?;
                Ok(Text::join(
                    " ",
                    [text!("Copied."), recovery_news(recovered), history_news],
                ))
            }
            AppCommand::Delete(slot) => {
                let name = self.name_in(&slot);
                self.characters.delete(&slot).map_err(words)?;
                Ok(text!(
                    "{name} was deleted, and can be restored from the list of the deleted.",
                    name = name
                ))
            }
            AppCommand::Undelete(slot) => self
                .characters
                .undelete(&slot)
                .map(|_| text!("Restored."))
                .map_err(words),
            AppCommand::Import(bytes) => self.import(table, &bytes),
            AppCommand::Export(format) => self.export(table, format),
            AppCommand::KeepVersion => self
                .keep_version(&table.character, Reason::Manual)
                .map(|()| text!("This version is kept for good.")),
        }
    }

    /// Returns its slot, and what went wrong with its history, if anything did.
    fn add(&self, character: &Character) -> Result<(String, Text), Text> {
        let saved = self
            .characters
            .add(SLOT_PREFIX, character, now())
            .map_err(|error| error.text())?;
        let news = saved
            .history_error
            .map(|error| SaveNews::HistoryFailed(error).text());
        Ok((saved.slot, news.unwrap_or_default()))
    }

    /// Returns whatever the player should know about how it opened.
    fn open(&mut self, table: &mut Table, slot: &str, loaded: Loaded<Character>) -> Text {
        self.saver = Some(Saver::for_loaded(self.characters.clone(), slot, &loaded));
        let character = loaded.stored.document;
        let (compendium, troubles) = self.source_store.read(&character.sources);
        self.tab = if character.levels.is_empty() {
            Tab::Build
        } else {
            Tab::Core
        };
        (self.overlays, self.search, self.filter, self.studio) = Default::default();
        *table = Table {
            compendium,
            character,
        };

        let sources = table.character.sources.iter();
        let absent = sources.filter(|source| !table.compendium.sources.contains(&source.id));
        let absent = absent.map(|source| {
            text!(
                "{name} is missing. What came from it is kept, but does nothing until it is back.",
                name = Text::verbatim(&source.name)
            )
        });
        let sheet = table.sheet();
        let lost = Text::join(
            ", ",
            sheet
                .missing_ids()
                .into_iter()
                .map(|id| sheet.name_of_missing(id)),
        );
        let lost =
            (!lost.is_empty()).then(|| text!("Missing: {entries}.", entries = lost.brief(200)));
        let news = [recovery_news(loaded.recovered)]
            .into_iter()
            .chain(absent)
            .chain(lost);
        Text::join(" ", news.chain(troubles))
    }
}

pub(super) fn recovery_news(recovered: Option<StoreError>) -> Text {
    recovered
        .map(|error| SaveNews::OlderCopyUsed(error).text())
        .unwrap_or_default()
}
