//! The kinds of entry in a source.

use std::collections::BTreeMap;

use kernel::content::bare_id;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{ItemStack, Mechanics};
use crate::ability::Ability;
use crate::text_helpers::content_text;

/// Columns of a number for each level. Formulas read a column by its name.
pub type LevelTable = BTreeMap<String, Vec<i32>>;
pub type AbilityMinimums = BTreeMap<Ability, u8>;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Class {
    pub id: String,
    pub name: String,
    #[schemars(range(min = 2, max = 20))]
    pub hit_die: u8,
    pub table: LevelTable,
    /// What it gives as a character's first class, and as a later one.
    pub first: Mechanics,
    pub later: Mechanics,
    /// To multiclass, all of one of these must be met.
    pub needs: Vec<AbilityMinimums>,
}

/// A class feature, trait or option, and also a race, subrace, background, subclass, feat or condition.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Feature {
    pub id: String,
    pub name: String,
    pub text: String,
    /// With a class and no `lists`, it is gained at `level` of that class.
    #[schemars(extend("x-reads" = "classes"))]
    pub class: Option<String>,
    pub level: u8,
    /// It is gained or offered only with this one, such as its subclass or race.
    #[schemars(extend("x-reads" = "features feats subclasses subraces races backgrounds conditions"))]
    pub with: Option<String>,
    /// The lists that offer it.
    #[schemars(extend("x-id" = true))]
    pub lists: Vec<String>,
    pub needs: Prerequisites,
    pub is_repeatable: bool,
    /// It has no card.
    pub is_hidden: bool,
    /// The earlier feature whose card takes this one's name.
    #[schemars(extend("x-reads" = "features"))]
    pub upgrades: Option<String>,
    /// A condition's levels, for which the states `level_1` and so on hold. A long rest ends one.
    pub levels: u8,
    pub rules: Mechanics,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Prerequisites {
    pub abilities: AbilityMinimums,
    #[schemars(extend("x-reads" = "features feats subclasses subraces races backgrounds conditions"))]
    pub features: Vec<String>,
    #[schemars(extend("x-reads" = "spells"))]
    pub spells: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Skill {
    pub id: String,
    pub name: String,
    pub text: String,
    pub ability: Ability,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Proficiency {
    pub id: String,
    pub name: String,
    pub kind: ProficiencyKind,
    /// The skill or save that it trains.
    #[schemars(extend("x-id" = true))]
    pub trains: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProficiencyKind {
    Armor,
    Weapon,
    #[default]
    Tool,
    Language,
    Skill,
    Save,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Spell {
    pub id: String,
    pub name: String,
    pub text: String,
    #[schemars(range(max = 9))]
    pub level: u8,
    #[schemars(extend("x-id" = true))]
    pub school: String,
    pub time: String,
    pub range: String,
    pub components: String,
    pub duration: String,
    pub is_ritual: bool,
    pub needs_concentration: bool,
    #[schemars(extend("x-reads" = "classes"))]
    pub classes: Vec<String>,
    pub is_attack: bool,
    pub save: Option<Ability>,
    #[schemars(extend("x-id" = true))]
    pub damage_type: Option<String>,
    /// Dice, from each slot level on, or for a cantrip, each character level. They may read `casting_mod`.
    pub damage: Vec<(u8, String)>,
    pub healing: Vec<(u8, String)>,
    /// Dice that are neither.
    pub other_roll: Vec<(u8, String)>,
    /// What it does to someone that it is on.
    pub rules: Mechanics,
    /// By a player, on one sheet.
    #[serde(skip)]
    pub is_custom: bool,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub id: String,
    pub name: String,
    pub text: String,
    /// Its category, and its rarity or price.
    pub note: String,
    /// Of one, in thousandths of a pound.
    pub weight: u32,
    /// The name and the count of the lot that it is sold in.
    pub bundle: Option<(String, u16)>,
    pub contents: Vec<ItemStack>,
    pub holds: Option<ContainerKind>,
    /// Any of these is proficiency with it.
    #[schemars(extend("x-reads" = "proficiencies"))]
    pub proficiencies: Vec<String>,
    pub weapon: Option<Weapon>,
    pub armor: Option<Armor>,
    /// The weapons or armour that it can be.
    #[schemars(extend("x-reads" = "items"))]
    pub fits: Vec<String>,
    pub needs_attunement: bool,
    /// It can't be had itself: only its variants can.
    pub is_heading: bool,
    /// It is a scroll of a spell of this level.
    pub scroll: Option<Scroll>,
    pub rules: Mechanics,
}

/// Whether a container's contents add to the weight carried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ContainerKind {
    #[default]
    Weight,
    NoWeight,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    /// How many dice and their sides, and the sides in two hands.
    pub dice: u8,
    pub die: u8,
    pub versatile_die: Option<u8>,
    #[schemars(extend("x-id" = true))]
    pub damage_type: String,
    /// `melee` or `ranged`, and its properties. They hold as states.
    #[schemars(extend("x-id" = true))]
    pub properties: Vec<String>,
    pub range: String,
    #[schemars(extend("x-reads" = "items"))]
    pub ammunition: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Armor {
    pub kind: ArmorKind,
    /// The base, or for a shield, what it adds.
    pub class: u8,
    /// The most that Dexterity adds, if it has a limit.
    pub most_dex: Option<u8>,
    pub strength: u8,
    pub is_noisy: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ArmorKind {
    #[default]
    Light,
    Medium,
    Heavy,
    Shield,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scroll {
    pub level: u8,
    pub dc: u8,
    pub attack: u8,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Creature {
    pub id: String,
    pub name: String,
    /// Its size, type and challenge.
    pub note: String,
    pub armor_class: u8,
    pub hit_points: u16,
    pub speed: String,
    pub scores: BTreeMap<Ability, u8>,
    /// Its skills, senses, defences and languages.
    pub text: String,
    pub traits: Vec<CreatureTrait>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CreatureTrait {
    pub name: String,
    pub text: String,
    pub attack: Option<i8>,
    pub damage: Option<String>,
}

/// The tables that belong to no class. Of several entries, the last applies.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RuleTables {
    pub id: String,
    pub standard_array: Vec<u8>,
    pub points: u8,
    /// Each score that can be bought, with its cost.
    pub point_costs: Vec<(u8, u8)>,
    pub score_dice: String,
    /// By character level.
    pub proficiency: Vec<u8>,
    /// By caster level, and then by spell level.
    pub multiclass_slots: Vec<Vec<u8>>,
    pub coins_per_pound: u16,
    /// The conditions that hold at 0 hit points.
    #[schemars(extend("x-reads" = "conditions"))]
    pub when_down: Vec<String>,
    /// The conditions that are left on waking from there, until the player ends them.
    #[schemars(extend("x-reads" = "conditions"))]
    pub on_waking: Vec<String>,
    /// The points that an heirloom weapon has, by its bearer's level.
    pub heirloom_points: Vec<u8>,
    /// The level at which each tier of upgrades opens.
    pub heirloom_tiers: Vec<u8>,
}

impl Weapon {
    pub(crate) fn has(&self, property: &str) -> bool {
        self.properties.iter().any(|own| own == property)
    }

    /// Those that hold during any attack with it.
    pub(crate) fn states(&self) -> impl Iterator<Item = &str> {
        self.properties
            .iter()
            .chain([&self.damage_type])
            .map(String::as_str)
    }
}

impl Spell {
    /// Those that hold while it is cast.
    pub(crate) fn states(&self) -> impl Iterator<Item = &str> {
        [bare_id(&self.id), &self.school]
            .into_iter()
            .chain(self.damage_type.as_deref())
    }

    pub fn title(&self) -> Text {
        self.wording(&self.name)
    }

    pub(crate) fn description(&self) -> Text {
        self.wording(&self.text)
    }

    fn wording(&self, text: &str) -> Text {
        if self.is_custom {
            Text::verbatim(text)
        } else {
            content_text(text)
        }
    }

    pub(crate) fn ends_within_the_hour(&self) -> bool {
        let duration = self.duration.to_lowercase();
        let words = Vec::from_iter(duration.split_whitespace());
        matches!(
            words[..],
            [.., "1", "hour"] | [.., "round" | "rounds" | "minute" | "minutes"]
        )
    }
}
