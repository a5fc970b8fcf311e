//! What a player decides about a new character.

use serde_json::{Map, Value, json};

use crate::common::tables::{Attribute, Calling, Race, RaceRules, Scores, Skill, Table};

/// Possibly unfinished, and possibly illegal: [`super::refusals`] says which.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub name: String,
    pub race: Option<Race>,
    pub calling: Option<Calling>,
    pub seed: i64,
    pub spend: Scores,
    pub skills: Vec<Skill>,
    pub bonus_skill: Option<Skill>,
}

table!(
    /// A key of the creation dictionary.
    CreationKey { Name, RaceId, CallingId, Seed, Spend, Skills, BonusSkill }
);

impl Choices {
    /// The creation dictionary, which [`super::read`] turns back into these choices.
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
        Value::Object(Map::from_iter(entries))
    }

    /// The attributes that have points on them.
    pub fn spent(&self) -> impl Iterator<Item = (Attribute, u32)> {
        let spend = self
            .spend
            .iter()
            .map(|(attribute, &points)| (attribute, points));
        spend.filter(|&(_, points)| points > 0)
    }

    pub fn race_rules(&self) -> RaceRules {
        self.race.map_or(RaceRules::PLAIN, Race::rules)
    }

    pub fn is_granted(&self, skill: Skill) -> bool {
        self.race_rules().granted_skills.contains(&skill)
    }

    pub fn skill_pool(&self) -> &'static [Skill] {
        self.calling
            .map_or(&[], |calling| calling.rules().skill_pool)
    }

    pub fn picks_needed(&self) -> usize {
        self.calling
            .map_or(0, |calling| calling.rules().skill_count)
    }

    pub fn picks_left(&self) -> usize {
        self.picks_needed().saturating_sub(self.skills.len())
    }

    pub fn points_left(&self) -> u32 {
        super::ATTRIBUTE_POINTS.saturating_sub(self.spend.total())
    }
}
