//! The five attributes, and a value for each.

use std::ops::Index;

use kernel::text::Text;
use serde::{Deserialize, Serialize};

use super::Table;

table!(
    /// One of the five attributes: strength, dexterity, constitution, faith and magic.
    Attribute { Str, Dex, Con, Fth, Mag }
);

impl Attribute {
    /// Returns the short name, such as `STR`.
    pub fn abbreviation(self) -> Text {
        self.label().upper()
    }
}

/// One value for each attribute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores<T = u32>([T; Attribute::ALL.len()]);

impl<T> Scores<T> {
    /// Calls `value_of` once for each attribute, in order.
    pub fn from_fn(mut value_of: impl FnMut(Attribute) -> T) -> Self {
        Self(std::array::from_fn(|index| value_of(Attribute::ALL[index])))
    }

    /// Lists each attribute with its value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Attribute, &T)> {
        Attribute::ALL.iter().copied().zip(&self.0)
    }

    /// Sets one attribute's value.
    pub fn set(&mut self, attribute: Attribute, value: T) {
        self.0[attribute as usize] = value;
    }
}

impl Scores {
    /// Returns the sum of all five values.
    pub fn total(&self) -> u32 {
        self.0
            .iter()
            .fold(0, |sum, &score| sum.saturating_add(score))
    }
}

impl<T> Index<Attribute> for Scores<T> {
    type Output = T;

    fn index(&self, attribute: Attribute) -> &T {
        &self.0[attribute as usize]
    }
}
