//! Decides who wears the items in the hold.

use kernel::effects::GrantKind;

use super::reactions;
use crate::battle::SILENCED;
use crate::common::tables::Channel;
use crate::company::Order;
use crate::content::{Catalogue, Content};
use crate::state::{Campaign, Item, Person, PersonId, Stats};

/// Returns the orders that put the next useful item on whoever gains most from it. The item that it
/// replaces goes to the end of the hold, and is tried on the others later.
pub(crate) fn next(content: &Content, campaign: &Campaign, examined: &mut usize) -> Vec<Order> {
    let company = campaign.company();
    while let Some(item) = company.hold.get(*examined) {
        let gains = company
            .party()
            .into_iter()
            .filter_map(|id| Some((id, gain(content, company.person(id)?, item)?)));
        if let Some((person, (_, replaced))) = gains
            .filter(|&(_, (gain, _))| gain > 0)
            .max_by_key(|&(_, (gain, _))| gain)
        {
            return swap(person, *examined, replaced);
        }
        *examined += 1;
    }
    Vec::new()
}

fn swap(person: PersonId, item: usize, replaced: Option<usize>) -> Vec<Order> {
    [Order::Wear { person, item }]
        .into_iter()
        .chain(replaced.map(|item| Order::Stow { person, item }))
        .collect()
}

/// Returns what wearing `item` would add to the combat rating, and the index of the item that it
/// would replace.
pub(super) fn gain(
    content: &Content,
    person: &Person,
    item: &Item,
) -> Option<(i64, Option<usize>)> {
    let kinds = &content.people.items;
    let kind = kinds
        .by_id(&item.kind)
        .filter(|kind| person.character.calling_in(content).can_wear(kind))?;
    let replaced = person.gear.iter().position(|gear| {
        gear.is_worn
            && kinds
                .by_id(&gear.kind)
                .is_some_and(|other| other.slot == kind.slot)
    });
    let mut equipped = person.clone();
    replaced
        .into_iter()
        .for_each(|index| _ = equipped.gear.remove(index));
    equipped.gear.push(Item {
        is_worn: true,
        ..item.clone()
    });
    Some((
        combat_rating(content, &equipped) - combat_rating(content, person),
        replaced,
    ))
}

/// Estimates strength in battle as the damage dealt in a turn, times the turns survived.
pub(crate) fn combat_rating(content: &Content, person: &Person) -> i64 {
    let stats = Stats::of(content, person);
    let get = |channel| stats.get(channel).max(0);
    let is_caster = person.character.calling_in(content).is_caster();
    let damage = if is_caster {
        7 * get(Channel::SpellPower) + 30 * get(Channel::Damage) + 3 * get(Channel::MaxMana)
    } else {
        100 * get(Channel::Damage)
    };
    let offence =
        damage * (30 + get(Channel::Accuracy)).min(100) * get(Channel::MoveSpeed) / 10_000;
    let defence = get(Channel::MaxHealth) * (8 + get(Channel::Armour)) * (80 + get(Channel::Dodge))
        / get(Channel::Vulnerability).max(1);
    let is_silenced = is_caster && stats.has_tag(SILENCED);
    let lent = stats.resolved.granted(GrantKind::Action).count()
        + person
            .gear
            .iter()
            .filter(|item| {
                item.is_worn
                    && content
                        .people
                        .items
                        .by_id(&item.kind)
                        .is_some_and(|kind| kind.bestows.is_some())
            })
            .count();
    let plain = offence * defence * (20 + lent as i64) / if is_silenced { 60 } else { 20 };
    plain * (100 + reactions::percent_added(content, person, &stats)) / 100
}
