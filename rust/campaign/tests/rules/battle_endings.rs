//! Leaving a battle, and what follows one.

use serde_json::json;
use starmarch_campaign::battle::{BattleCommand, Bribe};
use starmarch_campaign::common::refusal::{BattleRefusal, Refusal};
use starmarch_campaign::common::tables::{Pool, Skill};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::BattleResult;
use starmarch_campaign::view::battle::EndingCard;

use crate::battle_support::{DEFEND, sellsword, tackle_weakest, with_dummy};
use crate::game::{Game, content_with};

#[test]
fn running_and_haggling_succeed_as_often_as_shown() {
    for command in [BattleCommand::Run, BattleCommand::Bribe(Bribe::Low)] {
        let (mut shown, mut happened) = (0, 0);
        for seed in 0..1500 {
            let mut game = Game::new(seed).against(&["levy"]);
            game.run(Command::SetOre(100));
            let field = game.field();
            let price = field
                .bribe_price(Bribe::Low)
                .filter(|_| command != BattleCommand::Run)
                .unwrap_or(0);
            shown += if command == BattleCommand::Run {
                field.run_chance()
            } else {
                field.bribe_chance(Bribe::Low)
            };
            game.battle_command(command.clone());
            let is_away = matches!(
                game.result(),
                Some(BattleResult::Escaped | BattleResult::Bribed)
            );
            happened += 100 * u32::from(is_away);
            assert_eq!(game.campaign.ore(), 100 - if is_away { price } else { 0 });
            assert!(
                is_away
                    || command == BattleCommand::Run
                    || game.field().bribe_price(Bribe::Full).is_none()
            );
        }
        assert!(
            shown.abs_diff(happened) < 1500 * 4,
            "{command:?}: {shown} {happened}"
        );
    }
}

#[test]
fn a_full_bribe_is_certain_and_needs_the_ore() {
    let mut game = Game::new(1).against(&["levy", "levy"]);
    let price = game.field().bribe_price(Bribe::Full).unwrap();
    let bribe = Command::Battle(BattleCommand::Bribe(Bribe::Full));
    game.run(Command::SetOre(price as i64 - 1));
    assert_eq!(
        game.attempt(bribe.clone()),
        Err(Refusal::Battle(BattleRefusal::OreShort { needed: price }))
    );
    game.run(Command::SetOre(price as i64));
    game.run(bribe);
    assert_eq!(
        (game.result(), game.campaign.ore()),
        (Some(BattleResult::Bribed), 0)
    );
}

#[test]
fn a_victory_brings_loot_wear_and_growth_and_the_card_says_so() {
    let content = content_with(|content| {
        content.battle.foes[0]
            .drops
            .iter_mut()
            .for_each(|loot| loot.chance = 100)
    });
    let mut game = sellsword(content).against(&["levy"]);
    let (before, draughts) = (
        game.leader().clone(),
        game.campaign.company().stock(&"red_draught".into()),
    );
    assert_eq!(game.fight_to_end(tackle_weakest), BattleResult::Victory);
    let card = EndingCard::new(game.field()).unwrap();
    assert!(card.ore > 0 && card.ore as u64 == game.campaign.ore());
    assert_eq!(
        card.spoils.to_string(),
        "Red Draught, Quilted Coat (in the hold)"
    );
    assert_eq!(
        (
            game.campaign.company().stock(&"red_draught".into()),
            game.campaign.company().hold.len()
        ),
        (draughts + 1, 1)
    );
    assert!(
        game.leader().skill_progress(Skill::Athletics).progress
            > before.skill_progress(Skill::Athletics).progress
    );
    assert!(card.growth[0].value.to_string().contains("Athletics +"));
    assert!(
        game.leader()
            .gear
            .iter()
            .any(|item| item.kind == "sword" && item.wear > 0)
    );
}

#[test]
fn a_defeat_costs_a_third_of_the_ore_and_wounds_and_ailments_follow_people_out() {
    let maul = json!({"never_misses": true, "does": [{"harm": {"amount": 6}}, {"afflict": {"ailment": "broken_rib", "save": "mag"}}]});
    let mut game = sellsword(with_dummy(maul, &[]));
    game.land_on(&game.planets()[0]);
    game.run(Command::SetOre(90));
    game.fight(&["dummy"], 1);
    assert_eq!(game.fight_to_end(tackle_weakest), BattleResult::Defeat);
    game.battle_command(BattleCommand::Leave);
    assert_eq!((game.campaign.ore(), game.campaign.landing()), (60, None));
    assert!(
        ["wounded", "broken_rib"]
            .iter()
            .all(|ailment| game.leader().ailments.contains_key(*ailment))
    );
    assert!(game.pool(Pool::Health) > 0);
}

#[test]
fn a_thief_who_is_beaten_gives_the_ore_back_and_one_who_flees_does_not() {
    let ore_after = |then| {
        let content = with_dummy(
            json!({"never_misses": true, "does": [{"steal": 30}], "then": then}),
            &[json!({"op": "cap", "to": "max_health", "amount": 1})],
        );
        let mut game = sellsword(content).against(&["dummy"]);
        game.run(Command::SetOre(20));
        game.battle_command(DEFEND);
        assert_eq!(
            (game.campaign.ore(), game.fight_to_end(tackle_weakest)),
            (0, BattleResult::Victory)
        );
        game.campaign.ore()
    };
    assert!(ore_after(json!([])) > 20);
    assert_eq!(ore_after(json!(["flee"])), 0);
}
