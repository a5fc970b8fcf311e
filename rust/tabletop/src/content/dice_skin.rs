//! The colours and finish of a character's dice.

use kernel::style::Colour;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DiceSkin {
    pub id: String,
    pub name: String,
    /// The die, the veins that run through it, its edges and its numerals.
    pub body: Colour,
    pub veins: Colour,
    pub edges: Colour,
    pub numerals: Colour,
    /// These two are percentages.
    #[schemars(range(max = 100))]
    pub metal: u8,
    #[schemars(range(max = 100))]
    pub gloss: u8,
}
