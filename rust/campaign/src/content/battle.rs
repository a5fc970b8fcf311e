//! Foes, goods, and the statuses that last only as long as a battle.

use kernel::content::Library;
use kernel::effects::Effect;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, FoeId, GoodId, LootId, Move, MoveEffect, StatusId};
use crate::common::tables::MAX_DANGER;

pub(crate) const BASICS: &str = "battle/basics.json";
pub(crate) const FOES: &str = "battle/foes.json";
pub(crate) const GOODS: &str = "battle/goods.json";
pub(crate) const STATUSES: &str = "battle/statuses.json";

/// The name of the battle's danger level in the formulas of foes, statuses and moves.
pub(crate) const DANGER: &str = "danger";
/// The name of the user's lost health in a move's formulas.
pub(crate) const WOUNDS: &str = "wounds";
/// The value in a foe's `found` list that lets it ambush the fleet.
pub const SKY: &str = "sky";

/// The definitions that battles use.
#[derive(Clone, Debug, Default)]
pub struct BattleContent {
    pub basics: Basics,
    pub foes: Vec<FoeDef>,
    pub goods: Vec<GoodDef>,
    pub statuses: Vec<StatusDef>,
}

/// The two moves that everyone in the party has.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Basics {
    /// The basic attack.
    pub tackle: Move,
    /// The basic defence.
    pub defend: Move,
}

definition!(
    /// A kind of enemy.
    FoeDef(FoeId) {
        /// A picture in `assets/emblems/foes`.
        #[schemars(extend("x-asset" = "emblems/foes"))]
        emblem: String,
        /// How strong it counts as when a group of guards or an ambush is put together. A higher
        /// threat also gives more loot.
        #[schemars(range(min = 1))]
        threat: u8,
        /// Where it appears: the ids of planet kinds that it guards, or `sky` for ambushes.
        #[serde(default)]
        #[schemars(extend("x-may-give" = "planets"))]
        found: Vec<String>,
        /// The lowest danger level at which it appears.
        #[serde(default)]
        #[schemars(range(min = 0, max = MAX_DANGER))]
        least_danger: u16,
        /// Whether the party can pay it to leave.
        #[serde(default)]
        takes_bribes: bool,
        /// The effects that set its stats, such as health and damage. Their formulas may read
        /// `danger`.
        effects: Vec<Effect>,
        /// The statuses that it starts each battle with.
        #[serde(default)]
        #[schemars(extend("x-gives" = "statuses"))]
        statuses: Vec<StatusId>,
        /// Its moves, in order of priority. It always picks the first one that it can use.
        habits: Vec<Habit>,
        /// What it may drop when the party wins.
        #[serde(default)]
        drops: Vec<LootDrop>,
    }
);

/// One of a foe's moves, with the conditions for using it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Habit {
    name: String,
    /// Conditions that must all be true of the foe itself.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// A condition that must be true of the target.
    pub on: Option<Condition>,
    /// Which target it prefers, when there are several.
    #[serde(default)]
    pub picks: TargetPreference,
    /// The percent chance that the foe considers this move on a turn. If left out, it always does.
    #[schemars(range(min = 0, max = 100))]
    pub chance: Option<u8>,
    /// How many times it can be used in one battle. If left out, there is no limit.
    pub uses: Option<u8>,
    /// What the move does.
    #[serde(rename = "move")]
    pub action: Move,
}

/// Which target a foe picks: any, the one with the least health, or the one with the most.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TargetPreference {
    #[default]
    Any,
    Weakest,
    Strongest,
}

/// An item or a good that a foe may drop.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LootDrop {
    #[schemars(extend("x-gives" = "items goods"))]
    pub id: LootId,
    /// The percent chance of the drop.
    #[schemars(range(min = 0, max = 100))]
    pub chance: u8,
}

definition!(
    /// A consumable that is used in battle, such as a potion.
    GoodDef(GoodId) {
        kind: GoodKind,
        /// Its price in ore. If left out, it is not sold and can only be found.
        price: Option<u16>,
        /// How many a company starts with.
        #[serde(default)]
        issued: u8,
        /// What using it does.
        #[serde(rename = "move")]
        action: Move,
    }
);

table!(
    /// Where a good is listed: with the potions, or with the things that are thrown and set.
    GoodKind { Potion, Effect }
);

definition!(
    /// A temporary state of a fighter, which ends with the battle at the latest.
    StatusDef(StatusId) {
        /// Whether it helps its bearer. `dispel` removes helpful statuses, and `cleanse` removes
        /// the others.
        #[serde(default)]
        is_boon: bool,
        /// How many ticks it lasts. Without this or `until`, it lasts the whole battle.
        ticks: Option<u16>,
        /// The moment at which it ends.
        until: Option<StatusExpiry>,
        /// How it changes its bearer's stats. The formulas may read `danger`.
        #[serde(default)]
        effects: Vec<Effect>,
        /// What happens to its bearer at the start of each of their turns.
        #[serde(default)]
        each_turn: Vec<MoveEffect>,
        /// What happens to whoever damages its bearer, other than with a spell.
        #[serde(default)]
        when_struck: Vec<MoveEffect>,
        /// A move that its bearer makes on falling.
        when_slain: Option<Move>,
    }
);

table!(
    /// When a status ends: at its bearer's next turn (`turn`), when they make a hostile move
    /// (`striking`), or when they take damage (`struck`).
    StatusExpiry { Turn, Striking, Struck }
);

impl BattleContent {
    pub(super) fn read(library: &mut Library) -> Self {
        Self {
            basics: library.one(BASICS),
            foes: library.all(FOES),
            goods: library.all(GOODS),
            statuses: library.all(STATUSES),
        }
    }
}

impl Habit {
    /// Returns the move's name for display.
    pub fn name(&self) -> Text {
        Text::phrase(self.name.clone())
    }
}

impl StatusDef {
    /// Whether it can end before the battle does.
    pub(crate) fn expires(&self) -> bool {
        self.ticks.is_some() || self.until.is_some()
    }
}
