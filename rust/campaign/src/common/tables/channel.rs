//! The stats that describe a person. A channel is one stat, and a pool is a resource such as
//! health.

use kernel::text::Text;

use super::{Attribute, Table};

table!(
    /// A stat that the rules read. Content may define more channels, for its effects to build on.
    Channel {
        MaxHealth,
        MaxStamina,
        MaxFatigue,
        MaxMana,
        MaxExposure,
        HealthRegen,
        StaminaRegen,
        ManaRegen,
        FatigueRecovery,
        ExposureRecovery,
        Healing,
        MoveSpeed,
        Carry,
        Load,
        MiningSpeed,
        ResourceFidelity,
        Presence,
        SaveStr,
        SaveDex,
        SaveCon,
        SaveFth,
        SaveMag,
        PoisonResist,
        CraftQuality,
        RepairQuality,
        RitualPower,
        ManaEfficiency,
        Seamanship,
        Care,
        Husbandry,
        Governance,
        Teaching,
        ClueWork,
        EventRisk,
        Accuracy,
        Dodge,
        Damage,
        Armour,
        Vulnerability,
        SpellPower,
        CastSpeed,
        ChannelStability,
        SpellStability,
        BackfireResist,
        FirePower,
        FireControl,
        FrostPower,
        FrostControl,
        StormPower,
        StormControl,
        ShadowPower,
        ShadowControl,
    }
);

table!(
    /// A resource that is spent and recovered, up to a maximum.
    Pool { Health, Stamina, Fatigue, Mana, Exposure }
);

impl Channel {
    /// Returns the channel of the saving throw for an attribute.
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
    /// Returns the channel that holds the pool's maximum.
    pub fn maximum(self) -> Channel {
        match self {
            Self::Health => Channel::MaxHealth,
            Self::Stamina => Channel::MaxStamina,
            Self::Fatigue => Channel::MaxFatigue,
            Self::Mana => Channel::MaxMana,
            Self::Exposure => Channel::MaxExposure,
        }
    }

    /// Whether the pool fills as things get worse, as fatigue and exposure do. The others empty.
    pub(crate) fn fills(self) -> bool {
        matches!(self, Self::Fatigue | Self::Exposure)
    }

    /// Returns the pool's name, capitalised.
    pub fn title(self) -> Text {
        self.label().capitalised()
    }
}
