//! The bot's battle decisions: which techniques to bring, and when to give a fight up.

use crate::battle::tactics::{self, Attention};
use crate::battle::{BattleCommand, Battlefield};
use crate::common::board::Side;
use crate::common::tables::{MAX_TECHNIQUES, Pool};
use crate::company::Order;
use crate::content::{Content, MoveEffect, TechniqueDef, TechniqueUnlock};
use crate::state::{Campaign, MoveId};

/// Returns the commands of the actor's turn. It gets out of a fight that is plainly lost.
pub(super) fn turn(field: Battlefield, attention: Attention) -> Vec<BattleCommand> {
    let health = |side| field.standing(side).map(|id| field.health(id)).sum::<i64>();
    let whole: i64 = field
        .side(Side::Party)
        .map(|id| field.pool(id, Pool::Health).1)
        .sum();
    let is_lost = field.battle.ending.is_none()
        && 5 * health(Side::Party) < whole
        && health(Side::Foes) > 2 * health(Side::Party) + 10;
    let escapes = |id: &MoveId| {
        let action = field.usable_move(id);
        action.is_ok_and(|action| {
            action
                .does
                .iter()
                .any(|effect| matches!(effect, MoveEffect::Flee))
        })
    };
    match is_lost.then(|| field.known_moves().into_iter().find(escapes)) {
        Some(Some(action)) => vec![BattleCommand::Use {
            action,
            target: None,
        }],
        Some(None) => vec![BattleCommand::Run],
        None => tactics::plan(field, attention),
    }
}

/// Returns an order for each party member who has brought other techniques than the bot would.
pub(super) fn loadout_orders(content: &Content, campaign: &Campaign) -> Vec<Order> {
    let order_for = |id| {
        let (person, stats) = (campaign.company().person(id)?, campaign.stats(content, id)?);
        let mut wanted = person.available_techniques(&content.people, &stats);
        let to_prove = wanted
            .iter()
            .find(|technique| is_of_a_calling(technique) && !person.has_proved(technique));
        let to_prove = to_prove.map(|technique| technique.id.clone());
        wanted.sort_by_key(|technique| {
            -(usefulness(technique) + 10 * i32::from(to_prove.as_ref() == Some(&technique.id)))
        });
        wanted.truncate(MAX_TECHNIQUES);
        let brought = person.brought_techniques(&content.people, &stats);
        let is_brought =
            |technique: &&TechniqueDef| brought.iter().any(|other| other.id == technique.id);
        (!wanted.iter().all(is_brought)).then(|| Order::SetTechniques {
            person: id,
            techniques: wanted
                .iter()
                .map(|technique| technique.id.clone())
                .collect(),
        })
    };
    campaign
        .company()
        .party()
        .into_iter()
        .filter_map(order_for)
        .collect()
}

fn is_of_a_calling(technique: &TechniqueDef) -> bool {
    matches!(
        technique.learned,
        TechniqueUnlock::Talent(_) | TechniqueUnlock::After(_)
    )
}

fn usefulness(technique: &TechniqueDef) -> i32 {
    let worth = |effect: &MoveEffect| match effect {
        MoveEffect::Harm(_) | MoveEffect::Heal(_) | MoveEffect::Mana(_) => 3,
        MoveEffect::Shove(_) | MoveEffect::Swap => 1,
        _ => 0,
    };
    technique.action.does.iter().map(worth).sum::<i32>() + 2 * i32::from(is_of_a_calling(technique))
}
