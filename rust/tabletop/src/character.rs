//! What is stored of a character: what the player chose and wrote, and what has been spent. It names
//! entries by id and holds no derived number, so it is whole whatever sources are missing.

use std::collections::{BTreeMap, BTreeSet};

use kernel::content::{MOST_ENTRIES, SourceName};
use kernel::dice::Throw;
use kernel::store::Document;
use kernel::text;
use kernel::text::Text;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::content::Refill;

pub(crate) const MAX_LEVEL: usize = 20;
/// So many successes make one stable, and so many failures dead.
pub(crate) const DEATH_SAVES: u8 = 3;
/// No count or amount that a player enters may be larger.
pub(crate) const MAX_NUMBER: i64 = 1_000_000_000;
/// In letters.
pub(crate) const MAX_NAME_LENGTH: usize = 80;
pub(crate) const MAX_TEXT_LENGTH: usize = 50_000;
/// Of containers, one inside another.
const MAX_CONTAINER_DEPTH: usize = 32;

/// Names one item, companion or written entry for good.
pub type Serial = u32;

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
    /// By the key of each decision, oldest first.
    pub picks: BTreeMap<String, Vec<String>>,
    pub overrides: BTreeMap<String, i64>,
    /// Those that an imported file gave beyond the rules: senses with their feet, and defences.
    pub senses: BTreeMap<String, u32>,
    pub defences: BTreeSet<String>,
    pub health: Health,
    pub is_inspired: bool,
    /// Each with its level, or 1.
    pub conditions: BTreeMap<String, u8>,
    /// By the key of each pool.
    pub spent: BTreeMap<String, u32>,
    /// The keys of the switches that are on.
    pub active: BTreeSet<String>,
    pub concentration: Option<String>,
    /// Of the save that the latest damage calls for, until it is rolled.
    pub concentration_dc: Option<u32>,
    pub inventory: Vec<CarriedItem>,
    /// Copper first.
    pub coins: [u32; 5],
    /// The name and text of each feature card that has been edited.
    pub cards: BTreeMap<String, (String, String)>,
    pub written: Vec<CustomEntry>,
    pub companions: Vec<Companion>,
    pub last_serial: Serial,
    pub seed: i64,
    /// How many rolls have been made. Each takes its own stream of the seed.
    pub rolls: u64,
    /// Newest last.
    pub log: Vec<Roll>,
    /// What scored a critical hit, until its damage is rolled.
    pub critical: Option<AttackSource>,
    /// For what is rolled after the damage, such as a smite.
    pub last_hit_was_critical: bool,
    /// The ammunition whose last piece the latest attack fired, until its damage is rolled.
    pub emptied: Option<Serial>,
    pub tray: TraySide,
    /// The look of its dice. Nothing for the default.
    pub dice: Option<String>,
}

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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    pub method: Option<ScoreMethod>,
    pub values: [u8; 6],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoreMethod {
    #[default]
    StandardArray,
    PointBuy,
    Rolled,
    Typed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClassLevel {
    pub class: String,
    /// What the hit die gave. Without it, the whole die at first level and the average after.
    pub hit_points: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Health {
    pub lost: u32,
    pub temporary: u32,
    /// Added to the maximum.
    pub modifier: i32,
    /// At 0 hit points.
    pub is_down: bool,
    pub successes: u8,
    pub failures: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CarriedItem {
    pub serial: Serial,
    /// Nothing for something written in by hand.
    pub item: Option<String>,
    /// The weapon or armour that a magic item is.
    pub base: Option<String>,
    /// These two stand in for the item's own.
    pub name: Option<String>,
    pub weight: Option<u32>,
    pub notes: String,
    pub quantity: u32,
    pub inside: Option<Serial>,
    pub is_equipped: bool,
    pub is_attuned: bool,
    pub grip: Grip,
    /// On a scroll.
    pub spell: Option<String>,
    /// The class, background or kit that it came with, and that takes it back if it is changed.
    pub issued_by: Option<String>,
    pub heirloom: Option<Heirloom>,
}

/// What a character has made of one weapon. The item that it is stays as its source has it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Heirloom {
    /// Points given at the table, over those of the bearer's level.
    pub awarded: u8,
    /// Oldest first.
    pub upgrades: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grip {
    #[default]
    MainHand,
    OffHand,
    BothHands,
}

/// Something written in by hand. Each kind uses the fields that it needs.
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CustomEntryKind {
    #[default]
    Note,
    Feature,
    Attack,
    Spell,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Companion {
    pub serial: Serial,
    pub creature: String,
    pub name: String,
    pub lost: u32,
    pub notes: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Roll {
    pub label: String,
    pub expression: String,
    pub throw: Throw,
    pub is_critical: bool,
}

/// Something that attacks or deals damage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttackSource {
    Unarmed,
    Weapon(Serial),
    Written(Serial),
    /// By its key, and the level that it is cast at.
    Spell(String, u8),
    /// A companion, and one of its traits.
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
    /// The rest are prose.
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
    /// Its name, or a stand-in until it has one.
    pub fn title(&self) -> Text {
        if self.name.is_empty() {
            text!("No name yet")
        } else {
            Text::verbatim(&self.name)
        }
    }

    pub fn picked(&self, decision: &str) -> &[String] {
        self.picks.get(decision).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn level_in(&self, class: &str) -> usize {
        self.levels
            .iter()
            .filter(|level| level.class == class)
            .count()
    }

    pub(crate) fn has_imported_sense_or_defence(&self, name: &str) -> bool {
        self.senses.contains_key(name) || self.defences.contains(name)
    }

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

    pub(crate) fn next_serial(&mut self) -> Serial {
        self.last_serial = self.last_serial.wrapping_add(1);
        self.last_serial
    }
}

impl Document for Character {
    const KIND: &'static str = "starmarch-character";
    const MIGRATIONS: &'static [fn(&mut Value)] = &[];

    fn fault(&self) -> Option<Text> {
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
        if entries.iter().sum::<usize>() > MOST_ENTRIES {
            return Some(text!(
                "it has more than {limit} entries",
                limit = MOST_ENTRIES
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
