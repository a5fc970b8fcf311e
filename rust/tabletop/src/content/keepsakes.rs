//! What Starmarch adds of its own: upgrades for heirloom weapons, and looks for dice.

use kernel::style::Colour;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Mechanics;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Upgrade {
    pub id: String,
    pub name: String,
    pub text: String,
    /// `heirloom_tiers` in the rules gives the level at which each opens.
    #[schemars(range(min = 1, max = 20))]
    pub tier: u8,
    pub cost: u8,
    /// The upgrade that it builds on.
    #[schemars(extend("x-reads" = "upgrades"))]
    pub after: Option<String>,
    /// As an item's. The state `this` holds for the weapon itself.
    pub rules: Mechanics,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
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
