//! What a press can ask for: a command, a tab, a dialog or something from the engine.

use std::rc::Rc;

use crate::ability::Ability;
use crate::app_command::AppCommand;
use crate::character::{AttackSource, CustomEntryKind, Detail, Serial};
use crate::command::Command;
use crate::preferences::PreferenceChange;
use crate::print::PaperSize;
use crate::refusal::Refusal;
use crate::sheet::NumberScope;
use crate::studio::{EntryKind, StudioCommand};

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
pub enum OverlayId {
    Number(NumberScope, String),
    Pool(String),
    HitPoints,
    MaxHitPoints,
    Rest,
    Load,
    Attack(AttackSource),
    Conditions,
    ActiveSpells,
    Name,
    Detail(Detail),
    Score(Ability),
    Decision(String),
    Classes,
    Level(usize),
    Card(String),
    EditCard(String),
    CastSpell(String),
    /// Previews of entries, had or not.
    Feature(String),
    Spell(String),
    Item(String),
    Creature(String),
    Catalogue,
    BaseItems(String),
    CarriedItem(Serial),
    EditCarriedItem(Serial),
    Containers(Serial),
    ScrollSpell(Serial),
    Heirloom(Serial),
    Coins,
    /// With serial 0, a new one.
    CustomEntry(CustomEntryKind, Serial),
    Bestiary,
    Companion(Serial),
    RollLog,
    DiceSkins,
    /// These and the rest are not about the sheet.
    Sources,
    Options,
    Webhook,
    Studio(StudioPrompt),
    /// Of the last import.
    ImportReport,
    History,
    /// Of a press that would take something away.
    Confirmation,
    SaveMessages,
}

/// Works out what to do from a dialog's fields.
pub type FieldReader = Rc<dyn Fn(&[String]) -> Result<Intent, Refusal>>;

#[derive(Clone)]
pub enum Intent {
    Send(Command),
    /// As `Do`, and then closes what is on top.
    SendAndClose(Command),
    /// If what it leads to works, what is on top closes.
    Submit(FieldReader),
    /// Closes the question that is on top, and then does this without asking again.
    Confirmed(Box<Intent>),
    /// Closes what is on top.
    Close,
    Open(OverlayId),
    ShowTab(Tab),
    App(AppCommand),
    Studio(StudioCommand),
    SetPreference(PreferenceChange),
    /// The rest need the engine.
    ChoosePortrait,
    ChooseFile,
    Paste,
    Print(PaperSize),
    ShowExports,
}

impl<C: Into<Command>> From<C> for Intent {
    fn from(command: C) -> Self {
        Self::Send(command.into())
    }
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

/// What a dialog or picker of the studio asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StudioPrompt {
    NewSource,
    NewEntry(EntryKind),
    /// By its pointer.
    Field(String),
}
