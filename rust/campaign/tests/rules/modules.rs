//! The ship's modules: each does its one thing, and only with its operator aboard.

use serde_json::json;
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::common::motion::{LEAGUE, Point};
use starmarch_campaign::common::refusal::VoyageRefusal;
use starmarch_campaign::common::tables::Pool;
use starmarch_campaign::content::{Ability, ModuleDef};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::sky::modules::{GUN_RANGE, SURVEY_REACH};
use starmarch_campaign::sky::passage::Pilotage;
use starmarch_campaign::state::{Assignment, FittedModule, HunterTask, MoveId, PersonId};
use starmarch_campaign::strategy::hunters::HUNTER_SIGHT;
use starmarch_campaign::strategy::weather::Weather;
use starmarch_campaign::strategy::{chart, convoys};
use starmarch_campaign::surface::{Ground, mining};
use starmarch_campaign::view::sky::ship_looks;
use starmarch_campaign::worldgen::{Chunk, ShipKind};

use crate::battle_support::{FOE, LEADER, add_dummy, damage_to, idle};
use crate::game::{Game, content_with};
use crate::hunters::{HOUR, WAIT};
use crate::shipped;

/// A company of two that holds three worlds, with the module run by the second.
fn fitted_with(module: &ModuleDef) -> Game {
    let content = content_with(|content| add_dummy(content, idle(), &[]));
    let mut game = Game::with(content, 1);
    game.planets()[1..3]
        .iter()
        .for_each(|planet| game.conquer(planet));
    game.recruit(1);
    game.assign(1, Assignment::Core);
    let fitted = FittedModule {
        id: module.id.clone(),
        operator: PersonId(1),
        ready_at: 0,
    };
    game.edit(|campaign| campaign["voyage"]["modules"] = json!([fitted]));
    game
}

/// Sets the scene for a module, tries to use it, and returns whether it did what it is for.
fn works(game: &mut Game, module: &ModuleDef) -> bool {
    let operate = |game: &mut Game| game.attempt(Command::Operate(module.id.clone())).ok();
    match &module.ability {
        Ability::Support(good) => {
            game.wound(10);
            game.fight(&["dummy"], 1);
            let (action, field, health) = (
                MoveId::Good(good.clone()),
                game.field(),
                game.pool(Pool::Health),
            );
            let Ok(usable) = field.usable_move(&action) else {
                return false;
            };
            let acts = field
                .target_options(&action, usable)
                .into_iter()
                .any(|target| {
                    let mut after = game.clone();
                    let events = after.battle_command(BattleCommand::Use {
                        action: action.clone(),
                        target,
                    });
                    assert_eq!(after.campaign.company().stock(good), 0, "it is used once");
                    damage_to(&events, FOE) > 0 || after.field().health(LEADER) > health
                });
            game.run(Command::PlaceFleet(Point::ZERO));
            assert_eq!(game.campaign.company().stock(good), 0, "it is not kept");
            acts
        }
        Ability::Disguise(_) | Ability::Smoke(_) => {
            game.place_in(Weather::Clear);
            game.put_hunter(HUNTER_SIGHT * 3 / 4);
            operate(game);
            game.run(WAIT);
            game.hunter().task != HunterTask::Chasing
        }
        Ability::SecondLanding => {
            game.run(Command::PlaceFleet(game.planets()[4].position));
            operate(game);
            game.campaign.landing().is_some_and(|landing| {
                let ground = game.ground();
                ground.terrain.islands[ground.keep() + 1].contains(landing.leader.position)
            })
        }
        Ability::Dash(_) => {
            let to = game.campaign.fleet().position + Point { x: LEAGUE, y: 0 };
            let before = game.plot(to, Pilotage::Direct).route.ticks();
            operate(game);
            game.plot(to, Pilotage::Direct).route.ticks() * 10 < before * 6
        }
        Ability::Survey(clues) => {
            let before = game.campaign.company().clues;
            operate(game);
            chart::is_known(
                &game.campaign,
                Chunk {
                    x: SURVEY_REACH,
                    y: 0,
                },
            ) && game.campaign.company().clues == before + u64::from(*clues)
        }
        Ability::RideStorms => {
            let mut bare = Game::new(1);
            bare.place_in(Weather::Storm);
            let (storm, health) = (bare.campaign.fleet().position, game.pool(Pool::Health));
            game.run(Command::PlaceFleet(storm));
            game.run(WAIT);
            game.pool(Pool::Health) == health && game.weather_at(storm) == Weather::Current
        }
        Ability::Dredge => {
            let ground = Ground::of(game.content, &game.campaign, Chunk::START).unwrap();
            let seam = |game: &Game| {
                mining::deposits(game.content, &game.campaign, &ground)
                    .into_iter()
                    .find(|deposit| deposit.rock.is_seam)
            };
            let (ore, promised) = (game.campaign.ore(), seam(game).unwrap().ore);
            operate(game);
            seam(game).is_none() && game.campaign.ore() >= ore + promised && game.now() == HOUR
        }
        Ability::Heal(percent) => {
            let full = game.pool(Pool::Health);
            game.wound(full - 1);
            operate(game);
            game.pool(Pool::Health) == 1 + full * i64::from(*percent) / 100
        }
        Ability::Cripple(hours) => {
            game.put_hunter(GUN_RANGE + 1);
            assert!(operate(game).is_none());
            game.put_hunter(HUNTER_SIGHT / 2);
            operate(game);
            game.run(Command::Wait {
                hours: u32::from(*hours) - 1,
            });
            game.campaign.battle().is_none()
        }
        Ability::Grapple => {
            assert!(operate(game).is_none());
            game.place_beside(ShipKind::Convoy);
            let ore = game.campaign.ore();
            operate(game);
            game.campaign.battles() == 0
                && game.campaign.ore() == ore + u64::from(convoys::cargo(game.campaign.danger()))
        }
    }
}

#[test]
fn each_of_twelve_modules_or_more_does_its_verb_and_needs_its_operator() {
    assert!(shipped().modules.len() >= 12);
    for module in &shipped().modules {
        let mut game = fitted_with(module);
        let mut unmanned = game.clone();
        unmanned.assign(1, Assignment::Mission);
        assert_eq!(
            unmanned.attempt(Command::Operate(module.id.clone())),
            Err(VoyageRefusal::OperatorAway.into())
        );
        assert!(
            !works(&mut unmanned, module),
            "{} works unmanned",
            module.id
        );
        assert!(works(&mut game, module), "{} does nothing", module.id);
    }
}

#[test]
fn each_module_shows_on_the_ship_and_one_that_is_used_must_be_made_ready_again() {
    let mut looks = vec![ship_looks(shipped(), &Game::new(1).campaign)];
    for module in &shipped().modules {
        let mut game = fitted_with(module);
        let look = ship_looks(game.content, &game.campaign);
        assert!(!looks.contains(&look), "{}", module.id);
        looks.push(look);
        works(&mut game, module);
        let ticks = game
            .campaign
            .clock()
            .until(game.campaign.voyage().modules[0].ready_at);
        let refusal = if module.cooldown == 0 {
            VoyageRefusal::WorksByItself
        } else {
            VoyageRefusal::NotReady { ticks }
        };
        assert_eq!(
            game.attempt(Command::Operate(module.id.clone())),
            Err(refusal.into()),
            "{}",
            module.id
        );
    }
}

#[test]
fn a_module_that_is_unknown_or_not_fitted_is_refused() {
    for id in ["", "unheard_of", "kite"] {
        assert_eq!(
            Game::new(1).attempt(Command::Operate(id.into())),
            Err(VoyageRefusal::NotFitted.into())
        );
    }
}
