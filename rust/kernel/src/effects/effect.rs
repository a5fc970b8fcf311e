//! Effects, and the sources that carry them.

use std::borrow::Cow;

use compact_str::CompactString;
use serde::Deserialize;

use super::Formula;
use super::json::Written;
use crate::text::Text;

/// Something that has effects: a race, a trait, an injury, an item.
#[derive(Clone, Debug, Default)]
pub struct Source<'a> {
    /// Orders the steps of a breakdown, so it should be unique.
    pub key: CompactString,
    pub label: Text,
    pub effects: Cow<'a, [Effect]>,
    /// What is true of this source itself, such as `equipped`.
    pub states: Vec<&'a str>,
    /// Values that its formulas may read besides channels, such as a skill's `rank`.
    pub locals: Vec<(&'a str, i64)>,
}

/// `when` and `unless` name states of the source, or tags that any source grants. A tag's own
/// grant can depend only on states, so that no order among sources can matter.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Written")]
pub struct Effect {
    pub action: Action,
    pub when: Vec<String>,
    pub unless: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Change {
        op: Op,
        /// Held inline, since rules make effects each time that they resolve.
        channel: CompactString,
        amount: Formula,
    },
    Tilt {
        edge: Edge,
        channel: String,
    },
    Grant(Grant),
}

/// In the order that they apply.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::EnumString,
)]
#[strum(serialize_all = "snake_case")]
pub enum Op {
    /// Offers a starting value. The best one applies, the channel's own included.
    Base,
    Add,
    /// By a percentage, rounding down.
    Multiply,
    Set,
    Floor,
    Cap,
    /// The last word, for a number that a player has set by hand.
    Override,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Edge {
    Advantage,
    Disadvantage,
}

impl Edge {
    /// Advantage and disadvantage cancel, however many there are of each.
    pub fn net(edges: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut edges = edges.into_iter();
        edges
            .next()
            .filter(|first| edges.all(|edge| edge == *first))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    pub kind: GrantKind,
    pub name: String,
    /// Such as a sense's range. The largest granted applies.
    pub amount: Formula,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum GrantKind {
    Tag,
    Sense,
    Defence,
    Action,
}

impl<'a> Source<'a> {
    #[inline]
    pub fn new(
        key: impl Into<CompactString>,
        label: Text,
        effects: impl Into<Cow<'a, [Effect]>>,
    ) -> Self {
        Self {
            key: key.into(),
            label,
            effects: effects.into(),
            ..Self::default()
        }
    }
}

impl Effect {
    #[inline]
    pub fn change(op: Op, channel: &str, amount: Formula) -> Self {
        Action::Change {
            op,
            channel: channel.into(),
            amount,
        }
        .into()
    }

    #[inline]
    pub fn add(channel: &str, amount: i64) -> Self {
        Self::change(Op::Add, channel, Formula::Number(amount))
    }

    pub fn grant(kind: GrantKind, name: &str) -> Self {
        Action::Grant(Grant {
            kind,
            name: name.to_owned(),
            amount: Formula::Number(0),
        })
        .into()
    }

    /// The channel that it acts on, if it acts on one.
    pub fn channel(&self) -> Option<&str> {
        match &self.action {
            Action::Change { channel, .. } => Some(channel),
            Action::Tilt { channel, .. } => Some(channel),
            Action::Grant(_) => None,
        }
    }

    pub(super) fn amount(&self) -> Option<&Formula> {
        match &self.action {
            Action::Change { amount, .. } | Action::Grant(Grant { amount, .. }) => Some(amount),
            Action::Tilt { .. } => None,
        }
    }

    pub fn holds(&self, is_true: impl Fn(&str) -> bool) -> bool {
        self.when.iter().all(|name| is_true(name)) && !self.unless.iter().any(|name| is_true(name))
    }
}

impl From<Action> for Effect {
    fn from(action: Action) -> Self {
        Self {
            action,
            when: Vec::new(),
            unless: Vec::new(),
        }
    }
}
