//! The edits that join nodes, part them, and add or remove them.

use std::cmp::Reverse;

use kernel::content::id_from_name;
use pathfinding::prelude::bfs_reach;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::edit::{Change, Draft, blank_choice};
use super::links::{Link, NEGATED, NodeId, Port};
use super::written::{Clause, UNWRITTEN, WrittenEvent, is_within, name_in};
use crate::content::{LEADER_ROLE, VOLUNTEER_ROLE};

/// The hours that a new delay and a new deadline start with.
const DELAY: u16 = 12;
pub(super) const DEADLINE: u16 = 60;

/// How an outcome leads to another event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SequelKind {
    Directly,
    Later,
    OnAWorld,
    /// Whoever acted is taken to a prison, where the event waits.
    InAPrison,
}

impl SequelKind {
    fn consequence(self, event: &str) -> Value {
        match self {
            Self::Directly => json!({"sequel": {"event": event}}),
            Self::Later => json!({"sequel": {"event": event, "after": DELAY}}),
            Self::OnAWorld => json!({"waits": {"event": event, "within": DEADLINE}}),
            Self::InAPrison => json!({"captured": {"event": event, "within": DEADLINE}}),
        }
    }
}

impl Draft<'_> {
    pub fn add_event(
        &mut self,
        name: &str,
        from: Option<&Port>,
        kind: SequelKind,
    ) -> Result<(), String> {
        let id = id_from_name(name);
        if id.is_empty() {
            return Err("A name needs a letter or a digit.".into());
        }
        if self.graph.events.get(&id).is_some() {
            return Err(format!("There is already an event `{id}`."));
        }
        let mut value = json!({"name": name, "blurb": UNWRITTEN, "emblem": "stranger"});
        if let Some(from) = from {
            if let Some(flag) = from.node.as_flag() {
                value[list_for(from)] = json!([{"flag": flag}]);
            } else {
                let parent = self.schedule(from, &id, kind)?;
                let roles = roles_after(parent, &from.pointer);
                value["emblem"] = parent
                    .value
                    .get("emblem")
                    .unwrap_or(&value["emblem"])
                    .clone();
                value["occurs"] = "when_scheduled".into();
                if !roles.is_empty() {
                    value["roles"] = roles.into();
                }
            }
        }
        value["choices"] = json!([blank_choice()]);
        self.changes.push(Change::Add {
            name: name.into(),
            value,
        });
        Ok(())
    }

    pub fn link(&mut self, from: &Port, to: &Port) -> Result<(), String> {
        if self
            .graph
            .links
            .iter()
            .any(|link| link.from == *from && link.to == *to)
        {
            return Ok(());
        }
        let is_an_outcome =
            from.pointer.ends_with("/outcome") || from.pointer.ends_with("/failure");
        match (from.node.kind_and_id(), to.node.kind_and_id()) {
            (("flag", ""), _) | (_, ("flag", "")) => Err("A flag's name needs a letter or a digit.".into()),
            (("flag", flag), ("events", id)) => {
                self.append(id, &format!("{}/{}", to.pointer, list_for(from)), json!({"flag": flag}))
            }
            (("events", id), ("flag", flag)) if is_an_outcome => {
                let kind = if to.pointer == NEGATED { "unflag" } else { "flag" };
                self.append(id, &format!("{}/brings", from.pointer), json!({kind: flag}))
            }
            (("events", _), ("events", id)) if to.pointer.is_empty() => self.link_events(from, id),
            (("events", _), ("events", _)) => {
                Err("A sequel begins at the top of its event. To unlock one choice, set a flag and link that to it.".into())
            }
            (("flag" | "events", _), _) => Err("Only an outcome can set a flag.".into()),
            ((kind, id), _) => Err(not_here(kind, id)),
        }
    }

    fn link_events(&mut self, from: &Port, id: &str) -> Result<(), String> {
        let links = &self.graph.links;
        let sequels = |node: &NodeId| {
            let onward = links
                .iter()
                .filter(|link| link.from.node == *node && link.to.node.as_event().is_some());
            Vec::from_iter(onward.map(|link| link.to.node.clone()))
        };
        // Direct sequels must not loop, and the event that a loop returns to must still begin it.
        let is_a_loop = bfs_reach(NodeId::event(id), sequels).any(|node| node == from.node);
        let target = self.event(id)?;
        if target.is_own && !is_a_loop && target.value.get("occurs").is_none() {
            self.put(id, "/occurs", "when_scheduled".into())?;
        }
        let kind = if is_a_loop {
            SequelKind::Later
        } else {
            SequelKind::Directly
        };
        self.schedule(from, id, kind).map(drop)
    }

    /// Has an outcome or a `lapse` lead to the event `id`. Returns the event that it is in.
    fn schedule(
        &mut self,
        from: &Port,
        id: &str,
        kind: SequelKind,
    ) -> Result<&WrittenEvent, String> {
        let parent = match from.node.kind_and_id() {
            ("events", parent) => parent,
            (kind, id) => return Err(not_here(kind, id)),
        };
        // A sequel that was added on the sheet is waiting for its event.
        let mut brought = self.event(parent)?.consequences(&from.pointer).into_iter();
        let unfinished =
            brought.find(|(_, clause)| clause.schedules() && clause.argument["event"] == "");
        let unfinished = unfinished.map(|(_, clause)| format!("{}/event", clause.argument_pointer));
        let lapse = from
            .pointer
            .ends_with("/lapse")
            .then(|| from.pointer.clone());
        if let Some(field) = lapse.or(unfinished) {
            self.put(parent, &field, id.into())?;
        } else {
            self.append(
                parent,
                &format!("{}/brings", from.pointer),
                kind.consequence(id),
            )?;
        }
        Ok(self.event(parent)?)
    }

    pub fn cut(&mut self, is_cut: impl Fn(&Link) -> bool) -> Result<(), String> {
        let mut places = Vec::new();
        for link in self.graph.links.iter().filter(|link| is_cut(link)) {
            let (kind, id) = link.from.node.kind_and_id();
            places.push(link.written_at.as_ref().ok_or_else(|| not_here(kind, id))?);
        }
        // Later and deeper places go first, so that the pointers to the rest stay true.
        places.sort_by_key(|(_, pointer)| {
            Reverse(Vec::from_iter(
                pointer.split('/').map(|step| (step.len(), step)),
            ))
        });
        places
            .into_iter()
            .try_for_each(|(event, pointer)| self.put(event, pointer, Value::Null))
    }

    pub fn delete(&mut self, nodes: &[NodeId]) -> Result<(), String> {
        for node in nodes {
            match node.kind_and_id() {
                ("flag", _) => {}
                ("events", id) if self.event(id)?.is_own => {
                    self.changes.push(Change::Remove { id: id.into() })
                }
                ("events", id) => {
                    return Err(format!(
                        "`{id}` is the game's own, which a mod can change but not remove."
                    ));
                }
                (kind, id) => return Err(not_here(kind, id)),
            }
        }
        self.cut(|link| nodes.contains(&link.from.node) || nodes.contains(&link.to.node))
    }
}

fn not_here(kind: &str, id: &str) -> String {
    format!("That is written in `{id}`. Change it there, under {kind}.")
}

fn list_for(flag_port: &Port) -> &'static str {
    if flag_port.pointer == NEGATED {
        "unless"
    } else {
        "when"
    }
}

/// Returns the roles for a new sequel: the same people, as the outcome at `pointer` leaves them.
fn roles_after(event: &WrittenEvent, pointer: &str) -> Vec<Value> {
    let roles = event.items("/roles").into_iter();
    let mut roles =
        Vec::from_iter(roles.map(|(_, role)| (name_in(&role["id"]), role.get("who").cloned())));
    let Some(outcome) = event
        .outcomes()
        .into_iter()
        .find(|outcome| is_within(pointer, outcome))
    else {
        return Vec::new();
    };
    let (choice, _) = outcome.rsplit_once('/').unwrap_or_default();
    let actor = event.at(choice).get("by").map(name_in);
    // The volunteer is about to be someone else.
    roles.retain(|(id, _)| id != VOLUNTEER_ROLE || actor.as_ref() == Some(id));
    for (role, Clause { kind, .. }) in event.consequences(&outcome) {
        let who = match kind.as_str() {
            "captured" => Some(json!("captive")),
            "leaves" => Some(json!("departed")),
            "dies" => Some(json!("dead")),
            "freed" => None,
            _ => continue,
        };
        let id = role.or(actor.clone()).unwrap_or(VOLUNTEER_ROLE.into());
        roles.retain(|(other, _)| *other != id);
        roles.insert(0, (id, who));
    }
    let kept = roles.into_iter().filter(|(id, _)| id != LEADER_ROLE);
    kept.map(|(id, who)| who.map_or(json!({"id": id}), |who| json!({"id": id, "who": who})))
        .collect()
}
