//! What the hall's screen and the outset screen show.

mod codex;
mod deeds;
mod outset;
mod runs;

use kernel::text;
use kernel::text::Text;

pub use self::codex::Shelf;
pub(super) use self::deeds::notices;
pub use self::outset::{Outset, OutsetOption, OutsetView};
use super::Hall;
use crate::content::Content;
use crate::view::chronicle::Biography;
use crate::view::face::Face;

/// What the hall's screen shows.
pub struct HallView {
    /// The counts of runs, deeds and entries of the codex, one to a line.
    pub totals: Text,
    /// The newest is first.
    pub runs: Vec<Entry>,
    pub deeds: Vec<Entry>,
    pub codex: Vec<Shelf>,
}

/// One thing in a list.
pub struct Entry {
    pub tile: Tile,
    /// What it opens to, or `None` for a blank.
    pub page: Option<Page>,
}

/// How something looks in a list.
pub struct Tile {
    pub picture: Picture,
    pub title: Text,
    pub note: Text,
    /// Whether it is still to be done, opened or met.
    pub is_faint: bool,
}

/// A picture of either kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picture {
    /// A path below `assets/emblems`.
    Emblem(String),
    Face(Face),
}

/// A run, a deed or an entry of the codex, opened for reading.
pub struct Page {
    pub picture: Picture,
    pub title: Text,
    pub facts: Text,
    pub prose: Text,
    pub people: Vec<Biography>,
    /// How a run began, for sailing it again.
    pub outset: Option<Outset>,
}

impl HallView {
    /// Builds the view. It leaves out the deeds and the codex's entries of mods that are off.
    pub fn new(content: &Content, hall: &Hall) -> Self {
        let codex = codex::shelves(content, hall);
        let runs = text!("Runs finished: {runs}", runs = hall.runs.len());
        Self {
            totals: Text::join(
                "\n",
                [runs, deeds::total(content, hall), codex::total(&codex)],
            ),
            runs: hall
                .runs
                .iter()
                .rev()
                .map(|run| runs::entry(content, hall, run))
                .collect(),
            deeds: content
                .deeds
                .iter()
                .map(|deed| deeds::entry(content, hall, deed))
                .collect(),
            codex,
        }
    }
}

impl Picture {
    fn lock() -> Self {
        Self::Emblem("ui/lock".into())
    }
}

fn count(part: usize, whole: usize) -> Text {
    text!("{part} of {whole}", part = part, whole = whole)
}
