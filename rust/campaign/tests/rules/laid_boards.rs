//! Arenas with foes and features on cells of their own.

use std::collections::BTreeSet;

use kernel::dice::Dice;
use serde_json::{Value, json};
use starmarch_campaign::battle::spawn::roll_battle;
use starmarch_campaign::common::board::{Place, Side};
use starmarch_campaign::content::Approach;
use starmarch_campaign::state::{Campaign, FighterKind};
use starmarch_campaign::surface::garrison::Garrison;

use crate::game::Game;
use crate::laid_support::{content_of, harrow, harrow_with, landed, mod_with};
use crate::mods::{BASE, errors, scenario};

fn fixed(feature: &str, side: &str, lane: u8, rank: u8) -> Value {
    json!({"feature": feature, "side": side, "lanes": [lane], "ranks": [rank]})
}

/// Nobody stands where the game would have put them.
fn gate_with(more: Value) -> Value {
    let mut gate = json!({
        "id": "gate", "found": ["barrens"], "backdrop": "barrens", "least_danger": 2,
        "features": [fixed("boulder", "foes", 1, 0), fixed("boulder", "party", 1, 0), fixed("ward", "foes", 0, 2)],
        "foes": [{"foe": "levy", "lane": 0, "rank": 2}, {"foe": "crossbowman", "lane": 2, "rank": 0}]
    });
    gate.as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    json!([gate])
}

/// Describes each foe and each feature, with its cell.
fn board_of(campaign: &Campaign) -> BTreeSet<String> {
    let battle = campaign.battle().unwrap();
    let line =
        |id: &str, Place { side, cell }| format!("{id} {side:?} {} {}", cell.lane(), cell.rank());
    let foes = battle
        .fighters
        .iter()
        .filter_map(|fighter| match &fighter.who {
            FighterKind::Foe { kind, .. } => Some(line(kind.as_str(), fighter.place())),
            FighterKind::Person { .. } => None,
        });
    let features = battle.features.iter();
    foes.chain(features.map(|feature| line(feature.kind.as_str(), feature.place)))
        .collect()
}

fn as_drawn() -> BTreeSet<String> {
    let lines = [
        "levy Foes 0 2",
        "crossbowman Foes 2 0",
        "boulder Foes 1 0",
        "boulder Party 1 0",
        "ward Foes 0 2",
    ];
    lines.map(String::from).into()
}

#[test]
fn all_stand_where_they_were_drawn_and_the_party_makes_room() {
    let content = content_of(harrow(), gate_with(json!({})));
    for seed in 0..8 {
        let battle = scenario(json!({"arena": "m:gate", "companions": 3, "seed": seed}));
        let campaign = battle.start(content).unwrap();
        assert_eq!(board_of(&campaign), as_drawn());
        let fighters = &campaign.battle().unwrap().fighters;
        let party = fighters
            .iter()
            .filter(|fighter| fighter.side() == Side::Party);
        assert_eq!(
            BTreeSet::from_iter(party.map(|fighter| fighter.cell)).len(),
            4
        );
    }
}

#[test]
fn a_site_that_names_it_is_fought_on_it_even_from_the_flank() {
    let tower = json!({"site": "watchtower", "at": [900, -50], "arena": "gate"});
    let world = harrow_with(json!({"/sites/1": tower, "/patrols": []}));
    let mut game = landed(content_of(world, gate_with(json!({"found": []}))));
    game.take_site(0, Approach::Force);
    assert_eq!(board_of(&game.campaign), as_drawn());
}

#[test]
fn it_comes_up_in_its_places_from_its_danger_on_but_never_at_a_keep() {
    let content = content_of(harrow(), gate_with(json!({"objective": "hold_out"})));
    let on_it = |habitat, danger| {
        let battles =
            (0..40).map(|seed| roll_battle(content, &mut Dice::new(seed, 0), habitat, danger, 6));
        Vec::from_iter(battles.filter(|battle| battle.arena == Some("m:gate".into())))
    };
    assert_eq!([on_it("barrens", 1), on_it("mire", 2)], [[], []]);
    let battles = on_it("barrens", 2);
    assert!((5..25).contains(&battles.len()));
    for battle in battles {
        assert_eq!(battle.foes, ["levy", "crossbowman"]);
        assert_eq!(battle.objective, Some("hold_out".into()));
    }
    let mut game = Game::with(content, 1);
    for planet in game
        .planets()
        .iter()
        .filter(|planet| planet.kind.id == "barrens")
    {
        game.land_on(planet);
        let ground = game.ground();
        let keep = Garrison::of(content, &game.campaign, &ground, ground.keep()).unwrap();
        assert_ne!(keep.setup.arena, Some("m:gate".into()));
        game.run(starmarch_campaign::pipeline::Command::TakeOff);
    }
}

#[test]
fn an_objective_keeps_off_the_drawn_cells_and_its_officer_takes_his_own() {
    let start = |more, seed: i64| {
        let content = content_of(harrow(), gate_with(more));
        board_of(
            &scenario(json!({"arena": "m:gate", "seed": seed}))
                .start(content)
                .unwrap(),
        )
    };
    for seed in 0..6 {
        let board = start(json!({"objective": "signal"}), seed);
        assert!(
            board.is_superset(&as_drawn()) && board.len() == 6,
            "{board:?}"
        );
    }
    let foes =
        json!([{"foe": "levy", "lane": 0, "rank": 0}, {"foe": "sergeant", "lane": 2, "rank": 2}]);
    let board = start(
        json!({"objective": "officer", "foes": foes, "features": []}),
        0,
    );
    assert_eq!(
        Vec::from_iter(board),
        ["levy Foes 0 0", "sergeant Foes 2 2"]
    );
}

#[test]
fn a_board_that_could_not_be_set_as_drawn_is_refused() {
    let levy = |lane: u8, rank: u8| json!({"foe": "levy", "lane": lane, "rank": rank});
    let crowd = Vec::from_iter((0..7).map(|index| levy(index % 3, index / 3)));
    let back_rank = [levy(0, 2), levy(1, 2), levy(2, 2)];
    for (more, words) in [
        (
            json!({"foes": [levy(1, 0)]}),
            "Levy shares lane 1, rank 0 with Boulder",
        ),
        (
            json!({"foes": [levy(2, 2), levy(2, 2)]}),
            "Levy shares lane 2, rank 2 with Levy",
        ),
        (json!({"foes": crowd}), "has 7 foes"),
        (
            json!({"foes": back_rank, "objective": "signal"}),
            "no room for its Signal",
        ),
    ] {
        let said = errors(&[&BASE, &mod_with(harrow(), gate_with(more))]).join("\n");
        assert!(said.contains(words), "{words:?} is not in {said:?}");
    }
}
