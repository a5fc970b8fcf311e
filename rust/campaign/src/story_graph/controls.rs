//! The controls of an event's sheet. Those of facts, consequences and roles come from the schema's
//! form, so a new kind of any of them needs nothing here.

use kernel::content::form::{self, IdLookup, Row};
use serde_json::{Value, json};

use super::inputs::{Control, Input, Offer};
use super::linking::DEADLINE;
use super::written::{Clause, UNWRITTEN, WrittenEvent, holds_a_role, is_within, name_in};
use super::{Edit, help};
use crate::content::{EVENTS, KINDS, LEADER_ROLE};

/// Makes the controls for one event.
pub(super) struct Controls<'a> {
    pub event: &'a WrittenEvent,
    rows: Vec<Row>,
    /// The rows of an event that has one of every list, from which menus take their items.
    sample_rows: Vec<Row>,
    flags: Vec<&'a str>,
}

impl<'a> Controls<'a> {
    pub fn new(event: &'a WrittenEvent, flags: Vec<&'a str>, ids: IdLookup) -> Self {
        let rows = |value: &Value| {
            let kind = KINDS.iter().find(|kind| kind.path == EVENTS);
            kind.map(|kind| form::rows(kind.shape(), value, false, ids))
                .unwrap_or_default()
        };
        let sample = json!({
            "when": [""], "speakers": [""], "roles": [{"is": [""]}],
            "choices": [{"needs": "", "outcome": {"brings": [""]}}],
        });
        Self {
            event,
            rows: rows(&with_defaults(event)),
            sample_rows: rows(&sample),
            flags,
        }
    }

    pub fn put(&self, pointer: &str, value: Value) -> Edit {
        Edit::Put {
            event: self.event.id.clone(),
            pointer: pointer.into(),
            value,
        }
    }

    pub fn append(&self, pointer: &str, value: Value) -> Edit {
        Edit::Append {
            event: self.event.id.clone(),
            pointer: pointer.into(),
            value,
        }
    }

    pub fn remove(&self, pointer: &str) -> Control {
        Control::button(
            pointer,
            "Remove",
            "Remove",
            Some(self.put(pointer, Value::Null)),
        )
    }

    pub fn roles(&self) -> Vec<String> {
        let roles = self
            .event
            .items("/roles")
            .into_iter()
            .map(|(_, role)| name_in(&role["id"]));
        roles.chain([LEADER_ROLE.into()]).collect()
    }

    /// Offers each value that the sample has for `sample_pointer`.
    pub fn offers(&self, sample_pointer: &str, edit: impl Fn(Value) -> Option<Edit>) -> Vec<Offer> {
        let row = self
            .sample_rows
            .iter()
            .find(|row| row.pointer == sample_pointer);
        let Some(form::Input::Choice { options, .. }) = row.map(|row| &row.input) else {
            return Vec::new();
        };
        sorted(sample_pointer, options, |_, blank| {
            edit(self.starting(blank, &Value::Null))
        })
    }

    pub fn text(&self, pointer: &str, hint: &str, is_long: bool) -> Control {
        let value = self
            .event
            .at(pointer)
            .as_str()
            .filter(|&text| text != UNWRITTEN);
        let (value, when_empty) = (value.unwrap_or_default().to_owned(), json!(UNWRITTEN));
        let input = if is_long {
            Input::Prose { value, when_empty }
        } else {
            Input::Line { value, when_empty }
        };
        Control::new(pointer, hint, input)
    }

    /// Returns the control of the field at `pointer`, if the form has one.
    pub fn field(&self, pointer: &str, label: &str) -> Option<Control> {
        let control = self.control(self.rows.iter().find(|row| row.pointer == pointer)?)?;
        Some(Control {
            label: label.into(),
            ..control
        })
    }

    /// Returns the controls of the field at `pointer`, and of everything inside it.
    pub fn within(&self, pointer: &str) -> Vec<Control> {
        let rows = self
            .rows
            .iter()
            .filter(|row| is_within(&row.pointer, pointer));
        rows.filter_map(|row| self.control(row)).collect()
    }

    fn control(&self, row: &Row) -> Option<Control> {
        let pointer = row.pointer.as_str();
        let put = |label: &str, value: Value| Offer::new(label, self.put(pointer, value));
        let picker = |value: &str, mut offers: Vec<Offer>| {
            let is_a_clause = row.label.parse::<usize>().is_ok() && !pointer.contains("/fight/");
            if row.can_remove
                && !is_a_clause
                && !["occurs", "who", "needs"].contains(&row.label.as_str())
            {
                offers.insert(0, put("(none)", Value::Null));
            }
            Input::Picker {
                value: value.replace('_', " "),
                offers,
            }
        };
        let input = match &row.input {
            form::Input::Words(role) if holds_a_role(pointer) => picker(
                role,
                self.roles()
                    .iter()
                    .map(|role| put(role, json!(role)))
                    .collect(),
            ),
            form::Input::Words(flag) if row.label.ends_with("flag") => Input::Flag {
                value: flag.clone(),
                offers: self
                    .flags
                    .iter()
                    .map(|&flag| Offer {
                        label: flag.into(),
                        ..put("", json!(flag))
                    })
                    .collect(),
            },
            form::Input::Words(value) if row.label == "id" => Input::Role {
                value: value.clone(),
            },
            form::Input::Words(value) => Input::Line {
                value: value.clone(),
                when_empty: json!(""),
            },
            &form::Input::Flag(value) => Input::Toggle { value },
            &form::Input::Number { value, least, most } => Input::Number { value, least, most },
            form::Input::Choice { chosen, options } => {
                let old = self.event.at(pointer);
                let edit = |name: &str, blank| {
                    let is_as_it_is = name == chosen && !old.is_null();
                    let value = if is_as_it_is {
                        old.clone()
                    } else {
                        self.starting(blank, old)
                    };
                    Some(self.put(pointer, value))
                };
                picker(chosen, sorted(pointer, options, edit))
            }
            form::Input::Json(_) => return Some(self.remove(pointer)),
            form::Input::None => {
                let edit = self.put(pointer, row.addition.clone()?);
                return Some(Control::button(pointer, "Add", "Add another", Some(edit)));
            }
        };
        let label = match row.label.as_str() {
            "after" | "within" => format!("{} hours", row.label),
            "lapse" | "difficulty" if row.depth > 1 && !pointer.contains("/when/") => {
                row.label.clone()
            }
            _ => String::new(),
        };
        Some(Control {
            about: row.about.clone(),
            ..Control::new(pointer, &label, input)
        })
    }

    /// Improves on the form's blank clause, which knows neither this event's roles nor `old`, the
    /// clause that it replaces.
    fn starting(&self, mut blank: Value, old: &Value) -> Value {
        let (kind, old) = (
            Clause::new(String::new(), &blank).kind,
            Clause::new(String::new(), old),
        );
        // The form would pick the first event there is, and join two stories that are strangers.
        let event = old.argument.get("event").cloned().unwrap_or(json!(""));
        let role = json!(LEADER_ROLE);
        match (kind.as_str(), blank.get_mut(&kind)) {
            ("sequel", Some(argument)) => *argument = json!({"event": event}),
            ("waits" | "captured", Some(argument)) if old.is_placed() => {
                *argument = old.argument.clone()
            }
            ("waits" | "captured", Some(argument)) => {
                *argument = json!({"event": event, "within": DEADLINE})
            }
            ("flag" | "unflag", Some(argument)) if old.kind.ends_with("flag") => {
                *argument = old.argument.clone()
            }
            ("untie" | "bond" | "grudge", Some(argument)) => *argument = role,
            ("tie", Some(argument)) => *argument = json!([argument[0], role]),
            _ => {}
        }
        blank
    }
}

/// Offers a form's options for the field at `pointer`, in alphabetical order.
fn sorted(
    pointer: &str,
    options: &[(String, Value)],
    edit: impl Fn(&str, Value) -> Option<Edit>,
) -> Vec<Offer> {
    let offer = |(name, blank): &(String, Value)| {
        Some(Offer {
            about: help::about(pointer, name),
            ..Offer::new(name, edit(name, blank.clone())?)
        })
    };
    let mut offers = Vec::from_iter(options.iter().filter_map(offer));
    // The pictures are in order already, after the mod's own.
    if !pointer.ends_with("/emblem") {
        offers.sort_by(|first, second| first.label.cmp(&second.label));
    }
    offers
}

/// Fills in what an event leaves out, so that the form has a control for it.
fn with_defaults(event: &WrittenEvent) -> Value {
    let mut defaults = vec![
        ("/occurs".to_owned(), json!("by_chance")),
        ("/is_trouble".into(), json!(false)),
        ("/repeats".into(), json!(false)),
        ("/least_danger".into(), json!(0)),
        ("/emblem".into(), json!("")),
        ("/backdrop".into(), json!("")),
    ];
    let roles = event.items("/roles").into_iter();
    defaults.extend(roles.map(|(role, _)| (format!("{role}/who"), json!("companion"))));
    for (_, clause) in event
        .outcomes()
        .iter()
        .flat_map(|outcome| event.consequences(outcome))
    {
        let (field, value) = if clause.is_placed() {
            ("lapse", json!(""))
        } else {
            ("after", json!(0))
        };
        defaults.extend(
            clause
                .schedules()
                .then(|| (format!("{}/{field}", clause.argument_pointer), value)),
        );
    }
    let mut value = event.value.clone();
    for (pointer, default) in defaults {
        if event.at(&pointer).is_null() {
            form::put(&mut value, &pointer, Some(default));
        }
    }
    value
}
