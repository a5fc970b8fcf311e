//! Collects the effects whose conditions are met, and sorts them into the order in which they
//! apply.

use std::collections::BTreeSet;
use std::ops::Range;

use super::resolved::Tilt;
use super::{Action, Channels, Formula, Grant, GrantKind, Op, Source};

const OPS: usize = Op::Override as usize + 1;

/// One source's change to one channel.
#[derive(Clone, Copy)]
pub(super) struct Offer<'a> {
    /// The index of the source. A channel's own base has the index after the last source.
    pub source: usize,
    pub op: Op,
    pub formula: &'a Formula,
    place: usize,
}

/// Every effect whose conditions are met, split by what it does.
pub(super) struct Offers<'a> {
    /// These are sorted by channel, then by op, then by the key of the source.
    pub changes: Vec<Offer<'a>>,
    /// Where in `changes` each op of each channel ends.
    ends: Vec<usize>,
    pub tilts: Vec<Tilt>,
    /// Each grant, with the index of its source.
    pub grants: Vec<(usize, &'a Grant)>,
}

impl<'a> Offers<'a> {
    /// Collects the effects of `sources`. `tags` are true in addition to those that the sources
    /// grant.
    pub fn gather(
        channels: &'a Channels,
        sources: &'a [Source],
        tags: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut granted_tags = tags_of(sources);
        granted_tags.extend(tags);
        let effects: usize = sources.iter().map(|source| source.effects.len()).sum();
        let mut changes = Vec::with_capacity(effects + channels.bases.len());
        let (mut tilts, mut grants) = (Vec::new(), Vec::new());
        for source in in_order(sources) {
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
                        for &place in channels.targets(channel) {
                            changes.push(Offer {
                                source,
                                op: *op,
                                formula: amount,
                                place,
                            });
                        }
                    }
                    Action::Tilt { edge, channel } => {
                        for &place in channels.targets(channel) {
                            tilts.push(Tilt {
                                place,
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
                .map(|(place, (_, formula))| Offer {
                    source: sources.len(),
                    op: Op::Base,
                    formula,
                    place,
                }),
        );
        let (changes, ends) = sorted(&changes, channels.bases.len());
        Self {
            changes,
            ends,
            tilts,
            grants,
        }
    }

    /// Returns the range of `changes` that acts on one channel.
    pub fn on(&self, place: usize) -> Range<usize> {
        let end_of = |place: usize| self.ends[(place + 1) * OPS - 1];
        place.checked_sub(1).map_or(0, end_of)..end_of(place)
    }
}

/// Sorts by channel and op, and also returns where each group ends. It is a counting sort, which is
/// stable and makes no comparisons.
fn sorted<'a>(offers: &[Offer<'a>], channels: usize) -> (Vec<Offer<'a>>, Vec<usize>) {
    let bucket = |offer: &Offer| offer.place * OPS + offer.op as usize;
    let mut next = vec![0; channels * OPS];
    offers.iter().for_each(|offer| next[bucket(offer)] += 1);
    let mut start = 0;
    for count in &mut next {
        start += std::mem::replace(count, start);
    }
    let mut sorted = offers.to_vec();
    for offer in offers {
        let next = &mut next[bucket(offer)];
        sorted[*next] = *offer;
        *next += 1;
    }
    (sorted, next)
}

/// Returns the sources' indices in order of key. Comparing the first eight bytes as one number
/// settles most comparisons.
fn in_order(sources: &[Source]) -> impl Iterator<Item = usize> {
    let head = |source: &Source| {
        let bytes = source.key.bytes().zip((0..8).rev());
        bytes.fold(0, |head, (byte, place)| {
            head | u64::from(byte) << (8 * place)
        })
    };
    let mut order = Vec::from_iter(sources.iter().map(head).zip(0..));
    order.sort_unstable_by_key(|&(head, _)| head);
    for tied in order.chunk_by_mut(|first, second| first.0 == second.0) {
        tied.sort_unstable_by_key(|&(_, place): &(_, usize)| (&sources[place].key, place));
    }
    order.into_iter().map(|(_, place)| place)
}

fn tags_of<'a>(sources: &'a [Source]) -> BTreeSet<&'a str> {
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
