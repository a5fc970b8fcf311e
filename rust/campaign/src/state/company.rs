//! The company: its named people, its crew and its stores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::person::{Assignment, Item, Person, PersonId};
use crate::common::tables::CrewJob;
use crate::content::{Content, GoodId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Company {
    /// The leader first.
    pub people: Vec<Person>,
    /// Ordinary hands are only counted.
    pub crew: BTreeMap<CrewJob, u32>,
    pub supplies: u64,
    pub clues: u64,
    pub takings: DailyTotals,
    /// Gear that no one carries.
    pub hold: Vec<Item>,
    /// Potions and the like, by id.
    pub goods: BTreeMap<GoodId, u32>,
}

/// Each hour's daily rates since the last dawn, added up. Dawn pays their mean, so that an hour
/// at a post earns an hour's worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyTotals {
    pub dues: i64,
    pub clues: i64,
    /// Raised, less eaten.
    pub supplies: i64,
}

impl Company {
    pub fn with_leader(content: &Content, leader: Person) -> Self {
        let issued = content.battle.goods.iter().filter(|good| good.issued > 0);
        Self {
            goods: issued
                .map(|good| (good.id.clone(), good.issued.into()))
                .collect(),
            people: vec![leader],
            crew: [(CrewJob::Deckhands, 2), (CrewJob::Foragers, 2)].into(),
            supplies: 10,
            ..Self::default()
        }
    }

    pub fn person(&self, id: PersonId) -> Option<&Person> {
        self.people.get(id.0)
    }

    pub fn roster(&self) -> impl Iterator<Item = (PersonId, &Person)> {
        self.people
            .iter()
            .enumerate()
            .map(|(index, person)| (PersonId(index), person))
    }

    /// Those whose assignment passes `test`.
    pub fn people_where(&self, test: impl Fn(Assignment) -> bool) -> Vec<PersonId> {
        self.roster()
            .filter(|(_, person)| test(person.assignment))
            .map(|(id, _)| id)
            .collect()
    }

    /// The leader always goes down, whatever they do aboard.
    pub(crate) fn is_in_party(&self, id: PersonId) -> bool {
        self.person(id)
            .is_some_and(|person| id == PersonId::LEADER || person.assignment == Assignment::Party)
    }

    pub fn party(&self) -> Vec<PersonId> {
        self.roster()
            .map(|(id, _)| id)
            .filter(|&id| self.is_in_party(id))
            .collect()
    }

    pub(crate) fn hands(&self, job: CrewJob) -> u32 {
        self.crew.get(&job).copied().unwrap_or_default()
    }

    pub fn stock(&self, good: &GoodId) -> u32 {
        self.goods.get(good).copied().unwrap_or_default()
    }

    pub(crate) fn all_hands(&self) -> u32 {
        self.crew.values().sum()
    }
}
