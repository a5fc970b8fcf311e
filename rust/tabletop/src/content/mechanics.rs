//! What an entry does to a sheet. Features, items, spells and conditions all say it this way.

use kernel::effects::{Effect, Formula};
use kernel::text;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Choice, LevelTable};
use crate::ability::Ability;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Mechanics {
    pub effects: Vec<Effect>,
    #[schemars(extend("x-reads" = "proficiencies"))]
    pub proficiencies: Vec<String>,
    /// What comes with it.
    #[schemars(extend("x-reads" = "features feats subclasses subraces races backgrounds conditions"))]
    pub features: Vec<String>,
    pub choices: Vec<Choice>,
    pub resources: Vec<Resource>,
    pub actions: Vec<Action>,
    pub riders: Vec<BonusDice>,
    pub spells: Vec<SpellGrant>,
    pub casting: Option<Casting>,
    /// Put in the inventory when this is gained.
    pub gear: Vec<ItemStack>,
    pub gold: u16,
    /// The label of a switch on the sheet. While that is on, the state `active` holds.
    pub switch: Option<String>,
    /// Of entries that share this name, only the first gained counts.
    #[schemars(extend("x-id" = true))]
    pub exclusive: Option<String>,
    /// What is left to the player, and why.
    pub manual: Option<String>,
}

/// A limited use. Features that give one id share it: the most uses, and the quickest refill.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Resource {
    #[schemars(extend("x-id" = true))]
    pub id: String,
    pub name: String,
    pub uses: Formula,
    pub refill: Refill,
    /// Dice, if a refill brings back only so many.
    pub regains: Option<String>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Refill {
    ShortRest,
    #[default]
    LongRest,
    Dawn,
    Never,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    /// The entry's own, if empty.
    pub name: String,
    pub time: ActionTime,
    /// Dice, in which `{formula}` stands for its value.
    pub roll: Option<String>,
    pub outcome: RollOutcome,
    /// What a target saves with, against `dc`.
    pub save: Option<Ability>,
    pub dc: Option<Formula>,
    #[schemars(extend("x-id" = true))]
    pub spends: Option<String>,
    pub cost: u16,
    /// It takes a spell slot, whose level `roll` reads as `slot`.
    pub spends_slot: bool,
    /// It uses up one of the item.
    pub consumes: bool,
    /// It turns the entry's switch on.
    pub starts: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ActionTime {
    #[default]
    Action,
    Bonus,
    Reaction,
    Other,
}

/// What a roll is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RollOutcome {
    #[default]
    Shown,
    /// Its dice are doubled after a critical hit.
    Strike,
    Heals,
    TemporaryHp,
}

/// Dice added to rolls.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BonusDice {
    /// `damage`, `attack`, or a check or save, or a group of them.
    #[schemars(extend("x-id" = true))]
    pub to: String,
    /// As an action's `roll`. It may begin with a minus.
    pub dice: String,
    /// The entry's switch goes off once it has been added to damage.
    pub is_once: bool,
    #[schemars(extend("x-id" = true))]
    pub when: Vec<String>,
    #[schemars(extend("x-id" = true))]
    pub unless: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpellGrant {
    #[schemars(extend("x-reads" = "spells"))]
    pub spell: String,
    /// Of the entry's class, or if it has none, of the character.
    pub level: u8,
    /// Only with this feature too.
    #[schemars(extend("x-reads" = "features feats subclasses subraces races backgrounds conditions"))]
    pub with: Option<String>,
    pub cast: CastingTerms,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CastingTerms {
    pub how: SpellGrantKind,
    #[schemars(extend("x-id" = true))]
    pub spends: Option<String>,
    pub cost: u16,
    /// That of the entry's class, or else the best of the character's, if not given.
    pub ability: Option<Ability>,
    /// The level that it is cast at without a slot, if above its own.
    pub slot: u8,
    pub dc: Option<u8>,
    pub attack: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SpellGrantKind {
    /// Without a slot.
    #[default]
    Free,
    /// Always prepared, and cast with a slot.
    Slots,
    /// Only as a ritual.
    Ritual,
    /// Added to the class's list, to be chosen like any other.
    Offered,
}

/// Makes the entry's class a caster.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Casting {
    pub ability: Ability,
    pub progression: Progression,
    /// The class whose spells it draws on, if not its own.
    #[schemars(extend("x-reads" = "classes"))]
    pub list: Option<String>,
    /// How many spells are known, or are in the book.
    pub known: Option<Formula>,
    /// How many are prepared: from those known if there is `known`, and otherwise from the whole list.
    pub prepared: Option<Formula>,
    pub has_rituals: bool,
    /// Columns that add to the class's own: `cantrips_known`, and `slots_1` to `slots_9`.
    pub table: LevelTable,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Progression {
    #[default]
    Full,
    Half,
    Third,
    Pact,
}

/// An item, and how many.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ItemStack(
    #[schemars(extend("x-reads" = "items magic_items"))] pub String,
    pub u16,
);

impl Default for Resource {
    fn default() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            uses: Formula::Number(1),
            refill: Refill::default(),
            regains: None,
        }
    }
}

impl Default for Action {
    fn default() -> Self {
        Self {
            name: String::new(),
            time: ActionTime::default(),
            roll: None,
            outcome: RollOutcome::default(),
            save: None,
            dc: None,
            spends: None,
            cost: 1,
            spends_slot: false,
            consumes: false,
            starts: false,
        }
    }
}

impl Default for CastingTerms {
    fn default() -> Self {
        Self {
            how: SpellGrantKind::default(),
            spends: None,
            cost: 1,
            ability: None,
            slot: 0,
            dc: None,
            attack: None,
        }
    }
}

impl Mechanics {
    /// Whether it does anything to a sheet.
    pub fn is_automated(&self) -> bool {
        let counts = [
            self.effects.len(),
            self.proficiencies.len(),
            self.features.len(),
            self.choices.len(),
            self.resources.len(),
            self.actions.len(),
            self.riders.len(),
            self.spells.len(),
        ];
        counts.iter().any(|&count| count > 0) || self.casting.is_some()
    }
}

/// Puts the value of each `{formula}` in its place.
pub(crate) fn fill_formulas(
    dice: &str,
    mut value_of: impl FnMut(&Formula) -> i64,
) -> Result<String, Text> {
    let mut pieces = dice.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (formula, rest) = piece.split_once('}').ok_or(text!("a `{` is not closed"))?;
        filled += &format!(
            "{}{rest}",
            value_of(&Formula::try_from(serde_json::Value::from(formula))?)
        );
    }
    Ok(filled
        .replace("+ -", "- ")
        .trim_end_matches(" + 0")
        .to_owned())
}
