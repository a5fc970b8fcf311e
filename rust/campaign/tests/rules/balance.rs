//! Battles in bulk: they all end, the odds shown are true, and thought pays.

use std::collections::BTreeMap;

use kernel::dice::Dice;
use serde_json::json;
use starmarch_campaign::battle::{BattleCommand, Odds, Victim, spawn};
use starmarch_campaign::common::board::Shape;
use starmarch_campaign::common::tables::{Pool, Table};
use starmarch_campaign::content::{Content, SKY};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{BattleResult, Event, FighterEvent, FighterId, Target};

use crate::battle_support::{
    FOE, LEADER, all_techniques_known, auto, damage_to, random_command, tackle, tackle_weakest,
    with_dummy,
};
use crate::game::{Game, content_with};
use crate::shipped;

/// Parties of every size, led by every calling.
fn parties(content: &'static Content) -> Vec<Game> {
    // They are kept for many battles, and must not be caught or starve meanwhile.
    let content = content_with(|copy| {
        *copy = content.clone();
        copy.saga.difficulties.clear();
    });
    (0..56)
        .map(|seed| {
            Game::with_leader(content, crate::callings()[seed % 7], seed as i64)
                .with_party(1 + seed % 4)
        })
        .collect()
}

fn copy_of(game: &Game) -> Game {
    Game {
        content: game.content,
        campaign: game.campaign.clone(),
    }
}

/// The count of battles so far seeds the dice, so the same party has other rolls after each of these.
fn advance_battle_seed(game: &mut Game) {
    game.fight(&["levy"], 1);
    game.run(Command::PlaceFleet(game.campaign.fleet().position));
}

fn any_foes(dice: &mut Dice, content: &'static Content) -> Vec<&'static str> {
    (0..dice.roll(6))
        .map(|_| dice.pick(&content.battle.foes).unwrap().id.as_str())
        .collect()
}

#[test]
fn slow_ten_thousand_battles_of_random_commands_all_end_with_every_pool_in_range() {
    let stocked = content_with(|content| {
        *content = all_techniques_known().clone();
        content
            .battle
            .goods
            .iter_mut()
            .for_each(|good| good.issued = 1);
    });
    let (mut parties, mut dice) = (parties(stocked), Dice::new(5, 0));
    let mut results = BTreeMap::new();
    for round in 0..10_000 {
        let party = &mut parties[round % 56];
        advance_battle_seed(party);
        let mut game = copy_of(party);
        game.run(Command::SetOre(dice.between(0, 200)));
        game.fight(&any_foes(&mut dice, stocked), dice.roll(4));
        let result = game.fight_to_end(|field| {
            assert!(
                !field.fighter(field.battle.actor).is_foe()
                    && !field.fighter(field.battle.actor).is_out
            );
            for id in field.everyone() {
                let (health, most) = field.pool(id, Pool::Health);
                assert!((0..=most).contains(&health) && (health > 0 || field.fighter(id).is_out));
                // The stored strain, since what is shown is clamped.
                for (&pool, &strain) in field
                    .person(id)
                    .into_iter()
                    .flat_map(|person| &person.strain)
                {
                    assert!(
                        strain >= 0 && (pool != Pool::Mana || strain <= field.pool(id, pool).1)
                    );
                }
            }
            random_command(field, &mut dice, round % 5 == 0)
        });
        *results.entry(result).or_insert(0) += 1;
        game.battle_command(BattleCommand::Leave);
        assert!(game.campaign.battle().is_none() && game.pool(Pool::Health) > 0);
    }
    assert_eq!(
        Vec::from_iter(results.keys().copied()),
        BattleResult::ALL,
        "{results:?}"
    );
}

/// Odds that were shown, against what then happened.
#[derive(Debug, Default)]
struct Tally {
    /// For each tenth of chance: the tries, the hits that the odds promise, and the hits.
    bands: BTreeMap<u32, [f64; 3]>,
    /// How often the least and the most of a range came up.
    ends: [usize; 2],
}

impl Tally {
    fn add(&mut self, user: FighterId, target: FighterId, odds: Odds, events: &[Event]) {
        let is_the_move = |event: &&Event| matches!(event, Event::Battle(id, FighterEvent::Performed(_)) if *id == user);
        let first = events
            .iter()
            .skip_while(|event| !is_the_move(event))
            .find_map(|event| match event {
                Event::Battle(id, event) if *id == target || *event == FighterEvent::TurnCame => {
                    Some(event)
                }
                _ => None,
            });
        let Some(first) = first else { return };
        let [tries, promised, hits] = self.bands.entry(odds.chance / 10).or_default();
        *tries += 1.0;
        *promised += f64::from(odds.chance) / 100.0;
        *hits += f64::from(*first != FighterEvent::Dodged);
        if let (FighterEvent::Harmed { amount, .. }, Some((least, most))) = (first, odds.damage) {
            assert!(
                (least..=most).contains(amount),
                "{amount} is not in {least}..={most}"
            );
            self.ends[0] += usize::from(*amount == least);
            self.ends[1] += usize::from(*amount == most);
        }
    }

    fn assert_true(mut self) {
        self.bands.retain(|_, [tries, ..]| *tries >= 100.0);
        assert!(self.bands.len() >= 6, "{self:?}");
        for [tries, promised, hits] in self.bands.values() {
            let deviation = (promised * (1.0 - promised / tries)).sqrt();
            assert!((hits - promised).abs() <= 3.5 * deviation, "{self:?}");
        }
        assert!(
            self.ends[0].abs_diff(self.ends[1]) * 6 < self.ends[0],
            "{self:?}"
        );
    }
}

#[test]
fn slow_the_odds_shown_for_the_party_are_what_happens() {
    let (mut parties, mut dice) = (parties(all_techniques_known()), Dice::new(6, 0));
    let mut tally = Tally::default();
    for round in 0..2240 {
        advance_battle_seed(&mut parties[round % 56]);
        let mut game = copy_of(&parties[round % 56]);
        game.fight(&any_foes(&mut dice, game.content), 1);
        while game.result().is_none() {
            let (field, actor) = (game.field(), game.field().battle.actor);
            let command = random_command(field, &mut dice, false);
            let BattleCommand::Use { action, target } = &command else {
                game.battle_command(command);
                continue;
            };
            let action = field.action(actor, action).unwrap();
            // A step can hurt, and with several targets one's fall can change what another takes.
            let is_simple = action.shape == Shape::Single
                && action.windup == 0
                && field.battle.stepped_from.is_none();
            let is_uncovered = |&id: &FighterId| {
                field.board().victim(actor, field.fighter(id).place()) == Some(Victim::Fighter(id))
            };
            let aimed = target
                .and_then(Target::fighter)
                .filter(is_uncovered)
                .filter(|_| action.target.is_hostile() && is_simple);
            let shown = aimed.map(|target| (target, field.odds(actor, action, target)));
            let events = game.battle_command(command);
            shown
                .into_iter()
                .for_each(|(target, odds)| tally.add(actor, target, odds, &events));
        }
    }
    tally.assert_true();
}

#[test]
fn a_foe_never_misses_and_does_exactly_the_harm_that_is_shown() {
    let content = with_dummy(
        json!({"accuracy": -60, "does": [{"harm": {"amount": 9}}]}),
        &[],
    );
    for seed in 0..200 {
        let mut game = Game::with(content, seed).against(&["dummy"]);
        let shown = game.field().forecast()[0].results[0].damage;
        let events = game.battle_command(tackle(FOE));
        let first = events
            .iter()
            .position(|event| matches!(event, Event::Battle(LEADER, FighterEvent::Harmed { .. })));
        assert_eq!(damage_to(&events[..=first.unwrap()], LEADER), shown);
    }
}

/// An even fight has this much threat for each of a party fresh from creation, at danger 1.
const EVEN_THREAT: u32 = 3;

#[test]
fn slow_on_even_fights_reading_intents_and_using_powers_wins_twenty_points_more_than_tackling() {
    let without_goods = content_with(|content| {
        content
            .battle
            .goods
            .iter_mut()
            .for_each(|good| good.issued = 0)
    });
    let places = Vec::from_iter(
        shipped()
            .planet_kinds
            .iter()
            .map(|kind| kind.id.as_str())
            .chain([SKY]),
    );
    let mut dice = Dice::new(7, 0);
    let mut wins: BTreeMap<_, [u32; 3]> = BTreeMap::new();
    for seed in 0..1120 {
        let (calling, size) = (crate::callings()[seed % 7], 1 + seed % 4);
        let mut game = Game::with_leader(without_goods, calling, seed as i64).with_party(size);
        let place = dice.pick(&places).unwrap();
        let foes = spawn::roll_group(
            without_goods,
            &mut dice,
            place,
            2,
            EVEN_THREAT * size as u32,
        );
        game.fight(&Vec::from_iter(foes.iter().map(|foe| foe.id.as_str())), 1);
        let [plain, thoughtful] = [tackle_weakest, auto]
            .map(|policy| u32::from(copy_of(&game).fight_to_end(policy) == BattleResult::Victory));
        for key in [None, Some((size == 1).then_some(calling))] {
            let entry = wins.entry(key).or_default();
            *entry = [entry[0] + 1, entry[1] + plain, entry[2] + thoughtful];
        }
    }
    let percents = BTreeMap::from_iter(wins.into_iter().map(|(key, [all, plain, thoughtful])| {
        (key, [plain, thoughtful].map(|wins| 100 * wins / all))
    }));
    println!("wins in a hundred, tackling and thinking: {percents:?}");
    let [plain, thoughtful] = percents[&None];
    assert!(
        (30..=60).contains(&plain),
        "the fights are not even: {percents:?}"
    );
    assert!(thoughtful >= plain + 20, "{percents:?}");
}
