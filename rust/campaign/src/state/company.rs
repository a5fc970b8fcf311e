//! The company: its named people, its crew and its stores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::person::{Assignment, Item, Person, PersonId};
use crate::common::board::Cell;
use crate::common::tables::{CrewJob, MAX_PEOPLE, MAX_PEOPLE_EVER};
use crate::content::{Content, GoodId, RewardId, TieId};

/// The player's people, crew and stores.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Company {
    /// Every named person who has ever joined, with the leader first.
    pub people: Vec<Person>,
    /// How many unnamed hands do each job.
    pub crew: BTreeMap<CrewJob, u32>,
    pub supplies: u64,
    /// All the clues found so far. They reveal strongholds, and are never spent.
    pub clues: u64,
    /// What has built up toward the next dawn's income.
    pub takings: DailyTotals,
    /// The gear that no one carries.
    pub hold: Vec<Item>,
    /// How many the company has of each good, such as a potion.
    pub goods: BTreeMap<GoodId, u32>,
    /// The bonds and grudges, at most one for each pair.
    pub ties: Vec<Tie>,
    /// What the last victory offers, until one is taken.
    pub rewards: Vec<Reward>,
}

/// A bond or a grudge between two people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tie {
    pub kind: TieId,
    pub people: [PersonId; 2],
}

/// One of the things that a victory offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    Gear(Item),
    Prize(RewardId),
}

impl Tie {
    /// Returns the partner of `id`, or `None` if the tie is not theirs.
    pub fn partner_of(&self, id: PersonId) -> Option<PersonId> {
        match self.people {
            [own, partner] | [partner, own] if own == id => Some(partner),
            _ => None,
        }
    }
}

/// The sum of each hour's daily rates since the last dawn. Dawn pays their mean, so that an hour at
/// a post earns an hour's share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyTotals {
    /// Ore from governed planets.
    pub dues: i64,
    pub clues: i64,
    /// Supplies produced, less those eaten.
    pub supplies: i64,
}

impl Company {
    /// Makes a new company with its starting crew, supplies and goods.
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

    /// Returns a person, or `None` if there is no one with that id.
    pub fn person(&self, id: PersonId) -> Option<&Person> {
        self.people.get(id.0)
    }

    /// Lists the named people who are with the company, each with their id.
    pub fn roster(&self) -> impl Iterator<Item = (PersonId, &Person)> {
        self.everyone()
            .filter(|(_, person)| person.absence.is_none())
    }

    /// Returns how many named people are with the company.
    pub fn size(&self) -> usize {
        self.roster().count()
    }

    /// Whether one more person can join. A captive's berth is kept for them.
    pub(crate) fn has_a_berth(&self) -> bool {
        let berths = self
            .people
            .iter()
            .filter(|person| !person.has_gone_for_good());
        berths.count() < MAX_PEOPLE && self.people.len() < MAX_PEOPLE_EVER
    }

    /// Lists someone's ties, each with their partner in it.
    pub fn ties_of(&self, id: PersonId) -> impl Iterator<Item = (&TieId, PersonId)> {
        let ties = self.ties.iter();
        ties.filter_map(move |tie| Some((&tie.kind, tie.partner_of(id)?)))
    }

    /// Returns the tie between two people, if they have one.
    pub fn tie_between(&self, first: PersonId, second: PersonId) -> Option<&TieId> {
        let mut ties = self.ties_of(first);
        ties.find_map(|(kind, partner)| (partner == second).then_some(kind))
    }

    /// Lists everyone who has ever joined, each with their id.
    pub fn everyone(&self) -> impl Iterator<Item = (PersonId, &Person)> {
        self.people
            .iter()
            .enumerate()
            .map(|(index, person)| (PersonId(index), person))
    }

    /// Lists the people whose assignment passes `test`.
    pub fn people_where(&self, test: impl Fn(Assignment) -> bool) -> Vec<PersonId> {
        self.roster()
            .filter(|(_, person)| test(person.assignment))
            .map(|(id, _)| id)
            .collect()
    }

    /// Whether someone lands and fights. The leader always does, whatever their assignment.
    pub(crate) fn is_in_party(&self, id: PersonId) -> bool {
        self.person(id)
            .is_some_and(|person| id == PersonId::LEADER || person.assignment == Assignment::Party)
    }

    /// Lists the people who land and fight.
    pub fn party(&self) -> Vec<PersonId> {
        self.roster()
            .map(|(id, _)| id)
            .filter(|&id| self.is_in_party(id))
            .collect()
    }

    /// Lists the party, each with the cell that they begin a battle in. Someone with no cell of
    /// their own takes a free one: at the front, or for a caster behind it.
    pub fn formation(&self, content: &Content) -> Vec<(PersonId, Cell)> {
        self.formation_with(content, None)
    }

    /// As [`Self::formation`], with an ally as well.
    pub(crate) fn formation_with(
        &self,
        content: &Content,
        ally: Option<PersonId>,
    ) -> Vec<(PersonId, Cell)> {
        let fights = |&(id, _): &(PersonId, &Person)| self.is_in_party(id) || Some(id) == ally;
        let mut party = Vec::from_iter(self.roster().filter(fights));
        party.sort_by_key(|&(id, person)| (!self.is_in_party(id), person.cell.is_none()));
        let mut formation: Vec<(PersonId, Cell)> = Vec::new();
        for (id, person) in party {
            let rank = u8::from(person.character.calling_in(content).is_caster());
            let cells = person.cell.into_iter();
            let free = cells
                .chain(Cell::all().filter(|cell| cell.rank() >= rank))
                .find(|&cell| formation.iter().all(|&(_, taken)| taken != cell));
            formation.extend(free.map(|cell| (id, cell)));
        }
        formation.sort();
        formation
    }

    /// Returns how many hands do a job.
    pub(crate) fn hands(&self, job: CrewJob) -> u32 {
        self.crew.get(&job).copied().unwrap_or_default()
    }

    /// Returns how many of a good the company has.
    pub fn stock(&self, good: &GoodId) -> u32 {
        self.goods.get(good).copied().unwrap_or_default()
    }

    /// Returns the number of hands in all jobs.
    pub(crate) fn all_hands(&self) -> u32 {
        self.crew.values().sum()
    }
}
