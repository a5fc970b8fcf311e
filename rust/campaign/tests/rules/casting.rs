//! Who gets each role of a story event.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::state::{Assignment, PersonId};

use crate::game::Game;
use crate::story_support::{FIRST, SECOND, crew, event};

const THIRD: PersonId = PersonId(3);

/// Returns who gets the roles, in their order, or `None` if the event doesn't happen.
fn cast(game: &Game, roles: Value) -> Option<Vec<PersonId>> {
    let mut game = game
        .clone()
        .with_events(&[event("scene", json!({"roles": roles}))]);
    game.call_at_port(0)?;
    let roles = roles.as_array().unwrap().iter();
    Some(
        roles
            .map(|role| game.in_role(role["id"].as_str().unwrap()))
            .collect(),
    )
}

#[test]
fn an_event_whose_roles_can_not_all_be_filled_does_not_happen() {
    let game = crew(1);
    assert_eq!(cast(&crew(0), json!([{"id": "a"}])), None);
    assert_eq!(cast(&game, json!([{"id": "a"}, {"id": "b"}])), None);
    let pair = json!([{"id": "a", "who": "anyone"}, {"id": "b"}]);
    assert_eq!(cast(&game, pair), Some(vec![PersonId::LEADER, FIRST]));
}

#[test]
fn each_kind_of_role_is_drawn_from_its_own_people() {
    let mut game = crew(4);
    game.befall(FIRST, json!(["dies"]));
    game.befall(SECOND, json!(["leaves"]));
    game.befall(THIRD, json!([{"captured": {"event": "gaol", "within": 9}}]));
    for (who, id) in [
        ("leader", 0),
        ("dead", 1),
        ("departed", 2),
        ("captive", 3),
        ("companion", 4),
    ] {
        assert_eq!(
            cast(&game, json!([{"id": "a", "who": who}])),
            Some(vec![PersonId(id)]),
            "{who}"
        );
    }
    let anyone = |id| json!({"id": id, "who": "anyone"});
    assert_eq!(cast(&game, json!(["a", "b", "c"].map(anyone))), None);
}

#[test]
fn a_role_goes_to_the_one_who_is_as_it_asks() {
    let mut game = crew(2);
    game.assign(1, Assignment::Core);
    let ailment = &game.content.people.ailments[0].id;
    game.befall(SECOND, json!([{"ailment": ailment}]));
    game.set(SECOND, "traits", json!(["odd"]));
    game.set(SECOND, "want", json!("rest"));
    game.set(SECOND, "milestones", json!({"collapse": 2}));
    for fact in [
        json!({"trait": "odd"}),
        json!({"ailment": ailment}),
        json!({"want": "rest"}),
        json!({"falls": 2}),
        json!("in_party"),
    ] {
        let casts = ["is", "is_not"].map(|field| cast(&game, json!([{"id": "a", field: [fact]}])));
        assert_eq!(casts, [Some(vec![SECOND]), Some(vec![FIRST])], "{fact}");
    }
    assert_eq!(
        cast(&game, json!([{"id": "a", "is": [{"falls": 3}]}])),
        None
    );
}

#[test]
fn an_earlier_role_is_given_so_that_a_later_one_can_be_filled() {
    let mut game = crew(3);
    let ties = &game.content.people.ties;
    let bond = &ties.iter().find(|tie| !tie.is_grudge).unwrap().id;
    game.edit(|campaign| campaign["company"]["ties"] = json!([{"kind": bond, "people": [1, 3]}]));
    let pair = |fact: Value| {
        let pair = cast(&game, json!([{"id": "a"}, {"id": "b", "is": [fact]}]));
        pair.map(BTreeSet::from_iter)
    };
    assert_eq!(pair(json!({"bond": "a"})), Some([FIRST, THIRD].into()));
    assert_eq!(
        pair(json!({"tie": [bond, "a"]})),
        Some([FIRST, THIRD].into())
    );
    assert_eq!(pair(json!({"grudge": "a"})), None);
}

#[test]
fn nobody_is_cast_who_is_away_or_who_stayed_aboard_at_a_landing() {
    let mut game = crew(1);
    game.assign(1, Assignment::Mission);
    assert_eq!(cast(&game, json!([{"id": "a"}])), None);
    game.assign(1, Assignment::Core);
    assert_eq!(cast(&game, json!([{"id": "a"}])), Some(vec![FIRST]));
    let mut game = game.with_events(&[event(
        "scene",
        json!({"at": ["landing"], "roles": [{"id": "a"}]}),
    )]);
    game.land_on(&game.planets()[1]);
    assert_eq!(game.story(), None);
}

#[test]
fn after_a_battle_a_role_can_go_to_whoever_fell() {
    let fields = json!({"at": ["battle"], "when": [{"battle": "victory"}], "roles": [{"id": "hurt", "is": ["fell"]}]});
    let mut game = crew(2)
        .with_events(&[event("scene", fields)])
        .against(&["levy"]);
    game.win();
    let mut unhurt = game.clone();
    unhurt.battle_command(BattleCommand::Leave);
    assert_eq!(unhurt.story(), None);
    let fallen = game.field().fighter_of(SECOND).unwrap();
    game.rearrange(|battle| battle["fighters"][fallen.0]["is_out"] = json!(true));
    game.battle_command(BattleCommand::Leave);
    assert_eq!(game.in_role("hurt"), SECOND);
}

#[test]
fn an_event_that_repeats_gives_each_person_its_first_role_once() {
    let mut game = crew(3).with_events(&[event(
        "scene",
        json!({"repeats": true, "roles": [{"id": "a"}]}),
    )]);
    let mut people = Vec::new();
    for _ in 0..5 {
        if game.call_at_port(3).is_some() {
            people.push(game.in_role("a"));
            game.settle(0);
        }
    }
    people.sort();
    assert_eq!(people, [FIRST, SECOND, THIRD]);
}
