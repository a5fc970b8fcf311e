//! The character that is being edited on the creation screen.

use super::{Choices, CreationRefusal, check};
use crate::common::tables::{Attribute, Scores, Skill};
use crate::content::{CallingId, Content, Origin, RaceId};
use crate::state::Roll;

/// Choices that are being edited. An edit can leave them unfinished, but never breaks a rule on
/// skills or points.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    choices: Choices,
}

/// One change that the player makes to a draft.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Race(RaceId),
    Calling(CallingId),
    Raise(Attribute),
    Lower(Attribute),
    ToggleSkill(Skill),
    ToggleBonus(Skill),
    /// Rolls the attributes again from this seed, and refunds the spent points.
    Reroll(i64),
    /// Takes the face that this seed gives, and keeps it through later rolls.
    Face(u32),
}

impl Draft {
    /// Starts an empty draft whose attributes are rolled from `seed`.
    pub fn with_seed(seed: i64) -> Self {
        let mut draft = Self::default();
        draft.set_seed(seed);
        draft
    }

    /// Makes a draft of finished choices, or fails with the first rule that they break.
    pub(super) fn of_finished(
        content: &Content,
        origin: &Origin,
        choices: Choices,
    ) -> Result<Self, CreationRefusal> {
        let refusal = check::refusals(content, origin, &choices)
            .into_iter()
            .next();
        refusal.map_or(Ok(Self { choices }), Err)
    }

    /// Returns the choices so far.
    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    /// Returns the choices to hand in, with the name trimmed.
    pub fn finished(&self) -> Choices {
        Choices {
            name: self.choices.name.trim().to_owned(),
            ..self.choices.clone()
        }
    }

    /// Sets the name, which is not checked until the character is made.
    pub fn set_name(&mut self, name: String) {
        self.choices.name = name;
    }

    /// Sets the seed, and keeps the points that are spent.
    pub fn set_seed(&mut self, seed: i64) {
        self.choices.seed = seed;
    }

    /// Returns the attributes as rolled.
    pub fn rolled(&self) -> Scores {
        Roll::new(self.choices.seed).scores()
    }

    /// Returns the attributes with the spent points added.
    pub fn scores(&self) -> Scores {
        Roll::new(self.choices.seed).scores_with(&self.choices.spend)
    }

    /// Makes an edit.
    ///
    /// # Errors
    ///
    /// Fails with the rule that the edit would break, and then changes nothing.
    pub fn apply(&mut self, content: &Content, edit: Edit) -> Result<(), CreationRefusal> {
        *self = self.after(content, edit)?;
        Ok(())
    }

    /// Returns what this draft would become after an edit.
    ///
    /// # Errors
    ///
    /// Fails with the rule that the edit would break.
    pub fn after(&self, content: &Content, edit: Edit) -> Result<Self, CreationRefusal> {
        let choices = edited(content, self.choices.clone(), edit)?;
        let mut refusals = check::build(content, &choices).into_iter();
        match refusals.find(|refusal| !refusal.is_unfinished()) {
            Some(refusal) => Err(refusal),
            None => Ok(Self { choices }),
        }
    }
}

fn edited(content: &Content, mut choices: Choices, edit: Edit) -> Result<Choices, CreationRefusal> {
    match edit {
        Edit::Race(id) => {
            let race = check::known_race(content, id.as_str())?;
            let is_open = |skill: &Skill| !race.granted_skills.contains(skill);
            choices.race = Some(id);
            choices.skills.retain(is_open);
            choices.bonus_skill = choices
                .bonus_skill
                .filter(|skill| race.wants_bonus_skill && is_open(skill));
        }
        Edit::Calling(id) => {
            check::known_calling(content, id.as_str())?;
            if choices.calling.replace(id.clone()) != Some(id) {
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
        Edit::Face(face) => choices.face = Some(face),
        Edit::Reroll(seed) => {
            check::seed(seed)?;
            choices.seed = seed;
            choices.spend = Scores::default();
        }
    }
    Ok(choices)
}
