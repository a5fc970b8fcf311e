//! Collects the effects whose conditions are met, and sorts them into the order in which they
//! apply.

use std::collections::BTreeSet;
use std::ops::Range;

use super::resolved::ChannelEdge;
use super::{Action, Channels, EffectSource, Formula, Grant, GrantKind, Op};

const OP_COUNT: usize = Op::Override as usize + 1;

/// One source's change to one channel.
#[derive(Clone, Copy)]
pub(super) struct Modifier<'a> {
    /// The index of the source. A channel's own base has the index after the last source.
    pub source: usize,
    pub op: Op,
    pub formula: &'a Formula,
    channel_index: usize,
}

/// Every effect whose conditions are met, split by what it does.
pub(super) struct Modifiers<'a> {
    /// These are sorted by channel, then by op, then by the key of the source.
    pub changes: Vec<Modifier<'a>>,
    /// Where in `changes` each op of each channel ends.
    ends: Vec<usize>,
    pub edges: Vec<ChannelEdge>,
    /// Each grant, with the index of its source.
    pub grants: Vec<(usize, &'a Grant)>,
}

impl<'a> Modifiers<'a> {
    /// Collects the effects of `sources`. `tags` are true in addition to those that the sources
    /// grant.
    pub fn collect(
        channels: &'a Channels,
        sources: &'a [EffectSource],
        tags: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut granted_tags = granted_tags(sources);
        granted_tags.extend(tags);
        let effects: usize = sources.iter().map(|source| source.effects.len()).sum();
        let mut changes = Vec::with_capacity(effects + channels.bases.len());
        let (mut edges, mut grants) = (Vec::new(), Vec::new());
        for source in order_by_key(sources) {
            let states = &sources[source].states;
            for effect in sources[source].effects.iter() {
                let sees_tags = || granted_tag(&effect.action).is_none();
                if !effect.holds(|name| {
                    states.contains(&name) || sees_tags() && granted_tags.contains(name)
                }) {
                    continue;
                }
                match &effect.action {
                    Action::Change {
                        op,
                        channel,
                        amount,
                    } => {
                        for &channel_index in channels.targets(channel) {
                            changes.push(Modifier {
                                source,
                                op: *op,
                                formula: amount,
                                channel_index,
                            });
                        }
                    }
                    Action::Edge { edge, channel } => {
                        for &channel_index in channels.targets(channel) {
                            edges.push(ChannelEdge {
                                channel_index,
                                source,
                                edge: *edge,
                            });
                        }
                    }
                    Action::Grant(grant) => grants.push((source, grant)),
                }
            }
        }
        // A tie goes to the last modifier, so a channel's own base loses only to a better one.
        changes.extend(
            channels
                .bases
                .iter()
                .enumerate()
                .map(|(channel_index, (_, formula))| Modifier {
                    source: sources.len(),
                    op: Op::Base,
                    formula,
                    channel_index,
                }),
        );
        let (changes, ends) = sort_modifiers(&changes, channels.bases.len());
        Self {
            changes,
            ends,
            edges,
            grants,
        }
    }

    /// Returns the range of `changes` that acts on one channel.
    pub fn range_of(&self, channel_index: usize) -> Range<usize> {
        let end_of = |channel_index: usize| self.ends[(channel_index + 1) * OP_COUNT - 1];
        channel_index.checked_sub(1).map_or(0, end_of)..end_of(channel_index)
    }
}

/// Sorts by channel and op, and also returns where each group ends. It is a counting sort, which is
/// stable and makes no comparisons.
fn sort_modifiers<'a>(
    modifiers: &[Modifier<'a>],
    channels: usize,
) -> (Vec<Modifier<'a>>, Vec<usize>) {
    let bucket = |modifier: &Modifier| modifier.channel_index * OP_COUNT + modifier.op as usize;
    let mut next = vec![0; channels * OP_COUNT];
    modifiers
        .iter()
        .for_each(|modifier| next[bucket(modifier)] += 1);
    let mut start = 0;
    for count in &mut next {
        start += std::mem::replace(count, start);
    }
    let mut sorted = modifiers.to_vec();
    for modifier in modifiers {
        let next = &mut next[bucket(modifier)];
        sorted[*next] = *modifier;
        *next += 1;
    }
    (sorted, next)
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
