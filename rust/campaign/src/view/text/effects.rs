//! Effects and their results, put into words.

use kernel::effects::{Action, Edge, Effect, Op, Step};
use kernel::text;
use kernel::text::Text;

use super::format::{DOT, Line, content_words, multiplier, signed};
use super::grants::{grant_name, grant_text};
use crate::content::{Catalogue, ChannelDef, ChannelGroup, Content, Definition};
use crate::state::{Person, Stats};

/// What each effect does, with its amount worked out for these `stats`. `local` is a name that
/// only its own source's formulas read, such as `rank`, with its value.
pub(crate) fn effect_lines(
    content: &Content,
    stats: &Stats,
    effects: &[Effect],
    local: (&str, i64),
) -> Vec<Line> {
    let name_of = |id: &str| {
        content
            .people
            .channels
            .by_id(id)
            .map_or_else(|| content_words(id), full_name)
    };
    let mut value_of = |name: &str| {
        if name == local.0 {
            local.1
        } else {
            stats.resolved.value(name)
        }
    };
    let mut line = |effect: &Effect| match &effect.action {
        Action::Change {
            op,
            channel,
            amount,
        } => {
            let amount = amount.evaluate(&mut value_of);
            (*op != Op::Add || amount != 0)
                .then(|| Line::new(name_of(channel), op_text(*op, amount)))
        }
        Action::Edge { edge, channel } => Some(Line::new(name_of(channel), edge_text(*edge))),
        Action::Grant(grant) => Some(Line::sentence(grant_text(content, grant.kind, &grant.name))),
    };
    effects.iter().filter_map(&mut line).collect()
}

/// What an effect does, in a few words and for nobody in particular. An amount that depends on the
/// person is left out.
pub(super) fn effect_in_brief(content: &Content, effect: &Effect) -> Text {
    let (channel, change) = match &effect.action {
        Action::Change {
            op,
            channel,
            amount,
        } => {
            let fixed = amount
                .names()
                .is_empty()
                .then(|| amount.evaluate(&mut |_| 0));
            (channel.as_str(), fixed.map(|amount| op_text(*op, amount)))
        }
        Action::Edge { edge, channel } => (channel.as_str(), Some(edge_text(*edge))),
        Action::Grant(grant) => return grant_name(content, grant.kind, &grant.name).capitalised(),
    };
    let name = content.people.channels.by_id(channel);
    let name = name.map_or_else(|| content_words(channel), full_name);
    Text::join(" ", [name].into_iter().chain(change))
}

/// One step of a channel's breakdown.
pub(crate) fn step_line(step: &Step) -> Line {
    let value = match step.op {
        Op::Base => step.total.into(),
        op => text!(
            "{change}  =  {total}",
            change = op_text(op, step.amount),
            total = step.total
        ),
    };
    Line::new(step.source.clone(), value)
}

/// Each channel that differs between two people, with both values.
pub(crate) fn channel_changes(
    content: &Content,
    old: &Person,
    new: &Person,
) -> Vec<(Text, i64, i64)> {
    let (before, after) = (Stats::of(content, old), Stats::of(content, new));
    let named = |channel: &ChannelDef| {
        (channel.group != ChannelGroup::Attribute).then(|| full_name(channel))
    };
    let values = content.people.channels.iter().filter_map(|channel| {
        Some((
            named(channel)?,
            before.resolved.value(&channel.id),
            after.resolved.value(&channel.id),
        ))
    });
    values.filter(|(_, old, new)| old != new).collect()
}

/// `Maximum health +4 · Move speed −1`, for as many as fit a line or two.
pub(crate) fn changes_in_brief(changes: Vec<(Text, i64, i64)>, most: usize) -> Text {
    let brief = |(name, old, new): (Text, i64, i64)| {
        text!(
            "{name} {change}",
            name = name,
            change = signed(new.saturating_sub(old))
        )
    };
    Text::join(DOT, changes.into_iter().take(most).map(brief))
}

pub(crate) fn edge_text(edge: Edge) -> Text {
    match edge {
        Edge::Advantage => text!("with advantage"),
        Edge::Disadvantage => text!("with disadvantage"),
    }
}

/// A pool's channel is its maximum, and away from the pool's own row it has to say so.
pub(crate) fn full_name(channel: &ChannelDef) -> Text {
    match channel.group {
        ChannelGroup::Pool => text!("Maximum {pool}", pool = channel.name().lower()),
        _ => channel.name(),
    }
}

/// `+3`, `×0.75`, `at least 20`. A multiplier is never a percent, which is kept for chances.
fn op_text(op: Op, amount: i64) -> Text {
    match op {
        Op::Add => signed(amount),
        Op::Multiply => multiplier(amount),
        Op::Base | Op::Set => text!("becomes {amount}", amount = amount),
        Op::Floor => text!("at least {amount}", amount = amount),
        Op::Override => text!("fixed at {amount}", amount = amount),
        Op::Cap => text!("at most {amount}", amount = amount),
    }
}
