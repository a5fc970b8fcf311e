//! Script values as the rules read them, with the same meanings that `to_json` gives.

use std::borrow::Cow;

use campaign::creation::Loose;
use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use serde_json::Number;

use super::json::{plain, string, to_json};
use super::{key, keyed};

pub struct Scripted(pub Variant);

impl Loose for Scripted {
    fn is_null(&self) -> bool {
        to_json(&self.0).is_null()
    }

    fn text(&self) -> Option<Cow<'_, str>> {
        let text = match self.0.try_to::<GString>() {
            Ok(text) => plain(&text),
            Err(_) => self.0.try_to::<StringName>().ok()?.to_string(),
        };
        Some(Cow::Owned(text))
    }

    fn number(&self) -> Option<Number> {
        let whole = self.0.try_to::<i64>().ok().map(Number::from);
        whole.or_else(|| to_json(&self.0).as_number().cloned())
    }

    fn items(&self) -> Option<impl Iterator<Item = Self>> {
        let array = self.0.try_to::<AnyArray>().ok()?;
        Some((0..array.len()).filter_map(move |place| array.get(place).map(Self)))
    }

    fn entries(&self) -> Option<impl Iterator<Item = (Cow<'_, str>, Self)>> {
        let dictionary = self.0.try_to::<AnyDictionary>().ok()?;
        let (keys, values) = (dictionary.keys_array(), dictionary.values_array());
        let entry = move |place| {
            Some((
                Cow::Owned(string(&keys.get(place)?)),
                Self(values.get(place)?),
            ))
        };
        Some((0..dictionary.len()).filter_map(entry))
    }

    /// Asking for a key costs a fraction of what walking a dictionary does.
    fn fields<const N: usize>(&self, keys: [&'static str; N]) -> Option<([Option<Self>; N], bool)> {
        let dictionary = self.0.try_to::<AnyDictionary>().ok()?;
        // A typed dictionary logs an error when it is asked for a key of another type.
        if dictionary.key_element_type().is_typed() {
            return self.fields_by_walking(keys);
        }
        let values = keys.map(|name| keyed::get(&self.0, &key(name)).map(Self));
        let has_others = dictionary.len() > values.iter().flatten().count();
        Some((values, has_others))
    }
}
