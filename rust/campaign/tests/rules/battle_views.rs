//! What the screen is told of a battle.

use serde_json::json;
use starmarch_campaign::bot::trial;
use starmarch_campaign::common::tables::Table;
use starmarch_campaign::content::{Figure, PoseKind};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::view::battle::{
    FighterCard, FloatingKind, FloatingText, StageView, Urgency, beats,
};

use crate::battle_support::{
    DEFEND, FOE, LEADER, damage_to, sellsword, slow_attack, step, sure_hit, tackle, with_dummy,
};
use crate::game::Game;
use crate::shipped;

#[test]
fn the_story_shows_each_move_with_the_health_as_it_then_stood() {
    let mut game = sellsword(with_dummy(
        sure_hit(6),
        &[json!({"op": "add", "to": "dodge", "amount": -99})],
    ))
    .against(&["dummy"]);
    let (before, whole) = (game.campaign.clone(), game.field().health(LEADER));
    let events = game.battle_command(tackle(FOE));
    let beats = beats(game.content, before, &events);
    assert_eq!(
        Vec::from_iter(beats.iter().map(|beat| beat.action.actor)),
        [LEADER, FOE]
    );
    let dealt = damage_to(&events, FOE);
    assert!(
        beats[0]
            .message
            .to_string()
            .ends_with(&format!("tackles Dummy. Dummy takes {dealt}."))
    );
    assert_eq!(
        beats[0].action.floating_texts,
        [FloatingText {
            place: beats[0].stage.foes[0].place,
            fighter: Some(FOE),
            kind: FloatingKind::Damage(dealt)
        }]
    );
    assert_eq!(
        beats
            .iter()
            .map(|beat| beat.stage.party[0].health.0)
            .collect::<Vec<_>>(),
        [whole, game.field().health(LEADER)]
    );
}

#[test]
fn the_attack_clock_runs_from_calm_to_critical() {
    let mut game = sellsword(with_dummy(
        slow_attack(),
        &[json!({"op": "add", "to": "move_speed", "amount": -50})],
    ))
    .against(&["dummy"]);
    assert_eq!(StageView::new(game.field()).clock.urgency, Urgency::Calm);
    let mut seen = Vec::new();
    while game.result().is_none() {
        let (clock, ticks) = (
            StageView::new(game.field()).clock,
            game.field().ticks_until_turn(FOE),
        );
        assert_eq!(clock.caption.to_string(), format!("Next blow in {ticks}"));
        seen.push((clock.urgency, clock.is_critical));
        game.battle_command(DEFEND);
    }
    for state in [
        (Urgency::Near, false),
        (Urgency::Close, false),
        (Urgency::Close, true),
    ] {
        assert!(seen.contains(&state), "{state:?}");
    }
    assert!(
        seen.iter()
            .all(|&(urgency, is_critical)| !is_critical || urgency == Urgency::Close)
    );
}

#[test]
fn every_leader_and_every_foe_has_a_figure_of_its_own() {
    let content = shipped();
    let figure = |card: &FighterCard| Figure::compose(&content.battle.figures, &card.look.figures);
    let mut seen = Vec::new();
    for (race, calling) in content.races.iter().flat_map(|race| {
        content
            .callings
            .iter()
            .map(move |calling| (&race.id, &calling.id))
    }) {
        let campaign = trial::start(content, 1, Some(race), Some(calling)).unwrap();
        let game = Game { content, campaign }.against(&["levy"]);
        let card = StageView::new(game.field()).party.remove(0);
        assert_eq!(
            card.look.figures.len(),
            4,
            "a race, a calling, armour and a weapon"
        );
        assert!(
            card.look.figures.iter().all(|id| content
                .battle
                .figures
                .iter()
                .any(|known| known.id == *id))
        );
        seen.push(figure(&card));
    }
    for foe in &content.battle.foes {
        seen.push(figure(
            &StageView::new(sellsword(content).against(&[foe.id.as_str()]).field()).foes[0],
        ));
    }
    for (index, figure) in seen.iter().enumerate() {
        assert!(
            PoseKind::ALL
                .iter()
                .all(|pose| figure.poses.contains_key(pose.id())),
            "{index}"
        );
        assert!(
            seen[..index]
                .iter()
                .all(|other| other.parts != figure.parts),
            "{index}"
        );
    }
}

#[test]
fn the_first_battle_says_what_to_do_about_what_is_on_the_board() {
    let mut game = sellsword(with_dummy(sure_hit(3), &[])).against(&["dummy"]);
    assert!(
        game.field()
            .prompt()
            .to_string()
            .contains("Dummy will strike the lit cells")
    );
    game.battle_command(step(0, 0));
    assert!(
        game.field()
            .prompt()
            .to_string()
            .starts_with("No blow will land here")
    );
    game.run(Command::PlaceFleet(game.campaign.fleet().position));
    game.fight(&["dummy"], 1);
    assert!(game.field().prompt().to_string().contains("Your move"));
}
