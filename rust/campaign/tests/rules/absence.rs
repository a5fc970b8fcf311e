//! People who are captured, leave or die.

use serde_json::{Value, json};
use starmarch_campaign::common::board::Side;
use starmarch_campaign::common::refusal::{OrderRefusal, Refusal, SagaRefusal};
use starmarch_campaign::common::tables::RestKind;
use starmarch_campaign::company::Order;
use starmarch_campaign::person::perks;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{Absence, Assignment, CompanyStats, PersonId};
use starmarch_campaign::worldgen::Chunk;

use crate::game::Game;
use crate::story_support::{FIRST, SECOND, befalling, choice, crew, event, sequel};

fn captured() -> Value {
    json!({"captured": {"event": "gaol", "within": 20, "lapse": "gallows"}})
}

fn every_loss() -> [Value; 3] {
    [captured(), json!("leaves"), json!("dies")]
}

fn with_a_captive(game: Game) -> Game {
    let ending_in = |id, fate| {
        let roles = json!([{"id": "subject", "who": "captive"}]);
        sequel(
            id,
            json!({"roles": roles, "choices": [befalling("subject", json!([fate]))]}),
        )
    };
    let mut game = game.with_events(&[ending_in("gaol", "freed"), ending_in("gallows", "dies")]);
    game.befall(FIRST, json!([captured()]));
    game
}

#[test]
fn whoever_is_gone_is_not_paid_fed_or_put_to_work() {
    for loss in every_loss() {
        let mut game = crew(1);
        game.assign(1, Assignment::Governance(Chunk::START));
        game.befall(FIRST, json!([loss]));
        let mut alone = game.campaign.company().clone();
        alone.people.truncate(1);
        let [with, without] = [game.campaign.company(), &alone].map(|company| {
            let stats = CompanyStats::of(game.content, company);
            (
                stats.wages,
                stats.supplies_eaten,
                stats.dues,
                stats.clue_work,
            )
        });
        assert_eq!(with, without, "{loss}");
    }
}

#[test]
fn whoever_is_gone_does_not_heal_learn_fight_or_take_orders() {
    for loss in every_loss() {
        let mut game = crew(2);
        game.befall(FIRST, json!([{"harm": 3}, "perk", loss]));
        let gone = game.person(FIRST).clone();
        game.befall(SECOND, json!([{"rest": 100}]));
        game.order(Order::Rest(RestKind::Long));
        game.wait_days(1);
        assert_eq!(*game.person(FIRST), gone);
        assert!(perks::offer(game.content, &game.campaign, FIRST).is_empty());
        let (person, to) = (FIRST, Assignment::Party);
        for order in [
            Order::Assign { person, to },
            Order::Stow { person, item: 0 },
        ] {
            assert_eq!(game.order_refusal(order), OrderRefusal::Gone);
        }
        game.fight(&["levy"], 1);
        assert_eq!(
            (
                game.field().side(Side::Party).count(),
                game.field().fighter_of(FIRST)
            ),
            (2, None)
        );
    }
}

#[test]
fn a_post_and_a_module_pass_to_someone_else() {
    let mut game = crew(2);
    game.assign(2, Assignment::Governance(Chunk::START));
    game.befall(SECOND, json!(["leaves"]));
    let module = json!({"id": game.content.modules[0].id, "operator": FIRST, "ready_at": 0});
    game.edit(|campaign| campaign["voyage"]["modules"] = json!([module]));
    game.clone().assign(1, Assignment::Governance(Chunk::START));
    game.befall(FIRST, json!(["dies"]));
    assert_eq!(game.campaign.voyage().modules[0].operator, PersonId::LEADER);
}

#[test]
fn a_module_that_nobody_is_free_to_run_stands_idle() {
    let mut game = crew(1);
    let modules = [0, 1].map(
        |index| json!({"id": game.content.modules[index].id, "operator": index, "ready_at": 0}),
    );
    game.edit(|campaign| campaign["voyage"]["modules"] = json!(modules));
    game.befall(FIRST, json!(["dies"]));
    assert_eq!(game.campaign.working_modules(game.content).count(), 1);
}

#[test]
fn only_those_who_die_among_friends_leave_their_gear() {
    let stowed = [
        json!(["dies"]),
        json!(["leaves"]),
        json!([captured(), "dies"]),
    ]
    .map(|fate| {
        let mut game = crew(1);
        let (gear, held) = (
            game.person(FIRST).gear.len(),
            game.campaign.company().hold.len(),
        );
        game.befall(FIRST, fate);
        let stowed = game.campaign.company().hold.len() - held;
        assert_eq!(stowed + game.person(FIRST).gear.len(), gear);
        stowed > 0
    });
    assert_eq!(stowed, [true, false, false]);
}

#[test]
fn the_leader_is_never_lost_and_can_not_step_forward_to_be() {
    for loss in every_loss() {
        let mut game =
            crew(1).with_events(&[event("peril", json!({"choices": [choice(json!([loss]))]}))]);
        game.befall(PersonId::LEADER, json!([loss]));
        assert_eq!(
            (game.absence(PersonId::LEADER), game.scheduled().len()),
            (None, 0)
        );
        game.call_at_port(0);
        assert_eq!(
            game.attempt(Command::AnswerBy {
                choice: 0,
                person: PersonId::LEADER
            }),
            Err(Refusal::Saga(SagaRefusal::NotTheirs))
        );
        game.settle(0);
        assert!(game.absence(FIRST).is_some());
    }
}

#[test]
fn a_captive_is_freed_at_the_prison_or_lost_when_the_hours_run_out() {
    let mut game = with_a_captive(crew(1));
    let mut late = game.clone();
    assert_eq!(game.absence(FIRST), Some(Absence::Captive));
    assert_eq!(game.keep_the_rendezvous(), Some("gaol"));
    game.settle(0);
    assert_eq!(game.campaign.company().party(), [PersonId::LEADER, FIRST]);
    assert_eq!(late.call_at_port(20), Some("gallows"));
    late.settle(0);
    late.befall(FIRST, json!(["freed"]));
    assert_eq!(late.absence(FIRST), Some(Absence::Dead));
}

#[test]
fn a_captive_who_comes_back_to_a_full_party_stays_aboard() {
    let mut game = with_a_captive(crew(4));
    game.assign(4, Assignment::Party);
    game.befall(FIRST, json!(["freed"]));
    assert_eq!(game.person(FIRST).assignment, Assignment::Core);
}

#[test]
fn a_captives_berth_is_kept_and_a_dead_ones_is_not() {
    let mut game = with_a_captive(crew(1));
    game.befall(PersonId::LEADER, json!(vec!["recruit"; 20]));
    assert_eq!(game.campaign.company().size(), 11);
    game.befall(FIRST, json!(["dies", "recruit"]));
    assert_eq!(game.campaign.company().size(), 12);
}

#[test]
fn a_prison_leaves_the_map_when_its_captive_is_freed_some_other_way() {
    let mut game = with_a_captive(crew(1));
    assert_eq!(game.scheduled(), ["gaol"]);
    game.befall(FIRST, json!(["freed"]));
    assert!(game.scheduled().is_empty());
}

#[test]
fn a_captive_has_a_prison_however_many_sequels_are_waiting() {
    let mut game = crew(1);
    game.befall(
        FIRST,
        json!(vec![
            json!({"sequel": {"event": "later", "after": 99}});
            100
        ]),
    );
    assert!(game.scheduled().len() < 100);
    assert!(with_a_captive(game).scheduled().contains(&"gaol"));
}
