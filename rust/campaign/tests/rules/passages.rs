//! Plotted routes, and the weather and patrols that they cross.

use starmarch_campaign::common::motion::{Course, LEAGUE, MAX_COORDINATE, Point, UNIT};
use starmarch_campaign::common::refusal::{Refusal, VoyageRefusal};
use starmarch_campaign::common::tables::{Pool, Table};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::sky::flight::{CURRENT_PERCENT, TICKS_PER_STEP};
use starmarch_campaign::sky::passage::{Passage, Pilotage};
use starmarch_campaign::state::HunterTask;
use starmarch_campaign::strategy::chart;
use starmarch_campaign::strategy::hunters::HUNTER_SIGHT;
use starmarch_campaign::strategy::traffic::{self, PURSUIT_PER_REPORT};
use starmarch_campaign::strategy::weather::{Forecast, Weather, storm_damage};
use starmarch_campaign::view::menu::MenuAction;
use starmarch_campaign::view::sky::passage_menu;
use starmarch_campaign::worldgen::{Chunk, Lane, ShipKind};

use crate::game::{Game, peaceful};
use crate::hunters::{HOUR, WAIT, lone_hunter};

impl Game {
    pub fn weather_at(&self, point: Point) -> Weather {
        Forecast::of(self.content, &self.campaign).at(point)
    }

    /// Puts the fleet well inside the nearest such weather, away from any world.
    pub fn place_in(&mut self, weather: Weather) {
        let mut spots = Vec::from_iter(
            Chunk::START
                .around(60)
                .map(|at| Point::units(50 * at.x, 50 * at.y)),
        );
        spots.sort_by_key(|spot| spot.length());
        let suits = |spot: &Point| {
            let mut around = (0..4).map(|quarter| *spot + Point::at_angle(6 * quarter, 60 * UNIT));
            around.all(|point| {
                self.weather_at(point) == weather
                    && self
                        .campaign
                        .sky(self.content)
                        .planet_under(point)
                        .is_none()
            })
        };
        let spot = spots.into_iter().find(suits).unwrap();
        self.run(Command::PlaceFleet(spot));
    }

    /// Puts the fleet alongside a ship of this kind, in clear and open sky.
    pub fn place_beside(&mut self, kind: ShipKind) -> Lane {
        let sky = self.campaign.sky(self.content);
        let suits = |lane: &Lane| {
            let spot = lane.position_at(self.now());
            lane.kind == kind
                && !self.campaign.is_conquered(&lane.home.planet_id())
                && self.weather_at(spot) == Weather::Clear
                && sky.planet_under(spot).is_none()
        };
        let lane = self
            .planets()
            .iter()
            .filter_map(|planet| sky.lane(planet.chunk))
            .find(suits)
            .unwrap();
        self.run(Command::PlaceFleet(lane.position_at(self.now())));
        assert!(traffic::alongside(self.content, &self.campaign, kind).is_some());
        lane
    }

    pub fn plot(&self, to: Point, by: Pilotage) -> Passage {
        Passage::plot(self.content, &self.campaign, to, by).unwrap()
    }

    pub fn holding(mut self, worlds: usize) -> Self {
        self.planets()[..worlds]
            .iter()
            .rev()
            .for_each(|planet| self.conquer(planet));
        self
    }
}

#[test]
fn a_route_takes_the_time_and_the_supplies_that_its_preview_gave() {
    let mut stormy = 0;
    for seed in 0..40 {
        let start = Game::with(peaceful(), seed);
        let place = Point::at_angle(seed, 3 * LEAGUE / 2);
        for option in passage_menu(start.content, &start.campaign, place).options {
            let (MenuAction::Send(command @ Command::Sail { by, to }), Some(route)) =
                (&option.action, &option.route)
            else {
                panic!("{option:?}")
            };
            let (mut game, passage) = (start.clone(), start.plot(*to, *by));
            game.run(command.clone());
            game.run(Command::Advance { ticks: 2000 });
            // A place in a world's orbit means that world.
            let goal = start
                .campaign
                .sky(start.content)
                .planet_under(place)
                .map_or(place, |planet| planet.position);
            assert_eq!(game.campaign.fleet().position, goal);
            assert_eq!(
                game.now(),
                route.ticks().next_multiple_of(TICKS_PER_STEP.into())
            );
            // A storm spoils supplies on the hour, so the preview may be one out.
            let shown: u64 = option
                .cost
                .to_string()
                .rsplit(' ')
                .next()
                .unwrap()
                .parse()
                .unwrap();
            let spent = start.campaign.company().supplies - game.campaign.company().supplies;
            assert!(
                shown.abs_diff(spent) <= u64::from(passage.storm_ticks > 0),
                "seed {seed}: {shown} for {spent}"
            );
            let harm = start.pool(Pool::Health) - game.pool(Pool::Health);
            assert!(
                harm.abs_diff(storm_damage(&start.campaign, passage.storm_ticks)) <= 2,
                "seed {seed}: {harm}"
            );
            assert_eq!(
                option.warning.to_string().contains("storm"),
                passage.storm_ticks > 0
            );
            stormy += usize::from(harm > 0);
        }
    }
    assert!(stormy > 2, "{stormy}");
}

#[test]
fn the_quick_way_saves_time_and_the_quiet_way_saves_storms() {
    let (mut ticks, mut storms) = ([0; 3], [0; 3]);
    for seed in 0..30 {
        let game = Game::with(peaceful(), seed);
        for (index, &by) in Pilotage::ALL.iter().enumerate() {
            let passage = game.plot(Point::at_angle(seed, 2 * LEAGUE), by);
            ticks[index] += passage.route.ticks();
            storms[index] += passage.storm_ticks;
        }
    }
    let ([direct, quick, _], [through, _, quiet]) = (ticks, storms);
    assert!(
        quick < direct && quiet * 2 < through,
        "{ticks:?} {storms:?}"
    );
}

#[test]
fn cloud_hides_the_ship_from_a_hunter_that_clear_sky_does_not() {
    let tasks = [Weather::Cloud, Weather::Clear].map(|weather| {
        let mut game = Game::with(lone_hunter(), 1);
        game.place_in(weather);
        game.put_hunter(HUNTER_SIGHT * 3 / 4);
        game.run(WAIT);
        game.hunter().task == HunterTask::Chasing
    });
    assert_eq!(tasks, [false, true]);
}

#[test]
fn a_storm_hurts_and_spoils_supplies_and_clear_sky_does_not() {
    let [storm, clear] = [Weather::Storm, Weather::Clear].map(|weather| {
        let mut game = Game::with(peaceful(), 1);
        game.place_in(weather);
        let (health, supplies) = (game.pool(Pool::Health), game.campaign.company().supplies);
        game.run(WAIT);
        (
            health - game.pool(Pool::Health),
            supplies - game.campaign.company().supplies,
        )
    });
    assert_eq!(
        [storm, clear],
        [(storm_damage(&Game::new(1).campaign, HOUR), 1), (0, 0)]
    );
    assert!(storm.0 > 0);
}

#[test]
fn a_current_speeds_the_ship_by_hand_and_on_a_route() {
    let [current, clear] = [Weather::Current, Weather::Clear].map(|weather| {
        let mut game = Game::with(peaceful(), 1);
        game.place_in(weather);
        let to = game.campaign.fleet().position + Point::units(59, 0);
        let ticks = game.plot(to, Pilotage::Direct).route.ticks() as i64;
        game.run(Command::Steer(Course::Heading(Point { x: 100, y: 0 })));
        game.run(Command::Advance { ticks: 1 });
        (game.campaign.fleet().velocity.x, ticks)
    });
    assert!(
        (current.0 * 100 / clear.0).abs_diff(CURRENT_PERCENT) < 10,
        "{current:?} {clear:?}"
    );
    assert!(
        (clear.1 * 100 / current.1).abs_diff(CURRENT_PERCENT) < 50,
        "{current:?} {clear:?}"
    );
}

#[test]
fn a_patrol_reports_the_ship_once_and_the_route_warns_of_it() {
    let mut game = Game::with(peaceful(), 1).holding(2);
    game.place_beside(ShipKind::Patrol);
    let here = game.campaign.fleet().position;
    assert!(
        game.plot(here + Point::units(60, 0), Pilotage::Direct)
            .meets_a_patrol
    );
    game.run(WAIT);
    assert_eq!(i64::from(game.campaign.saga().pursuit), PURSUIT_PER_REPORT);
    assert_eq!(game.campaign.hunt().last_seen.unwrap().position, here);
}

#[test]
fn the_chart_keeps_what_has_been_sailed_past() {
    let mut game = Game::with(peaceful(), 1);
    let far = Chunk { x: 5, y: 0 };
    assert!(!chart::is_known(&game.campaign, far));
    game.go_to(Point {
        x: 9 * LEAGUE,
        y: 0,
    });
    assert!(chart::is_known(&game.campaign, far) && chart::is_known(&game.campaign, Chunk::START));
    assert!(!chart::is_known(&game.campaign, Chunk { x: 5, y: 5 }));
}

#[test]
fn impossible_destinations_are_refused_and_the_edge_of_the_sky_is_safe() {
    let mut game = Game::new(1);
    let (beyond, edge) = (
        Point {
            x: i64::MIN,
            y: i64::MAX,
        },
        Point {
            x: MAX_COORDINATE,
            y: -MAX_COORDINATE,
        },
    );
    for &by in Pilotage::ALL {
        assert_eq!(
            game.attempt(Command::Sail { to: beyond, by }),
            Err(Refusal::OutOfBounds)
        );
        assert_eq!(
            game.attempt(Command::Sail { to: edge, by }),
            Err(VoyageRefusal::TooFar.into())
        );
        let mut far = game.clone();
        far.set_pursuit(70);
        far.run(Command::PlaceFleet(edge));
        for to in [edge, edge - Point::units(900, -900), edge] {
            far.run(Command::Sail { to, by });
            far.run(Command::Advance { ticks: 200 });
        }
        assert!(far.now() > 0 && far.campaign.fleet().position.is_within(2 * LEAGUE, edge));
    }
    let walk = |to| Command::Walk {
        to,
        avoid: Default::default(),
    };
    assert_eq!(game.attempt(walk(Point::ZERO)), Err(Refusal::NotLanded));
    assert_eq!(game.attempt(Command::Lurk), Err(Refusal::NotLanded));
    assert_eq!(
        game.attempt(Command::Board),
        Err(VoyageRefusal::NoConvoy.into())
    );
    game.land_on(&game.planets()[0]);
    assert_eq!(game.attempt(walk(beyond)), Err(Refusal::OutOfBounds));
    assert_eq!(
        game.attempt(Command::Sail {
            to: Point::ZERO,
            by: Pilotage::Quick
        }),
        Err(Refusal::AlreadyLanded)
    );
    game.run(walk(edge));
    game.run(Command::Advance { ticks: 2000 });
    assert!(game.campaign.player_motion().is_at_rest());
}
