//! Turns an entry of any kind into the rows of an editor's form, one for each field.

use serde_json::{Map, Value, json};

use super::normalise::whole_number;
use super::shape::{Field, Shape};

/// One line of a form: a field, or an item of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// A JSON Pointer from the top of the entry.
    pub pointer: String,
    /// How far the row is indented.
    pub depth: usize,
    pub label: String,
    /// The field's description from its schema.
    pub about: String,
    pub input: Input,
    /// What to put at `pointer` to fill in an absent field, or to lengthen a list.
    pub addition: Option<Value>,
    pub can_remove: bool,
}

/// The control that edits a row, with its current value.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// No control. The row is an absent field, or a heading for the deeper rows that follow.
    None,
    Flag(bool),
    Number {
        value: i64,
        least: i64,
        most: i64,
    },
    Words(String),
    /// Anything else, to be edited as JSON.
    Json(String),
    /// A list to choose from. Each option has a label and the value that choosing it sets.
    Choice {
        chosen: String,
        options: Vec<(String, Value)>,
    },
}

/// A function that lists the ids of a kind, or the assets in a folder, given its name.
pub type IdLookup<'a> = &'a dyn Fn(&str) -> Vec<String>;

/// Builds the form for an entry. A patch has only the fields that it changes, so any of them can be
/// removed.
pub fn rows(shape: &Shape, entry: &Value, is_patch: bool, ids: IdLookup) -> Vec<Row> {
    let mut form = FormBuilder {
        ids,
        rows: Vec::new(),
    };
    form.add_children(shape, entry, "", 0, is_patch);
    form.rows
}

/// Returns the smallest value that has this shape, as a starting point for editing.
pub fn blank(shape: &Shape, ids: IdLookup) -> Value {
    match shape {
        Shape::Flag => true.into(),
        &Shape::Number { least, most } => 1.clamp(least, most.max(least)).into(),
        Shape::Formula => 1.into(),
        Shape::Any | Shape::Words | Shape::Name => "".into(),
        Shape::Reference(_) | Shape::Asset(_) => options(shape, ids)
            .into_iter()
            .next()
            .unwrap_or_default()
            .into(),
        Shape::List(_) => json!([]),
        Shape::Map(_) => json!({}),
        Shape::Tuple(shapes) => shapes.iter().map(|shape| blank(shape, ids)).collect(),
        Shape::Record(fields) => Value::from_iter(
            fields
                .iter()
                .filter(|field| field.is_required)
                .map(|field| (&field.name, blank(&field.shape, ids))),
        ),
        Shape::Variants { tag, variants } => variants.first().map_or(Value::Null, |first| {
            blank_variant(tag.as_deref(), first, &Value::Null, ids)
        }),
    }
}

/// Sets the value at the JSON Pointer, or removes it if `value` is `None`. A pointer that ends in
/// `/-` adds to a list. Returns `None` if the entry has no such place.
pub fn put(entry: &mut Value, pointer: &str, value: Option<Value>) -> Option<()> {
    let (parent, key) = pointer.rsplit_once('/')?;
    match (entry.pointer_mut(parent)?, value) {
        (Value::Object(map), Some(value)) => _ = map.insert(key.to_owned(), value),
        (Value::Object(map), None) => _ = map.shift_remove(key)?,
        (Value::Array(items), value) if key == "-" => items.extend(value),
        (Value::Array(items), value) => {
            let index = key
                .parse::<usize>()
                .ok()
                .filter(|&index| index < items.len())?;
            items.splice(index..=index, value);
        }
        _ => return None,
    }
    Some(())
}

struct FormBuilder<'a> {
    ids: IdLookup<'a>,
    rows: Vec<Row>,
}

impl FormBuilder<'_> {
    /// Adds a row for each child of `value`.
    fn add_children(
        &mut self,
        shape: &Shape,
        value: &Value,
        pointer: &str,
        depth: usize,
        is_patch: bool,
    ) {
        let row = |key: &dyn ToString, can_remove| Row {
            pointer: format!("{pointer}/{}", key.to_string()),
            depth,
            label: key.to_string(),
            about: String::new(),
            input: Input::None,
            addition: None,
            can_remove,
        };
        match (shape, value) {
            (Shape::Record(fields), Value::Object(map)) => {
                for field in fields
                    .iter()
                    .filter(|field| !is_patch || field.name != "id")
                {
                    let row = Row {
                        about: field.about.clone(),
                        ..row(&field.name, is_patch || !field.is_required)
                    };
                    match map.get(&field.name) {
                        Some(value) => self.add_row(row, &field.shape, value, is_patch),
                        None => self.rows.push(Row {
                            addition: Some(self.initial_value(field)),
                            can_remove: false,
                            ..row
                        }),
                    }
                }
            }
            (Shape::Any, Value::Object(map)) => map
                .iter()
                .for_each(|(key, child)| self.add_row(row(key, is_patch), shape, child, is_patch)),
            (Shape::Map(inner), Value::Object(map)) => map
                .iter()
                .for_each(|(key, child)| self.add_row(row(key, true), inner, child, is_patch)),
            (Shape::List(inner), Value::Array(items)) => items
                .iter()
                .enumerate()
                .for_each(|(index, item)| self.add_row(row(&index, true), inner, item, false)),
            (Shape::Tuple(shapes), Value::Array(items)) => {
                shapes
                    .iter()
                    .zip(items)
                    .enumerate()
                    .for_each(|(index, (shape, item))| {
                        self.add_row(row(&index, false), shape, item, false)
                    });
            }
            (Shape::Variants { tag, variants }, _) => {
                let chosen = variant_name(tag.as_deref(), value);
                match variants.iter().find(|(name, _)| *name == chosen) {
                    Some((_, Some(inner))) if tag.is_some() => {
                        self.add_children(inner, value, pointer, depth, false)
                    }
                    Some((name, Some(inner @ Shape::Record(_)))) => self.add_children(
                        inner,
                        &value[name],
                        &format!("{pointer}/{name}"),
                        depth,
                        false,
                    ),
                    Some((name, Some(inner))) => {
                        self.add_row(row(name, false), inner, &value[name], false)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Adds the row for `value` itself, and then those of its children.
    fn add_row(&mut self, mut row: Row, shape: &Shape, value: &Value, is_patch: bool) {
        let options = options(shape, self.ids);
        let is_closed = !matches!(shape, Shape::Reference(reference) if !reference.must_exist);
        row.input = match (shape, value, whole_number(value)) {
            (Shape::Variants { tag, variants }, ..) => Input::Choice {
                chosen: variant_name(tag.as_deref(), value),
                options: variants
                    .iter()
                    .map(|option| {
                        (
                            option.0.clone(),
                            blank_variant(tag.as_deref(), option, value, self.ids),
                        )
                    })
                    .collect(),
            },
            (Shape::Flag, &Value::Bool(flag), _) => Input::Flag(flag),
            (&Shape::Number { least, most }, _, Some(value)) => {
                Input::Number { value, least, most }
            }
            (Shape::Formula, Value::Number(number), _) => Input::Words(number.to_string()),
            (_, Value::String(text), _)
                if !options.is_empty() && (is_closed || options.contains(text)) =>
            {
                Input::Choice {
                    chosen: text.clone(),
                    options: options
                        .into_iter()
                        .map(|option| (option.clone(), option.into()))
                        .collect(),
                }
            }
            (_, Value::String(text), _) => Input::Words(text.clone()),
            (Shape::List(inner), Value::Array(items), _) => {
                row.addition = Some(
                    items
                        .iter()
                        .cloned()
                        .chain([blank(inner, self.ids)])
                        .collect(),
                );
                Input::None
            }
            (Shape::Tuple(_), Value::Array(_), _)
            | (Shape::Any | Shape::Map(_) | Shape::Record(_), Value::Object(_), _) => Input::None,
            _ => Input::Json(value.to_string()),
        };
        let (pointer, depth) = (row.pointer.clone(), row.depth);
        self.rows.push(row);
        self.add_children(shape, value, &pointer, depth + 1, is_patch);
    }

    /// Returns the value that an absent field starts with. Someone adds a field in order to use it,
    /// so a flag starts true and a list starts with one item.
    fn initial_value(&self, field: &Field) -> Value {
        match (&field.shape, &field.default) {
            (Shape::List(inner), _) => json!([blank(inner, self.ids)]),
            (Shape::Flag, _) | (_, Value::Null) => blank(&field.shape, self.ids),
            (_, default) => default.clone(),
        }
    }
}

fn options(shape: &Shape, ids: IdLookup) -> Vec<String> {
    match shape {
        Shape::Reference(reference) => reference.kinds.iter().flat_map(|kind| ids(kind)).collect(),
        Shape::Asset(folder) => ids(folder),
        _ => Vec::new(),
    }
}

/// Returns the name of the variant that `value` holds.
fn variant_name(tag: Option<&str>, value: &Value) -> String {
    let key = value.as_object().and_then(|object| object.keys().next());
    let name = tag.map_or(value.as_str().or(key.map(String::as_str)), |tag| {
        value[tag].as_str()
    });
    super::normalise::normalise_name(name.unwrap_or_default())
}

/// Returns a starting value for a variant. A tagged one keeps the fields that it shares with `old`.
fn blank_variant(
    tag: Option<&str>,
    (name, shape): &(String, Option<Shape>),
    old: &Value,
    ids: IdLookup,
) -> Value {
    match (tag, shape) {
        (Some(tag), Some(Shape::Record(fields))) => {
            let field = |field: &Field| {
                Some((
                    field.name.clone(),
                    old.get(&field.name)
                        .cloned()
                        .or(field.is_required.then(|| blank(&field.shape, ids)))?,
                ))
            };
            Map::from_iter(
                [(tag.to_owned(), json!(name))]
                    .into_iter()
                    .chain(fields.iter().filter_map(field)),
            )
            .into()
        }
        (_, Some(shape)) => json!({name: blank(shape, ids)}),
        (_, None) => json!(name),
    }
}
