//! What a player decides about a new character.

use serde_json::{Map, Value, json};

use crate::common::tables::{Attribute, Calling, Race, RaceRules, Scores, Skill, Table};

/// A player's choices for a new character. They may be unfinished or illegal, and
/// [`super::refusals`] says how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub name: String,
    pub race: Option<Race>,
    pub calling: Option<Calling>,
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
            CreationKey::RaceId => json!(self.race.map_or("", Race::id)),
            CreationKey::CallingId => json!(self.calling.map_or("", Calling::id)),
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

    /// Returns the chosen race's rules, or plain ones if no race is chosen.
    pub fn race_rules(&self) -> RaceRules {
        self.race.map_or(RaceRules::PLAIN, Race::rules)
    }

    /// Whether the chosen race gives this skill for free.
    pub fn is_granted(&self, skill: Skill) -> bool {
        self.race_rules().granted_skills.contains(&skill)
    }

    /// Lists the skills that the chosen calling may pick from.
    pub fn skill_pool(&self) -> &'static [Skill] {
        self.calling
            .map_or(&[], |calling| calling.rules().skill_pool)
    }

    /// Returns how many skills the chosen calling picks.
    pub fn picks_needed(&self) -> usize {
        self.calling
            .map_or(0, |calling| calling.rules().skill_count)
    }

    /// Returns how many skills are still to pick.
    pub fn picks_left(&self) -> usize {
        self.picks_needed().saturating_sub(self.skills.len())
    }

    /// Returns how many attribute points are still to spend.
    pub fn points_left(&self) -> u32 {
        super::ATTRIBUTE_POINTS.saturating_sub(self.spend.total())
    }
}
