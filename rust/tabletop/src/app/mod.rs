//! The whole Tabletop screen, without an engine: which page is up, what lies over it, and what each
//! press does. `errands` is the part that concerns the store.

mod errands;
mod manager;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use kernel::content::{Source, SourceName};
use kernel::effects::Edge;
use kernel::store::{Reason, Store};
use kernel::text;
use kernel::text::Text;

pub use self::errands::{Errand, Format};
use crate::character::{Character, Roll};
use crate::command::{Build, Command, Write};
use crate::content::Compendium;
use crate::table::Table;
use crate::view::{Intent, Overlay, Page, Tab, Topic, Viewer};

/// Where the rules come from.
pub trait Shelf {
    /// The SRD with these sources, and a message for each that had to be left out.
    fn read(&self, sources: &[SourceName]) -> (Rc<Compendium>, Vec<Text>);

    /// Each source that could be switched on.
    fn installed(&self) -> Vec<Source>;

    fn install(&self, source: &Source) -> Result<(), Text>;
}

pub struct App {
    characters: Store<Character>,
    deleted: Store<Character>,
    /// Where exports are written.
    exchange: PathBuf,
    /// What the last import had to say.
    report: (usize, Vec<Text>),
    shelf: Box<dyn Shelf>,
    /// Nothing while the manager is shown.
    slot: Option<String>,
    has_unsaved_changes: bool,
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
    pub fn new(folder: &Path, exchange: &Path, shelf: Box<dyn Shelf>) -> Self {
        Self {
            characters: Store::open(folder),
            deleted: Store::open(folder.join("deleted")),
            exchange: exchange.to_owned(),
            report: Default::default(),
            shelf,
            slot: None,
            has_unsaved_changes: false,
            tab: Tab::default(),
            topics: Vec::new(),
            search: String::new(),
            filter: String::new(),
            edge: None,
            news: Ok(Text::default()),
        }
    }

    pub fn slot(&self) -> Option<&str> {
        self.slot.as_deref()
    }

    pub fn page(&self, viewer: &Viewer) -> Page {
        match self.slot {
            None => self.manager(),
            Some(_) if self.search.trim().is_empty() => viewer.page(self.tab),
            Some(_) => viewer.search(&self.search),
        }
    }

    /// What is on top, after closing any whose subject has gone.
    pub fn overlay(&mut self, viewer: &Viewer) -> Option<Overlay> {
        let overlay = match self.topics.last()? {
            Topic::History(slot) => Some(Overlay::Picker(self.history(slot))),
            Topic::Report => Some(Overlay::Dialog(self.report())),
            Topic::Sources => Some(Overlay::Picker(self.sources(viewer.sheet.character))),
            topic => viewer.overlay(topic, &self.filter),
        };
        match overlay {
            Some(Overlay::Picker(mut picker)) => {
                let start = self.filter.trim().to_lowercase();
                picker.entries.retain(|it| it.matches(&start, false));
                // What is typed completes to names that begin with it, before those that only hold it.
                picker.entries.sort_by_cached_key(|it| {
                    !it.main.label.to_string().to_lowercase().starts_with(&start)
                        || it.is_last_resort
                });
                Some(Overlay::Picker(picker))
            }
            None => {
                self.close();
                self.overlay(viewer)
            }
            dialog => dialog,
        }
    }

    /// False if nothing lay over the page.
    pub fn close(&mut self) -> bool {
        let top = self.topics.pop();
        // A preview opened from a picker returns to it as it was.
        if !matches!(
            top,
            Some(Topic::Feature(_) | Topic::Spell(_) | Topic::Item(_) | Topic::Creature(_))
        ) {
            self.filter.clear();
        }
        top.is_some()
    }

    /// `fields` is what a dialog's fields hold. Returns the rolls that were made.
    pub fn follow(&mut self, table: &mut Table, intent: Intent, fields: &[String]) -> Vec<Roll> {
        self.news = Ok(Text::default());
        let (command, closes) = match intent {
            Intent::Do(command) => (Ok(command), false),
            Intent::Finish(command) => (Ok(command), true),
            Intent::Submit(read) => (read(fields), true),
            other => {
                self.steer(table, other);
                return Vec::new();
            }
        };
        let rolls = command
            .map_err(|it| it.text())
            .and_then(|it| self.send(table, it));
        if closes && rolls.is_ok() {
            self.close();
        }
        rolls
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
        let mut outcome = table.send(command).map_err(|it| it.text())?;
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
        Ok(outcome.rolls)
    }

    fn steer(&mut self, table: &mut Table, intent: Intent) {
        match intent {
            Intent::Open(topic) => {
                if matches!(topic, Topic::Bases(_)) {
                    self.filter.clear();
                }
                self.topics.push(topic);
            }
            Intent::Turn(tab) => (self.tab, self.search) = (tab, String::new()),
            Intent::Errand(errand) => self.news = self.run(table, errand),
            _ => {}
        }
    }
}
