//! What a writer can do to a story, and the changes to its entries that each thing comes to.

use std::collections::BTreeMap;

use kernel::content::form;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::links::{NodeId, Port};
use super::written::{UNWRITTEN, WrittenEvent, holds_a_role, name_in};
use super::{SequelKind, StoryGraph};
use crate::common::tables::{Skill, Table};

/// The lists that mean the same when they are empty as when they are left out.
const OPTIONAL_LISTS: [&str; 7] = [
    "when", "unless", "roles", "speakers", "is", "is_not", "befalls",
];

/// One thing that a writer does, which is one step to undo.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Edit {
    /// Sets a field, or removes it if `value` is null.
    Put {
        event: String,
        pointer: String,
        value: Value,
    },
    /// Adds to a list, which need not be there yet.
    Append {
        event: String,
        pointer: String,
        value: Value,
    },
    SwapChoices {
        event: String,
        first: usize,
        second: usize,
    },
    /// Gives a choice a test and a failure, or takes both away.
    SetTest {
        event: String,
        choice: String,
        has_test: bool,
    },
    /// Renames a role wherever its event uses it, prose included.
    RenameRole {
        event: String,
        pointer: String,
        name: String,
    },
    /// Adds an event, which `from` leads to if it is given.
    AddEvent {
        name: String,
        from: Option<Port>,
        kind: SequelKind,
    },
    Link {
        from: Port,
        to: Port,
    },
    Cut {
        from: Port,
        to: Port,
    },
    /// Removes events and flags, and every link to them.
    Delete {
        nodes: Vec<NodeId>,
    },
}

/// A change to one entry of `events`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum Change {
    Add {
        name: String,
        value: Value,
    },
    /// `fields` has the new value at each pointer, or null for none.
    Put {
        id: String,
        fields: Map<String, Value>,
    },
    Remove {
        id: String,
    },
}

impl Edit {
    /// Names it for the editor's history.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Put {
                value: Value::Null, ..
            } => "Remove from event",
            Self::Put { .. } => "Edit event",
            Self::Append { .. } => "Add to event",
            Self::SwapChoices { .. } => "Move choice",
            Self::SetTest { .. } => "Change skill test",
            Self::RenameRole { .. } => "Rename role",
            Self::AddEvent { .. } => "Add event",
            Self::Link { .. } => "Link",
            Self::Cut { .. } => "Cut link",
            Self::Delete { .. } => "Delete from story",
        }
    }
}

impl StoryGraph {
    /// Works out what an edit changes.
    ///
    /// # Errors
    ///
    /// Fails with a message for the writer if the edit makes no sense, or names what isn't there.
    pub fn changes(&self, edit: &Edit) -> Result<Vec<Change>, String> {
        let mut draft = Draft {
            graph: self,
            edited: BTreeMap::new(),
            changes: Vec::new(),
        };
        match edit {
            Edit::Put {
                event,
                pointer,
                value,
            } => draft.put(event, pointer, value.clone())?,
            Edit::Append {
                event,
                pointer,
                value,
            } => draft.append(event, pointer, value.clone())?,
            Edit::SwapChoices {
                event,
                first,
                second,
            } => {
                let choices = draft
                    .event(event)?
                    .value
                    .get_mut("choices")
                    .and_then(Value::as_array_mut);
                let choices = choices.filter(|choices| *first.max(second) < choices.len());
                choices
                    .ok_or("There is no such choice.")?
                    .swap(*first, *second);
            }
            Edit::SetTest {
                event,
                choice,
                has_test,
            } => {
                let skill = Skill::ALL.first().map(|skill| skill.id());
                let test = has_test.then(|| json!({"skill": skill, "difficulty": 1}));
                draft.put(event, &format!("{choice}/test"), json!(test))?;
                let failure = has_test.then(|| json!({"text": UNWRITTEN}));
                if !has_test || draft.event(event)?.at(choice).get("failure").is_none() {
                    draft.put(event, &format!("{choice}/failure"), json!(failure))?;
                }
            }
            Edit::RenameRole {
                event,
                pointer,
                name,
            } => draft.rename_role(event, pointer, name)?,
            Edit::AddEvent { name, from, kind } => draft.add_event(name, from.as_ref(), *kind)?,
            Edit::Link { from, to } => draft.link(from, to)?,
            Edit::Cut { from, to } => draft.cut(|link| link.from == *from && link.to == *to)?,
            Edit::Delete { nodes } => draft.delete(nodes)?,
        }
        Ok(draft.finish())
    }
}

/// Copies of the events that an edit touches.
pub(super) struct Draft<'a> {
    pub graph: &'a StoryGraph,
    edited: BTreeMap<String, WrittenEvent>,
    /// The events that are added and removed.
    pub changes: Vec<Change>,
}

impl Draft<'_> {
    pub fn event(&mut self, id: &str) -> Result<&mut WrittenEvent, String> {
        let event = self.graph.events.get(id);
        let event = event.ok_or_else(|| format!("There is no event `{id}`."))?;
        Ok(self
            .edited
            .entry(id.into())
            .or_insert_with(|| event.clone()))
    }

    pub fn put(&mut self, id: &str, pointer: &str, value: Value) -> Result<(), String> {
        let event = self.event(id)?;
        if value.is_null() && event.value.pointer(pointer).is_none() {
            return Ok(());
        }
        let value = Some(value).filter(|value| !value.is_null());
        form::put(&mut event.value, pointer, value)
            .ok_or_else(|| format!("`{id}` has nothing at `{pointer}`."))?;
        // What a removal leaves empty goes too.
        let (list, _) = pointer.rsplit_once('/').unwrap_or_default();
        let (owner, name) = list.rsplit_once('/').unwrap_or_default();
        match name {
            _ if *event.at(list) != json!([]) => Ok(()),
            "brings" if owner.contains("/befalls/") => self.put(id, owner, Value::Null),
            _ if name == "brings" || OPTIONAL_LISTS.contains(&name) => {
                self.put(id, list, Value::Null)
            }
            _ => Ok(()),
        }
    }

    pub fn append(&mut self, id: &str, pointer: &str, value: Value) -> Result<(), String> {
        let items = self.event(id)?.at(pointer).as_array().cloned();
        let items = items.into_iter().flatten().chain([value]);
        self.put(id, pointer, items.collect())
    }

    fn rename_role(&mut self, id: &str, pointer: &str, name: &str) -> Result<(), String> {
        let new = kernel::content::id_from_name(name);
        let event = self.event(id)?;
        let old = name_in(event.at(pointer));
        let mut roles = event.items("/roles").into_iter();
        if new.is_empty() {
            return Err("A role's name needs a letter or a digit.".into());
        }
        if new != old && (new == "leader" || roles.any(|(_, role)| name_in(&role["id"]) == new)) {
            return Err(format!("The role `{new}` is taken."));
        }
        rename_role_in(&mut event.value, "", (&old, &new));
        self.put(id, pointer, new.into())
    }

    fn finish(mut self) -> Vec<Change> {
        for (id, event) in self.edited {
            let is_removed = self.changes.contains(&Change::Remove { id: id.clone() });
            let Some(before) = self.graph.events.get(&id).filter(|_| !is_removed) else {
                continue;
            };
            let keys = [&event.value, &before.value]
                .into_iter()
                .filter_map(Value::as_object)
                .flat_map(Map::keys);
            let changed = keys.filter(|&key| before.value[key] != event.value[key]);
            let fields =
                Map::from_iter(changed.map(|key| (format!("/{key}"), event.value[key].clone())));
            self.changes
                .extend((!fields.is_empty()).then_some(Change::Put { id, fields }));
        }
        self.changes
    }
}

fn rename_role_in(value: &mut Value, pointer: &str, names @ (old, new): (&str, &str)) {
    match value {
        Value::String(role) if holds_a_role(pointer) && role.eq_ignore_ascii_case(old) => {
            *role = new.into()
        }
        Value::String(prose) => {
            *prose = prose.replace(&format!("{{{old}}}"), &format!("{{{new}}}"))
        }
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                rename_role_in(item, &format!("{pointer}/{index}"), names);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                rename_role_in(field, &format!("{pointer}/{key}"), names);
            }
        }
        _ => {}
    }
}

pub(super) fn blank_choice() -> Value {
    json!({"label": UNWRITTEN, "outcome": {"text": UNWRITTEN}})
}
