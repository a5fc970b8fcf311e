//! Perks: how they are earned, offered and chosen.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::json;
use starmarch_campaign::common::refusal::OrderRefusal;
use starmarch_campaign::common::tables::{Pool, Skill, Table};
use starmarch_campaign::company::Order;
use starmarch_campaign::content::{PerkDef, PerkId};
use starmarch_campaign::person::perks;
use starmarch_campaign::state::PersonId;
use starmarch_campaign::view::offer::OfferView;

use crate::game::{Game, uneventful};
use crate::seeded;
use crate::story_support::{assert_no_marker, crew, definition, parsed};

const LEADER: PersonId = PersonId::LEADER;

fn offer(game: &Game) -> Vec<&'static PerkDef> {
    perks::offer(game.content, &game.campaign, LEADER)
}

fn offered_ids(game: &Game) -> Vec<PerkId> {
    offer(game).iter().map(|perk| perk.id.clone()).collect()
}

fn take(perk: PerkId) -> Order {
    Order::TakePerk {
        person: LEADER,
        perk,
    }
}

#[test]
fn each_rank_from_the_second_earns_a_perk_in_that_skill() {
    let mut game = crew(0);
    game.set(LEADER, "skills", json!({}));
    game.set(LEADER, "perk_choices", json!([]));
    let mut ranks = BTreeSet::new();
    while ranks.last() < Some(&3) {
        game.befall(LEADER, json!([{"train": ["stealth", 60]}]));
        let progress = game.leader().skill_progress(Skill::Stealth);
        let earned = progress.rank().saturating_sub(1) + progress.lifts;
        assert_eq!(
            game.leader().perk_choices,
            vec![Some(Skill::Stealth); earned as usize]
        );
        ranks.insert(progress.rank());
    }
    assert!(ranks.contains(&1));
}

#[test]
fn only_a_perk_that_is_offered_can_be_taken_and_that_spends_the_choice() {
    let mut game = crew(0);
    let perks = &game.content.people.perks;
    assert_eq!(
        game.order_refusal(take(perks[0].id.clone())),
        OrderRefusal::PerkNotOffered
    );
    game.befall(LEADER, json!(["perk"]));
    let offered = offered_ids(&game);
    let other = perks
        .iter()
        .find(|perk| !offered.contains(&perk.id))
        .unwrap();
    assert_eq!(
        game.order_refusal(take(other.id.clone())),
        OrderRefusal::PerkNotOffered
    );
    game.order(take(offered[1].clone()));
    assert_eq!(game.leader().perks, offered[1..2]);
    assert_eq!(
        game.order_refusal(take(offered[0].clone())),
        OrderRefusal::PerkNotOffered
    );
}

#[test]
fn an_offer_stays_the_same_until_one_is_chosen() {
    let mut game = crew(0);
    game.befall(LEADER, json!(["perk"]));
    let before = offered_ids(&game);
    game.befall(LEADER, json!([{"train": ["arcana", 900]}, "recruit"]));
    game.wait_days(1);
    assert_eq!(offered_ids(&game), before);
}

#[test]
fn a_perk_changes_stats_while_its_mod_is_on_and_with_none_left_nothing_is_offered() {
    let effects = json!([{"op": "add", "to": "max_health", "amount": 50}]);
    let hale = parsed([definition(
        "hale",
        json!({"skill": "endurance", "effects": effects}),
    )]);
    let mut game = crew(0).changed(|content| content.people.perks = hale);
    let before = game.pool(Pool::Health);
    game.befall(LEADER, json!(["perk", "perk"]));
    game.order(take("hale".into()));
    assert!(game.pool(Pool::Health) >= before + 40);
    assert!(OfferView::next(game.content, &game.campaign).is_none());
    assert_eq!(
        game.changed(|content| content.people.perks.clear())
            .pool(Pool::Health),
        before
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, ..seeded() })]

    #[test]
    fn an_offer_is_three_new_perks_that_the_person_can_use_and_the_first_is_of_the_skill(
        seed in 0..999_i64,
        calling in prop::sample::select(crate::callings()),
        skills in prop::sample::subsequence(Skill::ALL, 6),
    ) {
        let mut game = Game::with_leader(uneventful(), calling, seed);
        game.set(LEADER, "perk_choices", json!(skills));
        for skill in skills {
            let offer = offer(&game);
            let can_use = |perk: &&PerkDef| !game.leader().perks.contains(&perk.id) && (game.leader().character.calling_in(game.content).is_caster() || !perk.is_for_casters);
            let has_own = game.content.people.perks.iter().filter(can_use).any(|perk| perk.skill == skill);
            prop_assert_eq!(BTreeSet::from_iter(offered_ids(&game)).len(), 3);
            prop_assert!(offer.iter().all(can_use));
            prop_assert_eq!(offer[0].skill == skill, has_own);
            let mut cards = OfferView::next(game.content, &game.campaign).unwrap().cards;
            cards.iter().for_each(|card| assert_no_marker(&format!("{} {}", card.rules, card.notes)));
            game.run(cards.remove(seed as usize % 3).command);
        }
        prop_assert!(offer(&game).is_empty());
    }
}
