//! How battles are decided: objectives, morale, bosses, and letting a fight resolve itself.

use serde_json::json;
use starmarch_campaign::battle::{BattleCommand, BattleSetup, Battlefield};
use starmarch_campaign::common::board::Side;
use starmarch_campaign::common::refusal::BattleRefusal;
use starmarch_campaign::common::tables::Pool;
use starmarch_campaign::content::Content;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{
    BattleResult, Event, FighterEvent, FighterId, MoveId, ObjectiveState, Target,
};
use starmarch_campaign::worldgen::Chunk;

use crate::battle_support::{
    DEFEND, FOE, LEADER, add_dummy, auto, cell, fighter_events, idle, sellsword, sure_hit, tackle,
    with_dummy,
};
use crate::game::{Game, content_with};
use crate::shipped;

fn with_objective(content: &'static Content, objective: &str) -> Game {
    let mut game = sellsword(content);
    let setup = BattleSetup {
        objective: Some(objective.into()),
        ..BattleSetup::plain(vec!["dummy".into()], 1)
    };
    game.run(Command::Fight(setup));
    game
}

fn state(game: &Game) -> ObjectiveState {
    game.field().objective().unwrap().1
}

fn play_until_decided(game: &mut Game, command: impl Fn(&Game) -> BattleCommand) {
    while state(game) == ObjectiveState::Open {
        game.battle_command(command(game));
    }
}

#[test]
fn each_objective_wins_a_fight_that_could_not_be_won_by_blows_and_pays() {
    let content = content_with(|content| {
        add_dummy(content, idle(), &[]);
        content.people.foundations[0]
            .effects
            .push(kernel::effects::Effect::add("damage", 20));
    });
    for objective in &content.battle.objectives {
        let mut game = with_objective(content, objective.id.as_str());
        assert_eq!(
            game.fight_to_end(auto),
            BattleResult::Victory,
            "{}",
            objective.id
        );
        assert!(
            state(&game) == ObjectiveState::Met && game.field().battle.now < 1000,
            "{}",
            objective.id
        );
        assert!(game.campaign.ore() > 4, "{}", objective.id);
    }
    assert_eq!(content.battle.objectives.len(), 6);
}

#[test]
fn a_signal_that_is_lit_brings_more_foes_and_the_fight_goes_on() {
    let mut game = with_objective(with_dummy(idle(), &[]), "signal");
    play_until_decided(&mut game, |_| DEFEND);
    assert_eq!(
        (state(&game), game.result()),
        (ObjectiveState::Failed, None)
    );
    assert_eq!(game.field().standing(Side::Foes).count(), 3);
}

#[test]
fn the_signal_can_be_named_as_a_target() {
    let content = content_with(|content| {
        add_dummy(content, idle(), &[]);
        content.battle.objectives[0].ticks = None;
    });
    let mut game = with_objective(content, "signal");
    play_until_decided(&mut game, |game| BattleCommand::Use {
        action: MoveId::Tackle,
        target: game.field().goal_place().map(Target::Cell),
    });
    assert_eq!(game.result(), Some(BattleResult::Victory));
}

#[test]
fn foes_go_for_what_the_party_must_guard() {
    let mut game = with_objective(with_dummy(sure_hit(99), &[]), "protect");
    assert_eq!(
        game.field().threatens(FOE),
        [game.field().goal_place().unwrap().cell]
    );
    game.battle_command(tackle(FOE));
    assert_eq!(state(&game), ObjectiveState::Failed);
}

#[test]
fn the_last_of_a_beaten_side_runs_and_a_fresh_one_does_not() {
    let outcome = |wounds: i64| {
        let mut game = sellsword(with_dummy(idle(), &[])).against(&["dummy", "dummy"]);
        game.rearrange(|battle| {
            battle["fighters"][1]["is_out"] = json!(true);
            battle["fighters"][2]["who"]["foe"]["wounds"] = json!(wounds);
        });
        game.battle_command(DEFEND);
        game.result()
    };
    assert_eq!([0, 4000].map(outcome), [None, Some(BattleResult::Victory)]);
}

#[test]
fn each_boss_enters_changes_the_board_in_each_phase_and_takes_the_rest_with_it() {
    for stronghold in &shipped().saga.strongholds {
        let mut game = sellsword(shipped()).against(&Vec::from_iter(
            stronghold.foes.iter().map(|foe| foe.as_str()),
        ));
        let (boss, whole) = (
            game.field().foe(FOE).unwrap(),
            game.field().pool(FOE, Pool::Health).1,
        );
        assert!(
            boss.phases.len() >= 3
                && game.field().entrance().is_some()
                && !game.field().battle.features.is_empty()
        );
        for phase in &boss.phases[1..] {
            game.rearrange(|battle| {
                battle["fighters"][1]["who"]["foe"]["wounds"] =
                    json!(whole - whole * i64::from(phase.health) / 100);
                battle["features"] = json!([]);
                battle["fighters"].as_array_mut().unwrap()[1..]
                    .iter_mut()
                    .for_each(|foe| foe["next"] = json!(9999));
            });
            let events = game.battle_command(DEFEND);
            assert!(
                fighter_events(&events, FOE).contains(&&FighterEvent::PhaseBegan),
                "{}",
                boss.id
            );
            assert!(!game.field().battle.features.is_empty(), "{}", boss.id);
        }
        game.rearrange(|battle| battle["fighters"][1]["is_out"] = json!(true));
        assert!(
            game.battle_command(DEFEND)
                .contains(&Event::Battle(FighterId(2), FighterEvent::Routed))
        );
    }
}

#[test]
fn auto_plays_exactly_one_whole_turn() {
    let mut game = sellsword(with_dummy(sure_hit(8), &[])).against(&["dummy"]);
    let events = game.battle_command(BattleCommand::Auto);
    let count = |is_counted: fn(&FighterEvent) -> bool| {
        fighter_events(&events, LEADER)
            .into_iter()
            .filter(|event| is_counted(event))
            .count()
    };
    assert_eq!(
        count(|event| matches!(event, FighterEvent::Committed(_))),
        1
    );
    assert_eq!(count(|event| matches!(event, FighterEvent::Stepped(_))), 1);
}

#[test]
fn only_a_fight_that_can_not_be_lost_resolves_and_it_costs_what_was_shown() {
    let pinprick = json!({"target": "foes", "does": [{"harm": {"amount": 1}}]});
    let frail = json!({"op": "add", "to": "max_health", "amount": -4940});
    let content = with_dummy(pinprick, &[frail]);
    let after_one_battle = |seed, foes: &[&str]| {
        let mut game = Game::with(content, seed).with_party(3).against(&["levy"]);
        assert_eq!(
            game.field().resolution_cost(),
            None,
            "the first battle is always fought"
        );
        game.run(Command::PlaceFleet(game.campaign.fleet().position));
        game.against(foes)
    };
    let mut hard = after_one_battle(1, &["bog_troll"; 6]);
    assert_eq!(
        hard.battle_refusal(BattleCommand::Resolve),
        BattleRefusal::NotCertain
    );
    let mut costly = 0;
    for seed in 0..30 {
        let mut game = after_one_battle(seed, &["dummy"]);
        let Some(cost) = game.field().resolution_cost() else {
            continue;
        };
        let health = |game: &Game| {
            Vec::from_iter(
                game.field()
                    .side(Side::Party)
                    .map(|id| game.field().health(id)),
            )
        };
        let before = health(&game);
        game.battle_command(BattleCommand::Resolve);
        let lost: i64 = before
            .iter()
            .zip(health(&game))
            .map(|(before, after)| (before - after).max(0))
            .sum();
        assert_eq!(
            (game.result(), lost),
            (Some(BattleResult::Victory), cost.health)
        );
        costly += usize::from(lost > 0);
    }
    assert!(costly > 3, "{costly}");
}

#[test]
fn defending_beside_the_captive_does_not_free_them() {
    let mut game = with_objective(with_dummy(idle(), &[]), "captive");
    let worked = |game: &Game| game.field().battle.objective.as_ref().unwrap().turns_worked;
    game.battle_command(DEFEND);
    assert_eq!(worked(&game), 0);
    game.battle_command(tackle(FOE));
    assert_eq!(worked(&game), 1);
}

#[test]
fn a_lane_is_broken_through_by_whoever_stands_at_its_front() {
    let mut game = Game::with_leader(with_dummy(idle(), &[]), "sellsword", 1).with_party(2);
    game.run(Command::Fight(BattleSetup {
        objective: Some("breakthrough".into()),
        ..BattleSetup::plain(vec!["dummy".into()], 1)
    }));
    let mut game = game.put(LEADER, 1, 2).put(FighterId(1), 0, 0);
    game.rearrange(|battle| {
        battle["features"] = json!([]);
        battle["fighters"][1]["next"] = json!(9999);
    });
    game.battle_command(DEFEND);
    assert_eq!(game.result(), Some(BattleResult::Victory));
}

#[test]
fn a_party_that_only_defends_does_not_hold_out() {
    let wins = |policy: fn(Battlefield) -> BattleCommand| {
        let holds = |&seed: &i64| {
            let mut game = Game::new(seed).with_party(2);
            game.run(Command::Fight(BattleSetup {
                objective: Some("hold_out".into()),
                ..BattleSetup::plain(
                    ["levy", "levy", "sky_pirate", "pikeman"]
                        .map(Into::into)
                        .into(),
                    2,
                )
            }));
            game.fight_to_end(policy) == BattleResult::Victory
        };
        (0..20).filter(holds).count()
    };
    let (defending, playing) = (wins(|_| DEFEND), wins(auto));
    assert!(defending + 5 <= playing, "{defending} against {playing}");
}

#[test]
fn a_foe_that_strikes_straight_ahead_shuts_its_lane_though_it_is_empty() {
    // The leader stands two lanes off, so that the blow neither hits nor closes a way out.
    let thrust = json!({"aim": "ahead", "never_misses": true, "does": [{"harm": {"amount": 1}}]});
    let mut game = sellsword(with_dummy(thrust, &[]))
        .against(&["dummy"; 3])
        .put(LEADER, 0, 0);
    for _ in 0..3 {
        game.battle_command(DEFEND);
    }
    let field = game.field();
    let mut lanes = Vec::new();
    for foe in field.standing(Side::Foes) {
        let lane = field.fighter(foe).cell.lane();
        assert_eq!(Vec::from_iter(field.threatens(foe)), [cell(lane, 0)]);
        lanes.push(lane);
    }
    assert!(lanes.contains(&2), "{lanes:?}");
}

#[test]
fn the_first_fight_is_an_easy_one_at_whichever_site_is_tried_short_of_the_keep() {
    for seed in 0..20 {
        let game = Game::new(seed);
        let planet = game
            .campaign
            .sky(game.content)
            .planet(Chunk::START)
            .unwrap();
        for point in 0..2 {
            let guards = game.guards(&planet, point);
            assert!(guards.len() == 1, "seed {seed}, point {point}");
        }
    }
}
