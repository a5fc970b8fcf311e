//! Pools, conditions and injuries: what wears people down, and what mends them.

use super::{milestones, skills};
use crate::common::streams::Stream;
use crate::common::tables::{Channel, Pool, Skill};
use crate::content::{
    AilmentDef, AilmentKind, Catalogue, EXHAUSTED, Harm, Milestone, Remedy, Slot, WOUNDED,
};
use crate::state::{
    Ailment, Assignment, Change, Deed, Event, HOUR, Item, Outlook, PersonId, Stats, Turn,
};
use crate::worldgen::Planet;

/// With this tag, someone in Camp tends every injury during a rest.
pub const TENDING: &str = "tending";

const SAVE_TARGET: i64 = 12;
const HARM_DAMAGE: i64 = 3;
const SKILL_POINTS_PER_HARM: u64 = 6;
const ARMOUR_WEAR_PER_HARM: u32 = 4;

/// Moves a pool toward its worst, or for a negative amount toward its best.
pub fn strain(turn: &mut Turn, id: PersonId, pool: Pool, amount: i64) {
    let Some((person, stats)) = turn.person(id) else {
        return;
    };
    let strain = (stats.strain(person, pool) + amount).clamp(0, stats.maximum(pool));
    if strain != person.strain.get(&pool).copied().unwrap_or_default() {
        turn.change(id, Change::Strain(pool, strain));
    }
}

pub fn hurt(turn: &mut Turn, id: PersonId, damage: i64) {
    strain(turn, id, Pool::Health, damage);
    if damage > 0 && is_spent(turn, id, Pool::Health) {
        collapse(turn, id);
    }
}

/// Getting it again starts its time afresh.
pub fn afflict(turn: &mut Turn, id: PersonId, ailment: &str, percent_of_hours: i64) {
    let Some((kind, (person, _))) = definition(turn, ailment).zip(turn.person(id)) else {
        return;
    };
    let fresh = Ailment {
        left: i64::from(kind.hours) * percent_of_hours,
        is_tended: false,
    };
    if person.ailments.contains_key(ailment) {
        return turn.change(id, Change::Mended(kind.id.clone(), Some(fresh)));
    }
    turn.change(id, Change::Afflicted(kind.id.clone(), fresh));
    if kind.kind == AilmentKind::Injury {
        turn.record(id, Deed::Injured(kind.id.clone()));
    }
}

pub fn remedy(turn: &mut Turn, id: PersonId, remedy: Remedy) {
    end_ailments(turn, id, |it| it.ended_by.contains(&remedy));
}

/// Tended injuries heal twice as fast and leave no scar.
pub fn tend(turn: &mut Turn, id: PersonId, hundredths_of_hours: i64) {
    remedy(turn, id, Remedy::Tending);
    for (name, ailment) in ailments(turn, id) {
        if is_injury(turn, &name) {
            mend(
                turn,
                id,
                name,
                Ailment {
                    left: ailment.left - hundredths_of_hours,
                    is_tended: true,
                },
            );
        }
    }
}

/// One hour in someone's life. Only the party stays up; everyone else keeps ordinary hours.
pub fn pass_hour(turn: &mut Turn, id: PersonId, rest: Option<&Outlook>) {
    let Some((_, stats)) = turn.person(id) else {
        return;
    };
    let is_up = rest.is_none() && turn.campaign().company().is_in_party(id);
    let comfort = 100 + rest.map_or(0, |outlook| outlook.care);
    let recover = |turn: &mut Turn, pool, channel, percent: i64| {
        strain(turn, id, pool, -(stats.get(channel).max(0) * percent / 100))
    };

    recover(turn, Pool::Exposure, Channel::ExposureRecovery, comfort);
    recover(
        turn,
        Pool::Stamina,
        Channel::StaminaRegen,
        if is_up { 100 } else { 2 * comfort },
    );
    if is_up {
        strain(turn, id, Pool::Fatigue, 1);
        if is_spent(turn, id, Pool::Fatigue) {
            afflict(turn, id, EXHAUSTED, HOUR);
        }
    } else {
        recover(turn, Pool::Health, Channel::HealthRegen, comfort);
        recover(turn, Pool::Mana, Channel::ManaRegen, comfort);
        recover(turn, Pool::Fatigue, Channel::FatigueRecovery, comfort);
    }

    let healing = stats.get(Channel::Healing) * if is_up { 100 } else { 2 * comfort } / 100;
    let mut drained = 0;
    for (name, ailment) in ailments(turn, id) {
        drained += definition(turn, &name).map_or(0, |it| i64::from(it.drain));
        let pace = if is_injury(turn, &name) {
            healing * (1 + i64::from(ailment.is_tended))
        } else {
            HOUR
        };
        mend(
            turn,
            id,
            name,
            Ailment {
                left: ailment.left - pace,
                ..ailment
            },
        );
    }
    hurt(turn, id, drained);
}

/// A moment spent in a planet's hazard. When exposure is full, the hazard tries the first of
/// its harms that the person doesn't have yet.
pub fn expose(turn: &mut Turn, id: PersonId, planet: &Planet) {
    // The leader's collapse, earlier in the same tick, takes everyone out of it.
    if turn.campaign().landing().is_none() {
        return;
    }
    strain(turn, id, Pool::Exposure, 1);
    let Some((person, stats)) = turn
        .person(id)
        .filter(|(person, stats)| stats.is_spent(person, Pool::Exposure))
    else {
        return;
    };
    let harms = &planet.kind.hazard.harms;
    let Some(harm) = harms
        .iter()
        .find(|harm| !person.ailments.contains_key(&harm.ailment))
        .or(harms.first())
    else {
        return;
    };
    let campaign = turn.campaign();
    let mut dice = Stream::Hazard.dice_at(
        campaign.world_seed(),
        &[campaign.clock().ticks() as i64, id.0 as i64],
    );
    let is_saved = dice.chance(save_chance(&stats, harm, planet.danger));

    turn.change(id, Change::Strain(Pool::Exposure, 0));
    skills::train(turn, id, Skill::Endurance, SKILL_POINTS_PER_HARM);
    wear(turn, id, Slot::Body, ARMOUR_WEAR_PER_HARM);
    if is_saved {
        turn.emit(Event::Withstood(id));
    } else {
        afflict(turn, id, &harm.ailment, HOUR);
        hurt(turn, id, HARM_DAMAGE + i64::from(planet.danger));
    }
}

/// The chance in a hundred that a d20 and the save reach the target. It is never certain either way.
pub fn save_chance(stats: &Stats, harm: &Harm, danger: u32) -> u32 {
    let save = Channel::save(harm.save);
    let bonus = stats.get(save)
        + if harm.is_poison {
            stats.get(Channel::PoisonResist)
        } else {
            0
        };
    let plain = ((21 + bonus - SAVE_TARGET - i64::from(danger / 2)) * 5).clamp(5, 95) as u32;
    stats.with_edge(save, plain)
}

/// Wears whatever is worn in `slot`.
pub fn wear(turn: &mut Turn, id: PersonId, slot: Slot, amount: u32) {
    let Some(person) = turn.campaign().company().person(id).filter(|_| amount > 0) else {
        return;
    };
    let is_there = |item: &Item| {
        item.is_equipped()
            && turn
                .content
                .people
                .items
                .by_id(&item.kind)
                .is_some_and(|it| it.slot == slot)
    };
    if let Some((place, item)) = person
        .gear
        .iter()
        .enumerate()
        .find(|(_, item)| is_there(item))
    {
        let worn = Item {
            wear: Item::BROKEN.min(item.wear + amount),
            ..item.clone()
        };
        turn.change(id, Change::Item(place, Some(worn)));
    }
}

pub fn is_spent(turn: &Turn, id: PersonId, pool: Pool) -> bool {
    turn.person(id)
        .is_some_and(|(person, stats)| stats.is_spent(person, pool))
}

/// They come round aboard; if it is the leader, so does the whole party.
fn collapse(turn: &mut Turn, id: PersonId) {
    come_round(turn, id);
    let is_down = turn.campaign().is_on_the_ground(id);
    if is_down && id == PersonId::LEADER {
        turn.emit(Event::TookOff);
    } else if is_down {
        turn.change(id, Change::Assigned(Assignment::Camp));
    }
}

/// No one dies of losing all their health. They wake wounded, with a quarter of it.
pub fn come_round(turn: &mut Turn, id: PersonId) {
    turn.record(id, Deed::Collapsed);
    end_ailments(turn, id, |it| it.drain > 0);
    afflict(turn, id, WOUNDED, HOUR);
    milestones::pass(turn, id, Milestone::Collapse);
    let quarter = turn
        .person(id)
        .map_or(0, |(_, stats)| stats.maximum(Pool::Health) / 4);
    strain(turn, id, Pool::Health, -quarter.max(1));
}

fn mend(turn: &mut Turn, id: PersonId, name: String, ailment: Ailment) {
    turn.change(
        id,
        Change::Mended(name.clone(), Some(ailment).filter(|it| it.left > 0)),
    );
    if ailment.left > 0 || !is_injury(turn, &name) {
        return;
    }
    let scar = definition(turn, &name).and_then(|it| it.scar.clone());
    let is_new = |scar: &String| {
        turn.person(id)
            .is_some_and(|(person, _)| !person.traits.contains(scar))
    };
    match scar.filter(|scar| !ailment.is_tended && is_new(scar)) {
        Some(scar) => {
            turn.change(id, Change::TraitGained(scar.clone()));
            turn.record(id, Deed::Scarred { injury: name, scar });
        }
        None => turn.record(id, Deed::Healed(name)),
    }
}

fn end_ailments(turn: &mut Turn, id: PersonId, ends: impl Fn(&AilmentDef) -> bool) {
    for (name, _) in ailments(turn, id) {
        if definition(turn, &name).is_some_and(&ends) {
            turn.change(id, Change::Mended(name, None));
        }
    }
}

fn definition<'a>(turn: &Turn<'a>, ailment: &str) -> Option<&'a AilmentDef> {
    turn.content.people.ailments.by_id(ailment)
}

fn ailments(turn: &Turn, id: PersonId) -> Vec<(String, Ailment)> {
    let person = turn.campaign().company().person(id);
    person
        .into_iter()
        .flat_map(|person| person.ailments.clone())
        .collect()
}

fn is_injury(turn: &Turn, name: &str) -> bool {
    definition(turn, name).is_some_and(|it| it.kind == AilmentKind::Injury)
}
