//! What an entry does to a sheet. Features, items, spells and conditions all describe it in the
//! same way.

use kernel::effects::{Effect, Formula};
use kernel::text;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Choice, LevelTable};
use crate::ability::Ability;

/// Everything that an entry does to a character's sheet.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Mechanics {
    pub effects: Vec<Effect>,
    #[schemars(extend("x-reads" = "proficiencies"))]
    pub proficiencies: Vec<String>,
    /// Other features that are gained with this entry.
    #[schemars(extend("x-reads" = "features feats subclasses subraces races backgrounds conditions"))]
    pub features: Vec<String>,
    pub choices: Vec<Choice>,
    pub resources: Vec<Resource>,
    pub actions: Vec<Action>,
    pub riders: Vec<BonusDice>,
    pub spells: Vec<SpellGrant>,
    pub casting: Option<Casting>,
    /// Items that are added to the inventory when this entry is gained.
    pub gear: Vec<ItemStack>,
    pub gold: u16,
    /// The label of an on/off switch on the sheet. The state `active` is set while it is on.
    pub switch: Option<String>,
    /// A group name. Of the entries that share it, only the first one gained applies.
    #[schemars(extend("x-id" = true))]
    pub exclusive: Option<String>,
    /// What the player must handle by hand, and why it is not automated.
    pub manual: Option<String>,
}

/// A limited use. Features that give the same id share one pool, with the most uses and the
/// quickest refill among them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Resource {
    #[schemars(extend("x-id" = true))]
    pub id: String,
    pub name: String,
    pub uses: Formula,
    pub refill: Refill,
    /// The dice that say how many uses a refill restores. Without them, it restores all.
    pub regains: Option<String>,
}

/// When a limited use comes back.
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

/// Something that the player can do with an entry, such as rolling dice or spending a limited use.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    /// The name to show. If it is empty, the entry's name is used.
    pub name: String,
    pub time: ActionTime,
    /// The dice to roll. A `{formula}` in them is replaced by its value.
    pub roll: Option<String>,
    pub outcome: RollOutcome,
    /// The ability that a target saves with, against `dc`.
    pub save: Option<Ability>,
    pub dc: Option<Formula>,
    #[schemars(extend("x-id" = true))]
    pub spends: Option<String>,
    pub cost: u16,
    /// If true, the action takes a spell slot, and `roll` can read the slot's level as `slot`.
    pub spends_slot: bool,
    /// If true, the action uses up one of the item.
    pub consumes: bool,
    /// If true, the action turns the entry's switch on.
    pub starts: bool,
}

/// What part of a turn an action takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ActionTime {
    #[default]
    Action,
    Bonus,
    Reaction,
    Other,
}

/// What the result of an action's roll is used for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RollOutcome {
    #[default]
    Shown,
    /// Damage, whose dice are doubled after a critical hit.
    Strike,
    Heals,
    TemporaryHp,
}

/// Extra dice that are added to other rolls.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BonusDice {
    /// The rolls that they are added to: `damage`, `attack`, a check, a save, or a group of those.
    #[schemars(extend("x-id" = true))]
    pub to: String,
    /// The dice, written like an action's `roll`. They may begin with a minus sign.
    pub dice: String,
    /// If true, the entry's switch turns off after the dice have been added to damage.
    pub is_once: bool,
    #[schemars(extend("x-id" = true))]
    pub when: Vec<String>,
    #[schemars(extend("x-id" = true))]
    pub unless: Vec<String>,
}

/// A spell that an entry gives to the character.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpellGrant {
    #[schemars(extend("x-reads" = "spells"))]
    pub spell: String,
    /// The level at which it is gained: in the entry's class, or of the character if the entry has
    /// no class.
    pub level: u8,
    /// A feature that the character must also have to gain the spell.
    #[schemars(extend("x-reads" = "features feats subclasses subraces races backgrounds conditions"))]
    pub with: Option<String>,
    pub cast: CastingTerms,
}

/// How a granted spell is cast, and what that costs.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CastingTerms {
    pub how: SpellGrantKind,
    #[schemars(extend("x-id" = true))]
    pub spends: Option<String>,
    pub cost: u16,
    /// The casting ability. The default is that of the entry's class, or else the character's best.
    pub ability: Option<Ability>,
    /// The level that the spell is cast at without a slot, if that is above its own level.
    pub slot: u8,
    pub dc: Option<u8>,
    pub attack: Option<u8>,
}

/// The way in which a granted spell can be cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SpellGrantKind {
    /// The spell is cast without a slot.
    #[default]
    Free,
    /// The spell is always prepared, and is cast with a slot.
    Slots,
    /// The spell can be cast only as a ritual.
    Ritual,
    /// The spell is added to the class's list, to be chosen like any other.
    Offered,
}

/// Makes the entry's class a spellcaster.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Casting {
    pub ability: Ability,
    pub progression: Progression,
    /// The class whose spell list it uses, if that is not its own.
    #[schemars(extend("x-reads" = "classes"))]
    pub list: Option<String>,
    /// How many spells are known, or are in the spellbook.
    pub known: Option<Formula>,
    /// How many spells are prepared. They come from the known spells if `known` is set, and
    /// otherwise from the whole list.
    pub prepared: Option<Formula>,
    pub has_rituals: bool,
    /// Extra columns for the class table: `cantrips_known`, and `slots_1` to `slots_9`.
    pub table: LevelTable,
}

/// How quickly a class gains spell slots, which matters when multiclassing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Progression {
    #[default]
    Full,
    Half,
    Third,
    Pact,
}

/// An item's id, and how many of it there are.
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
    /// Whether these mechanics change the sheet at all.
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

/// Replaces each `{formula}` in `dice` with its value.
///
/// # Errors
/// Fails if a brace is not closed, or a formula can't be parsed.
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
