//! What a designer is told of a foe's habits, and that it is what the foe does in play.

use std::collections::BTreeSet;

use kernel::dice::Dice;
use serde_json::{Value, json};
use starmarch_campaign::battle::Battlefield;
use starmarch_campaign::bot::HabitTrial;
use starmarch_campaign::common::board::Side;
use starmarch_campaign::content::Content;
use starmarch_campaign::state::{Event, FighterEvent, FighterId, MoveId};
use starmarch_campaign::view::battle::{HabitRow, HabitsView};

use crate::battle_support::{add_dummy, idle, random_command, sellsword};
use crate::game::{Game, content_with};
use crate::shipped;

fn fighter(kind: Option<&str>, lane: u8) -> Value {
    json!({"kind": kind, "cell": {"lane": lane, "rank": 0}, "health": 100})
}

fn duel(foe: &str) -> Value {
    json!({"danger": 1, "party": [fighter(None, 1)], "foes": [fighter(Some(foe), 1)]})
}

fn try_habits(content: &Content, situation: &Value) -> Result<Vec<HabitRow>, String> {
    let trial: HabitTrial = serde_json::from_value(situation.clone()).unwrap();
    let (campaign, foe) = trial
        .stage(content)
        .map_err(|problem| problem.to_string())?;
    Ok(HabitsView::of(Battlefield::of(content, &campaign).unwrap(), foe).habits)
}

/// Returns the foe whose choice was the last thing to change the board, if it chose only once.
fn last_to_choose(events: &[Event]) -> Option<FighterId> {
    use FighterEvent::{Intended, TurnBegan, TurnCame};
    let mut latest = events.iter().rev();
    let last = latest.find(|event| !matches!(event, Event::Battle(_, TurnCame | TurnBegan)))?;
    let &Event::Battle(id, Intended(Some(_))) = last else {
        return None;
    };
    let choices = events
        .iter()
        .filter(|event| **event == Event::Battle(id, TurnBegan));
    (choices.count() == 1).then_some(id)
}

#[test]
fn the_habit_that_is_shown_is_the_one_that_the_foe_chooses_in_play() {
    let foes = Vec::from_iter(shipped().battle.foes.iter().map(|foe| foe.id.as_str()));
    let (mut compared, mut habits_seen) = (0, BTreeSet::new());
    for (seed, &first) in (0..).zip(foes.iter().cycle().take(200)) {
        let mut dice = Dice::new(seed, 0);
        let mut game = sellsword(shipped()).with_party(3);
        game.fight(&[first, dice.pick(&foes).unwrap()], dice.roll(3));
        for _ in 0..30 {
            let before = json!(game.field().battle);
            let command = random_command(game.field(), &mut dice, false);
            let events = game.battle_command(command);
            if game.result().is_some() {
                break;
            }
            let is_old_foe = |id: &FighterId| {
                game.field().fighter(*id).is_foe() && before["fighters"][id.0]["is_out"] == false
            };
            let Some(id) = last_to_choose(&events).filter(is_old_foe) else {
                continue;
            };
            let mut unchosen = Game {
                content: game.content,
                campaign: game.campaign.clone(),
            };
            unchosen.rearrange(|battle| {
                for field in ["turns", "used"] {
                    battle["fighters"][id.0][field] = before["fighters"][id.0][field].clone();
                }
                battle["fighters"][id.0]["intent"] = Value::Null;
            });
            let (field, verdicts) = (game.field(), unchosen.field().weigh_habits(id));
            let intent = field.fighter(id).intent.clone().unwrap();
            let chosen = Vec::from_iter(verdicts.iter().filter(|verdict| verdict.is_chosen));
            assert_eq!(chosen.len(), 1, "seed {seed}");
            assert_eq!(chosen[0].aim.as_ref().ok(), Some(&intent), "seed {seed}");
            let MoveId::Habit(index) = intent.action else {
                panic!()
            };
            if let Some(impact) = field.intended_impact(&field.board(), id) {
                assert_eq!(
                    HabitsView::of(unchosen.field(), id).habits[index].places,
                    impact.places
                );
            }
            habits_seen.insert((field.foe(id).unwrap().id.clone(), index));
            compared += 1;
        }
    }
    assert!(
        compared > 300 && habits_seen.len() > 55,
        "{compared}, {}",
        habits_seen.len()
    );
}

#[test]
fn each_hindrance_is_named_and_lifts_when_the_situation_changes() {
    let blow = json!({"does": [{"harm": {"amount": 1}}]});
    let ally = |health| json!({"kind": "levy", "cell": {"lane": 0, "rank": 0}, "health": health});
    let with_ally = |health| json!([fighter(Some("dummy"), 1), ally(health)]);
    let cases = [
        (
            json!({"least_danger": 3}),
            "It needs danger 3, and this is danger 1.",
            "/danger",
            json!(3),
        ),
        (
            json!({"uses": 2}),
            "It has no uses left, of 2 in a battle.",
            "/history",
            json!([0]),
        ),
        (
            json!({"move": {"cooldown": 2, "does": ["cleanse"]}}),
            "It is cooling down for 2 turns.",
            "/history",
            json!([0, 1, 1]),
        ),
        (
            json!({"when": [{"hurt": 50}]}),
            "The foe must be at 50% health or less, and has ",
            "/foes/0/health",
            json!(50),
        ),
        (
            json!({"when": ["accompanied"]}),
            "It waits until the foe is not alone.",
            "/foes",
            with_ally(100),
        ),
        (
            json!({"when": ["at_back"]}),
            "It waits until the foe is in the back rank.",
            "/foes/0/cell/rank",
            json!(2),
        ),
        (
            json!({"on": {"has": "braced"}}),
            "It needs a target that is Braced.",
            "/party/0/statuses",
            json!({"braced": true}),
        ),
        (
            json!({"on": {"hurt": 30}}),
            "It needs a target that is at 30% health or less.",
            "/party/0/health",
            json!(30),
        ),
        (
            json!({"on": "winding_up"}),
            "It needs a target that is winding up.",
            "/party/0/is_winding_up",
            json!(true),
        ),
        (
            json!({"on": "flanked"}),
            "It needs a target that is beside a friend.",
            "/party",
            json!([fighter(None, 0), fighter(None, 1)]),
        ),
        (
            json!({"move": {"target": "fallen", "does": [{"heal": 1}]}}),
            "No ally has fallen.",
            "/foes",
            with_ally(0),
        ),
        (
            json!({"picks": "weakest", "move": {"aim": "ahead", "does": ["cleanse"]}}),
            "It can't reach its target",
            "/party/0/cell/lane",
            json!(1),
        ),
    ];
    for (mut habit, reason, pointer, value) in cases {
        habit["name"] = json!("Trick");
        habit["move"] = habit.get("move").unwrap_or(&blow).clone();
        let content = content_with(|content| {
            add_dummy(content, idle(), &[]);
            let dummy = content.battle.foes.last_mut().unwrap();
            dummy
                .habits
                .insert(0, serde_json::from_value(habit).unwrap());
        });
        let mut situation = duel("dummy");
        (situation["history"], situation["party"][0]) = (json!([0, 0]), fighter(None, 2));
        let rows = try_habits(content, &situation).unwrap();
        assert!(
            rows[0].reason.to_string().starts_with(reason),
            "{reason}: {rows:?}"
        );
        assert_eq!(
            (rows[0].share, rows[0].is_chosen, rows[1].is_chosen),
            (0, false, true)
        );
        kernel::content::form::put(&mut situation, pointer, Some(value)).unwrap();
        let rows = try_habits(content, &situation).unwrap();
        assert!(
            rows[0].is_chosen && rows[0].share == 100,
            "{reason}: {rows:?}"
        );
        assert_eq!(
            rows[1].reason.to_string(),
            "It could, but Trick comes first."
        );
    }
}

#[test]
fn the_shares_are_how_often_each_habit_fires() {
    let mut situation = duel("levy");
    situation["danger"] = json!(2);
    situation["foes"] = json!([fighter(Some("levy"), 1), fighter(Some("levy"), 0)]);
    let mut fired = [0_u32; 4];
    for turns in 0..100 {
        situation["history"] = json!(vec![Value::Null; turns]);
        let rows = try_habits(shipped(), &situation).unwrap();
        assert_eq!(
            Vec::from_iter(rows.iter().map(|row| row.share)),
            [0, 40, 30, 30]
        );
        fired[rows.iter().position(|row| row.is_chosen).unwrap()] += 1;
        assert_eq!(
            rows[1].is_chosen,
            !rows[1].reason.to_string().contains("did not come up")
        );
        assert_eq!(rows[3].places.iter().count(), 3, "a Flail covers a rank");
    }
    assert!(
        fired
            .iter()
            .zip([0, 40, 30, 30])
            .all(|(times, share)| times.abs_diff(share) < 12),
        "{fired:?}"
    );
}

#[test]
fn a_boss_is_in_the_phase_that_its_health_gives() {
    for boss in shipped().battle.foes.iter().filter(|foe| foe.is_boss()) {
        for (begun, phase) in (1..).zip(&boss.phases) {
            let mut situation = duel(boss.id.as_str());
            situation["foes"][0]["health"] = json!(phase.health);
            let trial: HabitTrial = serde_json::from_value(situation).unwrap();
            let (campaign, id) = trial.stage(shipped()).unwrap();
            let field = Battlefield::of(shipped(), &campaign).unwrap();
            assert_eq!(
                (field.fighter(id).phases, field.side(Side::Foes).count()),
                (begun, 1)
            );
        }
    }
}

#[test]
fn a_situation_that_no_battle_could_have_is_refused() {
    for (pointer, value, cause) in [
        ("/party", json!([]), "1 to 4 of the party"),
        (
            "/party",
            json!([fighter(None, 1), fighter(None, 1)]),
            "a cell of their own",
        ),
        ("/party/0/kind", json!("levy"), "1 to 4 of the party"),
        ("/party/0/health", json!(0), "The whole party has fallen"),
        ("/foes/0/health", json!(0), "chooses nothing"),
        ("/foes/0/kind", json!("no_one"), "no_one"),
        (
            "/history",
            json!(vec![0; 100]),
            "The last turn that can be tried is 100",
        ),
    ] {
        let mut situation = duel("levy");
        kernel::content::form::put(&mut situation, pointer, Some(value)).unwrap();
        let problem = try_habits(shipped(), &situation).unwrap_err();
        assert!(problem.contains(cause), "{cause}: {problem}");
    }
}
