//! The whole Tabletop screen, without an engine: which page is up, what lies over it, and what each
//! press does.

mod errands;
mod exchange;
mod manager;
mod options;
mod saving;
mod showing;

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::Instant;

use kernel::effects::Edge;
use kernel::store::{Reason, Store};
use kernel::text;
use kernel::text::Text;

use crate::character::{Character, Roll};
use crate::command::{Build, Command, Translate, Write};
use crate::content::Shelf;
use crate::preferences::{Preference, Preferences};
use crate::studio::Studio;
use crate::table::Table;
use crate::view::{Intent, Tab, Topic};
use crate::webhook::{Outbox, Reply, Webhook};

pub struct App {
    characters: Store<Character>,
    deleted: Store<Character>,
    /// The user's folder, for exports and preferences.
    home: PathBuf,
    shelf: Box<dyn Shelf>,
    translate: Translate,
    /// With neither of these two, the manager is shown.
    slot: Option<String>,
    studio: Option<Studio>,
    has_unsaved_changes: bool,
    /// A save in the background, which says whether it worked.
    writer: Option<JoinHandle<bool>>,
    /// What the last import had to say.
    report: (usize, Vec<Text>),
    preferences: Preferences,
    webhook: Option<Webhook>,
    pub outbox: Outbox,
    pub tab: Tab,
    /// The last is on top.
    pub topics: Vec<Topic>,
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
    pub fn new(folder: &Path, shelf: Box<dyn Shelf>, translate: Translate) -> Self {
        let home = folder.parent().unwrap_or(folder);
        let (preferences, webhook, news) = options::load(home);
        Self {
            characters: Store::open(folder),
            deleted: Store::open(folder.join("deleted")),
            home: home.to_owned(),
            shelf,
            translate,
            slot: None,
            studio: None,
            has_unsaved_changes: false,
            writer: None,
            report: Default::default(),
            preferences,
            webhook,
            outbox: Outbox::default(),
            tab: Tab::default(),
            topics: Vec::new(),
            search: String::new(),
            filter: String::new(),
            edge: None,
            news,
        }
    }

    pub fn slot(&self) -> Option<&str> {
        self.slot.as_deref()
    }

    pub fn is_at_the_manager(&self) -> bool {
        self.slot.is_none() && self.studio.is_none()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.has_unsaved_changes
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// `fields` is what a dialog's fields hold. Returns the rolls that were made.
    pub fn follow(&mut self, table: &mut Table, intent: Intent, fields: &[String]) -> Vec<Roll> {
        self.news = Ok(Text::default());
        self.carry_out(table, intent, fields)
            .map_err(|why| self.news = Err(why))
            .unwrap_or_default()
    }

    pub fn send(&mut self, table: &mut Table, command: Command) -> Result<Vec<Roll>, Text> {
        let keep_as = match command {
            Command::Build(Build::LevelUp { .. }) if !table.character.levels.is_empty() => {
                Some(Reason::Milestone)
            }
            Command::Build(Build::UndoLevel) => Some(Reason::BeforeRestore),
            _ => None,
        };
        if let Some(reason) = keep_as.filter(|_| command.check(&table.sheet()).is_ok()) {
            self.store(&table.character, reason)?;
        }
        let changes_sources = matches!(command, Command::Write(Write::Sources(_)));
        let mut outcome = table
            .send_translated(command, self.translate)
            .map_err(|it| it.text())?;
        if changes_sources {
            (table.compendium, outcome.news) = self.shelf.read(&table.character.sources);
        }
        self.has_unsaved_changes = true;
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
        self.news = Ok(Text::join(" ", outcome.news.into_iter().chain(rolled)));
        if self.webhook().is_some() {
            let queued = outcome
                .rolls
                .iter()
                .try_for_each(|it| self.outbox.add(&table.character.name, it));
            queued.unwrap_or_else(|why| self.news = Err(why));
        }
        Ok(outcome.rolls)
    }

    /// Takes the answer to the post that [`Outbox::take_due`] last gave. A failure becomes the news.
    pub fn settle_post(&mut self, reply: &Reply, now: Instant) {
        let mut settled = self.outbox.settle(reply, now);
        if reply.is_fatal() {
            let off = Preferences {
                posts_rolls: false,
                ..self.preferences.clone()
            };
            settled = settled.and(self.prefer(Preference::Set(off)));
        }
        settled.unwrap_or_else(|why| self.news = Err(why));
    }

    fn carry_out(
        &mut self,
        table: &mut Table,
        intent: Intent,
        fields: &[String],
    ) -> Result<Vec<Roll>, Text> {
        match intent {
            Intent::Do(command) => return self.send(table, command),
            Intent::Finish(command) => {
                return self.send(table, command).inspect(|_| _ = self.close());
            }
            Intent::Submit(read) => {
                let intent = read(fields).map_err(|it| it.text())?;
                return self
                    .carry_out(table, intent, fields)
                    .inspect(|_| _ = self.close());
            }
            Intent::Open(topic) => self.open_topic(topic),
            Intent::Turn(tab) => (self.tab, self.search) = (tab, String::new()),
            Intent::Errand(errand) => self.news = Ok(self.run(table, errand)?),
            Intent::Prefer(preference) => self.prefer(preference)?,
            Intent::Studio(step) => self
                .studio
                .as_mut()
                .map_or(Ok(()), |it| it.take(step, &*self.shelf))?,
            Intent::ChoosePortrait
            | Intent::ChooseFile
            | Intent::Paste
            | Intent::Print(_)
            | Intent::ShowExports => {}
        }
        Ok(Vec::new())
    }
}
