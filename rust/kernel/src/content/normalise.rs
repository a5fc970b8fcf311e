//! Checks a JSON value against its shape, and tidies what people write by hand: `"3"` and `3.0`
//! become 3, names become lower case, and references gain their source's id. Every error is
//! collected, not only the first.

use serde_json::{Map, Value};

use super::error::did_you_mean;
use super::shape::{Field, Reference, Shape};
use crate::effects::Formula;
use crate::text;
use crate::text::Text;

/// The most errors that one check lists. The limit bounds the time that a hostile file can take.
pub const MAX_ERRORS: usize = 100;
/// The longest string, in bytes. No screen could show more.
const MAX_TEXT_BYTES: usize = 200_000;
/// How much of a key an error repeats in its field path.
const MAX_KEY_CHARS: usize = 100;

/// Looks up the entries and assets that a value names. An error describes the problem in words.
pub(super) trait NameResolver {
    /// Returns the full id of the entry that `name` refers to.
    fn resolve_entry(&mut self, reference: &Reference, name: &str) -> Result<String, Text>;
    /// Returns the full name of the asset of `folder`, or the mod's own file, that `name` refers to.
    fn resolve_asset(&self, folder: &str, name: &str) -> Result<String, Text>;
}

/// Walks a value and its shape together, tidying the value and collecting errors.
pub(super) struct Normaliser<'a> {
    names: &'a mut dyn NameResolver,
    /// The path of the field being visited, such as `.habits[0].name`.
    field: String,
    /// Each error, as a field path and a problem.
    pub errors: Vec<(String, Text)>,
    /// Whether the value can still be deserialised. A broken reference leaves this true.
    pub is_readable: bool,
}

impl<'a> Normaliser<'a> {
    pub fn new(names: &'a mut dyn NameResolver) -> Self {
        Self {
            names,
            field: String::new(),
            errors: Vec::new(),
            is_readable: true,
        }
    }

    /// Tidies `value` in place. A patch may leave fields out, and may give null to remove one.
    pub fn normalise(&mut self, shape: &Shape, value: &mut Value, is_patch: bool) {
        if self.errors.len() >= MAX_ERRORS {
            return self.is_readable = false;
        }
        match (shape, &mut *value) {
            (_, Value::String(text)) if text.len() > MAX_TEXT_BYTES => self.reject(text!(
                "is longer than {limit} bytes",
                limit = MAX_TEXT_BYTES
            )),
            (Shape::Any, _) | (Shape::Flag, Value::Bool(_)) | (Shape::Words, Value::String(_)) => {}
            (Shape::Flag, Value::String(text)) if normalise_name(text).parse::<bool>().is_ok() => {
                *value = (normalise_name(text) == "true").into()
            }
            (&Shape::Number { least, most }, _) => match whole_number(value) {
                Some(number) if (least..=most).contains(&number) => *value = number.into(),
                Some(number) => self.reject(text!(
                    "is {number}, and must be from {least} to {most}",
                    number = Text::plain(number),
                    least = Text::plain(least),
                    most = Text::plain(most)
                )),
                None => self.reject_type(value, text!("a whole number")),
            },
            (Shape::Formula, _) => match whole_number(value) {
                Some(number) => *value = number.into(),
                None => Formula::try_from(value.clone())
                    .err()
                    .into_iter()
                    .for_each(|problem| self.reject(problem)),
            },
            (Shape::Name, Value::String(text)) => *text = normalise_name(text),
            (Shape::Reference(reference), Value::String(text)) => {
                match self.names.resolve_entry(reference, &normalise_name(text)) {
                    Ok(id) => *text = id,
                    Err(problem) => self.errors.push((self.field.clone(), problem)),
                }
            }
            (Shape::Asset(folder), Value::String(text)) => {
                *text = super::media::name_of(text);
                match self.names.resolve_asset(folder, text) {
                    Ok(name) => *text = name,
                    Err(problem) => self.errors.push((self.field.clone(), problem)),
                }
            }
            (Shape::List(shape), Value::Array(items)) => {
                self.normalise_items(std::iter::repeat(&**shape), items)
            }
            (Shape::Tuple(shapes), Value::Array(items)) if shapes.len() == items.len() => {
                self.normalise_items(shapes.iter(), items)
            }
            (Shape::Map(shape), Value::Object(map)) => self.normalise_map(shape, map, is_patch),
            (Shape::Record(fields), Value::Object(map)) => {
                self.normalise_record(fields, map, is_patch)
            }
            (
                Shape::Variants {
                    tag: Some(tag),
                    variants,
                },
                Value::Object(map),
            ) => self.normalise_tagged(tag, variants, map),
            (
                Shape::Variants {
                    tag: None,
                    variants,
                },
                _,
            ) => self.normalise_untagged(variants, value),
            (Shape::Flag, _) => self.reject_type(value, text!("true or false")),
            (Shape::List(_), _) => self.reject_type(value, text!("a list in [ ]")),
            (Shape::Tuple(shapes), _) => {
                self.reject_type(value, text!("a list of {count}", count = shapes.len()))
            }
            (Shape::Map(_) | Shape::Record(_) | Shape::Variants { .. }, _) => {
                self.reject_type(value, text!("an object in { }"))
            }
            _ => self.reject_type(value, text!("text in quotes")),
        }
    }

    fn normalise_items<'s>(
        &mut self,
        shapes: impl Iterator<Item = &'s Shape>,
        items: &mut [Value],
    ) {
        for (index, (shape, item)) in shapes.zip(items).enumerate() {
            self.in_field(&["[", &index.to_string(), "]"], |this| {
                this.normalise(shape, item, false)
            });
        }
    }

    fn normalise_map(&mut self, shape: &Shape, map: &mut Map<String, Value>, is_patch: bool) {
        for (key, mut value) in std::mem::take(map) {
            self.in_field(&[".", &key], |this| {
                if !(is_patch && value.is_null()) {
                    this.normalise(shape, &mut value, is_patch);
                }
                if map.insert(normalise_name(&key), value).is_some() {
                    this.reject(text!("is given twice"));
                }
            });
        }
    }

    fn normalise_record(&mut self, fields: &[Field], map: &mut Map<String, Value>, is_patch: bool) {
        map.retain(|_, value| is_patch || !value.is_null());
        let mut is_misspelt = false;
        for (key, value) in map.iter_mut().take(MAX_ERRORS) {
            self.in_field(&[".", key], |this| {
                match fields.iter().find(|field| field.name == *key) {
                    Some(_) if value.is_null() => {}
                    Some(field) => this.normalise(&field.shape, value, is_patch),
                    None => {
                        is_misspelt = true;
                        let nearest =
                            did_you_mean(key, fields.iter().map(|field| field.name.as_str()));
                        this.reject(text!(
                            "unknown field `{key}`{nearest}",
                            key = Text::clipped(key, MAX_KEY_CHARS),
                            nearest = nearest
                        ));
                    }
                }
            });
        }
        // A misspelt field is one mistake, not also a missing one.
        for field in fields
            .iter()
            .filter(|field| field.is_required && !is_patch && !is_misspelt)
        {
            if !map.contains_key(&field.name) {
                self.in_field(&[".", &field.name], |this| this.reject(text!("is missing")));
            }
        }
    }

    fn normalise_tagged(
        &mut self,
        tag: &str,
        variants: &[(String, Option<Shape>)],
        map: &mut Map<String, Value>,
    ) {
        let Some(written) = map.shift_remove(tag) else {
            return self.in_field(&[".", tag], |this| this.reject(text!("is missing")));
        };
        let chosen = written
            .as_str()
            .map_or_else(|| written.to_string(), normalise_name);
        match variants.iter().find(|(name, _)| *name == chosen) {
            Some((_, Some(Shape::Record(fields)))) => self.normalise_record(fields, map, false),
            _ => self.in_field(&[".", tag], |this| {
                this.reject_unknown_variant(&chosen, variants)
            }),
        }
        map.insert(tag.to_owned(), chosen.into());
    }

    fn normalise_untagged(&mut self, variants: &[(String, Option<Shape>)], value: &mut Value) {
        let (chosen, inner) = match value.take() {
            Value::String(text) => (normalise_name(&text), None),
            Value::Object(map) if map.len() == 1 => map
                .into_iter()
                .map(|(key, inner)| (normalise_name(&key), Some(inner)))
                .next()
                .unwrap_or_default(),
            other => {
                return self.reject_type(
                    &other,
                    text!("one name, or an object with one name as its key"),
                );
            }
        };
        match (variants.iter().find(|(name, _)| *name == chosen), inner) {
            (None, _) => self.reject_unknown_variant(&chosen, variants),
            (Some((_, None)), None) => *value = chosen.into(),
            (Some((_, None)), Some(_)) => self.reject(text!(
                "`{chosen}` takes no value; write \"{chosen}\"",
                chosen = Text::plain(&chosen)
            )),
            (Some((_, Some(_))), None) => self.reject(text!(
                "`{chosen}` needs a value; write {\"{chosen}\": ...}",
                chosen = Text::plain(&chosen)
            )),
            (Some((_, Some(shape))), Some(mut inner)) => {
                self.in_field(&[".", &chosen], |this| {
                    this.normalise(shape, &mut inner, false)
                });
                *value = Value::from_iter([(chosen, inner)]);
            }
        }
    }

    fn reject_unknown_variant(&mut self, chosen: &str, variants: &[(String, Option<Shape>)]) {
        let nearest = did_you_mean(chosen, variants.iter().map(|(name, _)| name.as_str()));
        self.reject(text!(
            "unknown name {name}{nearest}",
            nearest = nearest,
            name = Text::quoted(chosen)
        ));
    }

    /// Runs `work` with `step` added to the current field path.
    fn in_field(&mut self, step: &[&str], work: impl FnOnce(&mut Self)) {
        let length = self.field.len();
        self.field.extend(
            step.iter()
                .flat_map(|part| part.chars().take(MAX_KEY_CHARS)),
        );
        work(self);
        self.field.truncate(length);
    }

    fn reject_type(&mut self, value: &Value, wanted: Text) {
        let found = match value {
            Value::Array(_) => text!("a list"),
            Value::Object(_) => text!("an object"),
            Value::String(text) => Text::quoted(text),
            plain => Text::plain(plain),
        };
        self.reject(text!(
            "is {found}, and must be {wanted}",
            found = found,
            wanted = wanted
        ));
    }

    fn reject(&mut self, problem: Text) {
        self.is_readable = false;
        self.errors.push((self.field.clone(), problem));
    }
}

/// Trims a name and puts it in lower case.
pub(super) fn normalise_name(written: &str) -> String {
    written.trim().to_lowercase()
}

/// Reads an integer that is written as `3`, `3.0` or `"3"`.
pub(super) fn whole_number(value: &Value) -> Option<i64> {
    /// Past this, a float no longer holds every whole number.
    const EXACT: f64 = (1_u64 << 53) as f64;
    let text = value.as_str().map(str::trim);
    // "1.000" is a thousand in much of the world, so only a single zero is taken for a decimal.
    let written = text.and_then(|digits| digits.strip_suffix(".0").unwrap_or(digits).parse().ok());
    let float = value
        .as_f64()
        .filter(|float| float.fract() == 0.0 && float.abs() < EXACT);
    value
        .as_i64()
        .or(written)
        .or(float.map(|float| float as i64))
}

/// Applies a patch. Objects are merged key by key, and anything else, even a list, is replaced.
pub(super) fn apply_patch(shape: &Shape, target: &mut Value, patch: Value) {
    match (target, patch) {
        (Value::Object(target), Value::Object(patch))
            if !matches!(shape, Shape::Variants { .. }) =>
        {
            for (key, value) in patch {
                if value.is_null() {
                    target.shift_remove(&key);
                } else {
                    let inner = shape.of_field(&key);
                    apply_patch(inner, target.entry(key).or_insert(Value::Null), value);
                }
            }
        }
        (target, patch) => *target = patch,
    }
}
