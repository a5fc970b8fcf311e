//! Working every channel out from a set of sources.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::channels::LONGEST_CHAIN;
use super::{Action, Channels, Edge, Formula, GrantKind, Op, Source};
use crate::text;
use crate::text::Text;

const OPS: [Op; 7] = [
    Op::Base,
    Op::Add,
    Op::Multiply,
    Op::Set,
    Op::Floor,
    Op::Cap,
    Op::Override,
];

/// One step of a breakdown. The last step's total is the channel's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step<'a> {
    pub source: &'a Text,
    pub op: Op,
    pub amount: i64,
    pub total: i64,
}

/// A tag, sense, defence or action: once for each name, with every source credited.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Granted {
    pub amount: i64,
    pub sources: Vec<Text>,
}

#[derive(Clone, Debug)]
pub struct Resolved {
    places: Arc<BTreeMap<String, usize>>,
    /// Those of the sources in order, and then the label of a channel's own base.
    labels: Vec<Text>,
    steps: Vec<Vec<Line>>,
    edges: Vec<Edges>,
    grants: BTreeMap<(GrantKind, String), Granted>,
}

#[derive(Clone, Copy, Debug)]
struct Line {
    source: usize,
    op: Op,
    amount: i64,
    total: i64,
}

/// Always gives an answer: an unknown channel, or one in a loop, reads as zero.
/// [`Channels::check`] is what reports those.
pub fn resolve(channels: &Channels, sources: Vec<Source>) -> Resolved {
    resolve_in(None, channels, sources, &[])
}

fn resolve_in(
    outer: Option<&Resolved>,
    channels: &Channels,
    mut sources: Vec<Source>,
    states: &[&str],
) -> Resolved {
    sources.sort_unstable_by(|first, second| first.key.cmp(&second.key));
    let mut tags = tags_of(&sources);
    tags.extend(
        states.iter().copied().chain(
            outer
                .into_iter()
                .flat_map(|it| it.granted(GrantKind::Tag).map(|(name, _)| name)),
        ),
    );
    let mut work = Work {
        channels,
        sources: &sources,
        offers: vec![Default::default(); channels.bases.len()],
        steps: vec![None; channels.bases.len()],
        edges: vec![Vec::new(); channels.bases.len()],
        outer,
        depth: 0,
    };
    let mut grants = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        for effect in source.effects.iter() {
            let is_tag =
                matches!(&effect.action, Action::Grant(grant) if grant.kind == GrantKind::Tag);
            if !effect.holds(|name| source.states.contains(&name) || !is_tag && tags.contains(name))
            {
                continue;
            }
            match &effect.action {
                Action::Change {
                    op,
                    channel,
                    amount,
                } => channels
                    .targets(channel)
                    .iter()
                    .for_each(|&it| work.offers[it][*op as usize].push((index, amount))),
                Action::Tilt { edge, channel } => channels
                    .targets(channel)
                    .iter()
                    .for_each(|&it| work.edges[it].push((*edge, index))),
                Action::Grant(grant) => grants.push((index, grant)),
            }
        }
    }

    let mut granted: BTreeMap<_, Granted> = BTreeMap::new();
    for (index, grant) in grants {
        let entry = granted.entry((grant.kind, grant.name.clone())).or_default();
        entry.amount = entry.amount.max(work.evaluate(index, &grant.amount));
        entry.sources.push(sources[index].label.clone());
    }
    (0..channels.bases.len()).for_each(|place| _ = work.value(place));
    let edges = work.edges;
    let steps = work
        .steps
        .into_iter()
        .map(Option::unwrap_or_default)
        .collect();
    let labels = sources
        .into_iter()
        .map(|source| source.label)
        .chain([text!("Base")])
        .collect();
    Resolved {
        places: Arc::clone(&channels.places),
        labels,
        steps,
        edges,
        grants: granted,
    }
}

impl Resolved {
    /// Zero for an unknown channel.
    pub fn value(&self, channel: &str) -> i64 {
        self.lines(channel).last().map_or(0, |line| line.total)
    }

    /// Empty only for an unknown channel. Steps that change nothing are left out.
    pub fn steps(&self, channel: &str) -> Vec<Step<'_>> {
        let step = |&Line {
                        source,
                        op,
                        amount,
                        total,
                    }| Step {
            source: &self.labels[source],
            op,
            amount,
            total,
        };
        self.lines(channel).iter().map(step).collect()
    }

    pub fn edge(&self, channel: &str) -> Option<Edge> {
        Edge::net(self.edges(channel).map(|(edge, _)| edge))
    }

    /// Each source of advantage or disadvantage, whether or not they cancel.
    pub fn edges(&self, channel: &str) -> impl Iterator<Item = (Edge, &Text)> {
        let edges = self
            .places
            .get(channel)
            .into_iter()
            .flat_map(|&it| &self.edges[it]);
        edges.map(|&(edge, source)| (edge, &self.labels[source]))
    }

    /// Works out the few `channels` of one occasion, such as an attack with one weapon. `states` are
    /// true of it, and its formulas and conditions also see these values and tags.
    pub fn within(&self, channels: &Channels, sources: Vec<Source>, states: &[&str]) -> Self {
        resolve_in(Some(self), channels, sources, states)
    }

    /// In order of name.
    pub fn granted(&self, kind: GrantKind) -> impl Iterator<Item = (&str, &Granted)> {
        let of_kind = self
            .grants
            .iter()
            .filter(move |((each, _), _)| *each == kind);
        of_kind.map(|((_, name), granted)| (name.as_str(), granted))
    }

    pub fn has(&self, kind: GrantKind, name: &str) -> bool {
        self.granted(kind).any(|(each, _)| each == name)
    }

    fn lines(&self, channel: &str) -> &[Line] {
        self.places
            .get(channel)
            .map_or(&[], |&place| &self.steps[place])
    }
}

fn tags_of<'a>(sources: &'a [Source]) -> BTreeSet<&'a str> {
    let mut tags = BTreeSet::new();
    for source in sources {
        for effect in source.effects.iter() {
            if let Action::Grant(grant) = &effect.action
                && grant.kind == GrantKind::Tag
                && effect.holds(|name| source.states.contains(&name))
            {
                tags.insert(grant.name.as_str());
            }
        }
    }
    tags
}

/// The source and the amount of each effect on one channel, by op.
type Offers<'a> = [Vec<(usize, &'a Formula)>; OPS.len()];

/// Each edge on one channel, with its source.
type Edges = Vec<(Edge, usize)>;

struct Work<'a> {
    channels: &'a Channels,
    sources: &'a [Source<'a>],
    offers: Vec<Offers<'a>>,
    /// Set, though empty, as soon as a channel is begun, which is what stops a loop.
    steps: Vec<Option<Vec<Line>>>,
    edges: Vec<Edges>,
    outer: Option<&'a Resolved>,
    depth: usize,
}

impl Work<'_> {
    fn value(&mut self, place: usize) -> i64 {
        if self.steps[place].is_none() && self.depth < LONGEST_CHAIN {
            self.steps[place] = Some(Vec::new());
            self.depth += 1;
            self.steps[place] = Some(self.lines(place));
            self.depth -= 1;
        }
        self.steps[place]
            .as_ref()
            .and_then(|lines| lines.last())
            .map_or(0, |line| line.total)
    }

    fn lines(&mut self, place: usize) -> Vec<Line> {
        let mut offers = std::mem::take(&mut self.offers[place]);
        // Of equal offers the last is credited, so a channel's own base yields only to a better one.
        offers[Op::Base as usize].push((self.sources.len(), &self.channels.bases[place].1));
        let mut lines: Vec<Line> = Vec::new();
        for (op, offers) in OPS.into_iter().zip(offers) {
            let amounts = offers
                .into_iter()
                .map(|(source, formula)| (source, self.evaluate(source, formula)));
            let applied = match op {
                Op::Add | Op::Multiply => amounts.collect(),
                Op::Base | Op::Set | Op::Floor | Op::Override => {
                    Vec::from_iter(amounts.max_by_key(|&(_, amount)| amount))
                }
                Op::Cap => Vec::from_iter(amounts.min_by_key(|&(_, amount)| amount)),
            };
            for (source, amount) in applied {
                let before = lines.last().map(|line| line.total);
                let total = applied_to(before.unwrap_or(0), op, amount);
                if before != Some(total) || op == Op::Override {
                    lines.push(Line {
                        source,
                        op,
                        amount,
                        total,
                    });
                }
            }
        }
        lines
    }

    fn read(&mut self, name: &str) -> i64 {
        if let Some(place) = self.channels.place(name) {
            return self.value(place);
        }
        match self
            .channels
            .edge_named(name)
            .map(|it| Edge::net(self.edges[it].iter().map(|&(edge, _)| edge)))
        {
            Some(Some(Edge::Advantage)) => 1,
            Some(Some(Edge::Disadvantage)) => -1,
            _ => self.outer.map_or(0, |it| it.value(name)),
        }
    }

    fn evaluate(&mut self, source: usize, formula: &Formula) -> i64 {
        let locals = self
            .sources
            .get(source)
            .map_or(&[][..], |source| &source.locals);
        formula.evaluate(
            &mut |name| match locals.iter().find(|(local, _)| *local == name) {
                Some(&(_, value)) => value,
                None => self.read(name),
            },
        )
    }
}

fn applied_to(total: i64, op: Op, amount: i64) -> i64 {
    match op {
        Op::Base | Op::Set | Op::Override => amount,
        Op::Add => total.saturating_add(amount),
        Op::Multiply => total.saturating_mul(amount).div_euclid(100),
        Op::Floor => total.max(amount),
        Op::Cap => total.min(amount),
    }
}
