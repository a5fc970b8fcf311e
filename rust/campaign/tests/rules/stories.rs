//! When a story event happens, who can answer it, and what the answer brings.

use proptest::prelude::*;
use serde_json::{Value, json};
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::common::motion::{Course, LEAGUE, Point};
use starmarch_campaign::common::refusal::{Refusal, SagaRefusal};
use starmarch_campaign::common::tables::{Pool, RestKind};
use starmarch_campaign::company::Order;
use starmarch_campaign::content::Moment;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{Assignment, Campaign, PersonId};
use starmarch_campaign::story::encounter::available_choice;
use starmarch_campaign::view::encounter::EncounterView;

use crate::game::Game;
use crate::seeded;
use crate::story_support::{FIRST, SECOND, choice, crew, event, merged};

fn facing(choices: Value) -> Game {
    let mut game = crew(2).with_events(&[event("matter", json!({"choices": choices}))]);
    assert_eq!(game.call_at_port(0), Some("matter"));
    game
}

fn tested(difficulty: u8) -> Value {
    let failure = json!({"text": "No.", "brings": [{"flag": "failed"}]});
    let test = json!({"test": {"skill": "stealth", "difficulty": difficulty}, "failure": failure});
    merged(choice(json!([{"flag": "passed"}])), test)
}

fn refused(refusal: SagaRefusal) -> Option<Refusal> {
    Some(Refusal::Saga(refusal))
}

#[test]
fn each_moment_brings_its_own_event() {
    let moments = ["sky", "landing", "battle", "port", "camp"];
    let game = crew(1).with_events(&moments.map(|at| event(at, json!({"at": [at]}))));
    let deeds: [fn(&mut Game); 5] = [
        |game| {
            _ = game.go_to(Point {
                x: 9 * LEAGUE,
                y: 0,
            })
        },
        |game| game.land_on(&game.planets()[1]),
        |game| {
            game.fight(&["levy"], 1);
            game.win();
            assert_eq!(game.story(), None, "it waits until the battle is closed");
            game.battle_command(BattleCommand::Leave);
        },
        |game| _ = game.call_at_port(0),
        |game| _ = game.order(Order::Rest(RestKind::Short)),
    ];
    for (moment, deed) in moments.into_iter().zip(deeds) {
        let mut game = game.clone();
        deed(&mut game);
        assert_eq!(game.story(), Some(moment));
    }
}

#[test]
fn taking_a_site_brings_an_event_that_knows_its_kind() {
    let mut game = Game::new(1).with_events(&[event("loot", json!({"at": ["site"]}))]);
    let (content, mut bot) = (game.content, Bot::default());
    trial::play(content, &mut game.campaign, |campaign| {
        campaign
            .saga()
            .encounter
            .is_none()
            .then(|| bot.next(content, campaign))?
    });
    let occasion = &game.campaign.saga().encounter.as_ref().unwrap().occasion;
    assert_eq!(occasion.moment, Moment::Site);
    assert!(
        content
            .sites
            .iter()
            .any(|site| Some(&site.id) == occasion.site.as_ref())
    );
}

#[test]
fn events_come_one_at_a_time_in_the_order_of_the_file_and_only_once() {
    let mut game = crew(0).with_events(&["first", "second"].map(|id| event(id, json!({}))));
    assert_eq!(game.call_at_port(0), Some("first"));
    assert_eq!(game.settle(0), None);
    assert_eq!(game.call_at_port(2), None, "it is too soon");
    assert_eq!(game.call_at_port(1), Some("second"));
    game.settle(0);
    assert_eq!(game.call_at_port(12), None);
}

#[test]
fn an_event_at_a_landing_does_not_wait_its_turn() {
    let events = [
        event("talk", json!({})),
        event("ambush", json!({"at": ["landing"]})),
    ];
    let mut game = crew(0).with_events(&events);
    game.call_at_port(0);
    game.settle(0);
    game.land_on(&game.planets()[1]);
    assert_eq!(game.story(), Some("ambush"));
}

#[test]
fn an_event_happens_only_while_its_facts_hold() {
    let mut game = crew(1);
    game.befall(
        FIRST,
        json!([{"flag": "set"}, {"flag": "cleared"}, {"unflag": "cleared"}]),
    );
    game.run(Command::SetOre(100));
    let kind = game.planets()[0].kind.id.clone();
    for (fact, is_true) in [
        (json!({"flag": "set"}), true),
        (json!({"flag": "cleared"}), false),
        (json!({"day": 1}), true),
        (json!({"day": 2}), false),
        (json!({"worlds": 1}), true),
        (json!({"worlds": 2}), false),
        (json!({"ore": 100}), true),
        (json!({"ore": 101}), false),
        (json!({"people": 2}), true),
        (json!({"people": 3}), false),
        (json!({"planet": kind}), true),
        (json!({"planet": "elsewhere"}), false),
        (json!({"strongholds": 1}), false),
        (json!({"battle": "victory"}), false),
        (json!({"done": ["buried", 1]}), false),
        (json!({"ending": "victory"}), false),
    ] {
        let happens = ["when", "unless"].map(|field| {
            let mut game = game
                .clone()
                .with_events(&[event("matter", json!({field: [fact]}))]);
            game.call_at_port(0).is_some()
        });
        assert_eq!(happens, [is_true, !is_true], "{fact}");
    }
}

#[test]
fn an_event_must_be_answered_once_before_anything_else_is_done() {
    let mut game = facing(json!([choice(json!([]))]));
    for command in [Command::MoveOn, Command::Land, Command::Wait { hours: 1 }] {
        assert_eq!(
            game.attempt(command).err(),
            refused(SagaRefusal::Unanswered)
        );
    }
    assert_eq!(
        game.attempt(Command::Answer(1)).err(),
        refused(SagaRefusal::NoSuchChoice)
    );
    game.run(Command::Answer(0));
    assert_eq!(
        game.attempt(Command::Answer(0)).err(),
        refused(SagaRefusal::NothingToAnswer)
    );
    game.run(Command::MoveOn);
    game.run(Command::Land);
}

#[test]
fn a_choice_is_paid_for_or_refused_and_one_whose_facts_fail_is_not_shown() {
    let with = |fields| merged(choice(json!([])), fields);
    let mut game = facing(json!([
        with(json!({"when": [{"flag": "unset"}]})),
        with(json!({"needs": {"ore": 40}})),
        with(json!({})),
    ]));
    game.run(Command::SetOre(39));
    let shown = game.scene().choices;
    let shown = Vec::from_iter(
        shown
            .iter()
            .map(|choice| (choice.index, choice.refusal.is_some())),
    );
    assert_eq!(shown, [(1, true), (2, false)]);
    assert!(
        [0, 1]
            .iter()
            .all(|&index| game.attempt(Command::Answer(index)).is_err())
    );
    game.run(Command::SetOre(45));
    game.settle(1);
    assert_eq!(game.campaign.ore(), 5);
}

#[test]
fn whoever_steps_forward_bears_it_and_only_those_present_can() {
    let mut game = facing(json!([choice(json!(["perk"]))]));
    game.set(SECOND, "assignment", json!(Assignment::Mission));
    let by = |person| Command::AnswerBy { choice: 0, person };
    for absent in [SECOND, PersonId(99)] {
        assert_eq!(
            game.attempt(by(absent)).err(),
            refused(SagaRefusal::NotTheirs)
        );
    }
    let view = EncounterView::new(game.content, &game.campaign, Some(FIRST));
    assert_eq!(view.choices[0].command, by(FIRST));
    assert!(
        view.choices[0]
            .stakes
            .to_string()
            .contains(&game.short_name(FIRST))
    );
    game.run(by(FIRST));
    let has_one = [PersonId::LEADER, FIRST].map(|id| game.person(id).perk_choices.contains(&None));
    assert_eq!(has_one, [false, true]);
}

#[test]
fn a_test_goes_to_the_most_skilled_at_the_chance_that_their_rank_gives() {
    let mut game = facing(json!([tested(2), tested(9)]));
    (0..3).for_each(|id| game.set(PersonId(id), "skills", json!({})));
    let skill = json!({"progress": 50_000, "lifts": 0, "practised": 0, "last_trained_hour": null, "last_breakthrough_day": null});
    game.set(SECOND, "skills", json!({"stealth": skill}));
    let rank = game.person(SECOND).skills.values().next().unwrap().rank();
    let offer = |index, by| {
        let offer = available_choice(game.content, &game.campaign, index, by).unwrap();
        (offer.by, offer.chance)
    };
    assert_eq!(offer(0, None), (SECOND, 31 + 10 * rank));
    assert_eq!(offer(0, Some(FIRST)), (FIRST, 31));
    assert_eq!(offer(1, Some(FIRST)), (FIRST, 5));
}

#[test]
fn a_test_is_passed_as_often_as_it_says_and_the_screen_does_not_know_when() {
    let game = facing(json!([tested(2)]));
    let chance = available_choice(game.content, &game.campaign, 0, None)
        .unwrap()
        .chance;
    let (mut state, mut passed) = (json!(game.campaign), 0_u32);
    for seed in 0..400 {
        state["world_seed"] = json!(seed);
        let campaign: Campaign = serde_json::from_value(state.clone()).unwrap();
        let mut other = Game {
            campaign,
            content: game.content,
        };
        assert_eq!(other.scene_text(), game.scene_text());
        other.settle(0);
        let flags = &other.campaign.saga().flags;
        assert_eq!(flags.len(), 1);
        passed += u32::from(flags.contains("passed"));
    }
    assert!(
        passed.abs_diff(4 * chance) < 30,
        "{passed} of 400 at {chance}%"
    );
}

#[test]
fn an_outcome_brings_what_it_lists_and_a_loss_stops_at_zero() {
    let mut game = crew(1);
    let (before, content) = (game.clone(), game.content);
    let (good, item) = (&content.battle.goods[0].id, &content.people.items[0].id);
    let mut traits = content
        .people
        .traits
        .iter()
        .map(|definition| &definition.id);
    let new = traits
        .find(|id| !game.leader().traits.contains(*id))
        .unwrap();
    game.befall(
        PersonId::LEADER,
        json!([
            {"ore": -30_000}, {"supplies": 7}, {"clues": 1}, {"unrest": 100}, {"good": good},
            {"item": item}, "recruit", {"harm": 3},
        ]),
    );
    let (company, old) = (game.campaign.company(), before.campaign.company());
    assert_eq!(
        (game.campaign.ore(), company.supplies, company.clues),
        (0, 507, old.clues + 1)
    );
    assert_eq!(
        (game.campaign.saga().unrest, game.campaign.saga().fate),
        (3, None)
    );
    assert_eq!(
        (company.stock(good), company.size()),
        (old.stock(good) + 1, 3)
    );
    assert_eq!(company.hold.last().unwrap().kind, *item);
    assert_eq!(game.pool(Pool::Health), before.pool(Pool::Health) - 3);
    game.befall(PersonId::LEADER, json!([{"heal": 100}]));
    assert_eq!(game.pool(Pool::Health), before.pool(Pool::Health));
    game.befall(PersonId::LEADER, json!([{"trait": new}, {"hours": 2}]));
    assert!(game.leader().traits.contains(new));
    assert_eq!(
        game.campaign.clock().hours(),
        before.campaign.clock().hours() + 2
    );
    game.befall(PersonId::LEADER, json!([{"loses": new}]));
    assert!(!game.leader().traits.contains(new));
}

#[test]
fn a_fight_begins_when_the_event_is_left() {
    let mut game = facing(json!([choice(json!([{"fight": ["levy"]}]))]));
    assert!(game.scene().choices[0].is_grave);
    game.run(Command::Answer(0));
    assert!(game.campaign.battle().is_none());
    game.run(Command::MoveOn);
    assert!(game.campaign.battle().is_some());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, ..seeded() })]

    #[test]
    fn two_advances_meet_the_same_event_as_one(first in 0..500_u32, y in -9..9_i64) {
        let drawn = |id| event(id, json!({"at": ["sky"], "occurs": "by_chance", "roles": [{"id": "lookout"}]}));
        let mut whole = crew(2).with_events(&["squall", "wreck", "whale"].map(drawn));
        whole.run(Command::Steer(Course::Toward(Point { x: 90 * LEAGUE, y: y * LEAGUE })));
        let mut split = whole.clone();
        whole.run(Command::Advance { ticks: 4000 });
        split.run(Command::Advance { ticks: first });
        split.run(Command::Advance { ticks: 4000 - first });
        prop_assert!(whole.story().is_some());
        prop_assert_eq!(whole.campaign, split.campaign);
    }
}
