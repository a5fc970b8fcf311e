//! What anyone can do in a battle. Techniques, goods and foes' attacks are all written this way.

use kernel::effects::Formula;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{AilmentRisk, FoeId, StatusId};
use crate::common::tables::Channel;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Move {
    pub target: Targeting,
    /// How long until the next turn, at ordinary speed.
    #[schemars(range(min = 1))]
    pub ticks: u16,
    /// How long before it lands. Until then it can be broken.
    pub windup: u16,
    /// The user's own turns to sit out before it can be used again.
    pub cooldown: u8,
    pub mana: u16,
    /// Health paid for it.
    pub blood: u16,
    /// A spell goes by the casting channels, and through armour.
    pub is_spell: bool,
    pub element: Option<Element>,
    /// Added to the chance to hit.
    pub accuracy: i16,
    pub never_misses: bool,
    /// The chance in a hundred that it also harms a caster of ordinary spell stability.
    #[schemars(range(min = 0, max = 100))]
    pub backfire: u8,
    /// To each target that it hits.
    pub does: Vec<MoveEffect>,
    /// To the user, hit or miss.
    pub then: Vec<MoveEffect>,
}

table!(
    /// Sides are as the user sees them.
    Targeting { Foe, Foes, Itself, Ally, Allies, Fallen }
);
table!(Element {
    Fire,
    Frost,
    Storm,
    Shadow
});

/// Formulas read the user's channels, `danger`, and `wounds`, the health that the user has lost.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum MoveEffect {
    Harm(DamageEffect),
    Heal(Formula),
    Mana(Formula),
    /// Takes mana away.
    Drain(Formula),
    Status(#[schemars(extend("x-gives" = "statuses"))] StatusId),
    /// Ends the statuses that harm.
    Cleanse,
    /// Ends the statuses that help, except those that never run out.
    Dispel,
    /// Puts the next turn off by this many ticks, or if negative brings it on.
    Delay(i16),
    /// Breaks a move that is winding up.
    Interrupt,
    /// A condition or injury that outlasts the battle, unless it is saved against.
    Afflict(AilmentRisk),
    Summon(#[schemars(extend("x-gives" = "foes"))] FoeId),
    /// Ore, from the other side.
    Steal(Formula),
    /// A foe leaves with what it stole. One of the party takes the rest with them.
    Flee,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageEffect {
    pub amount: Formula,
    #[serde(default)]
    pub pierces: bool,
    /// The percentage of the harm that heals the user.
    #[serde(default)]
    pub drains: u8,
    /// It is doubled against a target of which this is true.
    pub doubled: Option<Condition>,
}

/// Something that may be true of a fighter.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// At or below this percentage of health.
    Hurt(u8),
    Unhurt,
    Has(#[schemars(extend("x-reads" = "statuses"))] StatusId),
    Lacks(#[schemars(extend("x-reads" = "statuses"))] StatusId),
    WindingUp,
    /// The last of its side.
    Alone,
    Accompanied,
    /// It is winding up, or means no harm to the user.
    Distracted,
}

impl Default for Move {
    fn default() -> Self {
        Self {
            target: Targeting::Foe,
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
    pub(crate) fn damage_effect(&self) -> Option<&DamageEffect> {
        self.does.iter().find_map(|effect| match effect {
            MoveEffect::Harm(damage) => Some(damage),
            _ => None,
        })
    }
}

impl Targeting {
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Foe | Self::Foes)
    }

    /// Whether one target has to be chosen.
    pub fn needs_chosen_target(self) -> bool {
        matches!(self, Self::Foe | Self::Ally | Self::Fallen)
    }
}

impl Element {
    pub fn power(self) -> Channel {
        match self {
            Self::Fire => Channel::FirePower,
            Self::Frost => Channel::FrostPower,
            Self::Storm => Channel::StormPower,
            Self::Shadow => Channel::ShadowPower,
        }
    }

    pub fn control(self) -> Channel {
        match self {
            Self::Fire => Channel::FireControl,
            Self::Frost => Channel::FrostControl,
            Self::Storm => Channel::StormControl,
            Self::Shadow => Channel::ShadowControl,
        }
    }

    /// The tag of those whom it harms by half as much again.
    pub(crate) fn weakness(self) -> &'static str {
        match self {
            Self::Fire => "fears_fire",
            Self::Frost => "fears_frost",
            Self::Storm => "fears_storm",
            Self::Shadow => "fears_shadow",
        }
    }
}
