//! Choices in the making, which edits can leave unfinished but never illegal.

use super::{Choices, CreationRefusal, check};
use crate::common::tables::{Attribute, Calling, Race, Scores, Skill};
use crate::state::Roll;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    choices: Choices,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Race(Race),
    Calling(Calling),
    Raise(Attribute),
    Lower(Attribute),
    ToggleSkill(Skill),
    ToggleBonus(Skill),
    /// Takes a new roll, and takes back the points spent on the old one.
    Reroll(i64),
}

impl Draft {
    pub fn with_seed(seed: i64) -> Self {
        let mut draft = Self::default();
        draft.set_seed(seed);
        draft
    }

    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    /// The choices as they are handed in, with the name trimmed.
    pub fn finished(&self) -> Choices {
        Choices {
            name: self.choices.name.trim().to_owned(),
            ..self.choices.clone()
        }
    }

    pub fn set_name(&mut self, name: String) {
        self.choices.name = name;
    }

    pub fn set_seed(&mut self, seed: i64) {
        self.choices.seed = seed;
    }

    pub fn rolled(&self) -> Scores {
        Roll::new(self.choices.seed).scores()
    }

    pub fn scores(&self) -> Scores {
        Roll::new(self.choices.seed).scores_with(&self.choices.spend)
    }

    /// A refused edit changes nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<(), CreationRefusal> {
        *self = self.after(edit)?;
        Ok(())
    }

    /// What this draft would become, or why the edit would be refused.
    pub fn after(&self, edit: Edit) -> Result<Self, CreationRefusal> {
        let choices = edited(self.choices.clone(), edit)?;
        let mut refusals = check::build(&choices).into_iter();
        match refusals.find(|refusal| !refusal.is_unfinished()) {
            Some(refusal) => Err(refusal),
            None => Ok(Self { choices }),
        }
    }
}

fn edited(mut choices: Choices, edit: Edit) -> Result<Choices, CreationRefusal> {
    match edit {
        Edit::Race(race) => {
            let rules = race.rules();
            choices.race = Some(race);
            choices
                .skills
                .retain(|skill| !rules.granted_skills.contains(skill));
            choices.bonus_skill = choices.bonus_skill.filter(|_| rules.wants_bonus_skill);
        }
        Edit::Calling(calling) => {
            if choices.calling.replace(calling) != Some(calling) {
                choices.skills.clear();
            }
        }
        Edit::Raise(attribute) => choices.spend.set(attribute, choices.spend[attribute] + 1),
        Edit::Lower(attribute) => {
            let lowered = choices.spend[attribute].checked_sub(1);
            choices.spend.set(
                attribute,
                lowered.ok_or(CreationRefusal::NothingSpent(attribute))?,
            );
        }
        Edit::ToggleSkill(_) if choices.calling.is_none() => {
            return Err(CreationRefusal::NoCalling);
        }
        Edit::ToggleSkill(skill) if choices.skills.contains(&skill) => {
            choices.skills.retain(|&picked| picked != skill);
        }
        Edit::ToggleSkill(skill) => choices.skills.push(skill),
        Edit::ToggleBonus(_) if choices.race.is_none() => return Err(CreationRefusal::NoRace),
        Edit::ToggleBonus(skill) => {
            choices.bonus_skill = (choices.bonus_skill != Some(skill)).then_some(skill);
        }
        Edit::Reroll(seed) => {
            check::seed(seed)?;
            choices.seed = seed;
            choices.spend = Scores::default();
        }
    }
    Ok(choices)
}
