//! The kinds of entry in a source.

use std::collections::BTreeMap;

use kernel::content::bare_id;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{ItemStack, Mechanics};
use crate::ability::Ability;
use crate::text_helpers::content_text;

/// A class table: named columns with one number for each level. Formulas read a column by its name.
pub type LevelTable = BTreeMap<String, Vec<i32>>;
/// The lowest score that is needed in each of some abilities.
pub type AbilityMinimums = BTreeMap<Ability, u8>;

/// A character class. Its features are separate entries that name it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Class {
    pub id: String,
    pub name: String,
    #[schemars(range(min = 2, max = 20))]
    pub hit_die: u8,
    pub table: LevelTable,
    /// What the class gives when it is a character's first. `later` applies when multiclassing into
    /// it.
    pub first: Mechanics,
    pub later: Mechanics,
    /// The scores needed to multiclass. Meeting any one of these sets is enough.
    pub needs: Vec<AbilityMinimums>,
}

/// A class feature, trait or option, and also a race, subrace, background, subclass, feat or condition.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Feature {
    pub id: String,
    pub name: String,
    pub text: String,
    /// The class that it belongs to. Without `lists`, the feature is gained at `level` of that
    /// class.
    #[schemars(extend("x-reads" = "classes"))]
    pub class: Option<String>,
    pub level: u8,
    /// A feature that the character must have for this one to be gained or offered, such as its
    /// subclass or race.
    #[schemars(extend("x-reads" = "features feats subclasses subraces races backgrounds conditions"))]
    pub with: Option<String>,
    /// The names of the lists that choices can offer this feature from.
    #[schemars(extend("x-id" = true))]
    pub lists: Vec<String>,
    pub needs: Prerequisites,
    pub is_repeatable: bool,
    /// If true, the sheet shows no card for it.
    pub is_hidden: bool,
    /// An earlier feature that this one improves. That feature's card takes this one's name.
    #[schemars(extend("x-reads" = "features"))]
    pub upgrades: Option<String>,
    /// How many levels a condition has. The states `level_1`, `level_2` and so on are set, and a
    /// long rest removes one level.
    pub levels: u8,
    pub rules: Mechanics,
}

/// What a character must have before taking a feature.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Prerequisites {
    pub abilities: AbilityMinimums,
    #[schemars(extend("x-reads" = "features feats subclasses subraces races backgrounds conditions"))]
    pub features: Vec<String>,
    #[schemars(extend("x-reads" = "spells"))]
    pub spells: Vec<String>,
}

/// A skill, and the ability that it is based on.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Skill {
    pub id: String,
    pub name: String,
    pub text: String,
    pub ability: Ability,
}

/// Something that a character can be proficient in.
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

/// The category of a proficiency.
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

/// A spell, with the dice that it rolls.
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
    /// Pairs of a level and the damage dice from that level on. It is the slot level, or the
    /// character level for a cantrip. The dice may use `{casting_mod}`.
    pub damage: Vec<(u8, String)>,
    pub healing: Vec<(u8, String)>,
    /// Dice that are neither damage nor healing, written like `damage`.
    pub other_roll: Vec<(u8, String)>,
    /// What the spell does to a character while it is active on them.
    pub rules: Mechanics,
    /// Whether a player wrote this spell in on their own sheet.
    #[serde(skip)]
    pub is_custom: bool,
}

/// An ordinary or magic item.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub id: String,
    pub name: String,
    pub text: String,
    /// Its category, and its rarity or price.
    pub note: String,
    /// The weight of one, in thousandths of a pound.
    pub weight: u32,
    /// The name and size of the bundle that it is sold in.
    pub bundle: Option<(String, u16)>,
    pub contents: Vec<ItemStack>,
    pub holds: Option<ContainerKind>,
    /// A character who has any one of these proficiencies is proficient with the item.
    #[schemars(extend("x-reads" = "proficiencies"))]
    pub proficiencies: Vec<String>,
    pub weapon: Option<Weapon>,
    pub armor: Option<Armor>,
    /// The ordinary weapons or armour that this magic item can be a version of.
    #[schemars(extend("x-reads" = "items"))]
    pub fits: Vec<String>,
    pub needs_attunement: bool,
    /// If true, this is only a heading for its variants, and can't be carried itself.
    pub is_heading: bool,
    /// Makes the item a spell scroll.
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

/// The statistics of an item that is a weapon.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    /// How many damage dice it rolls. `die` is their sides, and `versatile_die` their sides in two
    /// hands.
    pub dice: u8,
    pub die: u8,
    pub versatile_die: Option<u8>,
    #[schemars(extend("x-id" = true))]
    pub damage_type: String,
    /// Either `melee` or `ranged`, and its other properties. Each is a state during an attack with
    /// it.
    #[schemars(extend("x-id" = true))]
    pub properties: Vec<String>,
    pub range: String,
    #[schemars(extend("x-reads" = "items"))]
    pub ammunition: Option<String>,
}

/// The statistics of an item that is armour or a shield.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Armor {
    pub kind: ArmorKind,
    /// The base armour class, or for a shield, the bonus that it adds.
    pub class: u8,
    /// The most that Dexterity adds, if it has a limit.
    pub most_dex: Option<u8>,
    pub strength: u8,
    pub is_noisy: bool,
}

/// The category of a piece of armour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ArmorKind {
    #[default]
    Light,
    Medium,
    Heavy,
    Shield,
}

/// The spell level, save DC and attack bonus of a spell scroll.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scroll {
    pub level: u8,
    pub dc: u8,
    pub attack: u8,
}

/// A creature's stat block, which companions are made from.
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

/// A trait or an attack in a creature's stat block.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CreatureTrait {
    pub name: String,
    pub text: String,
    pub attack: Option<i8>,
    pub damage: Option<String>,
}

/// The rule tables that belong to no class. If there are several entries, the last one applies.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RuleTables {
    pub id: String,
    pub standard_array: Vec<u8>,
    pub points: u8,
    /// Each score that can be bought, with its cost.
    pub point_costs: Vec<(u8, u8)>,
    pub score_dice: String,
    /// The proficiency bonus at each character level.
    pub proficiency: Vec<u8>,
    /// A multiclass caster's spell slots, by caster level and then by spell level.
    pub multiclass_slots: Vec<Vec<u8>>,
    pub coins_per_pound: u16,
    /// The conditions that a character has while at 0 hit points.
    #[schemars(extend("x-reads" = "conditions"))]
    pub when_down: Vec<String>,
    /// The conditions that remain after recovering from 0 hit points, until the player ends them.
    #[schemars(extend("x-reads" = "conditions"))]
    pub on_waking: Vec<String>,
    /// The points that an heirloom weapon has, by its bearer's level.
    pub heirloom_points: Vec<u8>,
    /// The level at which each tier of upgrades opens.
    pub heirloom_tiers: Vec<u8>,
}

impl Weapon {
    /// Whether the weapon has a property, such as `finesse`.
    pub(crate) fn has(&self, property: &str) -> bool {
        self.properties.iter().any(|own| own == property)
    }

    /// The states that are set during any attack with this weapon.
    pub(crate) fn states(&self) -> impl Iterator<Item = &str> {
        self.properties
            .iter()
            .chain([&self.damage_type])
            .map(String::as_str)
    }
}

impl Spell {
    /// The states that are set while this spell is cast.
    pub(crate) fn states(&self) -> impl Iterator<Item = &str> {
        [bare_id(&self.id), &self.school]
            .into_iter()
            .chain(self.damage_type.as_deref())
    }

    /// The name to show. A custom spell's name is never translated.
    pub fn title(&self) -> Text {
        self.as_text(&self.name)
    }

    /// The text to show. A custom spell's text is never translated.
    pub(crate) fn description(&self) -> Text {
        self.as_text(&self.text)
    }

    fn as_text(&self, text: &str) -> Text {
        if self.is_custom {
            Text::verbatim(text)
        } else {
            content_text(text)
        }
    }

    /// Whether the spell lasts an hour at most, so that a short rest ends it.
    pub(crate) fn ends_within_the_hour(&self) -> bool {
        let duration = self.duration.to_lowercase();
        let words = Vec::from_iter(duration.split_whitespace());
        matches!(
            words[..],
            [.., "1", "hour"] | [.., "round" | "rounds" | "minute" | "minutes"]
        )
    }
}
