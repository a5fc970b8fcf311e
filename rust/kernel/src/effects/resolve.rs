//! Works out every channel from a set of effect sources. The stacking rules are here.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::channels::MAX_CHAIN_LENGTH;
use super::modifiers::{Amount, Modifier, Modifiers};
use super::resolved::{ChannelEdge, IndexedStep};
use super::{Channels, Edge, EffectSource, Formula, GrantKind, Granted, Op, Resolved};
use crate::text;

/// The lists that one call works in.
#[derive(Default)]
struct Scratch {
    modifiers: Modifiers,
    pending: Vec<IndexedStep>,
    steps: Vec<IndexedStep>,
}

thread_local! {
    // The allocator hands large lists back to the system, and getting them again costs more than
    // the work that they are for.
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// Works out the value and the breakdown of every channel.
///
/// It never fails: an unknown channel, or one in a loop, reads as zero. Use [`Channels::check`] to
/// find those mistakes.
pub fn resolve(channels: &Channels, sources: Vec<EffectSource>) -> Resolved {
    resolve_in(None, channels, sources, &[])
}

impl Resolved {
    /// Resolves a few extra `channels` on top of these results, such as those of an attack with one
    /// weapon. Their formulas can read these values, and their conditions see these tags as well as
    /// `states`.
    pub fn within(&self, channels: &Channels, sources: Vec<EffectSource>, states: &[&str]) -> Self {
        resolve_in(Some(self), channels, sources, states)
    }
}

fn resolve_in(
    outer: Option<&Resolved>,
    channels: &Channels,
    sources: Vec<EffectSource>,
    states: &[&str],
) -> Resolved {
    let outer_tags = outer
        .into_iter()
        .flat_map(|outer| outer.granted(GrantKind::Tag));
    let tags = states
        .iter()
        .copied()
        .chain(outer_tags.map(|(name, _)| name));
    let mut scratch = SCRATCH.take();
    let others = scratch.modifiers.collect(channels, &sources, tags);
    scratch.steps.clear();
    let mut resolver = Resolver {
        channels,
        sources: &sources,
        modifiers: &scratch.modifiers,
        edges: &others.edges,
        outer,
        pending: &mut scratch.pending,
        steps: &mut scratch.steps,
        spans: vec![None; channels.bases.len()],
        depth: 0,
    };

    let mut grants: BTreeMap<_, Granted> = BTreeMap::new();
    for &(source, grant) in &others.grants {
        let entry = grants.entry((grant.kind, grant.name.clone())).or_default();
        entry.amount = entry.amount.max(resolver.evaluate(source, &grant.amount));
        entry.sources.push(sources[source].label.clone());
    }
    (0..channels.bases.len()).for_each(|channel_index| _ = resolver.value(channel_index));

    let (spans, edges) = (resolver.spans, others.edges);
    let mut labels = Vec::with_capacity(sources.len() + 1);
    labels.extend(sources.into_iter().map(|source| source.label));
    labels.push(text!("Base"));
    let steps = scratch.steps.clone();
    SCRATCH.set(scratch);
    Resolved {
        indices: Arc::clone(&channels.indices),
        labels,
        steps,
        spans,
        edges,
        grants,
    }
}

/// The state of one call to [`resolve`]. Each channel is worked out when it is first read.
struct Resolver<'a> {
    channels: &'a Channels,
    sources: &'a [EffectSource<'a>],
    modifiers: &'a Modifiers,
    edges: &'a [ChannelEdge],
    outer: Option<&'a Resolved>,
    /// A stack of the steps of the channels that are under way.
    pending: &'a mut Vec<IndexedStep>,
    /// The steps that matter, of the channels that are done.
    steps: &'a mut Vec<IndexedStep>,
    /// The range of each channel's steps. It is set to an empty range when the channel is begun, so
    /// that a loop reads zero and ends.
    spans: Vec<Option<Range<usize>>>,
    depth: usize,
}

impl Resolver<'_> {
    fn value(&mut self, channel_index: usize) -> i64 {
        if self.spans[channel_index].is_none() && self.depth < MAX_CHAIN_LENGTH {
            self.resolve_channel(channel_index);
        }
        let span = self.spans[channel_index].clone().unwrap_or_default();
        self.steps[span].last().map_or(0, |step| step.total)
    }

    fn resolve_channel(&mut self, channel_index: usize) {
        let (modifiers, first_pending) = (self.modifiers, self.pending.len());
        self.spans[channel_index] = Some(0..0);
        self.depth += 1;
        for &index in modifiers.indices_for(channel_index) {
            let Modifier {
                source, op, amount, ..
            } = modifiers.changes[index as usize];
            let amount = self.amount(source, amount);
            self.pending.push(IndexedStep {
                source,
                op,
                amount,
                total: 0,
            });
        }
        self.depth -= 1;
        let (steps, first) = (&mut self.pending[first_pending..], self.steps.len());
        let kept = apply_steps(steps);
        self.steps.extend_from_slice(&steps[..kept]);
        self.pending.truncate(first_pending);
        self.spans[channel_index] = Some(first..first + kept);
    }

    fn amount(&mut self, source: usize, amount: Amount) -> i64 {
        let formula = match (amount, self.sources.get(source)) {
            (Amount::Number(number), _) => return number,
            (Amount::Channel(channel_index), _) => return self.value(channel_index),
            (Amount::Formula(index), Some(owner)) => owner.effects[index].amount(),
            (Amount::Formula(index), None) => Some(&self.channels.bases[index].1),
        };
        formula.map_or(0, |formula| self.evaluate(source, formula))
    }

    fn read(&mut self, name: &str) -> i64 {
        if let Some(channel_index) = self.channels.index_of(name) {
            return self.value(channel_index);
        }
        let channel_index = self.channels.edge_channel(name);
        let edges = self
            .edges
            .iter()
            .filter(|applied| Some(applied.channel_index) == channel_index);
        match Edge::net(edges.map(|applied| applied.edge)) {
            Some(Edge::Advantage) => 1,
            Some(Edge::Disadvantage) => -1,
            None => self.outer.map_or(0, |outer| outer.value(name)),
        }
    }

    fn evaluate(&mut self, source: usize, formula: &Formula) -> i64 {
        let sources = self.sources;
        formula.evaluate(&mut |name| {
            let locals = sources.get(source).map_or(&[][..], |source| &source.locals);
            match locals.iter().find(|(local, _)| *local == name) {
                Some(&(_, value)) => value,
                None => self.read(name),
            }
        })
    }
}

/// Applies one channel's steps in order. It moves those that change the value to the front, and
/// returns how many they are.
fn apply_steps(steps: &mut [IndexedStep]) -> usize {
    let (mut kept, mut before) = (0, None);
    let mut rest = 0..steps.len();
    while let Some(first) = rest.next() {
        let mut step = steps[first];
        // Every addition and multiplier applies. Of any other op, only the best does.
        if !matches!(step.op, Op::Add | Op::Multiply) {
            let op = step.op;
            for &rival in steps[rest.clone()]
                .iter()
                .take_while(|rival| rival.op == op)
            {
                let is_lower = rival.amount < step.amount;
                if is_lower == (op == Op::Cap) {
                    step = rival;
                }
                rest.start += 1;
            }
        }
        step.total = apply_op(before.unwrap_or(0), step.op, step.amount);
        if before != Some(step.total) || step.op == Op::Override {
            steps[kept] = step;
            kept += 1;
        }
        before = Some(step.total);
    }
    kept
}

fn apply_op(total: i64, op: Op, amount: i64) -> i64 {
    match op {
        Op::Base | Op::Set | Op::Override => amount,
        Op::Add => total.saturating_add(amount),
        Op::Multiply => total.saturating_mul(amount).div_euclid(100),
        Op::Floor => total.max(amount),
        Op::Cap => total.min(amount),
    }
}
