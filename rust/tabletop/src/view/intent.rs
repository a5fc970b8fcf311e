//! What a press can ask for: a command, a tab, a dialog or something from the engine.

use std::rc::Rc;

use crate::ability::Ability;
use crate::app_command::Errand;
use crate::character::{Detail, Serial, Striker, Writing};
use crate::command::Command;
use crate::preferences::Preference;
use crate::print::Paper;
use crate::refusal::Refusal;
use crate::sheet::Scope;
use crate::studio::{Craft, Step};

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
pub enum Question {
    NewSource,
    NewEntry(Craft),
    /// By its pointer.
    Blank(String),
}
