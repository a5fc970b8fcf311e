//! A decision that an entry leaves to the player. Every one is made with the same picker.

use kernel::effects::Formula;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{CastingTerms, ItemStack, ProficiencyKind};
use crate::ability::Ability;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// Unique within its entry. Characters remember it.
    #[schemars(extend("x-id" = true))]
    pub id: String,
    pub label: String,
    #[serde(default = "one")]
    pub count: Formula,
    pub of: ChoiceKind,
    /// It is never listed as open.
    #[serde(default)]
    pub is_optional: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ChoiceKind {
    /// The features that name this list, or all the entries of the kind of this name.
    Features(#[schemars(extend("x-id" = true))] String),
    Proficiencies(#[schemars(extend("x-reads" = "proficiencies"))] Vec<String>),
    /// Any proficiency of these kinds.
    Kinds(Vec<ProficiencyKind>),
    /// Of the skills that the character has, and of these others.
    Expertise(#[schemars(extend("x-reads" = "proficiencies"))] Vec<String>),
    /// Each pick adds 1, up to 20.
    Abilities {
        among: Vec<Ability>,
        #[serde(default)]
        may_repeat: bool,
    },
    Spells(SpellChoice),
    /// A word that is picked holds as a state for the entry's effects.
    Words(#[schemars(extend("x-id" = true))] Vec<String>),
    Kits(Vec<Vec<ItemStack>>),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpellChoice {
    /// Any class's, if empty.
    #[schemars(extend("x-reads" = "classes"))]
    pub lists: Vec<String>,
    /// The lowest level and the highest.
    pub least: u8,
    pub most: Formula,
    pub rituals_only: bool,
    /// Only those that the entry's class knows already.
    pub known_only: bool,
    pub cast: CastingTerms,
}

fn one() -> Formula {
    Formula::Number(1)
}

impl Choice {
    pub fn new(id: &str, label: &str, count: Formula, of: ChoiceKind) -> Self {
        Self {
            id: id.into(),
            label: label.into(),
            count,
            of,
            is_optional: false,
        }
    }
}

impl Default for SpellChoice {
    fn default() -> Self {
        Self {
            lists: Vec::new(),
            least: 0,
            most: Formula::Number(0),
            rituals_only: false,
            known_only: false,
            cast: CastingTerms::default(),
        }
    }
}
