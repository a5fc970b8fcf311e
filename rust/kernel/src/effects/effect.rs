//! Effects, and the sources that carry them.

use std::borrow::Cow;

use compact_str::CompactString;
use serde::Deserialize;

use super::Formula;
use super::json::EffectJson;
use crate::text::Text;

/// Something that has effects, such as a race, a trait, an injury or an item.
#[derive(Clone, Debug, Default)]
pub struct EffectSource<'a> {
    /// Sources apply in order of key, which is also their order in a breakdown. It should be
    /// unique.
    pub key: CompactString,
    /// The name that a breakdown shows for this source.
    pub label: Text,
    pub effects: Cow<'a, [Effect]>,
    /// What is true of this source itself, such as `equipped`.
    pub states: Vec<&'a str>,
    /// Values that its formulas may read besides channels, such as a skill's `rank`.
    pub locals: Vec<(&'a str, i64)>,
}

/// One thing that a source does, and the conditions under which it does so.
///
/// `when` and `unless` name states of the source, or tags that any source grants. An effect that
/// grants a tag can depend only on states, so the order of the sources never matters.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "EffectJson")]
pub struct Effect {
    pub action: Action,
    pub when: Vec<String>,
    pub unless: Vec<String>,
}

/// What an effect does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Changes a channel's value.
    Change {
        op: Op,
        /// This is stored inline, since the rules build effects each time that they resolve.
        channel: CompactString,
        amount: Formula,
    },
    /// Gives advantage or disadvantage on a channel.
    Edge { edge: Edge, channel: String },
    /// Gives a tag, a sense, a defence or an action.
    Grant(Grant),
}

/// How an effect changes a channel. The variants are listed in the order in which they apply.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::EnumString,
)]
#[strum(serialize_all = "snake_case")]
pub enum Op {
    /// Offers a starting value. The best one applies, the channel's own included.
    Base,
    Add,
    /// Multiplies by a percentage, rounding down.
    Multiply,
    /// Replaces the value. The highest applies.
    Set,
    /// Sets a minimum. The highest applies.
    Floor,
    /// Sets a maximum. The lowest applies.
    Cap,
    /// Replaces the final value with one that a player has set by hand.
    Override,
}

/// Advantage or disadvantage on a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Edge {
    Advantage,
    Disadvantage,
}

impl Edge {
    /// Combines several edges. Advantage and disadvantage cancel, however many there are of each.
    pub fn net(edges: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut edges = edges.into_iter();
        edges
            .next()
            .filter(|first| edges.all(|edge| edge == *first))
    }
}

/// Something named that an effect gives, such as darkvision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    pub kind: GrantKind,
    pub name: String,
    /// Its size, such as a sense's range. The largest that is granted applies.
    pub amount: Formula,
}

/// The sort of thing that a [`Grant`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum GrantKind {
    Tag,
    Sense,
    Defence,
    Action,
}

impl<'a> EffectSource<'a> {
    /// Makes a source with no states and no local values.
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
    /// Makes an unconditional effect that changes a channel.
    #[inline]
    pub fn change(op: Op, channel: &str, amount: Formula) -> Self {
        Action::Change {
            op,
            channel: channel.into(),
            amount,
        }
        .into()
    }

    /// Makes an unconditional effect that adds a number to a channel.
    #[inline]
    pub fn add(channel: &str, amount: i64) -> Self {
        Self::change(Op::Add, channel, Formula::Number(amount))
    }

    /// Makes an unconditional effect that grants something, with an amount of zero.
    pub fn grant(kind: GrantKind, name: &str) -> Self {
        Action::Grant(Grant {
            kind,
            name: name.to_owned(),
            amount: Formula::Number(0),
        })
        .into()
    }

    /// Returns the channel or group that the effect acts on, or `None` for a grant.
    pub fn channel(&self) -> Option<&str> {
        match &self.action {
            Action::Change { channel, .. } => Some(channel),
            Action::Edge { channel, .. } => Some(channel),
            Action::Grant(_) => None,
        }
    }

    pub(super) fn amount(&self) -> Option<&Formula> {
        match &self.action {
            Action::Change { amount, .. } | Action::Grant(Grant { amount, .. }) => Some(amount),
            Action::Edge { .. } => None,
        }
    }

    /// Whether the effect's conditions are met, given which tags and states are true.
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
