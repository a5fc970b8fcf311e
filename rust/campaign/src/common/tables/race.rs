//! The races, and what each gives.

use super::Skill;

table!(
    /// A playable race.
    Race { Human, Elf, Dwarf, Beastfolk }
);

table!(
    /// A racial feature. Its effects are defined in `people/flags.json`.
    RaceFlag { Nightsight, Claws, KeenScent }
);

/// The mechanics of one race.
#[derive(Clone, Copy, Debug)]
pub struct RaceRules {
    pub save_bonus: u32,
    pub poison_save_bonus: u32,
    pub granted_skills: &'static [Skill],
    pub flags: &'static [RaceFlag],
    pub wants_bonus_skill: bool,
}

impl RaceRules {
    /// The rules of a race with no bonuses.
    pub const PLAIN: Self = Self {
        save_bonus: 0,
        poison_save_bonus: 0,
        granted_skills: &[],
        flags: &[],
        wants_bonus_skill: false,
    };
}

impl Race {
    /// Returns what the race gives.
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
