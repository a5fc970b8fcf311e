//! A ruleset's channels, which are the named numbers that effects act on, and the checking of
//! effects against them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::{Effect, Formula};
use crate::text;
use crate::text::Text;

/// No channel may depend on a longer chain of others.
pub(super) const MAX_CHAIN_LENGTH: usize = 64;

/// The most unknown names that are reported, since finding a suggestion for each is slow.
const MAX_UNKNOWN_NAMES: usize = 100;

/// A formula reads `<channel>_edge` as 1 with advantage, -1 with disadvantage, and otherwise 0.
const EDGE_SUFFIX: &str = "_edge";

/// Resolving looks up every effect's channel, and the standard hasher costs more than an effect does.
type NameMap<T> = HashMap<String, T, foldhash::fast::RandomState>;

/// The named numbers of a ruleset, such as `move_speed`, each with its base formula.
#[derive(Clone, Debug, Default)]
pub struct Channels {
    pub(super) bases: Vec<(String, Formula)>,
    /// Each result shares this, so that it needn't borrow the channels.
    pub(super) indices: Arc<ChannelIndices>,
    /// An effect on a group acts on each of its channels.
    groups: NameMap<Vec<usize>>,
}

/// The index of each channel by its name. The alignment keeps it off the cache line of its `Arc`'s
/// count, which every thread that resolves writes to.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct ChannelIndices(NameMap<usize>);

impl ChannelIndices {
    pub fn of(&self, id: &str) -> Option<usize> {
        self.0.get(id).copied()
    }
}

/// A mistake in the channels that an effect or a base formula uses.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum EffectError {
    UnknownChannel { name: String, nearest: String },
    Cycle(Vec<String>),
    TooDeep(String),
}

impl EffectError {
    /// Returns the translatable message for a content author.
    pub fn text(&self) -> Text {
        match self {
            Self::UnknownChannel { name, nearest } => text!(
                "unknown channel `{name}`; the nearest is `{nearest}`",
                name = Text::plain(name),
                nearest = Text::plain(nearest)
            ),
            Self::Cycle(channels) => text!(
                "these channels read each other in a loop: {channels}",
                channels = Text::plain(channels.join(" -> "))
            ),
            Self::TooDeep(name) => text!(
                "`{name}` depends on a chain of more than {limit} channels",
                name = Text::plain(name),
                limit = MAX_CHAIN_LENGTH
            ),
        }
    }

    /// Returns the channel that the error is about. For a loop, that is its first channel.
    pub fn channel(&self) -> &str {
        match self {
            Self::UnknownChannel { name, .. } | Self::TooDeep(name) => name,
            Self::Cycle(channels) => channels.first().map_or("", String::as_str),
        }
    }

    /// Whether this error is a loop, and `effect` is one of its links.
    pub fn is_cycle_through(&self, effect: &Effect) -> bool {
        let reads = effect.amount().map(Formula::names).unwrap_or_default();
        let is_link = |pair: &[String]| {
            effect.channel() == Some(&pair[0]) && reads.contains(&pair[1].as_str())
        };
        matches!(self, Self::Cycle(channels) if channels.windows(2).any(is_link))
    }
}

impl Channels {
    /// Makes the channels from their names and base formulas.
    pub fn new(bases: impl IntoIterator<Item = (String, Formula)>) -> Self {
        let bases = Vec::from_iter(bases);
        let indices = bases
            .iter()
            .enumerate()
            .map(|(channel_index, (id, _))| (id.clone(), channel_index))
            .collect();
        Self {
            bases,
            indices: Arc::new(ChannelIndices(indices)),
            groups: NameMap::default(),
        }
    }

    /// Names a group of channels, so that one effect can act on them all. Unknown members are
    /// ignored.
    pub fn add_group<'a>(&mut self, name: &str, members: impl IntoIterator<Item = &'a str>) {
        let indices = members
            .into_iter()
            .filter_map(|member| self.index_of(member))
            .collect();
        self.groups.insert(name.to_owned(), indices);
    }

    /// Whether an effect on `target`, a channel or a group, acts on `channel`.
    pub fn covers(&self, target: &str, channel: &str) -> bool {
        self.index_of(channel)
            .is_some_and(|index| self.targets(target).contains(&index))
    }

    /// Returns the indices of the channels that an effect on `name` acts on.
    pub(super) fn targets(&self, name: &str) -> &[usize] {
        self.indices
            .0
            .get(name)
            .map(std::slice::from_ref)
            .or_else(|| self.groups.get(name).map(Vec::as_slice))
            .unwrap_or_default()
    }

    /// Returns the index of the channel for a name of the form `<channel>_edge`.
    pub(super) fn edge_channel(&self, name: &str) -> Option<usize> {
        self.index_of(name.strip_suffix(EDGE_SUFFIX)?)
    }

    fn is_readable(&self, name: &str) -> bool {
        self.index_of(name)
            .or_else(|| self.edge_channel(name))
            .is_some()
    }

    /// Returns a channel's index in the list given to [`Channels::new`], or `None` if it is
    /// unknown.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.indices.of(id)
    }

    /// Returns an error for each name that the effect acts on or reads, and that is neither a
    /// channel nor in `locals`.
    pub fn unknown_names_in(&self, effect: &Effect, locals: &[&str]) -> Vec<EffectError> {
        let read = effect
            .amount()
            .into_iter()
            .flat_map(Formula::names)
            .filter(|name| !locals.contains(name) && !self.is_readable(name));
        let unknown = effect
            .channel()
            .filter(|name| self.targets(name).is_empty())
            .into_iter()
            .chain(read);
        unknown
            .map(|name| self.unknown_channel(name, locals))
            .collect()
    }

    /// Returns the unknown names in the base formulas, and the first loop or overlong chain that
    /// would arise if all these effects applied together.
    pub fn check<'a>(&'a self, effects: impl IntoIterator<Item = &'a Effect>) -> Vec<EffectError> {
        let own = self.bases.iter().map(|(id, base)| (id.as_str(), base));
        let unknown = own
            .clone()
            .flat_map(|(_, base)| base.names())
            .filter(|name| !self.is_readable(name));
        let mut errors: Vec<_> = unknown
            .take(MAX_UNKNOWN_NAMES)
            .map(|name| self.unknown_channel(name, &[]))
            .collect();

        let mut reads: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        let changes = effects
            .into_iter()
            .filter_map(|effect| effect.channel().zip(effect.amount()));
        for (channel, formula) in own.chain(changes) {
            for &channel_index in self.targets(channel) {
                reads
                    .entry(&self.bases[channel_index].0)
                    .or_default()
                    .extend(formula.names());
            }
        }
        let mut depths = BTreeMap::new();
        errors.extend(
            reads.keys().find_map(|channel| {
                chain_length(channel, &reads, &mut Vec::new(), &mut depths).err()
            }),
        );
        errors
    }

    fn unknown_channel(&self, name: &str, locals: &[&str]) -> EffectError {
        let names = self.indices.0.keys().chain(self.groups.keys());
        let nearest = crate::spelling::nearest(
            name,
            names.map(String::as_str).chain(locals.iter().copied()),
        );
        EffectError::UnknownChannel {
            name: name.to_owned(),
            nearest: nearest.unwrap_or_default().to_owned(),
        }
    }
}

/// The length of the longest chain that starts at `channel`.
fn chain_length<'a>(
    channel: &'a str,
    reads: &BTreeMap<&str, BTreeSet<&'a str>>,
    path: &mut Vec<&'a str>,
    depths: &mut BTreeMap<&'a str, usize>,
) -> Result<usize, EffectError> {
    if let Some(start) = path.iter().position(|&earlier| earlier == channel) {
        return Err(EffectError::Cycle(
            path[start..]
                .iter()
                .chain([&channel])
                .map(|&id| id.to_owned())
                .collect(),
        ));
    }
    let known = depths.get(channel).copied();
    if path.len() + known.unwrap_or(1) > MAX_CHAIN_LENGTH {
        return Err(EffectError::TooDeep(path[0].to_owned()));
    }
    if let Some(known) = known {
        return Ok(known);
    }
    path.push(channel);
    let mut longest = 0;
    for next in reads.get(channel).into_iter().flatten() {
        longest = longest.max(chain_length(next, reads, path, depths)?);
    }
    path.pop();
    depths.insert(channel, longest + 1);
    Ok(longest + 1)
}
