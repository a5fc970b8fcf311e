//! Everything that a campaign saves. Any module may read it, but only an [`Event`] changes it, in
//! `apply`. A person's [`Stats`] and the [`CompanyStats`] are computed from it, and are here too
//! because `cache` keeps them until an event could change them.

mod apply;
mod battle;
mod cache;
mod chronicle;
mod company;
mod company_stats;
mod context;
mod event;
mod hunt;
mod landing;
mod person;
mod planet;
mod saga;
mod story;
mod voyage;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use self::apply::MAX_ORE;
pub use self::battle::{
    Battle, BattleCause, BattleEnding, BoardEvent, Feature, Fighter, FighterEvent, FighterId,
    FighterKind, Intent, MAX_FIGHTERS, MoveId, Objective, ObjectiveState, ReactionSource,
    Reinforcements, Target,
};
use self::cache::StatsCache;
pub use self::chronicle::ChronicleEntry;
pub use self::company::{Company, DailyTotals, Reward, Tie};
pub use self::company_stats::CompanyStats;
pub(crate) use self::company_stats::{
    HANDS_PER_RATION, SAILING_PER_DECKHAND, SUPPLIES_PER_FORAGER, WAGE, YIELD_PER_DIGGER,
};
pub(crate) use self::context::CommandContext;
pub use self::event::Event;
pub use self::hunt::{Hunt, HuntEvent, Hunter, HunterTask};
pub use self::landing::{Landing, Strike};
pub(crate) use self::person::{
    AILMENT_HOUR, EffectLayer, MAX_RANK, MIN_SCORE, SKILL_POINT, progress_for_rank,
};
pub use self::person::{
    Absence, Ailment, Assignment, Character, HistoryEntry, Item, Luck, Person, PersonEvent,
    PersonId, Roll, SkillProgress, Stats,
};
pub use self::planet::{BuiltStructure, PlanetProgress};
pub use self::saga::{Lead, Saga, SagaEvent};
pub use self::story::{Cast, Encounter, EncounterAnswer, Occasion, Rehearsal, Rendezvous, Sequel};
pub use self::voyage::{Contract, Deed, FittedModule, Job, Voyage, VoyageEvent};
use crate::common::clock::Clock;
use crate::common::motion::MotionState;
use crate::common::refusal::{Refusal, require};
use crate::common::route::Route;
pub use crate::common::tables::BattleResult;
use crate::common::tables::MAX_DANGER;
use crate::common::unbounded::Unbounded;
use crate::content::{Ability, Catalogue, Content, ModuleDef};
use crate::worldgen::{ChartedPlanet, Chunk, Planet, PlanetId, Sky};

/// The whole state of one campaign. The default is a valid campaign with no one in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Campaign {
    origin_id: String,
    world_seed: Unbounded<i64>,
    company: Company,
    clock: Clock,
    ore: Unbounded<u64>,
    fleet: MotionState,
    landing: Option<Landing>,
    /// The route that the fleet, or on a surface the leader, is following.
    route: Option<Route>,
    /// The progress on each planet that has been visited.
    holdings: BTreeMap<PlanetId, PlanetProgress>,
    /// The kind and name of each planet that has been visited or revealed as a stronghold.
    charted: BTreeMap<PlanetId, ChartedPlanet>,
    structures: Vec<BuiltStructure>,
    battle: Option<Battle>,
    /// How many battles have begun.
    battles: u32,
    saga: Saga,
    hunt: Hunt,
    voyage: Voyage,
    #[serde(skip)]
    cache: StatsCache,
}

impl Campaign {
    /// Makes a new campaign, in the sky that `world_seed` gives.
    pub(crate) fn with_leader(
        content: &Content,
        origin_id: &str,
        leader: Character,
        world_seed: i64,
    ) -> Self {
        Self {
            origin_id: origin_id.to_owned(),
            world_seed: Unbounded(world_seed),
            company: Company::with_leader(
                content,
                Person::new(content, leader, Assignment::Party, Clock::default().day()),
            ),
            ..Self::default()
        }
    }

    /// Returns the id of the origin that the campaign began from.
    pub fn origin_id(&self) -> &str {
        &self.origin_id
    }

    /// Returns the seed that the sky and all dice come from.
    pub fn world_seed(&self) -> i64 {
        self.world_seed.0
    }

    /// Returns the player's character, or `None` in an empty campaign.
    pub fn leader(&self) -> Option<&Character> {
        self.company.people.first().map(|person| &person.character)
    }

    /// Returns the people, crew and stores.
    pub fn company(&self) -> &Company {
        &self.company
    }

    /// Returns the current time.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Returns the company's ore, which is its money.
    pub fn ore(&self) -> u64 {
        self.ore.0
    }

    /// Checks that the company can pay `cost`.
    ///
    /// # Errors
    ///
    /// [`Refusal::OreShort`] if it has less ore than that.
    pub(crate) fn require_ore(&self, cost: u32) -> Result<(), Refusal> {
        let ore = self.ore();
        require(ore >= cost.into(), Refusal::OreShort { cost, ore })
    }

    /// Returns the fleet's position and movement.
    pub fn fleet(&self) -> MotionState {
        self.fleet
    }

    /// Returns the party's visit to a surface, or `None` while it is aboard.
    pub fn landing(&self) -> Option<Landing> {
        self.landing
    }

    /// Returns the movement of what the player steers: the leader on a surface, and otherwise the
    /// fleet.
    pub fn player_motion(&self) -> MotionState {
        self.landing.map_or(self.fleet, |landing| landing.leader)
    }

    /// Returns the progress on every planet that has been visited.
    pub fn visited_planets(&self) -> &BTreeMap<PlanetId, PlanetProgress> {
        &self.holdings
    }

    /// Returns the progress on a planet, or `None` if it has not been visited.
    pub fn planet_progress(&self, planet: &PlanetId) -> Option<&PlanetProgress> {
        self.holdings.get(planet)
    }

    /// Whether every capture point of a planet is taken.
    pub fn is_conquered(&self, planet: &PlanetId) -> bool {
        self.planet_progress(planet)
            .is_some_and(PlanetProgress::is_conquered)
    }

    /// Returns the current battle, or `None` if there is none.
    pub fn battle(&self) -> Option<&Battle> {
        self.battle.as_ref()
    }

    /// Whether a battle or a story event must be finished before time can pass.
    pub fn is_interrupted(&self) -> bool {
        self.battle.is_some() || self.saga.encounter.is_some()
    }

    /// Whether the campaign has ended, and no battle or story event is left to finish.
    pub fn is_over(&self) -> bool {
        self.saga.fate.is_some() && !self.is_interrupted()
    }

    /// Returns the state of the story.
    pub fn saga(&self) -> &Saga {
        &self.saga
    }

    /// Returns the route that the fleet or the leader is following, if any.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// Returns the motion of the fleet or the leader after `ticks` more of their route, or `None` if
    /// they have none.
    pub(crate) fn motion_along_route(&self, ticks: u32) -> Option<MotionState> {
        let (route, motion) = (self.route.as_ref()?, self.player_motion());
        let tick = self.clock.after(ticks).ticks();
        let position = route.position_at(tick);
        Some(if tick >= route.end().tick {
            MotionState::at(position)
        } else {
            MotionState {
                position,
                velocity: position - motion.position,
                course: motion.course,
            }
        })
    }

    /// Returns the hunters, and what they know.
    pub fn hunt(&self) -> &Hunt {
        &self.hunt
    }

    /// Returns the ship's modules, chart and dealings.
    pub fn voyage(&self) -> &Voyage {
        &self.voyage
    }

    /// Lists the modules whose operators are aboard.
    pub fn working_modules<'a>(&self, content: &'a Content) -> impl Iterator<Item = &'a ModuleDef> {
        let manned = self.voyage.modules.iter().filter(|module| {
            let operator = self.company.person(module.operator);
            operator.is_some_and(|person| person.assignment.is_aboard())
        });
        manned.filter_map(|module| content.modules.by_id(&module.id))
    }

    /// Whether a working module has this ability.
    pub fn has_ability(&self, content: &Content, ability: &Ability) -> bool {
        self.working_modules(content)
            .any(|module| module.ability == *ability)
    }

    /// Whether time must stop: the campaign has ended, or a hunter has come alongside.
    pub(crate) fn is_time_stopped(&self) -> bool {
        self.saga.fate.is_some() || self.hunt.caught_by.is_some()
    }

    /// Returns how many battles have begun.
    pub fn battles(&self) -> u32 {
        self.battles
    }

    /// Returns how many planets are conquered.
    pub fn worlds_held(&self) -> usize {
        self.holdings
            .values()
            .filter(|progress| progress.is_conquered())
            .count()
    }

    /// Lists the chunks of the conquered planets. A planet that a script made up has none.
    pub fn held_chunks(&self) -> impl Iterator<Item = Chunk> {
        let held = self
            .holdings
            .iter()
            .filter(|(_, progress)| progress.is_conquered());
        held.filter_map(|(planet, _)| planet.chunk())
    }

    /// Lists the structures that stand.
    pub fn structures(&self) -> &[BuiltStructure] {
        &self.structures
    }

    /// Returns the generator of this campaign's planets.
    pub fn sky<'a>(&self, content: &'a Content) -> Sky<'a, '_> {
        Sky::new(content, self.world_seed.0).with_charted(&self.charted, &self.cache.placements)
    }

    pub(crate) fn is_charted(&self, planet: &PlanetId) -> bool {
        self.charted.contains_key(planet)
    }

    /// Returns how many strongholds have been conquered.
    pub fn strongholds_fallen(&self) -> u32 {
        let found = self.saga.strongholds.iter();
        found
            .filter(|(_, chunk)| self.is_conquered(&chunk.planet_id()))
            .count() as u32
    }

    /// Returns the danger level where the fleet is.
    pub fn danger(&self) -> u32 {
        self.danger_in(Chunk::containing(self.fleet.position))
    }

    /// Returns the danger level of the foes in `chunk`. Each stronghold that falls raises the least
    /// that it can be, and at a stronghold that stands, the least is one more.
    pub fn danger_in(&self, chunk: Chunk) -> u32 {
        let is_stronghold = self.saga.strongholds.iter().any(|&(_, site)| site == chunk)
            && !self.is_conquered(&chunk.planet_id());
        let least = 1 + self.strongholds_fallen() + u32::from(is_stronghold);
        chunk.danger().max(least).min(MAX_DANGER as u32)
    }

    /// Returns a planet's number of capture points. A script may have registered a different number
    /// than was generated.
    pub(crate) fn points_on(&self, planet: &Planet) -> usize {
        self.planet_progress(&planet.id())
            .map_or(planet.capture_points as usize, |progress| {
                progress.captured.len()
            })
    }

    /// Whether someone is on a surface with the party.
    pub(crate) fn is_on_the_ground(&self, id: PersonId) -> bool {
        self.landing.is_some() && self.company.is_in_party(id)
    }

    /// Returns the planet under the fleet if it is conquered, and otherwise `None`.
    pub(crate) fn held_planet_under_fleet<'a>(&self, content: &'a Content) -> Option<Planet<'a>> {
        self.planet_under_fleet(content)
            .filter(|planet| self.is_conquered(&planet.id()))
    }

    /// Returns the planet under the fleet, or `None` in open sky.
    pub fn planet_under_fleet<'a>(&self, content: &'a Content) -> Option<Planet<'a>> {
        self.sky(content).planet_under(self.fleet.position)
    }
}
