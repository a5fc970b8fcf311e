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

/// What the formulas of foes, statuses and moves call the battle's danger.
pub(crate) const DANGER: &str = "danger";
/// What a move's formulas call the health that its user has lost.
pub(crate) const WOUNDS: &str = "wounds";
/// Where foes that ambush are found.
pub const SKY: &str = "sky";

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
    pub tackle: Move,
    pub defend: Move,
}

definition!(FoeDef(FoeId) {
    /// A picture in `assets/emblems/foes`.
    #[schemars(extend("x-asset" = "emblems/foes"))]
    emblem: String,
    /// What it counts for in a guard or an ambush. It also sets the loot.
    #[schemars(range(min = 1))]
    threat: u8,
    /// Kinds of planet, or `sky`.
    #[serde(default)]
    #[schemars(extend("x-may-give" = "planets"))]
    found: Vec<String>,
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_DANGER))]
    least_danger: u16,
    #[serde(default)]
    takes_bribes: bool,
    effects: Vec<Effect>,
    #[serde(default)]
    #[schemars(extend("x-gives" = "statuses"))]
    statuses: Vec<StatusId>,
    /// It intends the first of these that it can.
    habits: Vec<Habit>,
    #[serde(default)]
    drops: Vec<LootDrop>,
});

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Habit {
    name: String,
    /// All must be true of the foe.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// Must be true of the target.
    pub on: Option<Condition>,
    #[serde(default)]
    pub picks: TargetPreference,
    /// The chance in a hundred that it thinks of this at all.
    #[schemars(range(min = 0, max = 100))]
    pub chance: Option<u8>,
    /// In one battle.
    pub uses: Option<u8>,
    #[serde(rename = "move")]
    pub action: Move,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TargetPreference {
    #[default]
    Any,
    Weakest,
    Strongest,
}

/// An item or a good that may be left behind.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LootDrop {
    #[schemars(extend("x-gives" = "items goods"))]
    pub id: LootId,
    #[schemars(range(min = 0, max = 100))]
    pub chance: u8,
}

definition!(GoodDef(GoodId) {
    kind: GoodKind,
    /// Without one, it can only be found.
    price: Option<u16>,
    /// How many a company starts with.
    #[serde(default)]
    issued: u8,
    #[serde(rename = "move")]
    action: Move,
});
table!(GoodKind { Potion, Effect });

definition!(StatusDef(StatusId) {
    #[serde(default)]
    is_boon: bool,
    /// Without this or `until`, it lasts the battle.
    ticks: Option<u16>,
    until: Option<StatusExpiry>,
    #[serde(default)]
    effects: Vec<Effect>,
    /// To its bearer, as each of their turns begins.
    #[serde(default)]
    each_turn: Vec<MoveEffect>,
    /// To whoever harms its bearer, other than by a spell.
    #[serde(default)]
    when_struck: Vec<MoveEffect>,
    /// Its bearer's last act.
    when_slain: Option<Move>,
});
table!(
    /// Its bearer's next turn begins, they make a hostile move, or they are harmed.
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
    pub fn name(&self) -> Text {
        Text::phrase(self.name.clone())
    }
}

impl StatusDef {
    pub(crate) fn expires(&self) -> bool {
        self.ticks.is_some() || self.until.is_some()
    }
}
