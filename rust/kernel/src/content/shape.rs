//! What a value must look like, compiled from the JSON Schema of a Rust type.
//!
//! A string field says what it holds with one of these keywords, which a list hands on to its items:
//!
//! | Keyword | The string is |
//! | --- | --- |
//! | `"x-id" = true` | A name in which letter case doesn't matter |
//! | `"x-gives" = "items goods"` | The id of an entry of these kinds, which this brings into play |
//! | `"x-reads" = ...` | Likewise, but it is only asked about |
//! | `"x-may-give" = ...` | Such an id, or any other name |
//! | `"x-asset" = "emblems/foes"` | The name of one of the game's assets, or of a mod's own picture or track |
//!
//! A value of any type with `"x-checked-by-the-rules" = true` is passed on as it is written.

use serde_json::{Map, Value};

/// What a JSON value must look like. It drives tolerant reading, errors and the editor's forms.
#[derive(Clone, Debug)]
pub enum Shape {
    /// Any value. The ruleset checks it itself.
    Any,
    Flag,
    Number {
        least: i64,
        most: i64,
    },
    /// Free text.
    Words,
    Formula,
    /// A string in which letter case doesn't matter.
    Name,
    Reference(Reference),
    /// The name of an asset in this folder.
    Asset(String),
    List(Box<Shape>),
    Tuple(Vec<Shape>),
    /// An object whose keys are names.
    Map(Box<Shape>),
    Record(Vec<Field>),
    /// An enum. It is written `"name"` or `{"name": ...}`, or, if it has a tag, `{"<tag>": "name",
    /// ...}`.
    Variants {
        tag: Option<String>,
        variants: Vec<(String, Option<Shape>)>,
    },
}

/// Describes a string that holds the id of another entry.
#[derive(Clone, Debug)]
pub struct Reference {
    /// The kinds that the entry may be of.
    pub kinds: Vec<String>,
    /// Whether the reference brings the entry into play.
    pub gives: bool,
    pub must_exist: bool,
}

/// One field of a [`Shape::Record`].
#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub about: String,
    pub is_required: bool,
    pub default: Value,
    pub shape: Shape,
}

impl Shape {
    /// Returns the shape of one of an object's fields.
    pub(super) fn of_field(&self, name: &str) -> &Self {
        match self {
            Self::Record(fields) => fields
                .iter()
                .find(|field| field.name == name)
                .map_or(&Self::Any, |field| &field.shape),
            Self::Map(inner) => inner,
            _ => &Self::Any,
        }
    }

    /// Compiles a JSON Schema, which must have no `$ref`.
    pub fn of(schema: &Value) -> Self {
        Self::compile(schema, None)
    }

    /// `outer` is the meaning that an enclosing list or option gives to its strings.
    fn compile(schema: &Value, outer: Option<Self>) -> Self {
        let string = Self::of_string(schema).or(outer);
        let options = Vec::from_iter(
            ["oneOf", "anyOf", "allOf"]
                .iter()
                .flat_map(|keyword| list(&schema[keyword]))
                .filter(|option| !is_null(option)),
        );
        let is = |kind: &str| {
            schema["type"] == kind || list(&schema["type"]).any(|listed| listed == kind)
        };
        match options[..] {
            _ if schema["x-checked-by-the-rules"] == true => Self::Any,
            _ if schema["format"] == "formula" => Self::Formula,
            [only] if schema["oneOf"].is_null() => Self::compile(only, string),
            [_, ..] => Self::variants(&options),
            [] if schema["enum"].is_array() => Self::variants(&[schema]),
            [] if is("boolean") => Self::Flag,
            [] if is("integer") => Self::number(schema),
            [] if is("string") => string.unwrap_or(Self::Words),
            [] if schema["items"].is_array() => {
                Self::Tuple(list(&schema["items"]).map(Self::of).collect())
            }
            [] if is("array") => Self::List(Self::compile(&schema["items"], string).into()),
            [] if schema["additionalProperties"].is_object() => {
                Self::Map(Self::compile(&schema["additionalProperties"], string).into())
            }
            [] if is("object") => Self::Record(fields(schema)),
            [] => Self::Any,
        }
    }

    fn of_string(schema: &Value) -> Option<Self> {
        let reference = |(keyword, gives, must_exist): (&str, bool, bool)| {
            let kinds = schema[keyword]
                .as_str()?
                .split(' ')
                .map(String::from)
                .collect();
            Some(Self::Reference(Reference {
                kinds,
                gives,
                must_exist,
            }))
        };
        [
            ("x-gives", true, true),
            ("x-reads", false, true),
            ("x-may-give", true, false),
        ]
        .into_iter()
        .find_map(reference)
        .or_else(|| Some(Self::Asset(schema["x-asset"].as_str()?.to_owned())))
        .or((schema["x-id"] == true).then_some(Self::Name))
    }

    fn number(schema: &Value) -> Self {
        let (least, most) = match schema["format"].as_str() {
            Some("int32") => (i32::MIN.into(), i32::MAX.into()),
            Some("uint32") => (0, u32::MAX.into()),
            _ => (i64::MIN, i64::MAX),
        };
        Self::Number {
            least: schema["minimum"].as_i64().unwrap_or(least),
            most: schema["maximum"].as_i64().unwrap_or(most),
        }
    }

    fn variants(options: &[&Value]) -> Self {
        let (mut tag, mut variants) = (None, Vec::new());
        for &option in options {
            variants.extend(constants(option).map(|name| (name, None)));
            let mut fields = fields(option);
            let is_tag = |field: &Field| option["properties"][&field.name]["const"].is_string();
            if let Some(index) = fields.iter().position(is_tag) {
                let key = fields.remove(index).name;
                variants.extend(
                    constants(&option["properties"][&key])
                        .map(|name| (name, Some(Self::Record(fields.clone())))),
                );
                tag = Some(key);
            } else {
                variants.extend(
                    fields
                        .into_iter()
                        .map(|field| (field.name, Some(field.shape))),
                );
            }
        }
        Self::Variants { tag, variants }
    }
}

fn fields(schema: &Value) -> Vec<Field> {
    let field = |(name, own): (&String, &Value)| Field {
        name: name.clone(),
        about: own["description"]
            .as_str()
            .unwrap_or_default()
            .replace('\n', " "),
        is_required: list(&schema["required"]).any(|required| required == name),
        default: own["default"].clone(),
        shape: Shape::of(own),
    };
    schema["properties"]
        .as_object()
        .into_iter()
        .flat_map(Map::iter)
        .map(field)
        .collect()
}

fn constants(schema: &Value) -> impl Iterator<Item = String> {
    list(&schema["enum"])
        .chain([&schema["const"]])
        .filter_map(Value::as_str)
        .map(String::from)
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn is_null(schema: &Value) -> bool {
    schema["type"] == "null" || schema.get("const") == Some(&Value::Null)
}
