//! The colours and finish of a character's dice.

use kernel::style::Colour;
use schemars::JsonSchema;
use serde::Deserialize;

/// The colours and the finish of a set of dice.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DiceSkin {
    pub id: String,
    pub name: String,
    /// The main colour of the die.
    pub body: Colour,
    pub veins: Colour,
    pub edges: Colour,
    pub numerals: Colour,
    /// How metallic the die is, as a percentage. `gloss` is a percentage too.
    #[schemars(range(max = 100))]
    pub metal: u8,
    #[schemars(range(max = 100))]
    pub gloss: u8,
}
