//! Sites: the ways to take them, their patrols, and what they do to the fight at the keep.

use std::collections::BTreeSet;

use serde_json::json;
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::common::board::Side;
use starmarch_campaign::common::refusal::{Refusal, VoyageRefusal};
use starmarch_campaign::common::tables::Pool;
use starmarch_campaign::content::{Approach, Content, SiteDef};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{Event, PlanetProgress};
use starmarch_campaign::surface::garrison::Garrison;
use starmarch_campaign::surface::paths::{Caution, Path};
use starmarch_campaign::surface::patrols::{PURSUIT_PER_ALARM, Patrol, ROUND_TICKS};
use starmarch_campaign::surface::sites::Attempt;

use crate::game::{Game, content_with};
use crate::shipped;

impl Game {
    fn progress(&self) -> &PlanetProgress {
        self.campaign
            .planet_progress(&self.ground().planet.id())
            .unwrap()
    }

    /// Puts the leader in a site's ring, with no walk for a patrol to see.
    fn stand_at(&mut self, point: usize) {
        let gate = self.ground().terrain.sites[point].gate;
        self.edit(|campaign| campaign["landing"]["leader"]["position"] = json!(gate));
    }

    fn storm(&mut self, point: usize) {
        self.stand_at(point);
        self.run(Command::TakeSite(Approach::Force));
    }
}

fn lesser_sites() -> impl Iterator<Item = &'static SiteDef> {
    shipped().sites.iter().filter(|site| !site.is_keep)
}

/// Every site but the keep is of this kind.
fn only(kind: &SiteDef) -> &'static Content {
    content_with(|content| {
        content
            .sites
            .retain(|site| site.is_keep || site.id == kind.id)
    })
}

/// Lands on a world of two sites and a keep, which is not the first.
fn landed(content: &'static Content, seed: i64) -> Game {
    let mut game = Game::with(content, seed);
    game.land_on(
        game.planets()[1..]
            .iter()
            .find(|planet| planet.capture_points == 3)
            .unwrap(),
    );
    game.run(Command::SetOre(500));
    game
}

#[test]
fn every_kind_of_site_has_two_ways_or_more_and_each_costs_what_it_says() {
    assert!(lesser_sites().count() >= 8);
    let (mut promised, mut succeeded) = (0, 0);
    for kind in &shipped().sites {
        let approaches = BTreeSet::from_iter(kind.ways.iter().map(|way| way.approach));
        assert!(
            approaches.len() >= 2 && approaches.contains(&Approach::Force),
            "{}",
            kind.id
        );
    }
    for kind in lesser_sites() {
        let content = content_with(|content| {
            content
                .sites
                .retain(|site| site.is_keep || site.id == kind.id);
            content
                .sites
                .iter_mut()
                .for_each(|site| site.brings.clear());
        });
        for (way, seed) in kind
            .ways
            .iter()
            .filter(|way| way.approach != Approach::Force)
            .flat_map(|way| (0..10).map(move |seed| (way, seed)))
        {
            let mut game = landed(content, seed);
            game.stand_at(0);
            let attempt = Attempt::new(content, &game.campaign, &game.ground(), 0, way);
            let (health, supplies) = (game.pool(Pool::Health), game.campaign.company().supplies);
            game.run(Command::TakeSite(way.approach));
            assert_eq!(
                (
                    game.now(),
                    500 - game.campaign.ore(),
                    supplies - game.campaign.company().supplies,
                    game.campaign.battles()
                ),
                (
                    attempt.ticks.into(),
                    attempt.ore.into(),
                    way.supplies.into(),
                    0
                ),
                "{}",
                way.label
            );
            assert_eq!(
                game.stats().strain(game.leader(), Pool::Health),
                health * i64::from(way.blood) / 100
            );
            let is_taken = game.progress().captured[0];
            assert_eq!(game.progress().alerted.contains(&0), !is_taken);
            if way.test.is_some() {
                (promised, succeeded) = (
                    promised + attempt.chance,
                    succeeded + 100 * u32::from(is_taken),
                );
            }
            if !is_taken {
                assert!(way.test.is_some());
                assert_eq!(
                    game.attempt(Command::TakeSite(way.approach)),
                    Err(VoyageRefusal::AlreadyTried.into())
                );
            }
        }
    }
    assert!(
        promised.abs_diff(succeeded) * 3 < promised,
        "{promised} {succeeded}"
    );
}

#[test]
fn taking_any_kind_of_site_changes_the_fight_at_the_keep() {
    for kind in lesser_sites() {
        let [left, taken] = [false, true].map(|is_taken| {
            let mut game = landed(only(kind), 1);
            let planet = game.ground().planet.id();
            if is_taken {
                // Its guards are gone, so it falls as the leader steps up, and no time passes.
                game.edit(|campaign| campaign["holdings"][&planet.0]["unguarded"] = json!([0]));
                game.stand_at(0);
                game.run(Command::Advance { ticks: 1 });
                assert!(game.progress().captured[0]);
            }
            game.storm(2);
            let battle = game.field().battle.clone();
            let fighters = battle
                .fighters
                .iter()
                .map(|fighter| (fighter.place(), fighter.next, fighter.statuses.clone()));
            (
                Vec::from_iter(fighters),
                battle.features,
                battle.reinforcements,
            )
        });
        assert_ne!(left, taken, "{}", kind.id);
    }
}

#[test]
fn the_other_sites_yield_when_the_keep_falls_and_bring_nothing() {
    let granary = lesser_sites().find(|site| site.id == "granary").unwrap();
    let mut game = landed(only(granary), 1);
    let supplies = game.campaign.company().supplies;
    game.storm(2);
    game.win();
    assert_eq!(game.progress().captured_count(), 0);
    let events = game.battle_command(BattleCommand::Leave);
    assert_eq!(game.progress().captured, [true; 3]);
    assert_eq!(
        events
            .iter()
            .filter(|event| matches!(event, Event::PlanetConquered(_)))
            .count(),
        1
    );
    assert_eq!(game.campaign.company().supplies, supplies);

    let mut game = landed(only(granary), 1);
    game.storm(0);
    game.win();
    game.battle_command(BattleCommand::Leave);
    assert_eq!(game.progress().captured, [true, false, false]);
    assert!(game.campaign.company().supplies > supplies);
}

#[test]
fn a_keep_is_sat_out_only_when_it_stands_alone_and_never_a_lieutenants() {
    let (mut game, talk) = (landed(shipped(), 1), Command::TakeSite(Approach::Talk));
    game.stand_at(2);
    assert_eq!(
        game.attempt(talk.clone()),
        Err(VoyageRefusal::SitesLeft.into())
    );
    assert_eq!(
        game.attempt(Command::TakeSite(Approach::Favour)),
        Err(VoyageRefusal::NoSuchWay.into())
    );
    let planet = game.ground().planet;
    (0..2).for_each(|index| {
        _ = game.run(Command::CapturePoint {
            planet: planet.id(),
            index,
        })
    });
    assert!(game.clone().attempt(talk.clone()).is_ok());
    game.edit(|campaign| {
        campaign["saga"]["strongholds"] = json!([["quartermaster", planet.chunk]])
    });
    assert_eq!(
        game.attempt(talk.clone()),
        Err(VoyageRefusal::WillNotYield.into())
    );
    assert_eq!(Game::new(1).attempt(talk), Err(Refusal::NotLanded));
}

#[test]
fn being_seen_raises_the_alarm_closes_stealth_and_loses_the_surprise() {
    let watchtower = lesser_sites().find(|site| site.id == "watchtower").unwrap();
    let content = content_with(|content| {
        content
            .sites
            .retain(|site| site.is_keep || site.id == watchtower.id);
        content
            .planet_kinds
            .iter_mut()
            .for_each(|kind| kind.hazard.patches = 0);
    });
    let mut extra_threat = 0;
    for seed in 0..8 {
        let mut unseen = landed(content, seed);
        unseen.stand_at(0);
        let (mut seen, ground) = (unseen.clone(), unseen.ground());
        let gate = ground.terrain.sites[0].gate;
        let spot = Patrol::of(&ground, 0, 0).position;
        seen.edit(|campaign| campaign["landing"]["leader"]["position"] = json!(spot));
        seen.linger(ROUND_TICKS as u32);
        seen.go_to(gate);
        assert_eq!(
            Vec::from_iter(&seen.progress().alerted),
            [&0],
            "seed {seed}"
        );
        assert_eq!(i64::from(seen.campaign.saga().pursuit), PURSUIT_PER_ALARM);
        assert_eq!(
            seen.campaign.hunt().last_seen.unwrap().position,
            ground.planet.position
        );
        let stealth = Command::TakeSite(Approach::Stealth);
        assert_eq!(
            seen.attempt(stealth.clone()),
            Err(VoyageRefusal::Alerted.into())
        );
        assert!(unseen.clone().attempt(stealth).is_ok());
        let [unwary, wary] = [unseen, seen].map(|mut game| {
            let foes = Garrison::of(content, &game.campaign, &ground, 0)
                .unwrap()
                .foes(content);
            game.storm(0);
            let field = game.field();
            let first_turn = field
                .standing(Side::Foes)
                .map(|foe| field.fighter(foe).next)
                .min();
            (
                first_turn.unwrap(),
                foes.iter().map(|foe| i32::from(foe.threat)).sum::<i32>(),
            )
        });
        assert!(unwary.0 > wary.0, "seed {seed}: {unwary:?} {wary:?}");
        extra_threat += wary.1 - unwary.1;
    }
    assert!(extra_threat > 0);
}

#[test]
fn a_walk_takes_the_time_and_raises_the_alarms_that_its_preview_gave_and_care_raises_fewer() {
    let content = content_with(|content| {
        content
            .planet_kinds
            .iter_mut()
            .for_each(|kind| kind.hazard.harms.clear())
    });
    let [careless, careful] = [false, true].map(|patrols| {
        let alarms = (0..16).map(|seed| {
            let mut game = landed(content, seed);
            let (ground, avoid) = (
                game.ground(),
                Caution {
                    patrols,
                    hazards: false,
                },
            );
            let to = ground.terrain.sites[ground.keep()].gate;
            let path = Path::find(content, &game.campaign, &ground, to, avoid);
            game.run(Command::Walk { to, avoid });
            game.run(Command::Advance { ticks: 5000 });
            assert_eq!(
                (game.now(), game.campaign.player_motion().position),
                (path.route.ticks(), to)
            );
            assert_eq!(
                game.progress().alerted,
                BTreeSet::from_iter(path.seen_by.iter().map(|&(site, _)| site))
            );
            path.seen_by.len()
        });
        alarms.sum::<usize>()
    });
    assert!(careful * 2 < careless, "{careful} against {careless}");
}
