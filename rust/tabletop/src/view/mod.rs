//! What the screen shows, as plain data: pages of entries, and the dialogs and pickers laid over them.
//! Whatever can be pressed carries its [`Intent`].

mod actions;
mod build;
mod catalogue;
mod chips;
mod companions;
mod core;
mod decisions;
mod features;
mod fields;
mod health;
mod heirloom;
mod inventory;
mod layout;
mod numbers;
mod pieces;
mod printout;
mod query;
mod rolls;
mod scores;
mod spells;
mod story;
mod studio;
mod writing;

use std::rc::Rc;

use kernel::effects::Edge;
use kernel::text;
use kernel::text::Text;

pub use self::core::lineage;
pub(crate) use self::fields::text_in;
use self::fields::{number_in, weight_in};
use self::inventory::{decimal, pounds};
use self::numbers::refill_name;
pub use self::pieces::{
    Button, Dialog, Entry, Field, FieldKind, Frame, MOST_BUTTONS, Overlay, Page, Picker, Section,
};
pub use self::query::Query;
pub use self::rolls::roll_entry;
pub use self::studio::Question;
use crate::ability::Ability;
use crate::character::{Detail, Serial, Striker, Writing};
use crate::command::Command;
use crate::errand::Errand;
use crate::preferences::Preference;
use crate::print::Paper;
use crate::refusal::Refusal;
use crate::sheet::{Scope, Sheet};
use crate::studio::Step;
use crate::wording::{brief, chip_name, dotted, signed, spelled, typed, words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Core,
    Features,
    Spells,
    Inventory,
    Background,
    Companions,
    Notes,
    Build,
}

/// What a dialog or a picker is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    Number(Scope, String),
    Pool(String),
    HitPoints,
    Maximum,
    Rest,
    Load,
    Strike(Striker),
    Conditions,
    LastingSpells,
    Name,
    Detail(Detail),
    Score(Ability),
    Decision(String),
    Classes,
    Level(usize),
    Card(String),
    EditCard(String),
    Castable(String),
    /// Previews of entries, had or not.
    Feature(String),
    Spell(String),
    Item(String),
    Creature(String),
    Catalogue,
    Bases(String),
    Carried(Serial),
    EditCarried(Serial),
    Containers(Serial),
    Scroll(Serial),
    Heirloom(Serial),
    Coins,
    /// With serial 0, a new one.
    Written(Writing, Serial),
    Bestiary,
    Companion(Serial),
    Log,
    Looks,
    /// These and the rest are not about the sheet.
    Sources,
    Options,
    Webhook,
    Studio(Question),
    /// Of the last import.
    Report,
    History,
    /// Of a press that would take something away.
    Confirmation,
    SaveNews,
}

/// Works out what to do from a dialog's fields.
pub type Reader = Rc<dyn Fn(&[String]) -> Result<Intent, Refusal>>;

#[derive(Clone)]
pub enum Intent {
    Do(Command),
    /// As `Do`, and then closes what is on top.
    Finish(Command),
    /// If what it leads to works, what is on top closes.
    Submit(Reader),
    /// Closes the question that is on top, and then does this without asking again.
    Confirmed(Box<Intent>),
    /// Closes what is on top.
    Close,
    Open(Topic),
    Turn(Tab),
    Errand(Errand),
    Studio(Step),
    Prefer(Preference),
    /// The rest need the engine.
    ChoosePortrait,
    ChooseFile,
    Paste,
    Print(Paper),
    ShowExports,
}

impl<C: Into<Command>> From<C> for Intent {
    fn from(command: C) -> Self {
        Self::Do(command.into())
    }
}

/// A sheet being shown, with the edge that the tray adds to the next d20.
pub struct Viewer<'s, 'a> {
    pub sheet: &'s Sheet<'a>,
    pub edge: Option<Edge>,
}

impl Tab {
    pub const ALL: [Self; 8] = [
        Self::Core,
        Self::Features,
        Self::Spells,
        Self::Inventory,
        Self::Background,
        Self::Companions,
        Self::Notes,
        Self::Build,
    ];
}

impl Viewer<'_, '_> {
    pub fn page(&self, tab: Tab) -> Page {
        match tab {
            Tab::Core => self.core(),
            Tab::Features => self.features(),
            Tab::Spells => self.spells(),
            Tab::Inventory => self.inventory(),
            Tab::Background => self.background(),
            Tab::Companions => self.companions(),
            Tab::Notes => self.notes(),
            Tab::Build => self.build(),
        }
    }

    /// What matches on any page.
    pub fn search(&self, query: &Query) -> Page {
        let mut page = Page::default();
        let mut sections =
            Vec::from_iter(Tab::ALL.into_iter().flat_map(|it| self.page(it)).flatten());
        sections
            .iter_mut()
            .for_each(|it| it.entries.retain(|it| query.is_anywhere_in(it)));
        sections.retain(|it| !it.entries.is_empty());
        sections.extend(
            sections
                .is_empty()
                .then(|| Section::of(text!("Search"), [Entry::new(text!("Nothing matches."))])),
        );
        sections
            .into_iter()
            .enumerate()
            .for_each(|(index, it)| page[index % 3].push(it));
        page
    }

    /// Nothing if what it was about has gone. `query` is what is typed into a picker.
    pub fn overlay(&self, topic: &Topic, query: &str) -> Option<Overlay> {
        let (dialog, picker) = (Overlay::Dialog, Overlay::Picker);
        Some(match topic {
            Topic::Number(scope, channel) => dialog(self.number(scope, channel)?),
            Topic::Pool(key) => dialog(self.pool_dialog(key)?),
            Topic::HitPoints => dialog(self.hit_points()),
            Topic::Maximum => dialog(self.maximum()?),
            Topic::Rest => dialog(self.rest()),
            Topic::Load => dialog(self.load()),
            Topic::Strike(striker) => dialog(self.strike_dialog(striker)?),
            Topic::Conditions => picker(self.conditions()),
            Topic::LastingSpells => picker(self.lasting_spells()),
            Topic::Name => dialog(self.name()),
            Topic::Detail(detail) => dialog(self.detail(*detail)),
            Topic::Score(ability) => dialog(self.score(*ability)),
            Topic::Decision(key) => picker(self.decision(key)?),
            Topic::Classes => picker(self.classes()),
            Topic::Level(index) => dialog(self.level(*index)?),
            Topic::Card(key) => dialog(self.card(key)?),
            Topic::EditCard(key) => dialog(self.edit_card(key)?),
            Topic::Castable(key) => dialog(self.castable(key)?),
            Topic::Feature(id) => dialog(features::preview(
                self.sheet.compendium,
                self.sheet.compendium.features.get(id)?,
            )),
            Topic::Spell(id) => dialog(spells::preview(self.sheet.compendium.spells.get(id)?)),
            Topic::Item(id) => dialog(inventory::preview(self.sheet.compendium.items.get(id)?)),
            Topic::Creature(id) => dialog(companions::preview(
                self.sheet.compendium.creatures.get(id)?,
            )),
            Topic::Catalogue => picker(self.catalogue(query)),
            Topic::Bases(id) => picker(self.bases(id)?),
            Topic::Carried(serial) => dialog(self.carried(*serial)?),
            Topic::EditCarried(serial) => dialog(self.edit_carried(*serial)?),
            Topic::Containers(serial) => picker(self.containers(*serial)),
            Topic::Scroll(serial) => picker(self.scroll(*serial)?),
            Topic::Heirloom(serial) => picker(self.heirloom(*serial)?),
            Topic::Looks => picker(self.looks()),
            Topic::Coins => dialog(self.coins()),
            Topic::Written(kind, serial) => dialog(self.written(*kind, *serial)),
            Topic::Bestiary => picker(self.bestiary()),
            Topic::Companion(serial) => dialog(self.companion(*serial)?),
            Topic::Log => picker(self.log()),
            Topic::Sources
            | Topic::Options
            | Topic::Webhook
            | Topic::Studio(_)
            | Topic::Report
            | Topic::History
            | Topic::Confirmation
            | Topic::SaveNews => return None,
        })
    }

    /// A button for a command, greyed by the check that would refuse it.
    fn button(&self, label: Text, command: impl Into<Command>) -> Button {
        let command = command.into();
        Button {
            refusal: command.check(self.sheet).err().map(|it| it.text()),
            ..Button::new(label, Intent::Do(command))
        }
    }
}
