//! The techniques and the formation that are chosen in camp.

use starmarch_campaign::common::refusal::{BattleRefusal, OrderRefusal};
use starmarch_campaign::company::Order;
use starmarch_campaign::state::{FighterId, PersonId};

use crate::battle_support::{FOE, LEADER, all_techniques_known, cell, ours, sellsword, technique};
use crate::game::uneventful;

#[test]
fn a_fighter_brings_four_techniques_and_only_those_can_be_used() {
    let veteran = || sellsword(all_techniques_known());
    assert_eq!(
        veteran()
            .against(&["levy"])
            .field()
            .techniques(LEADER)
            .len(),
        4
    );
    let mut game = veteran().bringing(&["close_ranks"]).against(&["levy"]);
    assert!(matches!(
        game.battle_refusal(technique("shield_bash", Some(FOE))),
        BattleRefusal::NotBrought(_)
    ));
    game.battle_command(technique("close_ranks", Some(FOE)));

    let order = |ids: &[&str]| Order::SetTechniques {
        person: PersonId::LEADER,
        techniques: ids.iter().map(|&id| id.into()).collect(),
    };
    let five = [
        "rally",
        "shield_bash",
        "riposte",
        "hold_the_line",
        "close_ranks",
    ];
    assert_eq!(
        veteran().order_refusal(order(&five)),
        OrderRefusal::TooManyTechniques
    );
    assert!(matches!(
        veteran().order_refusal(order(&["hex"])),
        OrderRefusal::NotLearned(_)
    ));
}

#[test]
fn the_party_begins_in_its_formation_and_taking_a_friends_cell_swaps_with_them() {
    let mut game = sellsword(uneventful()).with_party(2);
    for (person, cell) in [(0, cell(2, 2)), (1, cell(0, 2)), (1, cell(2, 2))] {
        game.order(Order::SetFormation {
            person: PersonId(person),
            cell,
        });
    }
    let game = game.against(&["levy"]);
    assert_eq!(
        [LEADER, FighterId(1)].map(|id| game.place_of(id)),
        [ours(0, 2), ours(2, 2)]
    );
}
