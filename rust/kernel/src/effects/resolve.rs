//! Works out every channel from a set of effect sources. The stacking rules are here.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::channels::LONGEST_CHAIN;
use super::modifiers::{Offer, Offers};
use super::resolved::Line;
use super::{Channels, Edge, Formula, GrantKind, Granted, Op, Resolved, Source};
use crate::text;

/// Works out the value and the breakdown of every channel.
///
/// It never fails: an unknown channel, or one in a loop, reads as zero. Use [`Channels::check`] to
/// find those mistakes.
pub fn resolve(channels: &Channels, sources: Vec<Source>) -> Resolved {
    resolve_in(None, channels, sources, &[])
}

impl Resolved {
    /// Resolves a few extra `channels` on top of these results, such as those of an attack with one
    /// weapon. Their formulas can read these values, and their conditions see these tags as well as
    /// `states`.
    pub fn within(&self, channels: &Channels, sources: Vec<Source>, states: &[&str]) -> Self {
        resolve_in(Some(self), channels, sources, states)
    }
}

fn resolve_in(
    outer: Option<&Resolved>,
    channels: &Channels,
    sources: Vec<Source>,
    states: &[&str],
) -> Resolved {
    let outer_tags = outer
        .into_iter()
        .flat_map(|outer| outer.granted(GrantKind::Tag));
    let tags = states
        .iter()
        .copied()
        .chain(outer_tags.map(|(name, _)| name));
    let offers = Offers::gather(channels, &sources, tags);
    let blank = |offer: &Offer| Line {
        source: offer.source,
        op: offer.op,
        amount: 0,
        total: 0,
    };
    let mut work = Work {
        channels,
        sources: &sources,
        offers: &offers,
        outer,
        lines: offers.changes.iter().map(blank).collect(),
        spans: vec![None; channels.bases.len()],
        depth: 0,
    };

    let mut grants: BTreeMap<_, Granted> = BTreeMap::new();
    for &(source, grant) in &offers.grants {
        let entry = grants.entry((grant.kind, grant.name.clone())).or_default();
        entry.amount = entry.amount.max(work.evaluate(source, &grant.amount));
        entry.sources.push(sources[source].label.clone());
    }
    (0..channels.bases.len()).for_each(|place| _ = work.value(place));

    let Work { lines, spans, .. } = work;
    let tilts = offers.tilts;
    let mut labels = Vec::with_capacity(sources.len() + 1);
    labels.extend(sources.into_iter().map(|source| source.label));
    labels.push(text!("Base"));
    Resolved {
        places: Arc::clone(&channels.places),
        labels,
        lines,
        spans,
        tilts,
        grants,
    }
}

/// The state of one call to [`resolve`]. Each channel is worked out when it is first read.
struct Work<'a> {
    channels: &'a Channels,
    sources: &'a [Source<'a>],
    offers: &'a Offers<'a>,
    outer: Option<&'a Resolved>,
    /// One step for each modifier. Resolving a channel moves the steps that matter to the front of
    /// its range.
    lines: Vec<Line>,
    /// The range of each channel's steps. It is set to an empty range when the channel is begun, so
    /// that a loop reads zero and ends.
    spans: Vec<Option<Range<usize>>>,
    depth: usize,
}

impl Work<'_> {
    fn value(&mut self, place: usize) -> i64 {
        if self.spans[place].is_none() && self.depth < LONGEST_CHAIN {
            self.work_out(place);
        }
        let span = self.spans[place].clone().unwrap_or_default();
        self.lines[span].last().map_or(0, |line| line.total)
    }

    fn work_out(&mut self, place: usize) {
        let span = self.offers.on(place);
        self.spans[place] = Some(0..0);
        self.depth += 1;
        for index in span.clone() {
            let offer = self.offers.changes[index];
            self.lines[index].amount = self.evaluate(offer.source, offer.formula);
        }
        self.depth -= 1;
        let steps = settle(&mut self.lines[span.clone()]);
        self.spans[place] = Some(span.start..span.start + steps);
    }

    fn read(&mut self, name: &str) -> i64 {
        if let Some(place) = self.channels.place(name) {
            return self.value(place);
        }
        let place = self.channels.edge_named(name);
        let tilts = self
            .offers
            .tilts
            .iter()
            .filter(|tilt| Some(tilt.place) == place);
        match Edge::net(tilts.map(|tilt| tilt.edge)) {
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
fn settle(lines: &mut [Line]) -> usize {
    let (mut steps, mut before) = (0, None);
    let mut rest = 0..lines.len();
    while let Some(first) = rest.next() {
        let mut line = lines[first];
        // Every addition and multiplier applies. Of any other op, only the best does.
        if !matches!(line.op, Op::Add | Op::Multiply) {
            let op = line.op;
            for &rival in lines[rest.clone()]
                .iter()
                .take_while(|rival| rival.op == op)
            {
                let is_lower = rival.amount < line.amount;
                if is_lower == (op == Op::Cap) {
                    line = rival;
                }
                rest.start += 1;
            }
        }
        line.total = applied_to(before.unwrap_or(0), line.op, line.amount);
        if before != Some(line.total) || line.op == Op::Override {
            lines[steps] = line;
            steps += 1;
        }
        before = Some(line.total);
    }
    steps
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
