//! Applies an event to the state. This is the only code that changes a campaign.

use super::landing::Landing;
use super::{Campaign, Event, PlanetProgress, Tie};
use crate::common::motion::{Course, MotionState};
use crate::worldgen::terrain::LANDING_SPOT;

/// The most ore that a company can have, which is what a script's `int` can hold.
pub(crate) const MAX_ORE: u64 = i64::MAX as u64;

impl Campaign {
    pub(crate) fn apply(&mut self, event: &Event) {
        self.invalidate_for(event);
        match event {
            Event::Moved(mover) => {
                self.route
                    .take_if(|route| mover.course != Course::Toward(route.end().position));
                match &mut self.landing {
                    Some(landing) => landing.leader = *mover,
                    None => {
                        self.fleet = *mover;
                        self.voyage.extend_wake(*mover);
                    }
                }
            }
            Event::Routed(route) => self.route = Some(route.clone()),
            Event::TimePassed { ticks } => self.clock = self.clock.after(*ticks),
            Event::Landed(chunk) => {
                let leader = MotionState::at(LANDING_SPOT);
                self.landing = Some(Landing {
                    chunk: *chunk,
                    leader,
                    effort: None,
                });
            }
            Event::TookOff => (self.landing, self.route) = (None, None),
            Event::Worked(progress) => {
                if let Some(landing) = &mut self.landing {
                    landing.effort = *progress;
                }
            }
            Event::RockStruck {
                planet, rock, ore, ..
            } => {
                if let Some(progress) = self.holdings.get_mut(planet) {
                    *progress.strikes.entry(*rock).or_default() += 1;
                }
                self.add_ore(*ore);
            }
            Event::SeamFound { ore, .. } | Event::OreProduced { ore, .. } => self.add_ore(*ore),
            Event::Charted(planet, charted) => {
                _ = self.charted.insert(planet.clone(), charted.clone())
            }
            Event::PointsRegistered { planet, total } => {
                let progress = PlanetProgress {
                    captured: vec![false; *total],
                    ..PlanetProgress::default()
                };
                self.holdings.insert(planet.clone(), progress);
            }
            Event::PointsRecounted { planet, total } => {
                if let Some(progress) = self.holdings.get_mut(planet) {
                    progress.recount(*total);
                }
            }
            Event::PointCaptured { planet, index } => {
                if let Some(point) = self
                    .holdings
                    .get_mut(planet)
                    .and_then(|progress| progress.captured.get_mut(*index))
                {
                    *point = true;
                }
            }
            Event::SiteAlerted { planet, point } => {
                if let Some(progress) = self.holdings.get_mut(planet) {
                    progress.alerted.insert(*point);
                }
            }
            Event::WayTried {
                planet,
                point,
                approach,
                is_success,
            } => {
                if let Some(progress) = self.holdings.get_mut(planet).filter(|_| !is_success) {
                    progress.botched.insert((*point, *approach));
                }
            }
            Event::AllyFreed { planet, person } => {
                if let Some(progress) = self.holdings.get_mut(planet) {
                    progress.ally = Some(*person);
                }
            }
            Event::Hunt(event) => self.hunt.apply(event),
            Event::Voyage(event) => self.voyage.apply(event),
            // Conquest follows from the points, so it isn't stored.
            Event::PlanetConquered(_) | Event::Withstood(_) => {}
            Event::StructureBuilt { built, cost } => {
                self.ore.0 = self.ore.0.saturating_sub((*cost).into());
                self.structures.push(built.clone());
            }
            Event::GuardsGone { planet, point } => {
                if let Some(progress) = self.holdings.get_mut(planet) {
                    progress.unguarded.insert(*point);
                }
            }
            Event::BattleBegan(battle) => {
                self.battles += 1;
                self.battle = Some((**battle).clone());
            }
            Event::Battle(id, event) => {
                if let Some(battle) = &mut self.battle {
                    battle.apply(*id, event);
                }
            }
            Event::Board(event) => {
                if let Some(battle) = &mut self.battle {
                    battle.apply_to_board(event);
                }
            }
            Event::BattleEnded(ending) => {
                if let Some(battle) = &mut self.battle {
                    battle.ending = Some(ending.clone());
                }
            }
            Event::Saga(event) => self.saga.apply(event),
            Event::StructureWrecked(built) => self.structures.retain(|other| other != built),
            Event::BattleLeft => self.battle = None,
            Event::GoodsSet(id, 0) => _ = self.company.goods.remove(id),
            Event::GoodsSet(id, count) => _ = self.company.goods.insert(id.clone(), *count),
            Event::OreGained(ore) => self.add_ore(*ore),
            Event::OreSet(ore) => self.ore.0 = *ore,
            Event::Person(id, event) => {
                if let Some(person) = self.company.people.get_mut(id.0) {
                    person.apply(event);
                }
            }
            Event::Recruited(person) => self.company.people.push((**person).clone()),
            Event::HandsSet(job, hands) => _ = self.company.crew.insert(*job, *hands),
            Event::SuppliesSet(supplies) => self.company.supplies = *supplies,
            Event::TakingsSet(totals) => self.company.takings = *totals,
            Event::CluesFound(clues) => self.company.clues += clues,
            Event::TieSet(people, kind) => {
                let ties = &mut self.company.ties;
                ties.retain(|tie| tie.partner_of(people[0]) != Some(people[1]));
                ties.extend(kind.clone().map(|kind| Tie {
                    kind,
                    people: *people,
                }));
            }
            Event::RewardsSet(rewards) => self.company.rewards = rewards.clone(),
            Event::Stowed(item) => self.company.hold.push(item.clone()),
            Event::Unstowed(index) => {
                if *index < self.company.hold.len() {
                    self.company.hold.remove(*index);
                }
            }
        }
    }

    fn add_ore(&mut self, ore: u64) {
        self.ore.0 = MAX_ORE.min(self.ore.0.saturating_add(ore));
    }
}
