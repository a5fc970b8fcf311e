//! What a victory offers, and taking one of it.

use serde_json::json;
use starmarch_campaign::common::refusal::{Refusal, SagaRefusal};
use starmarch_campaign::content::{Catalogue, ItemId};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{Item, PersonId, Reward};
use starmarch_campaign::view::offer::OfferView;

use crate::game::Game;
use crate::reaction_support::unbeatable;
use crate::story_support::{FIRST, assert_no_marker, crew, definition, parsed};

fn rewards(game: &Game) -> &[Reward] {
    &game.campaign.company().rewards
}

fn rare_gear(game: &Game) -> Vec<ItemId> {
    let gear = rewards(game).iter().filter_map(|reward| match reward {
        Reward::Gear(item) => game.content.people.items.by_id(&item.kind),
        Reward::Prize(_) => None,
    });
    gear.filter(|kind| kind.is_rare)
        .map(|kind| kind.id.clone())
        .collect()
}

fn offering(mut game: Game, rewards: &[Reward]) -> Game {
    game.edit(|campaign| campaign["company"]["rewards"] = json!(rewards));
    game
}

#[test]
fn a_victory_offers_three_things_and_one_can_be_taken() {
    let mut game = unbeatable(0);
    game.fell_all(&["dummy"]);
    let [
        Reward::Gear(item),
        Reward::Prize(first),
        Reward::Prize(second),
    ] = &rewards(&game).to_vec()[..]
    else {
        panic!("{:?}", rewards(&game))
    };
    assert_ne!(first, second);
    let none = Err(Refusal::Saga(SagaRefusal::NoSuchReward));
    assert_eq!(game.attempt(Command::TakeReward(3)), none);
    game.run(Command::TakeReward(0));
    assert_eq!(game.campaign.company().hold.last(), Some(item));
    assert_eq!(game.attempt(Command::TakeReward(0)), none);
}

#[test]
fn an_escape_offers_nothing_and_no_reward_is_taken_in_a_battle() {
    let mut game = unbeatable(0).against_dummies(1);
    game.run(Command::PlaceFleet(game.campaign.fleet().position));
    assert_eq!(rewards(&game), []);
    game.fell_all(&["dummy"]);
    let mut game = game.against_dummies(1);
    assert_eq!(game.attempt(Command::TakeReward(0)), Err(Refusal::InBattle));
    assert!(OfferView::next(game.content, &game.campaign).is_none());
}

#[test]
fn a_boss_offers_rare_gear_that_the_company_does_not_have() {
    let mut game = unbeatable(0).changed(|content| {
        for (index, item) in content
            .people
            .items
            .iter_mut()
            .filter(|item| item.is_rare)
            .enumerate()
        {
            item.found = (index < 2).then_some(0);
        }
    });
    let boss = game
        .content
        .battle
        .foes
        .iter()
        .find(|foe| foe.is_boss())
        .unwrap();
    let mut offered = Vec::new();
    for _ in 0..3 {
        game.fell_all(&[boss.id.as_str()]);
        offered.push(rare_gear(&game).len());
        game.run(Command::TakeReward(0));
    }
    assert_eq!(offered, [2, 1, 0]);
    assert_eq!(
        game.chronicle_text().matches("You came away with").count(),
        2
    );
}

#[test]
fn a_prize_for_one_person_goes_to_whoever_in_the_party_has_fewest_perks() {
    let lesson = parsed([definition(
        "lesson",
        json!({"emblem": "lesson", "brings": ["perk", {"ore": 7}]}),
    )]);
    let mut game = crew(1).changed(|content| content.battle.rewards = lesson);
    game.set(PersonId::LEADER, "perk_choices", json!([null]));
    game.set(FIRST, "perk_choices", json!([]));
    let mut game = offering(game, &[Reward::Prize("lesson".into())]);
    let (ore, card) = (
        game.campaign.ore(),
        OfferView::next(game.content, &game.campaign)
            .unwrap()
            .cards
            .remove(0),
    );
    assert!(card.rules.to_string().contains(&game.short_name(FIRST)));
    game.run(card.command);
    assert_eq!(
        (game.person(FIRST).perk_choices.len(), game.campaign.ore()),
        (1, ore + 7)
    );
}

#[test]
fn a_reward_whose_mod_is_off_is_not_shown_and_the_others_keep_their_place() {
    let game = crew(0);
    let kept = Reward::Prize(game.content.battle.rewards[0].id.clone());
    let game = offering(game, &[Reward::Prize("gone".into()), kept]);
    let cards = OfferView::next(game.content, &game.campaign).unwrap().cards;
    assert_eq!(
        Vec::from_iter(cards.into_iter().map(|card| card.command)),
        [Command::TakeReward(1)]
    );
}

#[test]
fn every_shipped_reward_is_told_without_a_marker() {
    let game = crew(0);
    let gear = game
        .content
        .people
        .items
        .iter()
        .map(|kind| Reward::Gear(Item::new(&kind.id, 100)));
    let prizes = game
        .content
        .battle
        .rewards
        .iter()
        .map(|prize| Reward::Prize(prize.id.clone()));
    let all = Vec::from_iter(gear.chain(prizes));
    let game = offering(game, &all);
    let cards = OfferView::next(game.content, &game.campaign).unwrap().cards;
    assert_eq!(cards.len(), all.len());
    for card in cards {
        assert!(!card.rules.is_empty(), "{}", card.title);
        assert_no_marker(&format!("{} {}", card.rules, card.notes));
    }
}
