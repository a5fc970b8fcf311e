//! The views behind the character screen and the camp screen. Both are pages of sections of
//! entries; an entry opens into its detail and its actions, each with a preview.

pub mod camp;
mod gear;
mod growth;
mod nature;
mod numbers;
pub mod preview;
pub mod sheet;
mod work;

use kernel::effects::{Op, Step};
use kernel::text;
use kernel::text::Text;

pub use self::numbers::in_brief;
use crate::battle::view::describe;
use crate::company::Order;
use crate::content::{Content, Move};
use crate::people::{Person, PersonId, Pool, Stats};
use crate::sky::Chunk;
use crate::state::Campaign;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub title: Text,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// Its key for scripts.
    pub id: &'static str,
    pub title: Text,
    /// A few words beside the title.
    pub note: Text,
    pub entries: Vec<Entry>,
    /// What to say when there are none.
    pub if_empty: Text,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub id: String,
    pub title: Text,
    /// What stands at the right of the row.
    pub value: Text,
    /// A second line in the row.
    pub summary: Text,
    /// The prose at the top of the detail.
    pub blurb: Text,
    pub lines: Vec<Line>,
    /// A bar: how much, out of how much.
    pub meter: Option<(i64, i64)>,
    /// For scripts: the bare number, and its unit's id.
    pub number: Option<(i64, String)>,
    /// Something is wrong with it, or is holding it down.
    pub is_troubled: bool,
    pub actions: Vec<Action>,
    /// Why none of its actions can be taken now, if none can.
    pub obstacle: Text,
}

/// One row of a detail or a preview: a label, and a value at the right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub label: Text,
    pub value: Text,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub label: Text,
    pub order: Order,
}

/// One person, and what is needed to describe them.
pub struct Subject<'a> {
    pub content: &'a Content,
    pub campaign: &'a Campaign,
    pub id: PersonId,
    pub person: &'a Person,
    pub stats: Stats,
}

impl<'a> Subject<'a> {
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

    /// What a move would do if they made it now, where the fleet is.
    fn describe(&self, action: &Move) -> Text {
        let danger = Chunk::holding(self.campaign.fleet().position).danger();
        let wounds = self.stats.strain(self.person, Pool::Health);
        describe(self.content, action, |formula| {
            self.stats.amount(action, formula, danger, wounds)
        })
    }
}

impl Page {
    /// Where to break the sections into two columns of about equal length.
    pub fn fold(&self) -> usize {
        let lengths: Vec<_> = self
            .sections
            .iter()
            .map(|section| 1 + section.entries.len().max(1))
            .collect();
        let imbalance = |fold: &usize| {
            lengths[..*fold]
                .iter()
                .sum::<usize>()
                .abs_diff(lengths[*fold..].iter().sum())
        };
        (1..lengths.len())
            .min_by_key(imbalance)
            .unwrap_or(lengths.len())
    }
}

impl Section {
    fn new(id: &'static str, title: Text, entries: impl IntoIterator<Item = Entry>) -> Self {
        Self {
            id,
            title,
            note: Text::default(),
            entries: entries.into_iter().collect(),
            if_empty: text!("None."),
        }
    }

    fn noted(self, note: Text) -> Self {
        Self { note, ..self }
    }

    fn or_else(self, if_empty: Text) -> Self {
        Self { if_empty, ..self }
    }
}

impl Entry {
    fn new(id: impl Into<String>, title: Text) -> Self {
        Self {
            id: id.into(),
            title,
            ..Self::default()
        }
    }

    fn with_action(mut self, label: Text, order: Order) -> Self {
        self.actions.push(Action { label, order });
        self
    }
}

impl Line {
    pub fn new(label: Text, value: impl Into<Text>) -> Self {
        Self {
            label,
            value: value.into(),
        }
    }

    fn of_step(step: &Step) -> Self {
        let value = match step.op {
            Op::Base => step.total.into(),
            op => text!(
                "{change}  =  {total}",
                change = op_text(op, step.amount),
                total = step.total
            ),
        };
        Self::new(step.source.clone(), value)
    }
}

/// The entries of `pages` that mention every word of `query`, under their own sections.
pub fn search(pages: &[Page], query: &str, translate: &dyn Fn(&str) -> String) -> Page {
    let query = query.to_lowercase();
    let mut sections: Vec<Section> = Vec::new();
    // An overview repeats part of a later page's section, and the later one is the whole.
    for section in pages
        .iter()
        .rev()
        .flat_map(|page| page.sections.iter().rev())
    {
        let matches = |entry: &&Entry| {
            let parts = [&section.title, &entry.title, &entry.value, &entry.summary];
            let words = parts
                .map(|part| part.render(translate).to_lowercase())
                .join(" ");
            query.split_whitespace().all(|word| words.contains(word))
        };
        let entries: Vec<_> = section.entries.iter().filter(matches).cloned().collect();
        if !entries.is_empty()
            && section.id != sheet::GLANCE
            && sections.iter().all(|found| found.id != section.id)
        {
            sections.insert(
                0,
                Section {
                    entries,
                    ..section.clone()
                },
            );
        }
    }
    if sections.is_empty() {
        sections
            .push(Section::new("search", text!("Search"), []).or_else(text!("Nothing matches.")));
    }
    Page {
        title: text!("Search"),
        sections,
    }
}

/// `+3`, `×0.75`, `at least 20`. A multiplier is never a percent, which is kept for chances.
fn op_text(op: Op, amount: i64) -> Text {
    match op {
        Op::Add => signed(amount),
        Op::Multiply => times(amount),
        Op::Base | Op::Set => text!("is {amount}", amount = amount),
        Op::Floor => text!("at least {amount}", amount = amount),
        Op::Override => text!("overridden: {amount}", amount = amount),
        Op::Cap => text!("at most {amount}", amount = amount),
    }
}

pub(crate) fn signed(amount: i64) -> Text {
    Text::verbatim(format!("{amount:+}").replace('-', "−"))
}

pub(crate) fn times(percent: i64) -> Text {
    let sign = if percent < 0 { "−" } else { "" };
    Text::verbatim(format!(
        "×{sign}{}.{:02}",
        percent.unsigned_abs() / 100,
        percent.unsigned_abs() % 100
    ))
}

fn out_of(current: i64, maximum: i64) -> Text {
    text!(
        "{current} / {maximum}",
        current = current,
        maximum = maximum
    )
}

/// Content's own words, such as a tag or a unit.
fn word(words: &str) -> Text {
    Text::phrase(words.replace('_', " "))
}
