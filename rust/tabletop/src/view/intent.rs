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

/// A page of the character sheet.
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

/// Identifies a dialog or a picker, and what it is about.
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
    /// This and the next three preview an entry, whether or not the character has it.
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
    /// Edits a custom entry, or writes a new one if the serial is 0.
    CustomEntry(CustomEntryKind, Serial),
    Bestiary,
    Companion(Serial),
    RollLog,
    DiceSkins,
    /// This and those after it are built by the app, not from the sheet.
    Sources,
    Options,
    Webhook,
    Studio(StudioPrompt),
    /// The report of the last import.
    ImportReport,
    History,
    /// Asks before a press that would take something away.
    Confirmation,
    SaveMessages,
}

/// Turns the text in a dialog's fields into an intent, or refuses it.
pub type FieldReader = Rc<dyn Fn(&[String]) -> Result<Intent, Refusal>>;

/// What a press asks the app to do.
#[derive(Clone)]
pub enum Intent {
    Send(Command),
    /// Sends a command, and closes the top overlay if it succeeds.
    SendAndClose(Command),
    /// Reads the dialog's fields and handles the resulting intent. The dialog closes if that
    /// succeeds.
    Submit(FieldReader),
    /// Closes the confirmation, and handles this intent without asking again.
    Confirmed(Box<Intent>),
    /// Closes the top overlay.
    Close,
    Open(OverlayId),
    ShowTab(Tab),
    App(AppCommand),
    Studio(StudioCommand),
    SetPreference(PreferenceChange),
    /// This and those after it need the engine, so the screen handles them.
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
    /// All the tabs, in the order that they are shown.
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
    /// Asks for the value of the form field with this JSON Pointer.
    Field(String),
}
