//! Building structures, and what each capability does.

use starmarch_campaign::battle::BattleSetup;
use starmarch_campaign::common::motion::Point;
use starmarch_campaign::common::refusal::Refusal;
use starmarch_campaign::content::{Approach, Capability};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::strategy::StructureEffects;
use starmarch_campaign::view::sky::{BuildInfo, BuildOption, status};

use crate::game::{Game, build, content_with, peaceful, ticks_in};

fn over_home(conquered: bool) -> Game {
    let mut game = Game::with(peaceful(), 1);
    let home = &game.planets()[0];
    game.run(Command::PlaceFleet(home.position));
    if conquered {
        game.conquer(home);
    }
    game
}

fn is_enabled(game: &Game, id: &str) -> bool {
    BuildOption::new(
        game.content,
        &game.campaign,
        game.content.structure(&id.into()).unwrap(),
    )
    .enabled
}

/// What `measure` gives without the structure, and with it.
fn without_and_with(id: &str, measure: impl Fn(&mut Game) -> u64) -> (u64, u64) {
    let mut with = over_home(true);
    with.build(id);
    (measure(&mut over_home(true)), measure(&mut with))
}

#[test]
fn all_four_gates_hold_over_an_unconquered_planet() {
    let mut game = over_home(false);
    game.run(Command::SetOre(999));
    let name = game.planets()[0].name.clone();
    assert!(!is_enabled(&game, "extractor") && is_enabled(&game, "forge"));
    assert_eq!(
        status(game.content, &game.campaign, None).to_string(),
        format!("Over {name} - capture it before building an extractor")
    );
    let info = BuildInfo::new(game.content, &game.campaign, &"extractor".into());
    assert_eq!(
        info.text.to_string(),
        format!("{name} is not captured yet - take all its capture points.")
    );
    assert!(!info.can_build);
    assert_eq!(
        game.attempt(build("extractor")),
        Err(Refusal::NotCaptured { planet: name })
    );
}

#[test]
fn a_conquered_planet_takes_one_and_charges_once() {
    let mut game = over_home(true);
    let cost = game.content.structure(&"extractor".into()).unwrap().cost;
    game.run(Command::SetOre((cost - 1).into()));
    assert!(is_enabled(&game, "extractor"));
    assert_eq!(
        game.attempt(build("extractor")),
        Err(Refusal::OreShort {
            cost,
            ore: (cost - 1).into()
        })
    );
    game.run(Command::SetOre((2 * cost + 10).into()));
    game.run(build("extractor"));
    assert!(matches!(
        game.attempt(build("extractor")),
        Err(Refusal::AlreadyBuilt { .. })
    ));
    assert_eq!(
        (game.campaign.ore(), game.campaign.structures().len()),
        ((cost + 10).into(), 1)
    );
}

#[test]
fn only_the_planet_that_was_named_is_built_on() {
    let mut game = over_home(true);
    game.run(Command::SetOre(999));
    let named = BuildInfo::new(game.content, &game.campaign, &"extractor".into()).named;
    let confirm = Command::Build {
        structure: "extractor".into(),
        named,
    };
    game.run(Command::PlaceFleet(Point::ZERO));
    assert_eq!(
        game.attempt(confirm.clone()),
        Err(Refusal::PlanetLeftBehind)
    );
    game.conquer(&game.planets()[1]);
    assert!(matches!(
        game.attempt(confirm),
        Err(Refusal::AnotherPlanet { .. })
    ));
}

#[test]
fn an_extractor_yields_what_it_says_in_a_day() {
    let mut game = over_home(true);
    game.build("extractor");
    let stated = StructureEffects::of(game.content, &game.campaign).production()[0].per_day;
    let extractor = game.content.structure(&"extractor".into()).unwrap();
    let [Capability::Produce { ore_per_day }] = extractor.capabilities[..] else {
        panic!("an extractor only produces")
    };
    assert_eq!(
        stated,
        u64::from(ore_per_day) * game.planets()[0].yield_percent() / 100
    );
    game.run(Command::Wait { hours: 24 });
    assert_eq!(game.campaign.ore(), stated);
    game.go_to(Point::units(4000, 0));
    assert!(game.campaign.ore() > stated, "it works while you sail");
}

#[test]
fn a_depot_raises_the_yield_within_its_range_alone() {
    let daily = |which: usize| {
        without_and_with("depot", |game| {
            game.conquer(&game.planets()[which]);
            game.build("extractor");
            game.run(Command::Wait { hours: 24 });
            game.campaign.ore()
        })
    };
    let (near, far) = (daily(1), daily(60));
    assert!(near.1.abs_diff(near.0 * 3 / 2) <= 1, "{near:?}");
    assert_eq!(far.0, far.1);
}

#[test]
fn a_forge_goes_with_the_ship_and_wins_more_ore() {
    let (plain, forged) = without_and_with("forge", |game| {
        game.land_on(&game.planets()[9]);
        game.go_to(game.rocks()[0]);
        game.campaign.ore()
    });
    assert!(forged > plain);
}

#[test]
fn a_beacon_shortens_a_voyage() {
    let (plain, guided) = without_and_with("beacon", |game| {
        ticks_in(&game.go_to(Point::units(2500, 0))) as u64
    });
    assert!(guided * 10 < plain * 9, "{guided} against {plain}");
}

#[test]
fn a_bastion_shortens_the_taking_of_a_site() {
    let (plain, overawed) = without_and_with("bastion", |game| {
        game.land_on(&game.planets()[1]);
        ticks_in(&game.take_site(0, Approach::Force)) as u64
    });
    assert!(overawed * 10 < plain * 7, "{overawed} against {plain}");
}

#[test]
fn a_new_structure_needs_only_content() {
    let outpost = r#"{"id": "outpost", "name": "Outpost", "blurb": "", "emblem": "", "cost": 5,
        "placement_mode": "ship", "capabilities": [{"kind": "produce", "ore_per_day": 7}]}"#;
    let content = content_with(|content| {
        content
            .structures
            .push(serde_json::from_str(outpost).unwrap())
    });
    let mut game = Game::with(content, 1);
    game.build("outpost");
    game.run(Command::Wait { hours: 24 });
    assert_eq!(game.campaign.ore(), 7);
}

#[test]
fn the_popup_offers_nothing_during_a_battle() {
    let mut game = Game::new(1);
    let home = &game.planets()[0];
    game.run(Command::PlaceFleet(home.position));
    game.conquer(home);
    game.run(Command::SetOre(999));
    let info = |game: &Game| BuildInfo::new(game.content, &game.campaign, &"extractor".into());
    assert!(info(&game).can_build);
    game.run(Command::Fight(BattleSetup::plain(vec!["levy".into()], 1)));
    assert!(!info(&game).can_build);
    assert_eq!(info(&game).text, Refusal::InBattle.text());
}
