//! A campaign to play in tests, through commands alone.

use std::sync::LazyLock;

use serde_json::{Value, json};
use starmarch_campaign::common::motion::{Course, Point};
use starmarch_campaign::common::refusal::{OrderRefusal, Refusal};
use starmarch_campaign::common::tables::Pool;
use starmarch_campaign::company::Order;
use starmarch_campaign::content::{Approach, Content};
use starmarch_campaign::person::creation::{construct, random_draft};
use starmarch_campaign::pipeline::{Command, run};
use starmarch_campaign::state::{Assignment, Campaign, Event, Person, PersonId, Stats};
use starmarch_campaign::surface::Ground;
use starmarch_campaign::worldgen::{Chunk, Planet};

use crate::{deserter, shipped};

#[derive(Clone)]
pub struct Game {
    pub content: &'static Content,
    pub campaign: Campaign,
}

impl Game {
    pub fn new(seed: i64) -> Self {
        Self::with(uneventful(), seed)
    }

    pub fn with(content: &'static Content, seed: i64) -> Self {
        let leader = construct(
            content,
            &deserter(),
            random_draft(content, &deserter(), seed).choices(),
        );
        let campaign = Campaign::begin(content, &deserter(), leader.unwrap());
        Self { content, campaign }
    }

    pub fn attempt(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        run(self.content, &mut self.campaign, &command)
    }

    pub fn run(&mut self, command: Command) -> Vec<Event> {
        self.attempt(command).unwrap()
    }

    pub fn order(&mut self, order: Order) -> Vec<Event> {
        self.run(Command::Order(order))
    }

    pub fn order_refusal(&mut self, order: Order) -> OrderRefusal {
        match self.attempt(Command::Order(order)) {
            Err(Refusal::Company(refusal)) => refusal,
            other => panic!("no order refusal: {other:?}"),
        }
    }

    pub fn person(&self, id: PersonId) -> &Person {
        self.campaign.company().person(id).unwrap()
    }

    pub fn leader(&self) -> &Person {
        self.person(PersonId::LEADER)
    }

    pub fn stats(&self) -> Stats {
        Stats::of(self.content, self.leader())
    }

    pub fn pool(&self, pool: Pool) -> i64 {
        self.stats().current(self.leader(), pool)
    }

    /// Takes on people from the nearest worlds, and ends over the first with ore to spare.
    pub fn recruit(&mut self, count: usize) {
        self.run(Command::SetOre(5000));
        for index in (0..count).rev() {
            let planet = &self.planets()[index];
            self.conquer(planet);
            self.order(Order::Recruit { candidate: 0 });
        }
    }

    pub fn assign(&mut self, person: usize, to: Assignment) {
        if self.person(PersonId(person)).assignment != to {
            self.order(Order::Assign {
                person: PersonId(person),
                to,
            });
        }
    }

    /// Stands in the hazard of the nearest such world until `is_done`, and returns the ticks taken.
    pub fn stand_in_hazard(&mut self, kind: &str, is_done: impl Fn(&Self) -> bool) -> u64 {
        self.land_on(
            self.planets()
                .iter()
                .find(|planet| planet.kind.id == kind)
                .unwrap(),
        );
        self.run(Command::Steer(Course::Toward(self.nearest_hazard())));
        let ticks = (0..9000).find(|_| is_done(self) || self.linger(1).is_empty());
        assert!(is_done(self), "the {kind} hazard never did it");
        self.attempt(Command::TakeOff).ok();
        ticks.unwrap()
    }

    pub fn nearest_hazard(&self) -> Point {
        let ground = self.ground();
        let centres = ground.terrain.hazards.iter().map(|hazard| hazard.centre);
        centres.min_by_key(|centre| centre.length()).unwrap()
    }

    /// Lets steps pass on the ground, where time stands still unless the party walks or lurks.
    pub fn linger(&mut self, steps: u32) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..steps {
            if self.campaign.route().is_none() {
                self.attempt(Command::Lurk).ok();
            }
            events.extend(self.run(Command::Advance { ticks: 1 }));
        }
        events
    }

    /// Lists where the ordinary rocks are.
    pub fn rocks(&self) -> Vec<Point> {
        let ground = self.ground();
        let rocks = ground.terrain.rocks.iter().filter(|rock| !rock.is_seam);
        rocks.map(|rock| rock.position).collect()
    }

    /// Walks to a site, and goes about taking it. Returns what the attempt brought.
    pub fn take_site(&mut self, point: usize, approach: Approach) -> Vec<Event> {
        self.go_to(self.ground().terrain.sites[point].gate);
        self.run(Command::TakeSite(approach))
    }

    /// Changes the campaign, as if it had been loaded that way.
    pub fn edit(&mut self, change: impl FnOnce(&mut Value)) {
        let mut campaign = json!(self.campaign);
        change(&mut campaign);
        self.campaign = serde_json::from_value(campaign).unwrap();
    }

    pub fn now(&self) -> u64 {
        self.campaign.clock().ticks()
    }

    /// Mines rocks on the first world, and returns the ticks that passed.
    pub fn mine(&mut self, rocks: usize) -> i64 {
        self.land_on(&self.planets()[0]);
        let spots = self.rocks();
        let ticks = spots
            .iter()
            .take(rocks)
            .map(|rock| ticks_in(&self.go_to(*rock)))
            .sum::<usize>();
        self.run(Command::TakeOff);
        ticks as i64
    }

    /// The planets near the start, nearest first.
    pub fn planets(&self) -> Vec<Planet<'static>> {
        let sky = self.campaign.sky(self.content);
        let mut planets: Vec<_> = Chunk::START
            .around(7)
            .filter_map(|chunk| sky.planet(chunk))
            .collect();
        planets.sort_by_key(|planet| (planet.chunk != Chunk::START, planet.position.length()));
        planets
    }

    pub fn ground(&self) -> Ground<'static> {
        Ground::current(self.content, &self.campaign).unwrap()
    }

    pub fn land_on(&mut self, planet: &Planet) {
        self.run(Command::PlaceFleet(planet.position));
        self.run(Command::Land);
    }

    /// Leaves the fleet over the planet.
    pub fn conquer(&mut self, planet: &Planet) {
        self.land_on(planet);
        for index in 0..planet.capture_points.into() {
            self.run(Command::CapturePoint {
                planet: planet.id(),
                index,
            });
        }
        self.run(Command::TakeOff);
    }

    /// Grants the price, then builds.
    pub fn build(&mut self, id: &str) {
        let cost = self.content.structure(&id.into()).unwrap().cost;
        self.run(Command::SetOre(
            self.campaign.ore() as i64 + i64::from(cost),
        ));
        self.run(build(id));
    }

    /// Goes there, and stays until there is nothing more to do.
    pub fn go_to(&mut self, goal: Point) -> Vec<Event> {
        self.run(Command::Steer(Course::Toward(goal)));
        self.run(Command::Advance { ticks: 2000 })
    }
}

/// For tests of sailing and hazards that a battle would cut short.
pub fn peaceful() -> &'static Content {
    static PEACEFUL: LazyLock<&Content> = LazyLock::new(|| content_with(remove_threats));
    &PEACEFUL
}

/// Takes out the foes and the hunters, and the pursuit that would end a long test.
pub fn remove_threats(content: &mut Content) {
    content.battle.foes.clear();
    content.saga.difficulties.clear();
    content.saga.hunters.clear();
}

/// For tests that let days pass in one place.
pub fn unhunted() -> &'static Content {
    content_with(|content| content.saga.hunters.clear())
}

/// The shipped content without its story events, which would interrupt a test of another rule.
pub fn uneventful() -> &'static Content {
    static UNEVENTFUL: LazyLock<&Content> = LazyLock::new(|| content_with(|_| {}));
    &UNEVENTFUL
}

/// The shipped content without its story events, changed.
pub fn content_with(change: impl FnOnce(&mut Content)) -> &'static Content {
    let mut content = shipped().clone();
    content.saga.events.clear();
    change(&mut content);
    Box::leak(content.into())
}

/// For tests of walking and mining that would otherwise also be tests of the weather and the guards.
pub fn harmless() -> &'static Content {
    content_with(|content| {
        remove_threats(content);
        content
            .planet_kinds
            .iter_mut()
            .for_each(|kind| kind.hazard.harms.clear())
    })
}

pub fn build(id: &str) -> Command {
    Command::Build {
        structure: id.into(),
        named: None,
    }
}

pub fn ticks_in(events: &[Event]) -> usize {
    let passed = |event: &Event| match event {
        Event::TimePassed { ticks } => *ticks as usize,
        _ => 0,
    };
    events.iter().map(passed).sum()
}
