//! Stories as a writer sees them: a graph of events and flags, with what is wrong in it.
//!
//! ```text
//! events as written -> links -> a Story of cards, and a sheet for one event -> Edit -> Changes
//! ```
//!
//! Cards, sheets and edits work on the JSON as it is written, so an event with errors can still be
//! seen and mended. Only [`dead_ends`] needs the typed content. The words here are the editor's, and
//! are not translated.

mod cards;
mod choice_lines;
mod controls;
pub mod dead_ends;
mod edit;
mod findings;
mod help;
mod inputs;
pub mod layout;
mod linking;
mod links;
mod sheet;
mod written;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pathfinding::prelude::bfs_reach;
use serde::Serialize;

pub use self::cards::{Card, CardRow};
pub use self::edit::{Change, Edit};
pub use self::findings::{Finding, Severity};
pub use self::inputs::{Control, Input, Offer};
pub use self::linking::SequelKind;
pub use self::links::{Link, NodeId, Port};
pub use self::sheet::{Line, LineStyle};
use self::written::Events;
pub use self::written::{UNWRITTEN, WrittenEvent};
use crate::content::Content;

/// The most nodes that are shown at once. Those nearest to the chosen event come first.
pub const MAX_CARDS: usize = 150;

/// Every story of the game and the open mod, as their files were when it was made.
pub struct StoryGraph {
    content: Arc<Content>,
    events: Events,
    links: Vec<Link>,
    findings: Vec<Finding>,
}

/// The part of the graph that is shown.
#[derive(Clone, Debug, Serialize)]
pub struct Story {
    pub cards: Vec<Card>,
    pub links: Vec<Link>,
    /// Errors first.
    pub findings: Vec<Finding>,
    /// Whether it has more than [`MAX_CARDS`] nodes, so that some are left out.
    pub is_cut_short: bool,
}

impl StoryGraph {
    /// `mod_id` is empty if the game's own content is open. Each of `errors` is from the content
    /// check, and has an event's id, the path of the field and the problem.
    pub fn new(
        content: Arc<Content>,
        mod_id: &str,
        events: Vec<WrittenEvent>,
        errors: impl IntoIterator<Item = (String, String, String)>,
    ) -> Self {
        let events = Events::new(mod_id, events);
        let links = links::all(&content, &events);
        let findings = findings::all(&content, &events, errors);
        Self {
            content,
            events,
            links,
            findings,
        }
    }

    /// Returns the events with these ids, and all that is joined to them. Unless it `follows_flags`,
    /// the story has their flags, but not the other events that use those.
    pub fn story(&self, ids: &[String], follows_flags: bool) -> Story {
        let mut neighbours: BTreeMap<&NodeId, Vec<&NodeId>> = BTreeMap::new();
        for Link { from, to, .. } in &self.links {
            neighbours.entry(&from.node).or_default().push(&to.node);
            neighbours.entry(&to.node).or_default().push(&from.node);
        }
        neighbours.retain(|node, _| follows_flags || node.as_flag().is_none());
        let known = ids.iter().filter(|id| self.events.get(id).is_some());
        let seeds = Vec::from_iter(known.map(|id| NodeId::event(id)));
        let next = |node: &Option<&NodeId>| {
            let joined = node.map_or(Vec::from_iter(&seeds), |node| {
                neighbours.get(node).cloned().unwrap_or_default()
            });
            joined.into_iter().map(Some)
        };
        let mut nodes = Vec::from_iter(bfs_reach(None, next).flatten().take(MAX_CARDS + 1));
        let is_cut_short = nodes.len() > MAX_CARDS;
        nodes.truncate(MAX_CARDS);
        let shown = BTreeSet::from_iter(nodes.iter().copied());
        let is_shown =
            |link: &&Link| shown.contains(&link.from.node) && shown.contains(&link.to.node);
        let findings = self.findings.iter();
        Story {
            cards: nodes.iter().map(|node| self.card(node)).collect(),
            links: self.links.iter().filter(is_shown).cloned().collect(),
            findings: (findings
                .filter(|finding| shown.contains(&finding.node))
                .cloned())
            .collect(),
            is_cut_short,
        }
    }
}
