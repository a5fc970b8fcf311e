//! Collects the effects whose conditions are met, and sorts them into the order in which they
//! apply.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::resolved::ChannelEdge;
use super::{Action, Channels, EffectSource, Formula, Grant, GrantKind, Op};

const OP_COUNT: usize = Op::Override as usize + 1;

/// One source's change to one channel.
#[derive(Clone, Copy)]
pub(super) struct Modifier {
    /// The index of the source. A channel's own base has the index after the last source.
    pub source: usize,
    pub op: Op,
    pub amount: Amount,
    channel_index: u32,
}

/// What a modifier changes its channel by. The usual kinds are copied out of their effects, which
/// would otherwise be read a second time in an order that no cache can follow.
#[derive(Clone, Copy)]
pub(super) enum Amount {
    Number(i64),
    /// The value of the channel with this index.
    Channel(usize),
    /// The formula of the source's effect with this index, or the channel's own base.
    Formula(usize),
}

/// Every change whose conditions are met.
#[derive(Default)]
pub(super) struct Modifiers {
    /// In order of the sources' keys.
    pub changes: Vec<Modifier>,
    /// The indices of `changes`, sorted by channel, then by op, then by the key of the source.
    order: Vec<u32>,
    /// Where in `order` each op of each channel ends.
    ends: Vec<u32>,
}

/// The effects whose conditions are met, and that change no number.
#[derive(Default)]
pub(super) struct EdgesAndGrants<'a> {
    pub edges: Vec<ChannelEdge>,
    /// Each grant, with the index of its source.
    pub grants: Vec<(usize, &'a Grant)>,
}

impl Modifiers {
    /// Collects the effects of `sources`, in place of any earlier ones. `tags` are true in addition
    /// to those that the sources grant.
    pub fn collect<'a>(
        &mut self,
        channels: &Channels,
        sources: &'a [EffectSource],
        tags: impl Iterator<Item = &'a str>,
    ) -> EdgesAndGrants<'a> {
        let true_tags = LazyCell::new(|| {
            let mut true_tags = granted_tags(sources);
            true_tags.extend(tags);
            true_tags
        });
        let mut others = EdgesAndGrants::default();
        self.changes.clear();
        for source in order_by_key(sources) {
            let EffectSource {
                effects,
                states,
                locals,
                ..
            } = &sources[source];
            for (index, effect) in effects.iter().enumerate() {
                let sees_tags = || granted_tag(&effect.action).is_none();
                if !effect
                    .holds(|name| states.contains(&name) || sees_tags() && true_tags.contains(name))
                {
                    continue;
                }
                match &effect.action {
                    Action::Change {
                        op,
                        channel,
                        amount,
                    } => {
                        let amount =
                            Amount::of(amount, locals, channels).unwrap_or(Amount::Formula(index));
                        for &channel_index in channels.targets(channel) {
                            self.push(source, *op, amount, channel_index);
                        }
                    }
                    Action::Edge { edge, channel } => {
                        for &channel_index in channels.targets(channel) {
                            others.edges.push(ChannelEdge {
                                channel_index,
                                source,
                                edge: *edge,
                            });
                        }
                    }
                    Action::Grant(grant) => others.grants.push((source, grant)),
                }
            }
        }
        // A tie goes to the last modifier, so a channel's own base loses only to a better one.
        for channel_index in 0..channels.bases.len() {
            self.push(
                sources.len(),
                Op::Base,
                Amount::Formula(channel_index),
                channel_index,
            );
        }
        self.sort(channels.bases.len());
        others
    }

    /// Returns the indices of the changes to one channel, in the order in which they apply.
    pub fn indices_for(&self, channel_index: usize) -> &[u32] {
        let end_of = |channel_index: usize| self.ends[(channel_index + 1) * OP_COUNT - 1] as usize;
        &self.order[channel_index.checked_sub(1).map_or(0, end_of)..end_of(channel_index)]
    }

    fn push(&mut self, source: usize, op: Op, amount: Amount, channel_index: usize) {
        let channel_index = channel_index as u32;
        self.changes.push(Modifier {
            source,
            op,
            amount,
            channel_index,
        });
    }

    /// It is a counting sort, which is stable and makes no comparisons.
    fn sort(&mut self, channels: usize) {
        let Self {
            changes,
            order,
            ends,
        } = self;
        let bucket =
            |change: &Modifier| change.channel_index as usize * OP_COUNT + change.op as usize;
        ends.clear();
        ends.resize(channels * OP_COUNT, 0);
        changes.iter().for_each(|change| ends[bucket(change)] += 1);
        let mut start = 0;
        for count in ends.iter_mut() {
            start += std::mem::replace(count, start);
        }
        order.resize(changes.len(), 0);
        for (index, change) in (0..).zip(changes) {
            let next = &mut ends[bucket(change)];
            order[*next as usize] = index;
            *next += 1;
        }
    }
}

impl Amount {
    /// Returns `None` unless the formula is a plain number or the name of a channel.
    fn of(formula: &Formula, locals: &[(&str, i64)], channels: &Channels) -> Option<Self> {
        match formula {
            Formula::Number(number) => Some(Self::Number(*number)),
            Formula::Name(name) if locals.is_empty() => channels.index_of(name).map(Self::Channel),
            _ => None,
        }
    }
}

/// Returns the sources' indices in order of key. Comparing the first eight bytes as one number
/// settles most comparisons.
fn order_by_key(sources: &[EffectSource]) -> impl Iterator<Item = usize> {
    let head = |source: &EffectSource| {
        let bytes = source.key.bytes().zip((0..8).rev());
        bytes.fold(0, |head, (byte, index)| {
            head | u64::from(byte) << (8 * index)
        })
    };
    let mut order = Vec::from_iter(sources.iter().map(head).zip(0..));
    order.sort_unstable_by_key(|&(head, _)| head);
    for tied in order.chunk_by_mut(|first, second| first.0 == second.0) {
        tied.sort_unstable_by_key(|&(_, index): &(_, usize)| (&sources[index].key, index));
    }
    order.into_iter().map(|(_, index)| index)
}

fn granted_tags<'a>(sources: &'a [EffectSource]) -> BTreeSet<&'a str> {
    let mut tags = BTreeSet::new();
    for source in sources {
        for effect in source.effects.iter() {
            if let Some(tag) = granted_tag(&effect.action)
                && effect.holds(|name| source.states.contains(&name))
            {
                tags.insert(tag);
            }
        }
    }
    tags
}

fn granted_tag(action: &Action) -> Option<&str> {
    match action {
        Action::Grant(grant) if grant.kind == GrantKind::Tag => Some(&grant.name),
        _ => None,
    }
}
