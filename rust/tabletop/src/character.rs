//! What is stored of a character: what the player chose and wrote, and what has been spent. It names
//! entries by id and holds no derived number, so it is whole whatever sources are missing.

use std::collections::{BTreeMap, BTreeSet};

use kernel::content::SourceName;
use kernel::dice::Throw;
use kernel::store::Document;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::content::Refill;

pub const HIGHEST_LEVEL: usize = 20;
/// So many successes make one stable, and so many failures dead.
pub const DEATH_SAVES: u8 = 3;
/// No count or amount that a player enters may be larger.
pub const LARGEST: i64 = 1_000_000_000;
/// In letters.
pub const LONGEST_NAME: usize = 80;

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
    pub levels: Vec<Level>,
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
    pub inventory: Vec<Carried>,
    /// Copper first.
    pub coins: [u32; 5],
    /// The name and text of each feature card that has been edited.
    pub cards: BTreeMap<String, (String, String)>,
    pub written: Vec<Written>,
    pub companions: Vec<Companion>,
    pub last_serial: Serial,
    pub seed: i64,
    /// How many rolls have been made. Each takes its own stream of the seed.
    pub rolls: u64,
    /// Newest last.
    pub log: Vec<Roll>,
    /// What scored a critical hit, until its damage is rolled.
    pub critical: Option<Striker>,
    /// For what is rolled after the damage, such as a smite.
    pub last_hit_was_critical: bool,
    /// The ammunition whose last piece the latest attack fired, until its damage is rolled.
    pub emptied: Option<Serial>,
    pub tray: Side,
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
    pub method: Option<Method>,
    pub values: [u8; 6],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    #[default]
    StandardArray,
    PointBuy,
    Rolled,
    Typed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Level {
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
pub struct Carried {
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
pub struct Written {
    pub serial: Serial,
    pub kind: Writing,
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
pub enum Writing {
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
pub enum Striker {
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
pub enum Side {
    #[default]
    Bottom,
    Left,
    Top,
    Right,
}

impl Detail {
    /// The rest are prose.
    pub fn is_one_line(self) -> bool {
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
    pub fn picked(&self, decision: &str) -> &[String] {
        self.picks.get(decision).map_or(&[], Vec::as_slice)
    }

    pub fn level_in(&self, class: &str) -> usize {
        self.levels.iter().filter(|it| it.class == class).count()
    }

    pub fn has_own_chip(&self, name: &str) -> bool {
        self.senses.contains_key(name) || self.defences.contains(name)
    }

    pub fn carried(&self, serial: Serial) -> Option<&Carried> {
        self.inventory.iter().find(|it| it.serial == serial)
    }

    /// The containers around `serial`, from the inside out.
    pub fn around(&self, serial: Serial) -> impl Iterator<Item = &Carried> {
        let outer = |it: &&Carried| self.carried(it.inside?);
        std::iter::successors(self.carried(serial), outer)
            .skip(1)
            .take(self.inventory.len())
    }

    pub fn next_serial(&mut self) -> Serial {
        self.last_serial = self.last_serial.wrapping_add(1);
        self.last_serial
    }
}

impl Document for Character {
    const KIND: &'static str = "starmarch-character";
    const MIGRATIONS: &'static [fn(&mut Value)] = &[];

    fn fault(&self) -> Option<kernel::text::Text> {
        let is_boxed_in = |it: &Carried| {
            it.inside.is_some_and(|_| {
                self.around(it.serial)
                    .last()
                    .is_none_or(|outer| outer.inside.is_some())
            })
        };
        let serials = self
            .inventory
            .iter()
            .map(|it| it.serial)
            .chain(self.written.iter().map(|it| it.serial))
            .chain(self.companions.iter().map(|it| it.serial));
        let mut seen = BTreeSet::new();
        let faults = [
            (
                !{ serials }.all(|it| it <= self.last_serial && seen.insert(it)),
                kernel::text!("two things have one serial number"),
            ),
            (
                self.levels.len() > HIGHEST_LEVEL,
                kernel::text!("it has more than 20 levels"),
            ),
            (
                self.overrides
                    .values()
                    .any(|it| it.unsigned_abs() > LARGEST.unsigned_abs()),
                kernel::text!("an override is out of range"),
            ),
            (
                self.health.successes.max(self.health.failures) > DEATH_SAVES,
                kernel::text!("it has more than three death saves"),
            ),
            (
                self.inventory.iter().any(is_boxed_in),
                kernel::text!("an item is inside itself, or inside nothing"),
            ),
        ];
        faults
            .into_iter()
            .find(|(is_so, _)| *is_so)
            .map(|(_, fault)| fault)
    }
}
