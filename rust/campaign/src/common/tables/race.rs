//! The races, and what each gives.

use super::Skill;

table!(Race {
    Human,
    Elf,
    Dwarf,
    Beastfolk
});
table!(RaceFlag {
    Nightsight,
    Claws,
    KeenScent
});

#[derive(Clone, Copy, Debug)]
pub struct RaceRules {
    pub save_bonus: u32,
    pub poison_save_bonus: u32,
    pub granted_skills: &'static [Skill],
    pub flags: &'static [RaceFlag],
    pub wants_bonus_skill: bool,
}

impl RaceRules {
    /// What a race has when it has nothing special.
    pub const PLAIN: Self = Self {
        save_bonus: 0,
        poison_save_bonus: 0,
        granted_skills: &[],
        flags: &[],
        wants_bonus_skill: false,
    };
}

impl Race {
    pub fn rules(self) -> RaceRules {
        match self {
            Self::Human => RaceRules {
                save_bonus: 1,
                wants_bonus_skill: true,
                ..RaceRules::PLAIN
            },
            Self::Elf => RaceRules {
                granted_skills: &[Skill::Perception],
                flags: &[RaceFlag::Nightsight],
                ..RaceRules::PLAIN
            },
            Self::Dwarf => RaceRules {
                poison_save_bonus: 2,
                flags: &[RaceFlag::Nightsight],
                ..RaceRules::PLAIN
            },
            Self::Beastfolk => RaceRules {
                flags: &[RaceFlag::Claws, RaceFlag::KeenScent],
                ..RaceRules::PLAIN
            },
        }
    }
}
