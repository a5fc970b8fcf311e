//! Battle moves. Techniques, goods and foes' attacks are all written as a [`Move`].

use kernel::effects::Formula;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{AilmentRisk, FeatureId, FoeId, StatusId};
use crate::common::board::Shape;
use crate::common::tables::Channel;

/// Something that a fighter does on their turn.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Move {
    /// Whom it is aimed at.
    pub target: Targeting,
    /// The cells that it covers around its target.
    #[serde(deserialize_with = "Shape::read")]
    #[schemars(with = "Shape")]
    pub shape: Shape,
    /// How a foe aims it at the party.
    pub aim: Aim,
    /// The percentage of its damage that is lost for each cell between the user and the target.
    #[schemars(range(min = 0, max = 100))]
    pub falloff: u8,
    /// The ticks until the user's next turn, at normal speed. A plain move takes 100.
    #[schemars(range(min = 1))]
    pub ticks: u16,
    /// The ticks before it lands. Until then it can be interrupted.
    pub windup: u16,
    /// How many of the user's turns must pass before it can be used again.
    pub cooldown: u8,
    /// The mana that it costs.
    pub mana: u16,
    /// The health that it costs.
    pub blood: u16,
    /// Whether it is a spell. A spell uses the casting channels, ignores armour, and can be
    /// silenced.
    pub is_spell: bool,
    /// Its element, which a target may resist or be weak to.
    pub element: Option<Element>,
    /// A number that is added to the percent chance to hit. Foes never roll to hit.
    pub accuracy: i16,
    /// Whether it skips the roll to hit. A foe's move that does is not lessened by dodge.
    pub never_misses: bool,
    /// The percent chance that it also damages its user, at normal spell stability.
    #[schemars(range(min = 0, max = 100))]
    pub backfire: u8,
    /// What happens to each target that it hits.
    pub does: Vec<MoveEffect>,
    /// What happens to the user afterwards, whether it hit or missed.
    pub then: Vec<MoveEffect>,
}

table!(
    /// Whom a move is aimed at, from its user's point of view: one enemy, all enemies, the user,
    /// one ally, all allies, one fallen ally, or any cell of the enemy's board.
    Targeting { Foe, Foes, Itself, Ally, Allies, Fallen, Cell }
);

/// How a foe aims a hostile move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// At the cell where its target stands now. If the foe is moved, the aim moves with it.
    #[default]
    Cell,
    /// Likewise, but at the front of its own lane.
    Ahead,
    /// At its target, wherever they go. Whatever is in front of them takes the blow instead.
    Follow,
}

table!(
    /// Which way a shove goes: toward the target's back rank, toward its front, away from the
    /// user's lane, toward that lane, or away from the middle of the move's shape.
    Direction { Back, Forward, Aside, Inward, Outward }
);

table!(
    /// The element of a move.
    Element { Fire, Frost, Storm, Shadow }
);

/// One thing that a move does. Its formulas may read the user's channels, `danger`, and `wounds`,
/// which is the health that the user has lost.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum MoveEffect {
    /// Deals damage.
    Harm(DamageEffect),
    /// Restores health. It revives the target if the move is aimed at a fallen ally.
    Heal(Formula),
    /// Restores mana.
    Mana(Formula),
    /// Takes mana away.
    Drain(Formula),
    /// Gives a status.
    Status(#[schemars(extend("x-gives" = "statuses"))] StatusId),
    /// Ends harmful statuses, except those that last the whole battle.
    Cleanse,
    /// Ends helpful statuses, except those that last the whole battle.
    Dispel,
    /// Delays the target's next turn by this many ticks. A negative number brings it sooner.
    Delay(i16),
    /// Cancels a move that is winding up.
    Interrupt,
    /// Gives a condition or injury that outlasts the battle, unless the target makes a saving
    /// throw.
    Afflict(AilmentRisk),
    /// Adds a foe of this kind to the battle, if there is room.
    Summon(#[schemars(extend("x-gives" = "foes"))] FoeId),
    /// Steals this much ore from the other side.
    Steal(Formula),
    /// A foe leaves the battle with whatever it stole. If the target is in the party, the whole
    /// party escapes.
    Flee,
    /// Moves the target one cell, even if the move misses. Into a body, an edge or something solid,
    /// it hurts.
    Shove(Direction),
    /// An ally trades places with the user. An enemy trades places with the front cell of the
    /// user's lane, or from there with the back cell. It happens even if the move misses.
    Swap,
    /// Until their next turn, the user takes the blows that land on the target's cell. On the user,
    /// it covers whichever neighbour stands to lose most.
    Cover,
    /// Leaves this feature on each cell that the move covers.
    Leave(#[schemars(extend("x-gives" = "features"))] FeatureId),
}

/// The damage that a move deals.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageEffect {
    /// The average damage before armour. The party's hits vary by up to a fifth.
    pub amount: Formula,
    /// Whether it ignores armour.
    #[serde(default)]
    pub pierces: bool,
    /// The percentage of the damage that the user regains as health.
    #[serde(default)]
    pub drains: u8,
    /// The damage is doubled if this is true of the target.
    pub doubled: Option<Condition>,
}

/// Something that may be true of a fighter.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// Its health is at or below this percentage.
    Hurt(u8),
    Unhurt,
    /// It has this status.
    Has(#[schemars(extend("x-reads" = "statuses"))] StatusId),
    /// It does not have this status.
    Lacks(#[schemars(extend("x-reads" = "statuses"))] StatusId),
    WindingUp,
    /// It is the last one standing on its side.
    Alone,
    Accompanied,
    /// It is winding up, or its next move does not cover the user's cell.
    Distracted,
    /// It stands in the front rank.
    InFront,
    /// It stands in the back rank.
    AtBack,
    /// A friend of its own stands beside it.
    Flanked,
    /// No friend of its own stands beside it.
    Isolated,
    /// It stands beside the user.
    Beside,
    /// It stands in the user's lane.
    InLane,
}

impl Default for Move {
    fn default() -> Self {
        Self {
            target: Targeting::Foe,
            shape: Shape::Single,
            aim: Aim::Cell,
            falloff: 0,
            ticks: 100,
            windup: 0,
            cooldown: 0,
            mana: 0,
            blood: 0,
            is_spell: false,
            element: None,
            accuracy: 0,
            never_misses: false,
            backfire: 0,
            does: Vec::new(),
            then: Vec::new(),
        }
    }
}

impl Move {
    /// Whether it leaves something on the cells that it covers.
    pub(crate) fn leaves_a_feature(&self) -> bool {
        self.does
            .iter()
            .any(|effect| matches!(effect, MoveEffect::Leave(_)))
    }

    /// Whether it makes no sense for the user to aim it at themselves.
    pub(crate) fn needs_another(&self) -> bool {
        self.does
            .iter()
            .any(|effect| matches!(effect, MoveEffect::Swap | MoveEffect::Cover))
    }

    /// Returns the move's damage effect, or `None` if it deals no damage.
    pub(crate) fn damage_effect(&self) -> Option<&DamageEffect> {
        self.does.iter().find_map(|effect| match effect {
            MoveEffect::Harm(damage) => Some(damage),
            _ => None,
        })
    }
}

impl MoveEffect {
    /// Whether it works on the cells that a move covers, and so needs no roll to hit.
    pub(crate) fn acts_on_cells(&self) -> bool {
        self.displaces() || matches!(self, Self::Leave(_))
    }

    /// Returns the formula of its amount, if it has one.
    pub(crate) fn formula(&self) -> Option<&Formula> {
        match self {
            Self::Harm(DamageEffect { amount, .. })
            | Self::Heal(amount)
            | Self::Mana(amount)
            | Self::Drain(amount)
            | Self::Steal(amount) => Some(amount),
            _ => None,
        }
    }

    /// Whether it moves its target to another cell.
    pub fn displaces(&self) -> bool {
        matches!(self, Self::Shove(_) | Self::Swap)
    }
}

impl Targeting {
    /// Whether the move is aimed at the other side.
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Foe | Self::Foes | Self::Cell)
    }

    /// Whether the user has to choose one target.
    pub fn needs_chosen_target(self) -> bool {
        matches!(self, Self::Foe | Self::Ally | Self::Fallen | Self::Cell)
    }
}

impl Element {
    /// Returns the channel that scales spells of this element.
    pub fn power(self) -> Channel {
        match self {
            Self::Fire => Channel::FirePower,
            Self::Frost => Channel::FrostPower,
            Self::Storm => Channel::StormPower,
            Self::Shadow => Channel::ShadowPower,
        }
    }

    /// Returns the channel that helps spells of this element to hit.
    pub fn control(self) -> Channel {
        match self {
            Self::Fire => Channel::FireControl,
            Self::Frost => Channel::FrostControl,
            Self::Storm => Channel::StormControl,
            Self::Shadow => Channel::ShadowControl,
        }
    }

    /// Returns the tag of those who take 50% more damage from this element.
    pub(crate) fn weakness(self) -> &'static str {
        match self {
            Self::Fire => "fears_fire",
            Self::Frost => "fears_frost",
            Self::Storm => "fears_storm",
            Self::Shadow => "fears_shadow",
        }
    }
}
