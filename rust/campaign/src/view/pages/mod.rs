//! The views behind the character screen and the camp screen. Both are pages of sections of
//! entries; an entry opens into its detail and its actions, each with a preview.

mod comparison;
mod preview;
mod search;

use kernel::text;
use kernel::text::Text;

pub use self::comparison::{Comparison, ComparisonCell, ComparisonHead, ComparisonRow, Verdict};
pub(super) use self::preview::contributions;
pub use self::preview::{action_preview, preview};
pub use self::search::search;
use super::battle::{Look, describe};
use super::face::Face;
use super::text::{Line, reaction_texts};
use crate::common::board::Side;
use crate::common::tables::Pool;
use crate::company::Order;
use crate::content::{Content, Move, Reaction};
use crate::state::{Campaign, Person, PersonId, Stats};

/// The id of a section that only gathers entries from others.
pub(super) const SUMMARY: &str = "glance";

/// One tab of the character or camp screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub title: Text,
    pub introduction: Option<Introduction>,
    pub lineup: Option<Lineup>,
    pub sections: Vec<Section>,
    /// How many sections the left column has. If `None`, the columns are balanced.
    pub left_sections: Option<usize>,
}

/// A person's figure, beside a few sentences about them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Introduction {
    pub figure: Look,
    /// Who they are.
    pub who: Text,
    /// How they fight.
    pub fighting: Text,
}

/// A section that is shown as a table, across the top of its page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    /// It has an entry for each column but the first.
    pub section: Section,
    pub comparison: Comparison,
}

/// A titled list of entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// Its key for scripts.
    pub id: &'static str,
    pub title: Text,
    /// A few words beside the title.
    pub note: Text,
    pub entries: Vec<Entry>,
    /// What to say when there are no entries.
    pub if_empty: Text,
    /// How many entries stand side by side.
    pub columns: u8,
}

/// One row of a section, which opens to show details and actions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub id: String,
    pub title: Text,
    /// The text at the right of the row.
    pub value: Text,
    /// A second line in the row.
    pub summary: Text,
    /// The prose at the top of the detail.
    pub blurb: Text,
    pub lines: Vec<Line>,
    /// Whom the row is about, if it is someone else.
    pub face: Option<Face>,
    /// What the detail sets side by side.
    pub comparison: Option<Comparison>,
    /// The value and the maximum of a progress bar, if the row has one.
    pub meter: Option<(i64, i64)>,
    /// The bare value and the id of its unit, for scripts.
    pub number: Option<(i64, String)>,
    /// Whether the row is shown as a warning.
    pub is_troubled: bool,
    pub actions: Vec<EntryAction>,
    /// Why none of its actions can be taken now. It is empty if one can.
    pub obstacle: Text,
}

/// A button that gives an order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryAction {
    pub label: Text,
    pub order: Order,
}

/// Builds the character and camp pages for one person.
pub struct PersonView<'a> {
    pub content: &'a Content,
    pub campaign: &'a Campaign,
    pub id: PersonId,
    pub person: &'a Person,
    pub stats: Stats,
}

impl<'a> PersonView<'a> {
    /// Prepares to describe a person, or returns `None` if there is no one with that id.
    pub fn new(content: &'a Content, campaign: &'a Campaign, id: PersonId) -> Option<Self> {
        let person = campaign.company().person(id)?;
        Some(Self {
            content,
            campaign,
            id,
            person,
            stats: Stats::of(content, person),
        })
    }

    /// What each of these reactions would do for them, where the fleet is.
    pub(super) fn reaction_lines(&self, reactions: &[Reaction]) -> Vec<Line> {
        let texts = reaction_texts(reactions, &self.stats, self.campaign.danger());
        texts.map(Line::sentence).collect()
    }

    /// How `person` would look on the board in place of this one, whose colour they keep.
    pub(super) fn figure_of(&self, person: &Person) -> Option<Look> {
        let company = self.campaign.company();
        let party = company.party().into_iter();
        let before = party.filter(|&id| id < self.id && company.is_in_party(self.id));
        let before = before.filter_map(|id| company.person(id));
        Look::of_party(self.content, before.chain([person])).pop()
    }

    /// What a move would do if they made it now, where the fleet is.
    pub(super) fn describe(&self, action: &Move) -> Text {
        let danger = self.campaign.danger();
        let wounds = self.stats.strain(self.person, Pool::Health);
        describe(self.content, action, Side::Party, |formula| {
            self.stats.amount(action, formula, danger, wounds)
        })
    }
}

impl Page {
    pub(super) fn new(title: Text, sections: Vec<Section>) -> Self {
        Self {
            title,
            sections,
            ..Self::default()
        }
    }

    /// Makes a page whose two columns are as given.
    pub(super) fn with_columns(title: Text, left: Vec<Section>, right: Vec<Section>) -> Self {
        Self {
            left_sections: Some(left.len()),
            ..Self::new(title, left.into_iter().chain(right).collect())
        }
    }

    /// Lists every section, with the lineup's first.
    pub fn all_sections(&self) -> impl DoubleEndedIterator<Item = &Section> {
        let lineup = self.lineup.iter().map(|lineup| &lineup.section);
        lineup.chain(&self.sections)
    }

    /// Returns the index at which to split the sections into two columns.
    pub fn column_break(&self) -> usize {
        if let Some(left) = self.left_sections {
            return left.min(self.sections.len());
        }
        let lengths: Vec<_> = self
            .sections
            .iter()
            .map(|section| 1 + section.entries.len().max(1))
            .collect();
        let imbalance = |split: &usize| {
            lengths[..*split]
                .iter()
                .sum::<usize>()
                .abs_diff(lengths[*split..].iter().sum())
        };
        (1..lengths.len())
            .min_by_key(imbalance)
            .unwrap_or(lengths.len())
    }
}

impl Section {
    pub(super) fn new(
        id: &'static str,
        title: Text,
        entries: impl IntoIterator<Item = Entry>,
    ) -> Self {
        Self {
            id,
            title,
            note: Text::default(),
            entries: entries.into_iter().collect(),
            if_empty: text!("None."),
            columns: 1,
        }
    }

    pub(super) fn with_note(self, note: Text) -> Self {
        Self { note, ..self }
    }

    pub(super) fn with_empty_text(self, if_empty: Text) -> Self {
        Self { if_empty, ..self }
    }

    /// Returns it only if it has entries.
    pub(super) fn unless_empty(self) -> Option<Self> {
        (!self.entries.is_empty()).then_some(self)
    }
}

impl Entry {
    pub(super) fn new(id: impl Into<String>, title: Text) -> Self {
        Self {
            id: id.into(),
            title,
            ..Self::default()
        }
    }

    pub(super) fn with_action(mut self, label: Text, order: Order) -> Self {
        self.actions.push(EntryAction { label, order });
        self
    }
}
