//! Foes, goods, and the statuses that last only as long as a battle.

use kernel::content::Library;
use kernel::effects::Effect;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    ARENAS, AilmentId, ArenaDef, BACKDROPS, BackdropDef, Condition, FEATURES, FIGURES, FeatureDef,
    FeaturePlacement, FigureDef, FigureId, FoeId, GoodId, LootId, Move, MoveEffect, OBJECTIVES,
    ObjectiveDef, REWARDS, RewardDef, StatusId,
};
use crate::common::tables::MAX_DANGER;

pub(crate) const BASICS: &str = "battle/basics.json";
pub(crate) const FOES: &str = "battle/foes.json";
pub(crate) const GOODS: &str = "battle/goods.json";
pub(crate) const STATUSES: &str = "battle/statuses.json";

/// The name of the battle's danger level in the formulas of foes, statuses and moves.
pub(crate) const DANGER: &str = "danger";
/// The name of the user's lost health in a move's formulas.
pub(crate) const WOUNDS: &str = "wounds";
/// The value in a foe's `found` list that lets it serve on a hunter or a convoy.
pub const SKY: &str = "sky";

/// The statuses of version 1 of saves and mods that are now part of another.
pub(crate) const MERGED_STATUSES: [(&str, &str); 19] = [
    ("behind_the_counter", "warded_skin"),
    ("blinded", "cowed"),
    ("enraged", "frenzied"),
    ("forewarned", "warded_skin"),
    ("hexed", "cowed"),
    ("holding", "dug_in"),
    ("ironskin", "dug_in"),
    ("paid_up", "heartened"),
    ("pikes_set", "on_guard"),
    ("rime_mail", "warded_skin"),
    ("sentenced", "marked"),
    ("shielding", "dug_in"),
    ("sickened", "cowed"),
    ("submerged", "hidden"),
    ("sundered", "marked"),
    ("tripwired", "on_guard"),
    ("unkillable", "knitting"),
    ("unseated", "frenzied"),
    ("winded", "marked"),
];

/// The definitions that battles use.
#[derive(Clone, Debug, Default)]
pub struct BattleContent {
    pub basics: Basics,
    pub foes: Vec<FoeDef>,
    pub goods: Vec<GoodDef>,
    pub rewards: Vec<RewardDef>,
    pub statuses: Vec<StatusDef>,
    pub features: Vec<FeatureDef>,
    pub arenas: Vec<ArenaDef>,
    pub objectives: Vec<ObjectiveDef>,
    pub figures: Vec<FigureDef>,
    pub backdrops: Vec<BackdropDef>,
}

/// The two moves that everyone in the party has, and the harms that any board can do.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Basics {
    /// The basic attack.
    pub tackle: Move,
    /// The basic defence.
    pub defend: Move,
    /// What happens to someone who is shoved into something, and to whatever they hit.
    #[serde(default)]
    pub collision: Vec<MoveEffect>,
    /// The injury of a party member who is struck while they are down.
    #[schemars(extend("x-gives" = "ailments"))]
    pub injury_when_down: Option<AilmentId>,
}

definition!(
    /// A kind of enemy.
    FoeDef(FoeId) {
        /// A picture in `assets/emblems/foes`.
        #[schemars(extend("x-asset" = "emblems/foes"))]
        emblem: String,
        /// How it is drawn on the board. If left out, it is the figure with its emblem's name.
        #[schemars(extend("x-gives" = "figures"))]
        figure: Option<FigureId>,
        /// The colour token that it is drawn in. If left out, it is its figure's, or `danger`.
        #[schemars(extend("x-id" = true))]
        tone: Option<String>,
        #[serde(default)]
        role: Role,
        /// How strong it counts as when a group of guards or boarders is put together. A higher
        /// threat also gives more loot.
        #[schemars(range(min = 1))]
        threat: u8,
        /// Where it appears: the ids of planet kinds that it guards, or `sky` for hunters and convoys.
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
        /// A foe with phases is a boss. It never breaks and runs, and the rest do when it falls.
        #[serde(default)]
        phases: Vec<Phase>,
        /// What the card at the end of the battle tells once it is beaten.
        fall: Option<String>,
    }
);

/// A foe's part in a group, which also decides the rank that it keeps to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Strikes wide, from the front.
    #[default]
    Brawler,
    /// Stands in front of the others.
    Guard,
    /// Pins, moves or spoils the party, from the middle.
    Trickster,
    /// Strikes those whom the others have left no room, from the back.
    Shooter,
    /// Helps the others, from the back.
    Support,
}

/// A stage of a boss's fight. The first is its entrance.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// It begins when the boss's health is at or below this percentage.
    #[schemars(range(min = 1, max = 100))]
    pub health: u8,
    name: String,
    /// What is told when it begins.
    text: String,
    /// How the boss is drawn from then on.
    #[schemars(extend("x-gives" = "figures"))]
    pub figure: Option<FigureId>,
    /// What it puts on the board. With a `count`, the cells nearest the front are taken.
    #[serde(default)]
    pub features: Vec<FeaturePlacement>,
    /// What happens to the boss.
    #[serde(default)]
    pub does: Vec<MoveEffect>,
}

/// One of a foe's moves, with the conditions for using it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Habit {
    name: String,
    /// The lowest danger level at which the foe has it.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_DANGER))]
    pub least_danger: u16,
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

/// Which target a foe picks: whichever leaves the party least room, the one with the least health, or the one with the most.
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
        /// What happens to its bearer when they step or are moved.
        #[serde(default)]
        when_moved: Vec<MoveEffect>,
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
            rewards: library.all(REWARDS),
            statuses: library.all(STATUSES),
            features: library.all(FEATURES),
            arenas: library.all(ARENAS),
            objectives: library.all(OBJECTIVES),
            figures: library.all(FIGURES),
            backdrops: library.all(BACKDROPS),
        }
    }
}

impl FoeDef {
    /// Whether it has phases.
    pub fn is_boss(&self) -> bool {
        !self.phases.is_empty()
    }

    /// Returns what is told once it is beaten, if anything is.
    pub fn beaten_text(&self) -> Option<Text> {
        self.fall.clone().map(Text::phrase)
    }
}

impl Role {
    /// The rank that a foe starts in, and steps back toward.
    pub(crate) fn rank(self) -> u8 {
        match self {
            Self::Brawler | Self::Guard => 0,
            Self::Trickster => 1,
            Self::Shooter | Self::Support => 2,
        }
    }
}

impl Phase {
    /// Returns the phase's name for display.
    pub fn name(&self) -> Text {
        Text::phrase(self.name.clone())
    }

    /// Returns what is told when it begins.
    pub fn text(&self) -> Text {
        Text::phrase(self.text.clone())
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
