//! The nodes of the graph, and the links that the events write between them.

use serde::{Deserialize, Serialize};

use super::written::{Events, WrittenEvent, name_in};
use crate::content::{Consequence, Content};
use crate::story::surroundings;

/// The pointer of a flag's second pair of ports: `unflag` comes in, and `unless` goes out.
pub(super) const NEGATED: &str = "/not";

/// Names a node: `flag/<name>`, or a kind of content and an id, such as `events/salt_barge`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NodeId(String);

impl NodeId {
    pub fn event(id: &str) -> Self {
        Self::of("events", id)
    }

    pub fn flag(name: &str) -> Self {
        Self::of("flag", name)
    }

    pub(super) fn of(kind: &str, id: &str) -> Self {
        Self(format!("{kind}/{id}"))
    }

    pub(super) fn kind_and_id(&self) -> (&str, &str) {
        self.0.split_once('/').unwrap_or_default()
    }

    pub(super) fn as_event(&self) -> Option<&str> {
        self.0.strip_prefix("events/")
    }

    pub(super) fn as_flag(&self) -> Option<&str> {
        self.0.strip_prefix("flag/")
    }

    pub fn port(&self, pointer: &str) -> Port {
        Port {
            node: self.clone(),
            pointer: pointer.into(),
        }
    }
}

/// One end of a link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Port {
    pub node: NodeId,
    /// The choice, outcome or `lapse` within an event. It is empty for the node as a whole.
    pub pointer: String,
}

/// A sequel, a flag that is set or cleared, or a flag or a want that is asked about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Link {
    pub from: Port,
    pub to: Port,
    /// Whether it clears a flag or is barred by one, and so says little of the story's order.
    pub is_negated: bool,
    /// The event and the pointer at which it is written, unless that is in other content.
    #[serde(skip)]
    pub(super) written_at: Option<(String, String)>,
}

impl Link {
    fn new(from: Port, to: Port, written_at: Option<(&WrittenEvent, &str)>) -> Self {
        Self {
            is_negated: from.pointer == NEGATED || to.pointer == NEGATED,
            from,
            to,
            written_at: written_at.map(|(event, pointer)| (event.id.clone(), pointer.into())),
        }
    }
}

pub(super) fn all(content: &Content, events: &Events) -> Vec<Link> {
    let mut links = Vec::new();
    for giver in surroundings::givers(content) {
        let from = NodeId::of(giver.kind, events.local_id(giver.id)).port("");
        let begun = giver
            .events()
            .filter_map(|id| events.by_full_id(id.as_str()));
        let flags = giver.brings.iter().filter_map(Consequence::flag);
        let targets = begun
            .map(|event| NodeId::event(&event.id))
            .chain(flags.map(NodeId::flag));
        links.extend(targets.map(|to| Link::new(from.clone(), to.port(""), None)));
    }
    for event in events.iter() {
        links.extend(conditions(event, ""));
        links.extend(wants(event));
        for (choice, _) in event.items("/choices") {
            links.extend(conditions(event, &choice));
        }
        for outcome in event.outcomes() {
            links.extend(consequences(events, event, &outcome));
        }
    }
    links
}

fn conditions(event: &WrittenEvent, owner: &str) -> Vec<Link> {
    let mut links = Vec::new();
    for (list, port) in [("when", ""), ("unless", NEGATED)] {
        for fact in event.clauses(&format!("{owner}/{list}")) {
            let flag = name_in(fact.argument);
            if fact.kind == "flag" && !flag.is_empty() {
                let (from, to) = (NodeId::flag(&flag), NodeId::event(&event.id));
                links.push(Link::new(
                    from.port(port),
                    to.port(owner),
                    Some((event, &fact.pointer)),
                ));
            }
        }
    }
    links
}

fn wants(event: &WrittenEvent) -> impl Iterator<Item = Link> {
    let roles = event.items("/roles").into_iter();
    let facts = roles.flat_map(|(role, _)| event.clauses(&format!("{role}/is")));
    facts.filter(|fact| fact.kind == "want").map(|fact| {
        let from = NodeId::of("wants", &name_in(fact.argument)).port("");
        Link::new(
            from,
            NodeId::event(&event.id).port(""),
            Some((event, &fact.pointer)),
        )
    })
}

fn consequences(events: &Events, event: &WrittenEvent, outcome: &str) -> Vec<Link> {
    let (node, mut links) = (NodeId::event(&event.id), Vec::new());
    let mut add = |from: &str, to: Option<Port>, pointer: &str| {
        links.extend(to.map(|to| Link::new(node.port(from), to, Some((event, pointer)))));
    };
    for (_, clause) in event.consequences(outcome) {
        let sequel = |field: &str| {
            let sequel = events.named_in(event, &clause.argument[field]);
            sequel.map(|sequel| NodeId::event(&sequel.id).port(""))
        };
        let flag = |port| {
            let flag = Some(name_in(clause.argument)).filter(|flag| !flag.is_empty());
            flag.map(|flag| NodeId::flag(&flag).port(port))
        };
        match clause.kind.as_str() {
            "flag" => add(outcome, flag(""), &clause.pointer),
            "unflag" => add(outcome, flag(NEGATED), &clause.pointer),
            _ if clause.schedules() => {
                let lapse = format!("{}/lapse", clause.argument_pointer);
                add(outcome, sequel("event"), &clause.pointer);
                add(
                    &lapse,
                    sequel("lapse").filter(|_| clause.is_placed()),
                    &lapse,
                );
            }
            _ => {}
        }
    }
    links
}
