//! Events as their files have them, read without trusting their shape.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::ruleset::RULESET;

/// Stands for prose that is still to be written. An empty text is an error, which would stop the
/// writer from playing a sketch.
pub const UNWRITTEN: &str = "…";

/// An event as it is written, with the open mod's patch applied.
#[derive(Clone, Debug)]
pub struct WrittenEvent {
    /// Its id, with no `mod:` in front.
    pub id: String,
    pub value: Value,
    /// Whether the open source defines it, and so can remove it.
    pub is_own: bool,
}

/// The events, by their ids as the open source refers to them.
pub(super) struct Events {
    mod_id: String,
    by_id: BTreeMap<String, WrittenEvent>,
}

impl Events {
    pub fn new(mod_id: &str, mut events: Vec<WrittenEvent>) -> Self {
        let mut by_id = BTreeMap::new();
        events.sort_by_key(|event| !event.is_own);
        for mut event in events {
            if !event.is_own && by_id.contains_key(&event.id) {
                event.id = hidden_by_the_mod(&event.id);
            }
            by_id.entry(event.id.clone()).or_insert(event);
        }
        Self {
            mod_id: mod_id.into(),
            by_id,
        }
    }

    pub fn get(&self, id: &str) -> Option<&WrittenEvent> {
        self.by_id.get(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &WrittenEvent> {
        self.by_id.values()
    }

    /// Returns the event that the rules know by `full_id`.
    pub fn by_full_id(&self, full_id: &str) -> Option<&WrittenEvent> {
        match full_id.split_once(':') {
            Some((source, id)) if source == self.mod_id => self.get(id),
            Some((source, id)) if source == RULESET.base.id => self.by_full_id(id),
            _ => self.get(&hidden_by_the_mod(full_id)).or(self.get(full_id)),
        }
    }

    /// Returns the event that `name` refers to, where it is written in `owner`.
    pub fn named_in(&self, owner: &WrittenEvent, name: &Value) -> Option<&WrittenEvent> {
        let name = name_in(name);
        let own = self.get(&name).filter(|_| owner.is_own);
        own.or_else(|| self.by_full_id(&name))
    }

    /// Returns the id that the rules would know the open mod's entry of this name by.
    pub fn own_id(&self, name: &str) -> String {
        format!("{}:{name}", self.mod_id)
    }

    /// Returns an id of any kind as the open source refers to it.
    pub fn local_id<'a>(&self, full_id: &'a str) -> &'a str {
        let own = full_id.strip_prefix(self.mod_id.as_str());
        own.and_then(|id| id.strip_prefix(':')).unwrap_or(full_id)
    }
}

fn hidden_by_the_mod(id: &str) -> String {
    format!("{}:{id}", RULESET.base.id)
}

impl WrittenEvent {
    pub(super) fn name(&self) -> &str {
        let name = self.value["name"].as_str();
        name.filter(|name| is_written(name)).unwrap_or(&self.id)
    }

    pub(super) fn at(&self, pointer: &str) -> &Value {
        self.value.pointer(pointer).unwrap_or(&Value::Null)
    }

    /// Lists the items of the list at `pointer`, each after its own pointer.
    pub(super) fn items(&self, pointer: &str) -> Vec<(String, &Value)> {
        let items = self.at(pointer).as_array().into_iter().flatten();
        let with_pointer = |(index, item)| (format!("{pointer}/{index}"), item);
        items.enumerate().map(with_pointer).collect()
    }

    /// Lists the pointers of a choice's outcome and failure.
    pub(super) fn outcomes_of(&self, choice: &str) -> Vec<String> {
        let both = ["outcome", "failure"].map(|name| format!("{choice}/{name}"));
        Vec::from_iter(
            both.into_iter()
                .filter(|outcome| self.at(outcome).is_object()),
        )
    }

    pub(super) fn outcomes(&self) -> Vec<String> {
        let choices = self.items("/choices").into_iter();
        choices
            .flat_map(|(choice, _)| self.outcomes_of(&choice))
            .collect()
    }

    /// Lists all that an outcome brings, each with the role that it befalls, if it names one.
    pub(super) fn consequences(&self, outcome: &str) -> Vec<(Option<String>, Clause<'_>)> {
        let own = self.clauses(&format!("{outcome}/brings"));
        let mut all = Vec::from_iter(own.into_iter().map(|clause| (None, clause)));
        for (pointer, other) in self.items(&format!("{outcome}/befalls")) {
            let brought = self.clauses(&format!("{pointer}/brings")).into_iter();
            all.extend(brought.map(|clause| (Some(name_in(&other["role"])), clause)));
        }
        all
    }

    /// Lists the facts or consequences in the list at `pointer`.
    pub(super) fn clauses(&self, pointer: &str) -> Vec<Clause<'_>> {
        let items = self.items(pointer).into_iter();
        items
            .map(|(pointer, value)| Clause::new(pointer, value))
            .collect()
    }
}

/// A fact or a consequence, which is written `"kind"` or `{"kind": argument}`.
pub(super) struct Clause<'a> {
    pub pointer: String,
    pub value: &'a Value,
    pub kind: String,
    pub argument: &'a Value,
    pub argument_pointer: String,
}

impl<'a> Clause<'a> {
    pub fn new(pointer: String, value: &'a Value) -> Self {
        let field = value.as_object().and_then(|fields| fields.iter().next());
        let (key, argument) = field.map_or(
            (value.as_str().unwrap_or_default(), &Value::Null),
            |(key, argument)| (key.as_str(), argument),
        );
        Self {
            argument_pointer: format!("{pointer}/{key}"),
            pointer,
            value,
            kind: key.trim().to_lowercase(),
            argument,
        }
    }

    /// Whether it puts an event on the map.
    pub fn is_placed(&self) -> bool {
        matches!(self.kind.as_str(), "waits" | "captured")
    }

    pub fn schedules(&self) -> bool {
        self.kind == "sequel" || self.is_placed()
    }
}

/// Reads an id, a role or a flag, in which letter case doesn't matter.
pub(super) fn name_in(value: &Value) -> String {
    value.as_str().unwrap_or_default().trim().to_lowercase()
}

pub(super) fn is_written(prose: &str) -> bool {
    !["", UNWRITTEN].contains(&prose.trim())
}

/// Whether the field at `pointer` is one that names a role.
pub(super) fn holds_a_role(pointer: &str) -> bool {
    let endings = ["/by", "/role", "/untie", "/tie/1", "/bond", "/grudge"];
    endings.iter().any(|ending| pointer.ends_with(ending))
}

/// Whether `pointer` is `outer`, or leads somewhere inside it.
pub(super) fn is_within(pointer: &str, outer: &str) -> bool {
    let rest = pointer.strip_prefix(outer);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Spells out a value for a card: `{"done": ["gave_up", 2]}` reads "done gave up 2".
pub(super) fn in_words(value: &Value) -> String {
    let words = match value {
        Value::String(name) => return name.replace('_', " "),
        Value::Array(items) => Vec::from_iter(items.iter().map(in_words)),
        Value::Object(fields) => (fields.iter())
            .map(|(key, inner)| format!("{} {}", key.replace('_', " "), in_words(inner)))
            .collect(),
        plain => return plain.to_string(),
    };
    words.join(" ")
}
