//! The whole Tabletop screen, without an engine: which page is up, what lies over it, and what each
//! press does.

mod commands;
mod confirmation;
mod exchange;
mod manager;
mod options;
mod saving;
mod screen;

use std::path::{Path, PathBuf};

use kernel::effects::Edge;
use kernel::store::{Saver, SharedFile, Store};
use kernel::text;
use kernel::text::Text;

use self::confirmation::Confirmation;
use crate::character::{Character, Roll};
use crate::command::{Command, Translate, WriteCommand};
use crate::content::SourceStore;
use crate::preferences::{PreferenceChange, Preferences};
use crate::studio::Studio;
use crate::table::Table;
use crate::view::{Intent, OverlayId, Tab};
use crate::webhook::Webhook;

const DELETED_HOMEBREW: &str = "deleted-homebrew";

pub struct App {
    characters: Store<Character>,

    /// The user's folder, for exports and preferences.
    home: PathBuf,
    source_store: Box<dyn SourceStore>,
    translate: Translate,
    /// With neither of these two, the manager is shown.
    saver: Option<Saver<Character>>,
    studio: Option<Studio>,
    /// What saving has had to say. It stays until the player has dismissed it.
    save_news: Vec<Text>,
    confirmation: Option<Confirmation>,
    /// What the last import had to say.
    report: (usize, Vec<Text>),
    preferences_file: SharedFile<Preferences>,
    preferences: Preferences,
    webhook: Option<Webhook>,
    pub tab: Tab,
    /// The last is on top.
    pub overlays: Vec<OverlayId>,
    pub search: String,
    /// What is typed into the picker.
    pub filter: String,
    /// Added to the next d20.
    pub edge: Option<Edge>,
    /// What the last press came to, or why it was refused.
    pub news: Result<Text, Text>,
}

impl App {
    /// Characters are kept in `folder`, and exports and preferences beside it.
    pub fn new(folder: &Path, source_store: Box<dyn SourceStore>, translate: Translate) -> Self {
        let home = folder.parent().unwrap_or(folder);
        let (preferences_file, preferences, webhook, news) = options::load(home);
        Self {
            characters: Store::open(folder),

            home: home.to_owned(),
            source_store,
            translate,
            saver: None,
            studio: None,
            save_news: Vec::new(),
            confirmation: None,
            preferences_file,
            report: Default::default(),
            preferences,
            webhook,

            tab: Tab::default(),
            overlays: Vec::new(),
            search: String::new(),
            filter: String::new(),
            edge: None,
            news,
        }
    }

    pub fn slot(&self) -> Option<&str> {
        self.saver.as_ref().map(Saver::slot)
    }

    pub fn is_on_character_list(&self) -> bool {
        self.saver.is_none() && self.studio.is_none()
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// `fields` is what a dialog's fields hold. Returns the rolls that were made.
    pub fn follow(&mut self, table: &mut Table, intent: Intent, fields: &[String]) -> Vec<Roll> {
        self.news = Ok(Text::default());
        self.ask_or_carry_out(table, intent, fields)
            .map_err(|why| self.news = Err(why))
            .unwrap_or_default()
    }

    /// Asks no question, but keeps a version before a command that takes anything away.
    pub fn send(&mut self, table: &mut Table, command: Command) -> Result<Vec<Roll>, Text> {
        if let Some(reason) = table.version_reason(&command, &*self.source_store) {
            self.keep_version(&table.character, reason)?;
        }
        let changes_sources = matches!(command, Command::Write(WriteCommand::Sources(_)));
        let mut outcome = table
            .send_translated(command, self.translate)
            .map_err(|it| it.text())?;
        if changes_sources {
            (table.compendium, outcome.messages) = self.source_store.read(&table.character.sources);
        }

        self.edge = self.edge.filter(|_| {
            outcome
                .rolls
                .iter()
                .flat_map(|it| &it.throw.faces)
                .all(|it| it.sides != 20)
        });
        let rolled = outcome.rolls.iter().map(|it| {
            text!(
                "{label}: {total}.",
                label = Text::verbatim(&it.label),
                total = it.throw.total
            )
        });
        self.news = Ok(Text::join(" ", outcome.messages.into_iter().chain(rolled)));
        Ok(outcome.rolls)
    }

    /// Makes it the news that a roll was not posted. If the webhook is gone, posting is switched off.
    pub fn report_post_failure(&mut self, why: Text, is_webhook_gone: bool) {
        let preferences = Preferences {
            posts_rolls: self.preferences.posts_rolls && !is_webhook_gone,
            ..self.preferences.clone()
        };
        let unsaved = self.prefer(PreferenceChange::Set(preferences)).err();
        self.news = Err(Text::join(" ", [why].into_iter().chain(unsaved)));
    }

    fn new_studio(&self) -> Studio {
        Studio::new(
            &*self.source_store,
            Store::open(self.home.join(DELETED_HOMEBREW)),
        )
    }

    fn ask_or_carry_out(
        &mut self,
        table: &mut Table,
        intent: Intent,
        fields: &[String],
    ) -> Result<Vec<Roll>, Text> {
        self.confirmation = self.confirmation_for(table, &intent)?;
        if self.confirmation.is_none() {
            return self.carry_out(table, intent, fields);
        }
        self.open_topic(OverlayId::Confirmation);
        Ok(Vec::new())
    }

    fn carry_out(
        &mut self,
        table: &mut Table,
        intent: Intent,
        fields: &[String],
    ) -> Result<Vec<Roll>, Text> {
        match intent {
            Intent::Send(command) => return self.send(table, command),
            Intent::SendAndClose(command) => {
                return self.send(table, command).inspect(|_| _ = self.close());
            }
            Intent::Submit(read) => {
                let intent = read(fields).map_err(|it| it.text())?;
                return self
                    .carry_out(table, intent, fields)
                    .inspect(|_| _ = self.close());
            }
            Intent::Confirmed(intent) => {
                self.close();
                return self.carry_out(table, *intent, fields);
            }
            Intent::Close => _ = self.close(),
            Intent::Open(overlay_id) => self.open_topic(overlay_id),
            Intent::ShowTab(tab) => (self.tab, self.search) = (tab, String::new()),
            Intent::App(app_command) => self.news = Ok(self.run(table, app_command)?),
            Intent::SetPreference(preference) => self.prefer(preference)?,
            Intent::Studio(command) => {
                if let Some(studio) = &mut self.studio {
                    self.news = Ok(studio.run(command, &*self.source_store)?);
                }
            }
            Intent::ChoosePortrait
            | Intent::ChooseFile
            | Intent::Paste
            | Intent::Print(_)
            | Intent::ShowExports => {}
        }
        Ok(Vec::new())
    }
}
