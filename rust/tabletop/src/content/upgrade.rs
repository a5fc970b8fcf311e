//! Upgrades that an heirloom weapon can buy.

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
