//! Story events, their choices, and what those bring.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AilmentId, BackdropId, Fact, FoeId, GoodId, ItemId, RoleDef, SpeakerId, StoryEventId, TieId,
    TraitId,
};
use crate::common::tables::{MAX_DANGER, Skill};

/// The role that the leader has in every event.
pub(crate) const LEADER_ROLE: &str = "leader";
/// The role of whoever acted in the previous step of a chain.
pub(crate) const VOLUNTEER_ROLE: &str = "volunteer";
/// The role of the recruit in the story of their want.
pub(crate) const SUBJECT_ROLE: &str = "subject";

definition!(
    /// A story event. Its blurb sets the scene, and may use `{leader}`, `{planet}` and its roles.
    EventDef(StoryEventId) {
        #[schemars(extend("x-asset" = "emblems/story"))]
        emblem: String,
        /// What is drawn behind it. If left out, it is the place where the company is.
        #[schemars(extend("x-gives" = "backdrops"))]
        backdrop: Option<BackdropId>,
        /// The moments at which it can happen.
        #[serde(default = "in_the_sky")]
        at: Vec<Moment>,
        #[serde(default)]
        occurs: Occurrence,
        /// Whether it is bad news. A company with a higher event risk meets more of these.
        #[serde(default)]
        is_trouble: bool,
        /// Whether it can happen again, with someone else in its first role.
        #[serde(default)]
        repeats: bool,
        /// The lowest danger level at which it happens.
        #[serde(default)]
        #[schemars(range(min = 0, max = MAX_DANGER))]
        least_danger: u16,
        /// Facts that must all be true.
        #[serde(default)]
        when: Vec<Fact>,
        /// Facts that must all be false.
        #[serde(default)]
        unless: Vec<Fact>,
        /// The members of the company who are in it, three at most.
        #[serde(default)]
        roles: Vec<RoleDef>,
        /// The outsiders who are in it, two at most.
        #[serde(default)]
        #[schemars(extend("x-gives" = "cast"))]
        speakers: Vec<SpeakerId>,
        /// The player's options, four at most. One must always be open.
        choices: Vec<ChoiceDef>,
    }
);

table!(
    /// A time at which an event can happen: under way, on landing at a world that is not held, on
    /// taking a site, after a battle, at a world that is held, after a rest, or once the campaign
    /// is won.
    Moment { Sky, Landing, Site, Battle, Port, Camp, Victory }
);

/// How an event comes about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Occurrence {
    /// It may be drawn at any of its moments.
    #[default]
    ByChance,
    /// It happens at the first moment when it can.
    AtOnce,
    /// It happens only as a sequel.
    WhenScheduled,
}

/// One option in a story event.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChoiceDef {
    pub label: String,
    /// What the company must have or pay to choose it.
    pub needs: Option<ChoiceRequirement>,
    /// Facts that must all be true for it to be shown.
    #[serde(default)]
    pub when: Vec<Fact>,
    /// Facts that must all be false for it to be shown.
    #[serde(default)]
    pub unless: Vec<Fact>,
    /// The role that acts. If left out, the player picks who does.
    #[schemars(extend("x-id" = true))]
    pub by: Option<String>,
    /// A skill test that decides between `outcome` and `failure`.
    pub test: Option<SkillTest>,
    /// What happens if there is no test, or if the test is passed.
    pub outcome: ChoiceOutcome,
    /// What happens if the test is failed. Give it if there is a `test`, and only then.
    pub failure: Option<ChoiceOutcome>,
}

/// What a choice needs. Ore, supplies and goods are spent, while a trait only has to be held by
/// whoever acts.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChoiceRequirement {
    Trait(#[schemars(extend("x-reads" = "traits"))] TraitId),
    Ore(u16),
    Supplies(u16),
    Good(#[schemars(extend("x-reads" = "goods"))] GoodId),
}

/// A test of whoever acts. The chance is 55%, plus 10 for each rank, less 12 for each point of
/// difficulty.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkillTest {
    pub skill: Skill,
    pub difficulty: u8,
}

/// The result of a choice. Its texts may also use `{name}`, for the person who acted.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChoiceOutcome {
    pub text: String,
    /// The sentence that the chronicle keeps. If left out, it keeps the text.
    pub record: Option<String>,
    /// What happens to the company, and to the person who acted.
    #[serde(default)]
    pub brings: Vec<Consequence>,
    /// What happens to those in other roles.
    #[serde(default)]
    pub befalls: Vec<RoleConsequences>,
}

/// What an outcome does to the person in one role.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RoleConsequences {
    #[schemars(extend("x-id" = true))]
    pub role: String,
    pub brings: Vec<Consequence>,
}

/// Something that a story event, a site, a reward or an origin brings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Consequence {
    /// Adds ore, or takes it if negative.
    Ore(i16),
    /// Adds supplies, or takes them if negative.
    Supplies(i16),
    /// Adds clues toward the next stronghold.
    Clues(u16),
    /// Raises pursuit, or lowers it if negative.
    Pursuit(i8),
    /// Adds unnamed crew, or removes them if negative.
    Hands(i8),
    /// Raises unrest, or lowers it if negative. It stops short of a mutiny.
    Unrest(i8),
    /// Lets this many hours pass.
    Hours(#[schemars(range(max = 24))] u8),
    /// Tells the hunters where the ship is.
    Sighted,
    /// Gives one of this good.
    Good(#[schemars(extend("x-gives" = "goods"))] GoodId),
    /// Puts this item in the hold.
    Item(#[schemars(extend("x-gives" = "items"))] ItemId),
    /// Gives this trait.
    Trait(#[schemars(extend("x-gives" = "traits"))] TraitId),
    /// Removes this trait.
    Loses(#[schemars(extend("x-reads" = "traits"))] TraitId),
    /// Gives this condition or injury.
    Ailment(#[schemars(extend("x-gives" = "ailments"))] AilmentId),
    /// Takes this much health.
    Harm(u16),
    /// Restores this percentage of the person's health, and tends their injuries.
    Heal(#[schemars(range(max = 100))] u8),
    /// Restores this percentage of the health and mana of everyone aboard.
    Rest(#[schemars(range(max = 100))] u8),
    /// Gives this many points in a skill.
    Train(Skill, u16),
    /// Gives a choice among three perks.
    Perk,
    /// Gives the person this bond or grudge with whoever has this role.
    Tie(
        #[schemars(extend("x-gives" = "ties"))] TieId,
        #[schemars(extend("x-id" = true))] String,
    ),
    /// Ends the person's bond or grudge with whoever has this role.
    Untie(#[schemars(extend("x-id" = true))] String),
    /// Starts a battle against these foes when the player leaves the event.
    Fight(#[schemars(extend("x-gives" = "foes"))] Vec<FoeId>),
    /// Someone joins, if there is a berth.
    Recruit,
    /// Sets a flag, which later events can ask about.
    Flag(#[schemars(extend("x-id" = true))] String),
    /// Clears a flag.
    Unflag(#[schemars(extend("x-id" = true))] String),
    /// Schedules another event.
    Sequel(Delayed),
    /// Has another event wait on a world nearby.
    Waits(Placed),
    /// Takes the person to a prison on a world nearby, where this event waits.
    Captured(Placed),
    /// Brings a captive back.
    Freed,
    /// The person leaves the company for good.
    Leaves,
    /// The person dies.
    Dies,
}

/// An event that follows after some time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Delayed {
    #[schemars(extend("x-gives" = "events"))]
    pub event: StoryEventId,
    /// The least hours before it happens. With none, it directly follows the event that brings it.
    #[serde(default)]
    pub after: u16,
}

/// An event that waits on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Placed {
    #[schemars(extend("x-gives" = "events"))]
    pub event: StoryEventId,
    /// How many hours it waits.
    #[schemars(range(min = 1))]
    pub within: u16,
    /// The event that happens if the ship doesn't come in time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-gives" = "events"))]
    pub lapse: Option<StoryEventId>,
}

/// Lists the name in each `{marker}` of a text.
pub(crate) fn markers_in(words: &str) -> impl Iterator<Item = &str> {
    let opened = words.split('{').skip(1);
    opened.filter_map(|rest| Some(rest.split_once('}')?.0))
}

fn in_the_sky() -> Vec<Moment> {
    vec![Moment::Sky]
}

impl EventDef {
    /// Lists every consequence of every choice.
    pub fn consequences(&self) -> impl Iterator<Item = &Consequence> {
        let outcomes = self.choices.iter().flat_map(ChoiceDef::outcomes);
        outcomes
            .flat_map(ChoiceOutcome::consequences)
            .map(|(_, consequence)| consequence)
    }

    /// Lists the events that can follow from it.
    pub fn sequels(&self) -> BTreeSet<&StoryEventId> {
        self.consequences().flat_map(Consequence::sequels).collect()
    }
}

impl ChoiceDef {
    /// Returns what happens on a success or a failure.
    pub fn outcome_for(&self, is_success: bool) -> &ChoiceOutcome {
        self.failure
            .as_ref()
            .filter(|_| !is_success)
            .unwrap_or(&self.outcome)
    }

    /// Lists its outcome, and its failure if it has one.
    pub fn outcomes(&self) -> impl Iterator<Item = &ChoiceOutcome> {
        [&self.outcome].into_iter().chain(&self.failure)
    }

    /// Whether it is shown and can be taken, whatever the state of the company.
    pub(crate) fn is_always_open(&self) -> bool {
        self.needs.is_none() && self.when.is_empty() && self.unless.is_empty()
    }

    /// Whether whoever acts could be lost to the company by it.
    pub(crate) fn risks_the_actor(&self) -> bool {
        let mut own = self.outcomes().flat_map(|outcome| &outcome.brings);
        own.any(Consequence::takes_the_person)
    }
}

impl ChoiceOutcome {
    /// Lists what it brings, each with the role that it befalls, or `None` for whoever acted.
    pub fn consequences(&self) -> impl Iterator<Item = (Option<&str>, &Consequence)> {
        let others = self.befalls.iter().flat_map(|other| {
            let role = Some(other.role.as_str());
            other.brings.iter().map(move |brought| (role, brought))
        });
        self.brings.iter().map(|own| (None, own)).chain(others)
    }
}

impl Consequence {
    /// Whether it takes someone out of the company.
    pub fn takes_the_person(&self) -> bool {
        matches!(self, Self::Captured(_) | Self::Leaves | Self::Dies)
    }

    /// Whether it matters whom it befalls.
    pub fn is_personal(&self) -> bool {
        self.takes_the_person()
            || matches!(
                self,
                Self::Trait(_)
                    | Self::Loses(_)
                    | Self::Ailment(_)
                    | Self::Harm(_)
                    | Self::Heal(_)
                    | Self::Train(..)
                    | Self::Perk
                    | Self::Tie(..)
                    | Self::Untie(_)
            )
    }

    /// Returns the flag that it sets, if any.
    pub(crate) fn flag(&self) -> Option<&str> {
        match self {
            Self::Flag(flag) => Some(flag),
            _ => None,
        }
    }

    /// Lists the events that it schedules.
    pub fn sequels(&self) -> Vec<&StoryEventId> {
        match self {
            Self::Sequel(delayed) => vec![&delayed.event],
            Self::Waits(placed) | Self::Captured(placed) => {
                [&placed.event].into_iter().chain(&placed.lapse).collect()
            }
            _ => Vec::new(),
        }
    }
}
