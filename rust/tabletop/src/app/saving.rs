//! Getting the open character on to the disk, and telling the player when that goes wrong.

use kernel::store::{Reason, SaveNews};
use kernel::text;
use kernel::text::Text;

use super::App;
use crate::character::Character;
use crate::table::Table;

impl App {
    /// Does nothing if nothing has changed. A failure also becomes the news.
    pub fn save(&mut self, table: &Table) -> Result<(), Text> {
        let Some(saver) = &mut self.saver else {
            return Ok(());
        };
        let saved = saver.save_now(&table.character, Reason::Automatic);
        self.collect_save_news(&table.character);
        saved
            .map_err(|error| error.text())
            .inspect_err(|why| self.news = Err(why.clone()))
    }

    /// As [`App::save`], for when the character is about to be closed. If that fails, it is exported
    /// instead, and the error says where to.
    pub fn save_or_rescue(&mut self, table: &Table) -> Result<(), Text> {
        let Err(why) = self.save(table) else {
            return Ok(());
        };
        let exchange = self.export_folder();
        let rescue = self
            .saver
            .as_mut()
            .map(|saver| saver.rescue(&table.character, &exchange));
        let why = Text::join(" ", [why].into_iter().chain(rescue));
        self.news = Err(why.clone());
        Err(why)
    }

    /// As [`App::save`], but without waiting for the disk, which would make the dice stutter. Call it at
    /// intervals. True if there is fresh news, which may be of an earlier call.
    pub fn save_in_background(&mut self, table: &Table) -> bool {
        if let Some(saver) = &mut self.saver {
            saver.save_in_background(&table.character, Reason::Automatic);
        }
        self.collect_save_news(&table.character)
    }

    /// Keeps `character` for good in the open character's history.
    pub fn keep_version(&mut self, character: &Character, reason: Reason) -> Result<(), Text> {
        let kept = self
            .saver
            .as_mut()
            .map(|saver| saver.keep_version(character, reason));
        self.collect_save_news(character);
        kept.unwrap_or(Ok(())).map_err(|error| error.text())
    }

    fn collect_save_news(&mut self, character: &Character) -> bool {
        let news = self
            .saver
            .as_mut()
            .map(|saver| saver.take_news())
            .unwrap_or_default();
        let worded = |news: &SaveNews| match news {
            // A character's slot is only a number, which means nothing to the player.
            SaveNews::Moved { .. } => text!(
                "{name} was changed or deleted somewhere else, perhaps in another window. Nothing was written over: this one is now a separate character in the list.",
                name = character.title()
            ),
            other => other.text(),
        };
        self.save_news.extend(news.iter().map(worded));
        !news.is_empty()
    }
}
