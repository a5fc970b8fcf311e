//! What a player decides about a new character.

use serde_json::{Map, Value, json};

use crate::common::tables::{Attribute, Scores, Skill, Table};
use crate::content::{CallingDef, CallingId, Catalogue, Content, RaceDef, RaceId};

/// A player's choices for a new character. They may be unfinished or illegal, and
/// [`super::refusals`] says how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub name: String,
    pub race: Option<RaceId>,
    pub calling: Option<CallingId>,
    pub seed: i64,
    /// The points added to each rolled attribute.
    pub spend: Scores,
    pub skills: Vec<Skill>,
    pub bonus_skill: Option<Skill>,
    /// The seed of the face, if the player chose one.
    pub face: Option<u32>,
}

/// The one key of the creation dictionary that may be left out.
pub const FACE_KEY: &str = "face";

table!(
    /// A key of the creation dictionary.
    CreationKey { Name, RaceId, CallingId, Seed, Spend, Skills, BonusSkill }
);

impl Choices {
    /// Returns the creation dictionary, which [`super::read`] turns back into these choices.
    pub fn to_json(&self) -> Value {
        let value_of = |field| match field {
            CreationKey::Name => json!(self.name.trim()),
            CreationKey::RaceId => json!(self.race.as_ref().map_or("", RaceId::as_str)),
            CreationKey::CallingId => json!(self.calling.as_ref().map_or("", CallingId::as_str)),
            CreationKey::Seed => json!(self.seed),
            CreationKey::Spend => self
                .spent()
                .map(|(attribute, points)| (attribute.id(), points))
                .collect(),
            CreationKey::Skills => json!(self.skills),
            CreationKey::BonusSkill => json!(self.bonus_skill.map_or("", Skill::id)),
        };
        let entries = CreationKey::ALL
            .iter()
            .map(|&field| (field.id().into(), value_of(field)));
        let face = self.face.map(|face| (FACE_KEY.into(), json!(face)));
        Value::Object(Map::from_iter(entries.chain(face)))
    }

    /// Lists the attributes that have points on them.
    pub fn spent(&self) -> impl Iterator<Item = (Attribute, u32)> {
        let spend = self
            .spend
            .iter()
            .map(|(attribute, &points)| (attribute, points));
        spend.filter(|&(_, points)| points > 0)
    }

    /// Returns the chosen race, if there is one and `content` has it.
    pub fn race_in<'a>(&self, content: &'a Content) -> Option<&'a RaceDef> {
        content.races.by_id(self.race.as_ref()?)
    }

    /// Returns the chosen calling, if there is one and `content` has it.
    pub fn calling_in<'a>(&self, content: &'a Content) -> Option<&'a CallingDef> {
        content.callings.by_id(self.calling.as_ref()?)
    }

    /// Whether the chosen race picks a bonus skill.
    pub fn wants_bonus_skill(&self, content: &Content) -> bool {
        self.race_in(content)
            .is_some_and(|race| race.wants_bonus_skill)
    }

    /// Whether the chosen race gives this skill for free.
    pub fn is_granted(&self, content: &Content, skill: Skill) -> bool {
        self.race_in(content)
            .is_some_and(|race| race.granted_skills.contains(&skill))
    }

    /// Lists the skills that the chosen calling may pick from.
    pub fn skill_pool<'a>(&self, content: &'a Content) -> &'a [Skill] {
        self.calling_in(content)
            .map_or(&[], |calling| &calling.skill_pool)
    }

    /// Returns how many skills the chosen calling picks.
    pub fn picks_needed(&self, content: &Content) -> usize {
        self.calling_in(content)
            .map_or(0, |calling| calling.skill_count.into())
    }

    /// Returns how many skills are still to pick.
    pub fn picks_left(&self, content: &Content) -> usize {
        self.picks_needed(content).saturating_sub(self.skills.len())
    }

    /// Returns how many attribute points are still to spend.
    pub fn points_left(&self) -> u32 {
        super::ATTRIBUTE_POINTS.saturating_sub(self.spend.total())
    }
}
