//! Ships, the harder terms, and a sky that is chosen apart from the leader.

use serde_json::json;
use starmarch_campaign::bot::{Bot, Scenario, trial};
use starmarch_campaign::common::motion::{Course, LEAGUE, Point};
use starmarch_campaign::common::refusal::{Refusal, SagaRefusal};
use starmarch_campaign::content::{Catalogue, DEFAULT_SHIP};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::save::Run;
use starmarch_campaign::state::Campaign;
use starmarch_campaign::view::sky::ship_looks;

use crate::game::{Game, peaceful};
use crate::mods::{BASE, errors, with};
use crate::{deserter, shipped};

fn set_ship(id: &str) -> Command {
    Command::SetShip(id.into())
}

#[test]
fn choosing_the_default_ship_changes_nothing_else() {
    let (mut game, unchosen) = (Game::new(1), Game::new(1));
    game.run(Command::SetShip(DEFAULT_SHIP));
    game.edit(|campaign| campaign["voyage"]["ship"] = json!(null));
    assert_eq!(game.campaign, unchosen.campaign);
}

#[test]
fn a_ship_is_chosen_once_and_before_casting_off() {
    let mut game = Game::with(peaceful(), 1);
    let refused = |why| Err(Refusal::Saga(why));
    assert_eq!(
        game.attempt(set_ship("raft")),
        refused(SagaRefusal::UnknownShip("raft".into()))
    );
    game.run(set_ship("barge"));
    assert_eq!(
        game.attempt(set_ship("barge")),
        refused(SagaRefusal::ShipAlreadyChosen)
    );

    let mut game = Game::with(peaceful(), 1);
    game.run(Command::Wait { hours: 1 });
    assert_eq!(
        game.attempt(set_ship("barge")),
        refused(SagaRefusal::AlreadyUnderWay)
    );
}

#[test]
fn each_ship_has_its_modules_manned_its_own_slots_and_its_own_look() {
    let mut looks = Vec::new();
    for ship in &shipped().ships {
        let mut game = Game::new(1);
        game.run(Command::SetShip(ship.id.clone()));
        let working = game.campaign.working_modules(shipped());
        assert_eq!(
            Vec::from_iter(working.map(|module| module.id.clone())),
            ship.modules
        );
        assert_eq!(
            game.campaign.voyage().module_slots(shipped()),
            usize::from(ship.module_slots)
        );
        let [sails, hull, _] = ship_looks(shipped(), &game.campaign);
        assert!(
            !looks.contains(&sails) && !looks.contains(&hull),
            "{}",
            ship.id
        );
        looks.extend([sails, hull]);
    }
    assert!(looks.len() >= 8);
}

#[test]
fn the_courier_outsails_the_cutter_and_the_cutter_the_barge() {
    let [courier, cutter, barge] = ["courier", "cutter", "barge"].map(|id| {
        let mut game = Game::with(peaceful(), 1);
        game.run(set_ship(id));
        let start = game.campaign.fleet().position;
        game.run(Command::Steer(Course::Heading(Point { x: LEAGUE, y: 0 })));
        game.run(Command::Advance { ticks: 20 });
        game.campaign.fleet().position.distance(start)
    });
    assert!(
        courier > cutter && cutter > barge,
        "{courier} {cutter} {barge}"
    );
}

#[test]
fn the_pack_sends_hunters_before_the_hunt_does() {
    let [hunt, pack] = ["normal", "pack"].map(|terms| {
        let mut game = Game::new(1);
        game.run(Command::SetDifficulty(terms.into()));
        game.run(Command::Wait { hours: 1 });
        game.campaign.hunt().hunters.len()
    });
    assert!(pack > hunt, "{pack} {hunt}");
}

#[test]
fn a_chosen_sky_does_not_depend_on_the_leader_and_replays() {
    let leader = Game::new(7).campaign.leader().unwrap().clone();
    let mut run = Run::new(Campaign::begin_in_sky(shipped(), &deserter(), leader, 4242));
    assert_eq!(run.campaign().world_seed(), 4242);
    run.send(shipped(), &set_ship("smuggler")).unwrap();
    run.send(shipped(), &Command::Wait { hours: 2 }).unwrap();
    assert_eq!(run.replay(shipped()), Ok(2));
}

#[test]
fn the_check_refuses_an_unmanned_module_and_a_lock_on_the_default_ship() {
    for (path, pointer, value, expected) in [
        (
            "company/ships.json",
            "/2/modules",
            json!(["dredge", "kite"]),
            "people to run them",
        ),
        (
            "saga/deeds.json",
            "/0/opens",
            json!([{"ship": "cutter"}]),
            "a first run needs",
        ),
        (
            "saga/deeds.json",
            "/0/opens",
            json!([{"ship": "corier"}]),
            "the nearest is `courier`",
        ),
        (
            "saga/deeds.json",
            "/0/when",
            json!([{"battle": "victory"}]),
            "when the run has ended",
        ),
    ] {
        let errors = errors(&[&with(&BASE, path, pointer, Some(value))]);
        assert!(
            errors.iter().any(|error| error.contains(expected)),
            "{expected}: {errors:?}"
        );
    }
}

#[test]
fn slow_the_bot_plays_every_ship_and_all_terms_to_an_ending() {
    let terms = shipped().saga.difficulties.iter().rev();
    for (ship, terms) in shipped().ships.iter().zip(terms.cycle()) {
        let scenario = Scenario {
            ship: Some(ship.id.clone()),
            ..Scenario::default()
        };
        let mut game = Game {
            content: shipped(),
            campaign: scenario.start(shipped()).unwrap(),
        };
        game.run(Command::SetDifficulty(terms.id.clone()));
        let mut bot = Bot::default();
        let played = trial::play(shipped(), &mut game.campaign, |now| {
            bot.next(shipped(), now)
        });
        assert_eq!(game.campaign.voyage().ship_id(), ship.id);
        let name = shipped().ships.name_of(&ship.id);
        assert!(played.fate.is_some(), "{name}: {:?}", played.stuck_on);
    }
}
