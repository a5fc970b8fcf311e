//! Converts script values to JSON values, which the rules read, and back.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use serde_json::{Map, Value};

/// A dictionary can contain itself, so conversion has limits. They are far above what the rules
/// read.
const MAX_DEPTH: usize = 16;
const MAX_CONTAINERS: usize = 4096;

/// Converts a script value to JSON. Anything that JSON can't hold, such as an object, a vector, NaN
/// or a cycle, becomes null, which the rules then refuse as the wrong type.
pub fn to_json(value: &Variant) -> Value {
    convert(value, MAX_DEPTH, &mut { MAX_CONTAINERS })
}

/// Like [`to_json`], but if `value` is a dictionary, `convert_entry` converts each of its values.
///
/// A caller can then skip the entries that it never reads, and a huge or circular entry can't use
/// up the bounds of the entries that follow it.
pub fn to_json_with(value: &Variant, convert_entry: impl FnMut(&str, &Variant) -> Value) -> Value {
    match value.try_to::<AnyDictionary>() {
        Ok(dictionary) => to_object(&dictionary, convert_entry),
        Err(_) => to_json(value),
    }
}

fn to_object(
    dictionary: &AnyDictionary,
    mut convert_entry: impl FnMut(&str, &Variant) -> Value,
) -> Value {
    // Reading two arrays takes far fewer calls into the engine than iterating the dictionary does.
    let (keys, values) = (dictionary.keys_array(), dictionary.values_array());
    let entry = |index| {
        let key = stringify(&keys.get(index)?);
        let value = convert_entry(&key, &values.get(index)?);
        Some((key, value))
    };
    let length = keys.len();
    let mut object = Map::with_capacity(length);
    object.extend((0..length).filter_map(entry));
    object.into()
}

/// Returns what a script's `str` would, without the cost of going through `Display`.
fn stringify(value: &Variant) -> String {
    value.stringify().chars().iter().collect()
}

fn from_json(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(items) => VarArray::from_iter(items.iter().map(from_json)).to_variant(),
        Value::Object(_) => to_dictionary(value).to_variant(),
    }
}

/// Converts a JSON object to a dictionary. Any other value gives an empty one.
pub fn to_dictionary(value: &Value) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (key, value) in value.as_object().into_iter().flatten() {
        dictionary.set(&key.to_variant(), &from_json(value));
    }
    dictionary
}

fn convert(value: &Variant, depth_left: usize, containers_left: &mut usize) -> Value {
    match value.get_type() {
        VariantType::BOOL => value.booleanize().into(),
        VariantType::INT => value.try_to::<i64>().ok().into(),
        // Godot's JSON turns every number into a float.
        VariantType::FLOAT => match value.try_to::<f64>() {
            Ok(whole) if whole as i64 as f64 == whole => (whole as i64).into(),
            other => other.ok().into(),
        },
        VariantType::STRING | VariantType::STRING_NAME => stringify(value).into(),
        _ if depth_left == 0 || *containers_left == 0 => Value::Null,
        kind => {
            *containers_left -= 1;
            let mut inner = |value: &Variant| convert(value, depth_left - 1, containers_left);
            if kind == VariantType::ARRAY
                && let Ok(array) = value.try_to::<AnyArray>()
            {
                array.iter_shared().map(|element| inner(&element)).collect()
            } else if let Ok(dictionary) = value.try_to::<AnyDictionary>() {
                to_object(&dictionary, |_, value| inner(value))
            } else {
                Value::Null
            }
        }
    }
}
