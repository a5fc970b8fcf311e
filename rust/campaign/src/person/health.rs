//! Damage, recovery, conditions, injuries, hazards and gear wear.

use super::{milestones, skills};
use crate::common::streams::Stream;
use crate::common::tables::{Channel, Pool, RestKind, Skill};
use crate::content::{
    AilmentDef, AilmentId, AilmentKind, AilmentRisk, Catalogue, EXHAUSTED, Hazard, Milestone,
    Remedy, Slot, TraitId, WOUNDED,
};
use crate::state::{
    AILMENT_HOUR, Ailment, Assignment, CommandContext, Event, HistoryEntry, Item, PersonEvent,
    PersonId, Stats,
};

/// With this tag, someone in Camp tends every injury during a rest.
pub(crate) const TENDING: &str = "tending";

/// A short rest brings health up to this percentage of the maximum, and no further.
pub(crate) const SHORT_REST_PERCENT: i64 = 60;

const SAVE_TARGET: i64 = 12;
const HARM_DAMAGE: i64 = 8;
const SKILL_POINTS_PER_HARM: u64 = 6;
const ARMOUR_WEAR_PER_HARM: u32 = 4;

/// Moves a pool toward its worst value, or toward its best if `amount` is negative.
pub(crate) fn strain(context: &mut CommandContext, id: PersonId, pool: Pool, amount: i64) {
    let Some((person, stats)) = context.person(id) else {
        return;
    };
    let strain = (stats.strain(person, pool) + amount).clamp(0, stats.maximum(pool));
    if strain != person.strain.get(&pool).copied().unwrap_or_default() {
        context.emit_person(id, PersonEvent::Strain(pool, strain));
    }
}

/// Restores a percentage of a pool's maximum.
pub(crate) fn restore_share(context: &mut CommandContext, id: PersonId, pool: Pool, percent: u8) {
    let maximum = context
        .person(id)
        .map_or(0, |(_, stats)| stats.maximum(pool));
    strain(context, id, pool, -maximum * i64::from(percent) / 100);
}

pub(crate) fn hurt(context: &mut CommandContext, id: PersonId, damage: i64) {
    strain(context, id, Pool::Health, damage);
    if damage > 0 && is_spent(context, id, Pool::Health) {
        collapse(context, id);
    }
}

/// Gives someone an ailment for a percentage of its usual time. If they have it already, its timer
/// restarts.
pub(crate) fn add_ailment(
    context: &mut CommandContext,
    id: PersonId,
    ailment: &AilmentId,
    percent_of_hours: i64,
) {
    let Some((kind, (person, _))) = definition(context, ailment).zip(context.person(id)) else {
        return;
    };
    let fresh = Ailment {
        left: i64::from(kind.hours) * percent_of_hours,
        is_tended: false,
    };
    if person.ailments.contains_key(ailment) {
        return context.emit_person(id, PersonEvent::Mended(kind.id.clone(), Some(fresh)));
    }
    context.emit_person(id, PersonEvent::Afflicted(kind.id.clone(), fresh));
    if kind.kind == AilmentKind::Injury {
        context.add_to_history(id, HistoryEntry::Injured(kind.id.clone()));
    }
}

pub(crate) fn remedy(context: &mut CommandContext, id: PersonId, remedy: Remedy) {
    end_ailments(context, id, |ailment| ailment.ended_by.contains(&remedy));
}

/// Tends all of someone's injuries and takes some time off them. Tended injuries heal twice as fast
/// and leave no scar.
pub(crate) fn tend(context: &mut CommandContext, id: PersonId, hundredths_of_hours: i64) {
    remedy(context, id, Remedy::Tending);
    for (ailment_id, ailment) in ailments(context, id) {
        if is_injury(context, &ailment_id) {
            update_ailment(
                context,
                id,
                ailment_id,
                Ailment {
                    left: ailment.left - hundredths_of_hours,
                    is_tended: true,
                },
            );
        }
    }
}

/// Applies one hour of recovery, fatigue and ailments. `rest` is given during a rest, which `care`
/// improves. Party members recover fully only then, and everyone else always does.
pub(crate) fn pass_hour(
    context: &mut CommandContext,
    id: PersonId,
    rest: Option<RestKind>,
    care: i64,
) {
    let Some((person, stats)) = context.person(id) else {
        return;
    };
    let is_up = rest.is_none() && context.campaign().company().is_in_party(id);
    let comfort = 100 + rest.map_or(0, |_| care);
    let unmended = match rest {
        Some(RestKind::Short) => stats.maximum(Pool::Health) * (100 - SHORT_REST_PERCENT) / 100,
        Some(RestKind::Long) | None => 0,
    };
    let mendable = (stats.strain(person, Pool::Health) - unmended).max(0);
    let recover = |context: &mut CommandContext, pool, channel, percent: i64| {
        strain(
            context,
            id,
            pool,
            -(stats.get(channel).max(0) * percent / 100),
        )
    };

    recover(context, Pool::Exposure, Channel::ExposureRecovery, comfort);
    recover(
        context,
        Pool::Stamina,
        Channel::StaminaRegen,
        if is_up { 100 } else { 2 * comfort },
    );
    if is_up {
        strain(context, id, Pool::Fatigue, 1);
        if is_spent(context, id, Pool::Fatigue) {
            add_ailment(context, id, &EXHAUSTED, AILMENT_HOUR);
        }
    } else {
        let mended = stats.get(Channel::HealthRegen).max(0) * comfort / 100;
        strain(context, id, Pool::Health, -mended.min(mendable));
        recover(context, Pool::Mana, Channel::ManaRegen, comfort);
        if rest != Some(RestKind::Short) {
            recover(context, Pool::Fatigue, Channel::FatigueRecovery, comfort);
        }
    }

    let healing = stats.get(Channel::Healing) * if is_up { 100 } else { 2 * comfort } / 100;
    let mut drained = 0;
    for (ailment_id, ailment) in ailments(context, id) {
        drained += definition(context, &ailment_id).map_or(0, |kind| i64::from(kind.drain));
        let healed = if is_injury(context, &ailment_id) {
            healing * (1 + i64::from(ailment.is_tended))
        } else {
            AILMENT_HOUR
        };
        update_ailment(
            context,
            id,
            ailment_id,
            Ailment {
                left: ailment.left - healed,
                ..ailment
            },
        );
    }
    hurt(context, id, drained);
}

/// Adds exposure from a planet's hazard. When exposure is full, the person must save against the
/// first of the hazard's ailments that they don't have yet.
pub(crate) fn expose(context: &mut CommandContext, id: PersonId, hazard: &Hazard) {
    // The leader's collapse, earlier in the same tick, takes everyone out of it.
    if context.campaign().landing().is_none() {
        return;
    }
    strain(context, id, Pool::Exposure, 1);
    let Some((person, stats)) = context
        .person(id)
        .filter(|(person, stats)| stats.is_spent(person, Pool::Exposure))
    else {
        return;
    };
    let risks = &hazard.harms;
    let Some(risk) = risks
        .iter()
        .find(|risk| !person.ailments.contains_key(&risk.ailment))
        .or(risks.first())
    else {
        return;
    };
    let campaign = context.campaign();
    let mut dice = Stream::Hazard.dice_at(
        campaign.world_seed(),
        &[campaign.clock().ticks() as i64, id.0 as i64],
    );
    let danger = campaign.danger();
    let is_saved = dice.chance(save_chance(&stats, risk, danger));

    context.emit_person(id, PersonEvent::Strain(Pool::Exposure, 0));
    skills::train(context, id, Skill::Endurance, SKILL_POINTS_PER_HARM);
    wear(context, id, Slot::Body, ARMOUR_WEAR_PER_HARM);
    if is_saved {
        context.emit(Event::Withstood(id));
    } else {
        add_ailment(context, id, &risk.ailment, AILMENT_HOUR);
        hurt(context, id, hazard_damage(danger));
    }
}

/// Returns the health that a failed save against a hazard costs.
pub(crate) fn hazard_damage(danger: u32) -> i64 {
    HARM_DAMAGE + i64::from(danger)
}

/// Returns the percent chance to save against an ailment. It models a d20 roll, clamped to 5–95
/// before advantage.
pub fn save_chance(stats: &Stats, risk: &AilmentRisk, danger: u32) -> u32 {
    let save = Channel::save(risk.save);
    let bonus = stats.get(save)
        + if risk.is_poison {
            stats.get(Channel::PoisonResist)
        } else {
            0
        };
    let plain = ((21 + bonus - SAVE_TARGET - i64::from(danger / 2)) * 5).clamp(5, 95) as u32;
    stats.with_advantage(save, plain)
}

/// Adds wear to the item that is equipped in `slot`.
pub(crate) fn wear(context: &mut CommandContext, id: PersonId, slot: Slot, amount: u32) {
    let Some(person) = context
        .campaign()
        .company()
        .person(id)
        .filter(|_| amount > 0)
    else {
        return;
    };
    let is_there = |item: &Item| {
        item.is_equipped()
            && context
                .content
                .people
                .items
                .by_id(&item.kind)
                .is_some_and(|kind| kind.slot == slot)
    };
    if let Some((index, item)) = person
        .gear
        .iter()
        .enumerate()
        .find(|(_, item)| is_there(item))
    {
        let worn = Item {
            wear: Item::BROKEN.min(item.wear + amount),
            ..item.clone()
        };
        context.emit_person(id, PersonEvent::Item(index, Some(worn)));
    }
}

pub(crate) fn is_spent(context: &CommandContext, id: PersonId, pool: Pool) -> bool {
    context
        .person(id)
        .is_some_and(|(person, stats)| stats.is_spent(person, pool))
}

/// Handles losing all health outside battle. The person is taken aboard, and if it is the leader,
/// so is the whole party.
fn collapse(context: &mut CommandContext, id: PersonId) {
    revive(context, id);
    let is_down = context.campaign().is_on_the_ground(id);
    if is_down && id == PersonId::LEADER {
        context.emit(Event::TookOff);
    } else if is_down {
        context.emit_person(id, PersonEvent::Assigned(Assignment::Camp));
    }
}

/// Wakes someone who lost all their health, wounded and with a quarter of it. Only a story kills.
pub(crate) fn revive(context: &mut CommandContext, id: PersonId) {
    context.add_to_history(id, HistoryEntry::Collapsed);
    end_ailments(context, id, |ailment| ailment.drain > 0);
    add_ailment(context, id, &WOUNDED, AILMENT_HOUR);
    milestones::reach(context, id, Milestone::Collapse);
    let quarter = context
        .person(id)
        .map_or(0, |(_, stats)| stats.maximum(Pool::Health) / 4);
    strain(context, id, Pool::Health, -quarter.max(1));
}

fn update_ailment(
    context: &mut CommandContext,
    id: PersonId,
    ailment_id: AilmentId,
    ailment: Ailment,
) {
    context.emit_person(
        id,
        PersonEvent::Mended(
            ailment_id.clone(),
            Some(ailment).filter(|ailment| ailment.left > 0),
        ),
    );
    if ailment.left > 0 || !is_injury(context, &ailment_id) {
        return;
    }
    let scar = definition(context, &ailment_id).and_then(|kind| kind.scar.clone());
    let is_new = |scar: &TraitId| {
        context
            .person(id)
            .is_some_and(|(person, _)| !person.traits.contains(scar))
    };
    match scar.filter(|scar| !ailment.is_tended && is_new(scar)) {
        Some(scar) => {
            context.emit_person(id, PersonEvent::TraitGained(scar.clone()));
            context.add_to_history(
                id,
                HistoryEntry::Scarred {
                    injury: ailment_id,
                    scar,
                },
            );
        }
        None => context.add_to_history(id, HistoryEntry::Healed(ailment_id)),
    }
}

fn end_ailments(context: &mut CommandContext, id: PersonId, ends: impl Fn(&AilmentDef) -> bool) {
    for (ailment_id, _) in ailments(context, id) {
        if definition(context, &ailment_id).is_some_and(&ends) {
            context.emit_person(id, PersonEvent::Mended(ailment_id, None));
        }
    }
}

fn definition<'a>(context: &CommandContext<'a>, ailment: &AilmentId) -> Option<&'a AilmentDef> {
    context.content.people.ailments.by_id(ailment)
}

fn ailments(context: &CommandContext, id: PersonId) -> Vec<(AilmentId, Ailment)> {
    let person = context.campaign().company().person(id);
    person
        .into_iter()
        .flat_map(|person| person.ailments.clone())
        .collect()
}

fn is_injury(context: &CommandContext, ailment_id: &AilmentId) -> bool {
    definition(context, ailment_id).is_some_and(|kind| kind.kind == AilmentKind::Injury)
}
