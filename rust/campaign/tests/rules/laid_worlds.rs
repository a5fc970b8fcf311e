//! Hand-laid worlds: where they are, how they play, and saves that outlive their mods.

use std::collections::BTreeSet;

use serde_json::json;
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::common::motion::{Point, UNIT};
use starmarch_campaign::content::{Content, Spot};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::save::Run;
use starmarch_campaign::surface::Ground;
use starmarch_campaign::surface::garrison::Garrison;
use starmarch_campaign::surface::patrols::Patrol;
use starmarch_campaign::view::sky::destinations_menu;
use starmarch_campaign::worldgen::terrain::{LANDING_SPOT, flaws};
use starmarch_campaign::worldgen::{Chunk, Sky, starter_world};

use crate::game::{Game, content_with};
use crate::laid_support::{content_of, harrow, harrow_with, landed, landing};
use crate::shipped;

fn point(game: &Game, x: i32, y: i32) -> Point {
    game.ground().layout().unwrap().point_at(Spot(x, y))
}

fn guards(game: &Game, site: usize) -> Vec<String> {
    let garrison = Garrison::of(game.content, &game.campaign, &game.ground(), site).unwrap();
    Vec::from_iter(garrison.setup.foes.iter().map(ToString::to_string))
}

/// Saves the game, and opens it with other content.
fn reopened(game: &Game, content: &'static Content) -> Game {
    let mut run: Run = serde_json::from_value(json!(Run::new(game.campaign.clone()))).unwrap();
    run.adapt_to(content);
    let campaign = run.campaign().clone();
    Game { content, campaign }
}

/// Has the bot play until it leaves the world, and returns whether it took it.
fn bot_takes_it(Game { content, campaign }: &mut Game) -> bool {
    let (planet, mut bot) = (
        campaign.landing().unwrap().chunk.planet_id(),
        Bot::default(),
    );
    let result = trial::play(content, campaign, |campaign| {
        campaign.landing().and_then(|_| bot.next(content, campaign))
    });
    assert_eq!(result.stuck_on, None);
    campaign.is_conquered(&planet)
}

#[test]
fn every_seed_has_it_once_at_its_danger_and_is_otherwise_as_it_was() {
    let (content, mut places) = (content_of(harrow(), json!([])), BTreeSet::new());
    for seed in 0..60 {
        let (plain, modded) = (Sky::new(shipped(), seed), Sky::new(content, seed));
        let differs = |&chunk: &Chunk| plain.planet(chunk) != modded.planet(chunk);
        let [chunk] = Vec::from_iter(Chunk::START.around(6).filter(differs))[..] else {
            panic!("seed {seed} does not have it once");
        };
        let planet = modded.planet(chunk).unwrap();
        assert_eq!((planet.name.as_str(), planet.danger), ("Harrow", 2));
        assert_eq!(planet.blurb().to_string(), "Two rocks and a rope.");
        assert!(plain.planet(chunk).is_some());
        places.insert(chunk);
    }
    assert!(places.len() > 15);
}

#[test]
fn a_crowd_of_them_spills_outward_and_leaves_the_start_and_the_strongholds_alone() {
    let world = &content_of(harrow_with(json!({"/danger": 1})), json!([])).worlds[0];
    let content = content_with(|content| {
        content.worlds = vec![world.clone(); 24];
        for (index, world) in content.worlds.iter_mut().enumerate() {
            world.id = format!("w{index}").into();
        }
    });
    for seed in 0..4 {
        let mut game = Game::with(content, seed);
        let laid = game.campaign.sky(content).laid_worlds();
        let chunks = BTreeSet::from_iter(laid.iter().map(|&(chunk, _)| chunk));
        assert_eq!(chunks.len(), 24);
        game.edit(|campaign| campaign["company"]["clues"] = json!(1000));
        game.conquer(&game.planets()[0]);
        let strongholds = &game.campaign.saga().strongholds;
        assert_eq!(strongholds.len(), 3);
        let mut others = strongholds
            .iter()
            .map(|&(_, chunk)| chunk)
            .chain([Chunk::START]);
        assert!(others.all(|chunk| !chunks.contains(&chunk)));
    }
}

#[test]
fn a_far_one_is_among_the_destinations_from_the_start() {
    let game = Game::with(content_of(harrow_with(json!({"/danger": 6})), json!([])), 3);
    let menu = destinations_menu(game.content, &game.campaign);
    assert!(
        menu.options
            .iter()
            .any(|option| option.title.to_string() == "Harrow")
    );
}

#[test]
fn its_sites_guards_and_ore_are_where_they_were_put() {
    let game = landed(content_of(harrow(), json!([])));
    let ground = game.ground();
    assert_eq!(
        game.campaign.player_motion().position,
        point(&game, 100, 100)
    );
    let sites = ground.sites.iter().zip(&ground.terrain.sites);
    assert_eq!(
        Vec::from_iter(sites.map(|(kind, place)| (kind.id.as_str(), place.gate))),
        [
            ("watchtower", point(&game, 900, -50)),
            ("keep", point(&game, 1500, 750))
        ]
    );
    assert_eq!(guards(&game, 0), ["levy", "levy", "camp_hound"]);
    assert_eq!(guards(&game, 1), ["sergeant"]);
    assert_eq!(game.rocks(), [point(&game, -100, 300)]);
    assert_eq!(ground.terrain.plots.len(), 5);
}

#[test]
fn a_patrol_walks_its_path_there_and_back_and_alerts_the_nearest_site() {
    let mut game = landed(content_of(harrow(), json!([])));
    let (ground, start, end) = (
        game.ground(),
        point(&game, 1000, 50),
        point(&game, 1000, 350),
    );
    let round = ground.terrain.beats[0].ticks();
    let at = |tick| Patrol::of(&ground, 0, tick).position;
    assert_eq!([at(0), at(round / 2), at(round)], [start, end, start]);
    assert!((0..round).all(|tick| at(tick).is_within(4 * UNIT, at(tick + 1))));

    game.go_to(point(&game, 1000, 200));
    game.linger(round as u32);
    let progress = game.campaign.planet_progress(&ground.planet.id()).unwrap();
    assert_eq!(progress.alerted, BTreeSet::from([0]));
    assert!(guards(&game, 0).len() > 3, "an alarm brings more guards");
}

#[test]
fn the_bot_takes_it_and_every_starting_layout_is_sound() {
    let content = content_of(harrow_with(json!({"/danger": 1})), json!([]));
    assert!(bot_takes_it(&mut landed(content)));
    for (seed, kind) in (0..).zip(&shipped().planet_kinds) {
        let mut world = starter_world(shipped(), &kind.id, 1 + seed as usize, seed).unwrap();
        assert_eq!(
            (world.sites.len(), &world.planet),
            (1 + seed as usize, &kind.id)
        );
        assert!(flaws(shipped(), &world).is_empty());
        world.id = "m:harrow".into();
        let content = content_with(|content| content.worlds = vec![world]);
        let campaign = landing(seed).start(content).unwrap();
        let mut game = Game { content, campaign };
        assert!(!guards(&game, 0).is_empty(), "{} has no guards", kind.id);
        bot_takes_it(&mut game);
    }
}

#[test]
fn a_visited_world_stays_put_when_it_is_renamed_moved_or_given_more_sites() {
    let mut game = landed(content_of(harrow(), json!([])));
    let planet = game.ground().planet;
    game.run(Command::CapturePoint {
        planet: planet.id(),
        index: 0,
    });
    assert_eq!(reopened(&game, game.content).campaign, game.campaign);

    let edits =
        json!({"/name": "Barrow", "/danger": 5, "/sites/-": {"site": "mine", "at": [800, 650]}});
    let game = reopened(&game, content_of(harrow_with(edits), json!([])));
    let ground = game.ground();
    assert_eq!(
        (ground.planet.name.as_str(), ground.sites[1].id.as_str()),
        ("Barrow", "mine")
    );
    assert_eq!(
        game.campaign.sky(game.content).laid_worlds()[0].0,
        planet.chunk
    );
    let progress = game.campaign.planet_progress(&planet.id()).unwrap();
    assert_eq!(progress.captured, [true, false, false]);
}

#[test]
fn a_party_whose_ground_has_gone_is_put_back_by_the_ship() {
    let mut game = landed(content_of(harrow_with(json!({"/danger": 1})), json!([])));
    game.go_to(point(&game, 1650, 860));
    let smaller = json!({
        "/islands/1": [[600, -300], [600, 900], [1100, 900], [1100, -300]], "/sites/0/at": [900, 750]
    });
    for content in [
        content_of(harrow_with(smaller), json!([])),
        content_with(|_: &mut Content| {}),
    ] {
        let mut game = reopened(&game, content);
        assert_eq!(game.campaign.player_motion().position, LANDING_SPOT);
        assert_eq!(
            Ground::current(content, &game.campaign)
                .unwrap()
                .planet
                .name,
            "Harrow"
        );
        assert!(bot_takes_it(&mut game));
    }
}

#[test]
fn a_mod_that_is_switched_on_late_leaves_visited_worlds_as_they_were() {
    let content = content_of(harrow(), json!([]));
    let mut game = Game::new(5);
    let (chunk, _) = game.campaign.sky(content).laid_worlds()[0];
    let planet = game.campaign.sky(game.content).planet(chunk).unwrap();
    game.land_on(&planet);
    let game = reopened(&game, content);
    assert_eq!(game.ground().planet, planet);
    assert_ne!(game.campaign.sky(content).laid_worlds()[0].0, chunk);
}
