//! The results of resolving: each channel's value, and the steps that led to it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::channels::ChannelIndices;
use super::{Edge, GrantKind, Op};
use crate::text::Text;

/// One step of a breakdown. The last step's total is the channel's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step<'a> {
    pub source: &'a Text,
    pub op: Op,
    pub amount: i64,
    pub total: i64,
}

/// A tag, sense, defence or action that was granted, with its largest amount and the label of every
/// source that gave it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Granted {
    pub amount: i64,
    pub sources: Vec<Text>,
}

/// The value, breakdown and edge of every channel, and everything that was granted.
#[derive(Clone, Debug)]
pub struct Resolved {
    pub(super) indices: Arc<ChannelIndices>,
    /// The label of each source, followed by the label for a channel's own base.
    pub(super) labels: Vec<Text>,
    /// The steps of all channels share one list, so that they take one allocation.
    pub(super) steps: Vec<IndexedStep>,
    /// The range of each channel's steps.
    pub(super) spans: Vec<Option<Range<usize>>>,
    pub(super) edges: Vec<ChannelEdge>,
    pub(super) grants: BTreeMap<(GrantKind, String), Granted>,
}

/// A [`Step`] that names its source by index.
#[derive(Clone, Copy, Debug)]
pub(super) struct IndexedStep {
    pub source: usize,
    pub op: Op,
    pub amount: i64,
    pub total: i64,
}

/// Advantage or disadvantage on one channel from one source.
#[derive(Clone, Copy, Debug)]
pub(super) struct ChannelEdge {
    pub channel_index: usize,
    pub source: usize,
    pub edge: Edge,
}

impl Resolved {
    /// Returns a channel's value, or zero if the channel is unknown.
    pub fn value(&self, channel: &str) -> i64 {
        self.indexed_steps(channel)
            .last()
            .map_or(0, |step| step.total)
    }

    /// Returns a channel's breakdown, without the steps that change nothing. It is empty only if
    /// the channel is unknown.
    pub fn steps(&self, channel: &str) -> Vec<Step<'_>> {
        let labelled = |step: &IndexedStep| Step {
            source: &self.labels[step.source],
            op: step.op,
            amount: step.amount,
            total: step.total,
        };
        self.indexed_steps(channel).iter().map(labelled).collect()
    }

    /// Returns the advantage or disadvantage that is left on a channel after they cancel.
    pub fn edge(&self, channel: &str) -> Option<Edge> {
        Edge::net(self.edges(channel).map(|(edge, _)| edge))
    }

    /// Lists each source of advantage or disadvantage on a channel, whether or not they cancel.
    pub fn edges(&self, channel: &str) -> impl Iterator<Item = (Edge, &Text)> {
        let channel_index = self.indices.of(channel);
        let edges = self
            .edges
            .iter()
            .filter(move |applied| Some(applied.channel_index) == channel_index);
        edges.map(|applied| (applied.edge, &self.labels[applied.source]))
    }

    /// Lists what was granted of one kind, in order of name.
    pub fn granted(&self, kind: GrantKind) -> impl Iterator<Item = (&str, &Granted)> {
        let of_kind = self
            .grants
            .iter()
            .filter(move |((each, _), _)| *each == kind);
        of_kind.map(|((_, name), granted)| (name.as_str(), granted))
    }

    /// Whether any source granted this.
    pub fn has(&self, kind: GrantKind, name: &str) -> bool {
        self.granted(kind).any(|(each, _)| each == name)
    }

    fn indexed_steps(&self, channel: &str) -> &[IndexedStep] {
        let span = self
            .indices
            .of(channel)
            .and_then(|index| self.spans[index].clone());
        &self.steps[span.unwrap_or_default()]
    }
}
