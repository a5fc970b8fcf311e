//! Reactions: the rules that perks, rare gear, marks and ties add to a battle.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, MoveEffect};

/// Something that happens by itself in a battle, whenever its trigger does.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    /// The rule in plain words. `{amount}` stands for the first amount in `does`.
    pub text: String,
    pub on: Trigger,
    /// Conditions that must all be true of the bearer.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// Conditions that must all be true of the other party to the trigger.
    #[serde(default)]
    pub against: Vec<Condition>,
    /// Whom it happens to.
    pub whom: Recipient,
    /// What happens to each of them. Nothing here can miss, or counts as a hit.
    pub does: Vec<MoveEffect>,
    /// How often it can happen in one battle. If left out, there is no limit.
    #[schemars(range(min = 1))]
    pub uses: Option<u8>,
}

table!(
    /// What sets a reaction off.
    Trigger {
        /// The battle begins.
        Start,
        /// The bearer's turn begins.
        Turn,
        /// The bearer ends a turn in which they stepped.
        Step,
        /// The bearer ends a turn in which they didn't step.
        Stand,
        /// The bearer Defends.
        Defend,
        /// The bearer uses a good.
        Good,
        /// The bearer's move damages a foe, who is the other.
        Hit,
        /// Likewise, but only a Tackle.
        Tackle,
        /// Likewise, but only a spell.
        Spell,
        /// The bearer's move misses a foe, who is the other.
        Miss,
        /// A foe, who is the other, falls in the bearer's turn.
        Kill,
        /// The bearer moves a foe, who is the other, or tries to.
        Shove,
        /// The bearer drives a foe, who is the other, into something.
        Slam,
        /// The bearer breaks the windup of a foe, who is the other.
        Interrupt,
        /// The bearer's move heals someone, who is the other.
        Heal,
        /// A foe, who is the other, damages the bearer.
        Struck,
        /// The bearer takes a blow for a friend. The foe is the other.
        Cover,
        /// The blow of a foe, who is the other, finds nobody.
        Evade,
        /// A friend, who is the other, goes down.
        FriendFalls,
        /// The bearer has lost all their health. Healing them now keeps them up.
        Fall,
    }
);

table!(
    /// Whom a reaction happens to.
    Recipient {
        /// Whoever has the reaction.
        Bearer,
        /// The other party to the trigger. For a tie, it is the partner.
        Other,
        /// Those who stand beside the other, on the other's side.
        BesideOther,
        /// The friends who stand beside the bearer.
        Neighbours,
        /// Everyone who stands on the bearer's side.
        Allies,
        /// The one on the bearer's side with the least share of their health.
        WeakestAlly,
        /// Every foe.
        Foes,
        /// The foes in the bearer's lane.
        Lane,
        /// The foe with the least health.
        WeakestFoe,
    }
);

impl Trigger {
    /// Whether someone besides the bearer is party to it.
    pub(crate) fn has_other(self) -> bool {
        !matches!(
            self,
            Self::Start
                | Self::Turn
                | Self::Step
                | Self::Stand
                | Self::Defend
                | Self::Good
                | Self::Fall
        )
    }
}
