//! What the screen is told of a battle.

use serde_json::json;
use starmarch_campaign::view::battle::{FloatingText, StageView, Urgency, beats};

use crate::battle_support::{
    DEFEND, FOE, LEADER, damage_to, sellsword, slow_attack, sure_hit, tackle, with_dummy,
};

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
        Vec::from_iter(beats.iter().map(|beat| beat.actor)),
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
        beats[0].floating_texts,
        [(FOE, FloatingText::Damage(dealt))]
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
