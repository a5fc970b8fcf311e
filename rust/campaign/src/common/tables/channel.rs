//! The numbers that describe a person: channels, and the pools that five of them bound.

use kernel::text::Text;

use super::{Attribute, Table};

table!(
    /// The channels that the rules read. Content may define more, for effects to build on.
    Channel {
        MaxHealth, MaxStamina, MaxFatigue, MaxMana, MaxExposure,
        HealthRegen, StaminaRegen, ManaRegen, FatigueRecovery, ExposureRecovery, Healing,
        MoveSpeed, Carry, Load, MiningSpeed, ResourceFidelity, Presence,
        SaveStr, SaveDex, SaveCon, SaveFth, SaveMag, PoisonResist,
        CraftQuality, RepairQuality, RitualPower, ManaEfficiency,
        Seamanship, Care, Husbandry, Governance, Teaching, ClueWork, EventRisk, Accuracy, Dodge, Damage, Armour, Vulnerability, SpellPower, CastSpeed, ChannelStability, SpellStability, BackfireResist, FirePower, FireControl, FrostPower, FrostControl, StormPower, StormControl, ShadowPower, ShadowControl,
    }
);

table!(Pool {
    Health,
    Stamina,
    Fatigue,
    Mana,
    Exposure
});

impl Channel {
    pub fn save(attribute: Attribute) -> Self {
        match attribute {
            Attribute::Str => Self::SaveStr,
            Attribute::Dex => Self::SaveDex,
            Attribute::Con => Self::SaveCon,
            Attribute::Fth => Self::SaveFth,
            Attribute::Mag => Self::SaveMag,
        }
    }
}

impl Pool {
    pub fn maximum(self) -> Channel {
        match self {
            Self::Health => Channel::MaxHealth,
            Self::Stamina => Channel::MaxStamina,
            Self::Fatigue => Channel::MaxFatigue,
            Self::Mana => Channel::MaxMana,
            Self::Exposure => Channel::MaxExposure,
        }
    }

    /// Fatigue and exposure fill as things get worse; the others empty.
    pub(crate) fn fills(self) -> bool {
        matches!(self, Self::Fatigue | Self::Exposure)
    }

    pub fn title(self) -> Text {
        self.label().capitalised()
    }
}
