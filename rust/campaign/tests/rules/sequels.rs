//! Events that follow others: directly, after some hours, or at a world on the map.

use serde_json::{Value, json};
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::common::tables::RestKind;
use starmarch_campaign::company::Order;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{ChronicleEntry, PersonId};
use starmarch_campaign::story::sequels;

use crate::game::Game;
use crate::story_support::{FIRST, SECOND, choice, crew, definition, event, parsed, sequel};

impl Game {
    /// Sails the last of the way to the world where the first sequel waits.
    pub fn keep_the_rendezvous(&mut self) -> Option<&str> {
        let place = self.campaign.saga().sequels[0].rendezvous.as_ref();
        let planet = self
            .campaign
            .sky(self.content)
            .planet(place.unwrap().planet)
            .unwrap();
        let mut nearby = planet.position;
        nearby.x += 3000;
        self.run(Command::PlaceFleet(nearby));
        self.go_to(planet.position);
        self.story()
    }

    fn on_the_map(&self) -> usize {
        sequels::waiting(self.content, &self.campaign).count()
    }
}

/// A company in the event `start`, which has the role `hero` and brings this.
fn starting(brings: Value, others: &[Value]) -> Game {
    let start = event(
        "start",
        json!({"roles": [{"id": "hero"}], "choices": [choice(brings)]}),
    );
    let mut game = crew(3).with_events(&[&[start], others].concat());
    assert_eq!(game.call_at_port(0), Some("start"));
    game
}

fn after(hours: u32) -> Value {
    json!({"sequel": {"event": "next", "after": hours}})
}

fn win_and_leave(game: &mut Game) {
    game.win();
    game.battle_command(BattleCommand::Leave);
}

#[test]
fn a_sequel_waits_for_its_hours_and_its_moment_and_keeps_its_cast() {
    let next = sequel("next", json!({"roles": [{"id": "friend"}, {"id": "hero"}]}));
    let mut game = starting(json!([after(10)]), &[next]);
    let hero = game.in_role("hero");
    assert_eq!(game.settle(0), None);
    assert_eq!(game.call_at_port(9), None);
    game.order(Order::Rest(RestKind::Short));
    assert_eq!(game.story(), None);
    assert_eq!(game.call_at_port(1), Some("next"));
    assert!(game.in_role("hero") == hero && game.in_role("friend") != hero);
    assert!(game.scheduled().is_empty());
}

#[test]
fn a_sequel_that_is_due_comes_before_any_other_event() {
    let mut game = starting(
        json!([after(1)]),
        &[event("other", json!({})), sequel("next", json!({}))],
    );
    game.settle(0);
    assert_eq!(game.call_at_port(3), Some("next"));
}

#[test]
fn a_direct_sequel_follows_at_once_or_after_the_fight() {
    let next = [sequel("next", json!({"at": ["camp"]}))];
    assert_eq!(starting(json!([after(0)]), &next).settle(0), Some("next"));
    let mut game = starting(json!([after(0), {"fight": ["levy"]}]), &next);
    assert_eq!(game.settle(0), None);
    win_and_leave(&mut game);
    assert_eq!(game.story(), Some("next"));
}

#[test]
fn a_direct_sequel_that_can_not_follow_its_own_fight_does_not_follow_another() {
    let next = sequel("next", json!({"when": [{"battle": "victory"}]}));
    let mut game = starting(json!([after(0), {"fight": ["levy"]}]), &[next]);
    game.settle(0);
    game.win();
    game.rearrange(|battle| battle["ending"]["verdict"] = json!("escaped"));
    game.battle_command(BattleCommand::Leave);
    game.fight(&["levy"], 1);
    win_and_leave(&mut game);
    assert_eq!(game.story(), None);
}

#[test]
fn the_volunteer_is_whoever_acted_in_the_step_before_and_can_be_tied_to_who_acts_now() {
    let tie = &crate::shipped().people.ties[0].id;
    let choices = [choice(json!([{"tie": [tie, "volunteer"]}]))];
    let next = sequel(
        "next",
        json!({"roles": [{"id": "volunteer"}], "choices": choices}),
    );
    let mut game = starting(json!([after(0)]), &[next]);
    game.run(Command::AnswerBy {
        choice: 0,
        person: SECOND,
    });
    game.run(Command::MoveOn);
    assert_eq!(game.in_role("volunteer"), SECOND);
    game.run(Command::AnswerBy {
        choice: 0,
        person: FIRST,
    });
    assert_eq!(
        game.campaign.company().tie_between(FIRST, SECOND),
        Some(tie)
    );
}

#[test]
fn a_chain_ends_when_its_person_is_gone_for_good_and_waits_for_a_captive() {
    let mut game = starting(
        json!([after(1)]),
        &[sequel("next", json!({"roles": [{"id": "hero"}]}))],
    );
    let hero = game.in_role("hero");
    game.settle(0);
    let mut bereaved = game.clone();
    bereaved.befall(hero, json!(["dies"]));
    assert!(bereaved.scheduled().is_empty());
    game.befall(hero, json!([{"captured": {"event": "gaol", "within": 99}}]));
    assert_eq!(game.call_at_port(3), None);
    game.befall(hero, json!(["freed"]));
    assert_eq!(game.call_at_port(3), Some("next"));
}

#[test]
fn an_event_waits_on_another_world_until_the_ship_comes() {
    let mut game = starting(
        json!([{"waits": {"event": "next", "within": 20}}]),
        &[sequel("next", json!({}))],
    );
    game.settle(0);
    assert_eq!(game.call_at_port(6), None);
    assert_eq!(game.on_the_map(), 1);
    assert_eq!(game.keep_the_rendezvous(), Some("next"));
    assert_eq!(game.on_the_map(), 0);
}

#[test]
fn when_its_hours_run_out_its_lapse_happens_or_the_chronicle_says_it_was_missed() {
    let others = ["next", "too_late"].map(|id| sequel(id, json!({"roles": [{"id": "hero"}]})));
    for lapse in [Some("too_late"), None] {
        let mut game = starting(
            json!([{"waits": {"event": "next", "within": 5, "lapse": lapse}}]),
            &others,
        );
        game.settle(0);
        game.run(Command::Wait { hours: 5 });
        assert_eq!(game.on_the_map(), 0);
        assert_ne!(game.clone().keep_the_rendezvous(), Some("next"));
        assert_eq!(game.call_at_port(0), lapse);
        let mut annals = game.campaign.saga().annals.iter();
        let is_missed = annals.any(|(_, entry)| matches!(entry, ChronicleEntry::Missed { .. }));
        assert_eq!((is_missed, game.scheduled().len()), (lapse.is_none(), 0));
    }
}

#[test]
fn a_sequel_whose_mod_is_off_is_kept_for_its_return() {
    let next = [sequel("next", json!({}))];
    let mut game = starting(json!([after(1)]), &next);
    game.settle(0);
    let mut game = game.with_events(&[]);
    assert_eq!(game.call_at_port(6), None);
    assert_eq!(game.with_events(&next).call_at_port(0), Some("next"));
}

#[test]
fn no_two_recruits_want_the_same_and_each_begins_their_own_story() {
    let ids = ["home", "gold"];
    let mut game = crew(0)
        .with_events(&ids.map(|id| sequel(id, json!({"roles": [{"id": "subject"}]}))))
        .changed(|content| {
            content.people.wants = parsed(ids.map(|id| definition(id, json!({"begins": id}))))
        });
    game.befall(PersonId::LEADER, json!(["recruit", "recruit", "recruit"]));
    let wants = [1, 2, 3].map(|id| game.person(PersonId(id)).want.clone());
    assert!(wants[0] != wants[1] && wants[2].is_none(), "{wants:?}");
    assert_eq!(game.call_at_port(1), None);
    for (id, want) in [FIRST, SECOND].into_iter().zip(wants) {
        assert_eq!(game.call_at_port(10), Some(want.unwrap().as_str()));
        assert_eq!(game.in_role("subject"), id);
        game.settle(0);
    }
}
