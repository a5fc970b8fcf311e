//! A campaign to play in tests, through commands alone.

use starmarch_campaign::content::Content;
use starmarch_campaign::creation::{construct, random_draft};
use starmarch_campaign::motion::{Course, Point};
use starmarch_campaign::pipeline::{Command, Event, Refusal, run};
use starmarch_campaign::sky::{Chunk, Planet};
use starmarch_campaign::state::Campaign;
use starmarch_campaign::surface::Ground;

use crate::{deserter, shipped};

pub struct Game {
    pub content: &'static Content,
    pub campaign: Campaign,
}

impl Game {
    pub fn new(seed: i64) -> Self {
        let content = shipped();
        let leader = construct(
            &deserter(),
            random_draft(content, &deserter(), seed).choices(),
        );
        let campaign = Campaign::begin(&deserter(), leader.unwrap());
        Self { content, campaign }
    }

    pub fn attempt(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        run(self.content, &mut self.campaign, &command)
    }

    pub fn run(&mut self, command: Command) -> Vec<Event> {
        self.attempt(command).unwrap()
    }

    /// The planets near the start, nearest first.
    pub fn planets(&self) -> Vec<Planet<'static>> {
        let sky = self.campaign.sky(self.content);
        let mut planets: Vec<_> = Chunk::START
            .around(7)
            .filter_map(|it| sky.planet(it))
            .collect();
        planets.sort_by_key(|planet| (planet.chunk != Chunk::START, planet.position.length()));
        planets
    }

    pub fn ground(&self) -> Ground<'static> {
        Ground::underfoot(self.content, &self.campaign).unwrap()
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
        let cost = self.content.structure(id).unwrap().cost;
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

pub fn build(id: &str) -> Command {
    Command::Build {
        structure: id.into(),
        named: None,
    }
}

pub fn ticks_in(events: &[Event]) -> usize {
    events
        .iter()
        .filter(|event| matches!(event, Event::TimePassed { .. }))
        .count()
}
