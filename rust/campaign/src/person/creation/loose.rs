//! Values of any shape, read where they are.

use std::borrow::Cow;

use serde_json::{Number, Value};

/// A value that may be anything: JSON, or a script's, which costs more to copy into JSON than to check.
/// Each question has no answer when the value is of another type.
pub trait Loose: Sized {
    fn is_null(&self) -> bool;
    fn text(&self) -> Option<Cow<'_, str>>;
    fn number(&self) -> Option<Number>;
    fn items(&self) -> Option<impl Iterator<Item = Self>>;
    fn entries(&self) -> Option<impl Iterator<Item = (Cow<'_, str>, Self)>>;

    /// A dictionary's value for each of `keys`, and whether it has other keys too.
    fn fields<const N: usize>(&self, keys: [&'static str; N]) -> Option<([Option<Self>; N], bool)> {
        self.fields_by_walking(keys)
    }

    /// [`Self::fields`], for a dictionary that has no quicker way.
    fn fields_by_walking<const N: usize>(
        &self,
        keys: [&str; N],
    ) -> Option<([Option<Self>; N], bool)> {
        let (mut values, mut has_others) = ([const { None }; N], false);
        for (key, value) in self.entries()? {
            match keys.iter().position(|it| *it == key) {
                Some(place) => values[place] = Some(value),
                None => has_others = true,
            }
        }
        Some((values, has_others))
    }
}

impl Loose for &Value {
    fn is_null(&self) -> bool {
        Value::is_null(self)
    }

    fn text(&self) -> Option<Cow<'_, str>> {
        self.as_str().map(Cow::from)
    }

    fn number(&self) -> Option<Number> {
        self.as_number().cloned()
    }

    fn items(&self) -> Option<impl Iterator<Item = Self>> {
        Some(self.as_array()?.iter())
    }

    fn entries(&self) -> Option<impl Iterator<Item = (Cow<'_, str>, Self)>> {
        Some(
            self.as_object()?
                .iter()
                .map(|(key, value)| (key.into(), value)),
        )
    }
}
