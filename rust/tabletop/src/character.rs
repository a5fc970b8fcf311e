//! The stored form of a character: what the player chose, wrote and spent. It names entries by id
//! and holds no derived number, so it loses nothing when a source is missing.

use std::collections::{BTreeMap, BTreeSet};

use kernel::content::{MAX_ENTRIES, SourceName};
use kernel::dice::RollResult;
use kernel::store::Document;
use kernel::text;
use kernel::text::Text;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::content::Refill;

/// The highest character level.
pub(crate) const MAX_LEVEL: usize = 20;
/// This many successful death saves make a character stable, and this many failures kill them.
pub(crate) const DEATH_SAVES: u8 = 3;
/// The largest count or amount that a player may enter.
pub(crate) const MAX_NUMBER: i64 = 1_000_000_000;
/// The most characters that a name may have.
pub(crate) const MAX_NAME_LENGTH: usize = 80;
/// The most characters that a note or description may have.
pub(crate) const MAX_TEXT_LENGTH: usize = 50_000;
/// How deeply containers may be nested.
const MAX_CONTAINER_DEPTH: usize = 32;

/// A number that permanently identifies one of a character's items, companions or custom entries.
pub type Serial = u32;

/// Everything that is saved about a character. [`Sheet`](crate::sheet::Sheet) works out the
/// numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Character {
    pub name: String,
    pub details: BTreeMap<Detail, String>,
    /// A picture file, in Base64.
    pub portrait: Option<String>,
    pub sources: Vec<SourceName>,
    pub scores: Scores,
    pub levels: Vec<ClassLevel>,
    /// The options picked for each decision, by the decision's key, oldest first.
    pub picks: BTreeMap<String, Vec<String>>,
    pub overrides: BTreeMap<String, i64>,
    /// Senses that an imported file gave beyond the rules, with their range in feet. `defences` is
    /// the same for resistances and immunities.
    pub senses: BTreeMap<String, u32>,
    pub defences: BTreeSet<String>,
    pub health: Health,
    pub is_inspired: bool,
    /// The current conditions, each with its level. A condition without levels has level 1.
    pub conditions: BTreeMap<String, u8>,
    /// How much of each pool is spent, by the pool's key.
    pub spent: BTreeMap<String, u32>,
    /// The keys of the switches that are on.
    pub active: BTreeSet<String>,
    pub concentration: Option<String>,
    /// The DC of the concentration save that the latest damage calls for, until it is rolled.
    pub concentration_dc: Option<u32>,
    pub inventory: Vec<CarriedItem>,
    /// The count of each coin, from copper to platinum.
    pub coins: [u32; 5],
    /// The name and text of each feature card that has been edited.
    pub cards: BTreeMap<String, (String, String)>,
    pub written: Vec<CustomEntry>,
    pub companions: Vec<Companion>,
    pub last_serial: Serial,
    pub seed: i64,
    /// How many rolls have been made. Each takes its own stream of the seed.
    pub rolls: u64,
    /// The most recent rolls, with the newest last.
    pub log: Vec<Roll>,
    /// The attack that scored a critical hit, until its damage is rolled.
    pub critical: Option<AttackSource>,
    /// Kept for dice that are rolled after the damage, such as a smite.
    pub last_hit_was_critical: bool,
    /// The ammunition whose last piece the latest attack fired, until its damage is rolled.
    pub emptied: Option<Serial>,
    pub tray: TraySide,
    /// The id of the dice skin, or `None` for the default.
    pub dice: Option<String>,
}

/// A piece of free text about a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    #[default]
    Player,
    Campaign,
    Alignment,
    Experience,
    Background,
    Appearance,
    Personality,
    Ideals,
    Bonds,
    Flaws,
    Story,
}

/// The six starting ability scores, before any increase, and how they were generated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    pub method: Option<ScoreMethod>,
    pub values: [u8; 6],
}

/// A way to generate the starting ability scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoreMethod {
    #[default]
    StandardArray,
    PointBuy,
    Rolled,
    Typed,
}

/// One level that the character has taken.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClassLevel {
    pub class: String,
    /// What the hit die rolled. If it is `None`, the first level gets the maximum and later levels
    /// the average.
    pub hit_points: Option<u8>,
}

/// The character's wounds, temporary hit points and death saves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Health {
    pub lost: u32,
    pub temporary: u32,
    /// An adjustment to the maximum hit points.
    pub modifier: i32,
    /// Whether the character is at 0 hit points.
    pub is_down: bool,
    pub successes: u8,
    pub failures: u8,
}

/// One stack of items in the inventory, as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CarriedItem {
    pub serial: Serial,
    /// The item's id in the compendium, or `None` for something written in by hand.
    pub item: Option<String>,
    /// The id of the ordinary weapon or armour that this magic item is a version of.
    pub base: Option<String>,
    /// If they are set, `name` and `weight` replace those of the compendium's item.
    pub name: Option<String>,
    pub weight: Option<u32>,
    pub notes: String,
    pub quantity: u32,
    pub inside: Option<Serial>,
    pub is_equipped: bool,
    pub is_attuned: bool,
    pub grip: Grip,
    /// The id of the spell, if this is a scroll.
    pub spell: Option<String>,
    /// The class, background or kit that gave this item. Changing that choice removes the item.
    pub issued_by: Option<String>,
    pub heirloom: Option<Heirloom>,
}

/// The upgrades that a character has bought for one weapon. The compendium's item is not changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Heirloom {
    /// Extra points given at the table, on top of those from the bearer's level.
    pub awarded: u8,
    /// The ids of the upgrades, oldest first.
    pub upgrades: Vec<String>,
}

/// How a weapon is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grip {
    #[default]
    MainHand,
    OffHand,
    BothHands,
}

/// A note, feature, attack or spell that the player wrote in. Each kind uses only the fields it
/// needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CustomEntry {
    pub serial: Serial,
    pub kind: CustomEntryKind,
    pub name: String,
    pub text: String,
    /// A spell's level, an attack's bonus, or a feature's uses.
    pub number: i32,
    pub dice: String,
    /// Whether a spell rolls to hit.
    pub is_attack: bool,
    pub refill: Refill,
}

/// What a [`CustomEntry`] describes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CustomEntryKind {
    #[default]
    Note,
    Feature,
    Attack,
    Spell,
}

/// A creature that travels with the character.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Companion {
    pub serial: Serial,
    pub creature: String,
    pub name: String,
    pub lost: u32,
    pub notes: String,
}

/// A roll that has been made, with its result.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Roll {
    pub label: String,
    pub expression: String,
    pub throw: RollResult,
    pub is_critical: bool,
}

/// Something that attacks or deals damage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttackSource {
    Unarmed,
    Weapon(Serial),
    Written(Serial),
    /// A castable spell's key, and the level that it is cast at.
    Spell(String, u8),
    /// A companion, and the index of one of its traits.
    Companion(Serial, usize),
}

/// The edge of the screen that the dice tray is docked to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TraySide {
    #[default]
    Bottom,
    Left,
    Top,
    Right,
}

impl Detail {
    /// Whether this detail is a single line, rather than paragraphs.
    pub(crate) fn is_one_line(self) -> bool {
        self <= Self::Background
    }
}

impl Default for Scores {
    fn default() -> Self {
        Self {
            method: None,
            values: [10; 6],
        }
    }
}

impl Character {
    /// The character's name, or a placeholder until it has one.
    pub fn title(&self) -> Text {
        if self.name.is_empty() {
            text!("No name yet")
        } else {
            Text::verbatim(&self.name)
        }
    }

    /// The options that have been picked for the decision with this key.
    pub fn picked(&self, decision: &str) -> &[String] {
        self.picks.get(decision).map_or(&[], Vec::as_slice)
    }

    /// How many levels the character has in a class.
    pub(crate) fn level_in(&self, class: &str) -> usize {
        self.levels
            .iter()
            .filter(|level| level.class == class)
            .count()
    }

    /// Whether this sense or defence came from an imported file.
    pub(crate) fn has_imported_sense_or_defence(&self, name: &str) -> bool {
        self.senses.contains_key(name) || self.defences.contains(name)
    }

    /// The inventory item with this serial, if there is one.
    pub fn carried_item(&self, serial: Serial) -> Option<&CarriedItem> {
        self.inventory
            .iter()
            .find(|carried| carried.serial == serial)
    }

    /// The containers around `serial`, from the inside out.
    pub(crate) fn containers_around(&self, serial: Serial) -> impl Iterator<Item = &CarriedItem> {
        let outer = |carried: &&CarriedItem| self.carried_item(carried.inside?);
        std::iter::successors(self.carried_item(serial), outer)
            .skip(1)
            .take(self.inventory.len())
    }

    /// Takes a serial that has never been used.
    pub(crate) fn next_serial(&mut self) -> Serial {
        self.last_serial = self.last_serial.wrapping_add(1);
        self.last_serial
    }
}

impl Document for Character {
    const KIND: &'static str = "starmarch-character";
    const MIGRATIONS: &'static [fn(&mut Value)] = &[];

    fn validation_error(&self) -> Option<Text> {
        let entries = [
            self.inventory.len(),
            self.written.len(),
            self.companions.len(),
            self.sources.len(),
            self.log.len(),
            self.picks.values().map(|picked| picked.len().max(1)).sum(),
            self.overrides.len(),
            self.cards.len(),
            self.conditions.len(),
            self.active.len(),
            self.spent.len(),
            self.senses.len(),
            self.defences.len(),
        ];
        if entries.iter().sum::<usize>() > MAX_ENTRIES {
            return Some(text!(
                "it has more than {limit} entries",
                limit = MAX_ENTRIES
            ));
        }
        let containers =
            BTreeMap::from_iter(self.inventory.iter().map(|item| (item.serial, item.inside)));
        let is_boxed_in = |item: &CarriedItem| {
            let outward = std::iter::successors(Some(item.inside), |inside| {
                containers.get(inside.as_ref()?).copied()
            });
            !outward
                .take(MAX_CONTAINER_DEPTH + 1)
                .any(|inside| inside.is_none())
        };
        let serials = self
            .inventory
            .iter()
            .map(|carried| carried.serial)
            .chain(self.written.iter().map(|entry| entry.serial))
            .chain(self.companions.iter().map(|companion| companion.serial));
        let mut seen = BTreeSet::new();
        let faults = [
            (
                !{ serials }.all(|serial| serial <= self.last_serial && seen.insert(serial)),
                text!("two things have one serial number"),
            ),
            (
                self.levels.len() > MAX_LEVEL,
                text!("it has more than 20 levels"),
            ),
            (
                self.overrides
                    .values()
                    .any(|number| number.unsigned_abs() > MAX_NUMBER.unsigned_abs()),
                text!("an override is out of range"),
            ),
            (
                self.health.successes.max(self.health.failures) > DEATH_SAVES,
                text!("it has more than three death saves"),
            ),
            (
                self.inventory.iter().any(is_boxed_in),
                text!("an item is inside itself, inside nothing, or inside too many others"),
            ),
        ];
        faults
            .into_iter()
            .find(|(is_so, _)| *is_so)
            .map(|(_, fault)| fault)
    }
}
