//! The callings, which are the character classes, and what each gives.

use super::{Attribute, Skill};

table!(
    /// A character class.
    Calling { Sellsword, Reaver, Cutpurse, Trapper, HedgeMage, Bonesetter, Bloodsworn }
);

table!(
    /// A calling's signature ability, which unlocks its first technique.
    Talent { Rally, Frenzy, Backstab, Snare, Hex, Mend, Tithe }
);

table!(
    /// A weight class of armour, from lightest to heaviest.
    Armor { Light, Medium, Heavy }
);

/// The mechanics of one calling.
#[derive(Clone, Copy, Debug)]
pub struct CallingRules {
    pub hit_die: u32,
    /// The heaviest armour that the calling can wear.
    pub armor: Armor,
    pub primary: Attribute,
    pub saves: [Attribute; 2],
    pub skill_count: usize,
    pub skill_pool: &'static [Skill],
    pub talent: Talent,
    /// The attribute that sets maximum mana, or `None` if the calling does not cast.
    pub casting_stat: Option<Attribute>,
}

impl Calling {
    /// Whether the calling casts spells with mana.
    pub fn is_caster(self) -> bool {
        self.rules().casting_stat.is_some()
    }

    /// Returns what the calling gives.
    pub fn rules(self) -> CallingRules {
        use Attribute::{Con, Dex, Fth, Mag, Str};
        use Skill::{
            Arcana, Athletics, Endurance, FaithLore, Intimidation, Perception, SleightOfHand,
            Stealth, Survival,
        };
        match self {
            Self::Sellsword => CallingRules {
                hit_die: 10,
                armor: Armor::Heavy,
                primary: Str,
                saves: [Str, Con],
                skill_count: 2,
                skill_pool: &[Athletics, Endurance, Intimidation, Perception],
                talent: Talent::Rally,
                casting_stat: None,
            },
            Self::Reaver => CallingRules {
                hit_die: 12,
                armor: Armor::Medium,
                primary: Str,
                saves: [Str, Dex],
                skill_count: 2,
                skill_pool: &[Athletics, Endurance, Intimidation, Survival],
                talent: Talent::Frenzy,
                casting_stat: None,
            },
            Self::Cutpurse => CallingRules {
                hit_die: 8,
                armor: Armor::Light,
                primary: Dex,
                saves: [Dex, Mag],
                skill_count: 4,
                skill_pool: &[
                    Athletics,
                    Intimidation,
                    Stealth,
                    SleightOfHand,
                    Perception,
                    Arcana,
                ],
                talent: Talent::Backstab,
                casting_stat: None,
            },
            Self::Trapper => CallingRules {
                hit_die: 10,
                armor: Armor::Medium,
                primary: Dex,
                saves: [Dex, Con],
                skill_count: 3,
                skill_pool: &[Athletics, Endurance, Stealth, Perception, Survival],
                talent: Talent::Snare,
                casting_stat: None,
            },
            Self::HedgeMage => CallingRules {
                hit_die: 6,
                armor: Armor::Light,
                primary: Mag,
                saves: [Mag, Fth],
                skill_count: 2,
                skill_pool: &[Perception, Survival, FaithLore, Arcana],
                talent: Talent::Hex,
                casting_stat: Some(Mag),
            },
            Self::Bonesetter => CallingRules {
                hit_die: 8,
                armor: Armor::Medium,
                primary: Fth,
                saves: [Fth, Con],
                skill_count: 2,
                skill_pool: &[Endurance, Perception, Survival, FaithLore],
                talent: Talent::Mend,
                casting_stat: Some(Fth),
            },
            Self::Bloodsworn => CallingRules {
                hit_die: 8,
                armor: Armor::Light,
                primary: Mag,
                saves: [Mag, Con],
                skill_count: 2,
                skill_pool: &[Endurance, Intimidation, FaithLore, Arcana],
                talent: Talent::Tithe,
                casting_stat: Some(Mag),
            },
        }
    }
}
