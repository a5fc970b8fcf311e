//! One thing to fill in: how its value is shown, and how it is asked for.

use kernel::text;
use kernel::text::Text;
use serde_json::Value;

use crate::refusal::Refusal;
use crate::studio::Step;
use crate::text_helpers::typed;
use crate::view::widgets::field_input::{number_in, text_in, weight_in};
use crate::view::widgets::items::{pounds_decimal, weight_text};
use crate::view::{
    Button, Dialog, Entry, Field, FieldKind, Intent, Overlay, Picker, Question, Topic,
};

/// Each with the value that choosing it gives. Null leaves the field out.
pub type Options = Vec<(Text, Value)>;

#[derive(Clone)]
pub struct Blank {
    pub label: Text,
    /// A JSON Pointer.
    pub at: String,
    pub input: Input,
    pub help: Text,
}

#[derive(Clone)]
pub enum Input {
    Line,
    Prose,
    Number,
    /// A number, or arithmetic on the sheet's numbers.
    Formula,
    Pounds,
    Flag,
    One(Options),
    Many(Options),
}

pub fn blank(label: Text, at: &str, input: Input) -> Blank {
    let help = match input {
        Input::Formula => text!("A number, or a sum such as 8 + proficiency + wis_mod."),
        _ => Text::default(),
    };
    Blank {
        label,
        at: at.into(),
        input,
        help,
    }
}

impl Blank {
    pub fn help(self, help: Text) -> Self {
        Self { help, ..self }
    }

    pub fn entry(&self, subject: &Value) -> Entry {
        let value = subject.pointer(&self.at).unwrap_or(&Value::Null);
        let entry = Entry::from(
            Button::opens(
                self.label.clone(),
                Topic::Studio(Question::Blank(self.at.clone())),
            )
            .to(self.help.clone()),
        );
        let name = |options: &Options, value: &Value| {
            options
                .iter()
                .find(|(_, it)| it == value)
                .map_or_else(|| typed(&plain(value)), |(name, _)| name.clone())
        };
        match &self.input {
            Input::Flag => {
                let is_on = value.as_bool().unwrap_or(false);
                let flip =
                    Intent::Studio(Step::Put(self.at.clone(), (!is_on).then_some(true.into())));
                Entry::from(
                    Button::new(self.label.clone(), flip)
                        .to(self.help.clone())
                        .on(is_on),
                )
                .value(if is_on { text!("yes") } else { text!("no") })
            }
            Input::Number => entry.value(typed(&plain(value))),
            Input::Pounds => entry.value(weight_text(value.as_i64().unwrap_or(0))),
            Input::Line | Input::Prose | Input::Formula => {
                entry.note(typed(&plain(value)).brief(200))
            }
            Input::One(options) => entry.note(name(options, value)),
            Input::Many(options) => entry.note(
                Text::join(
                    ", ",
                    value
                        .as_array()
                        .into_iter()
                        .flatten()
                        .map(|it| name(options, it)),
                )
                .brief(200),
            ),
        }
    }

    pub fn overlay(self, subject: &Value) -> Overlay {
        let (value, at) = (
            subject.pointer(&self.at).cloned().unwrap_or_default(),
            self.at.clone(),
        );
        let put = move |value: Value| {
            Intent::Studio(Step::Put(
                at.clone(),
                Some(value).filter(|it| !it.is_null()),
            ))
        };
        let picker = |entries| {
            Overlay::Picker(Picker {
                title: self.label.clone(),
                kicker: Text::default(),
                entries,
            })
        };
        let (kind, shown) = match &self.input {
            Input::One(options) => {
                let entry = |(name, option): &(Text, Value)| {
                    let intent = put(option.clone());
                    Button::submits(name.clone(), move |_| Ok(intent.clone()))
                        .on(*option == value)
                        .into()
                };
                return picker(options.iter().map(entry).collect());
            }
            Input::Many(options) => {
                let chosen = value.as_array().cloned().unwrap_or_default();
                let entry = |(name, option): &(Text, Value)| {
                    let is_on = chosen.contains(option);
                    let toggled = chosen
                        .iter()
                        .filter(|it| *it != option)
                        .chain((!is_on).then_some(option));
                    Button::new(name.clone(), put(toggled.cloned().collect()))
                        .on(is_on)
                        .into()
                };
                return picker(options.iter().map(entry).collect());
            }
            Input::Prose => (FieldKind::Prose, plain(&value)),
            Input::Number => (FieldKind::Number, plain(&value)),
            Input::Pounds => (FieldKind::Line, pounds_decimal(value.as_i64().unwrap_or(0))),
            Input::Line | Input::Formula | Input::Flag => (FieldKind::Line, plain(&value)),
        };
        let input = self.input.clone();
        Overlay::Dialog(Dialog {
            fields: vec![Field::new(self.label.clone(), &shown, kind)],
            buttons: vec![
                Button::submits(text!("Save"), move |fields| input.read(fields).map(&put))
                    .primary(),
            ],
            title: self.label,
            text: self.help,
            ..Dialog::default()
        })
    }
}

impl Input {
    /// An empty field is null.
    fn read(&self, fields: &[String]) -> Result<Value, Refusal> {
        let typed = text_in(fields, 0).trim().to_owned();
        Ok(match self {
            _ if typed.is_empty() => Value::Null,
            Self::Number => number_in::<i32>(fields, 0)?.into(),
            Self::Formula => number_in::<i32>(fields, 0).map_or(typed.into(), Value::from),
            Self::Pounds => weight_in(fields, 0)?.into(),
            _ => typed.into(),
        })
    }
}

pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
