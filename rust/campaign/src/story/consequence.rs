//! Applies what a story event, a site, a reward or an origin brings.

use super::{absence, sequels};
use crate::common::streams::Stream;
use crate::common::tables::{CrewJob, MAX_HANDS, Pool, Table};
use crate::company;
use crate::content::{Catalogue, Consequence, VOLUNTEER_ROLE};
use crate::person::{health, skills, ties};
use crate::state::{
    AILMENT_HOUR, Absence, Assignment, Cast, CommandContext, Event, HistoryEntry, Item,
    PersonEvent, PersonId, SagaEvent,
};
use crate::strategy::upkeep::MUTINY_UNREST;
use crate::strategy::{day, hunters, pursuit, strongholds};

/// Applies one consequence, with `id` as the person whom it befalls. A loss stops at zero. A fight
/// is not started here, but when the event is left.
pub(crate) fn apply_consequence(
    context: &mut CommandContext,
    id: PersonId,
    consequence: &Consequence,
) {
    let (campaign, company) = (context.campaign(), context.campaign().company());
    let has = |trait_id| {
        company
            .person(id)
            .is_some_and(|person| person.traits.contains(trait_id))
    };
    let cast = cast_so_far(context);
    match consequence {
        Consequence::Ore(ore @ 0..) => context.emit(Event::OreGained(ore.unsigned_abs().into())),
        Consequence::Ore(ore) => context.spend_ore(ore.unsigned_abs().into()),
        Consequence::Supplies(more) => context.emit(Event::SuppliesSet(
            company.supplies.saturating_add_signed((*more).into()),
        )),
        Consequence::Clues(clues) => strongholds::add_clues(context, (*clues).into()),
        Consequence::Pursuit(more) => pursuit::add_pursuit(context, (*more).into()),
        Consequence::Hands(more) => add_hands(context, *more),
        Consequence::Unrest(more) => {
            let unrest = campaign.saga().unrest.saturating_add_signed((*more).into());
            context.emit_saga(SagaEvent::UnrestSet(unrest.min(MUTINY_UNREST - 1)));
        }
        Consequence::Hours(hours) => {
            context.halt();
            day::pass_hours(context, (*hours).into(), None);
        }
        Consequence::Sighted => hunters::report_sighting(context),
        Consequence::Good(good) => {
            context.emit(Event::GoodsSet(good.clone(), company.stock(good) + 1))
        }
        Consequence::Item(kind) => {
            let mut dice = Stream::Consequence
                .dice_at(campaign.world_seed(), &[campaign.clock().ticks() as i64]);
            if let Some(kind) = context.content.people.items.by_id(kind) {
                context.emit(Event::Stowed(Item::found(
                    kind,
                    campaign.danger(),
                    &mut dice,
                )));
            }
        }
        Consequence::Trait(trait_id) if !has(trait_id) => {
            context.emit_person(id, PersonEvent::TraitGained(trait_id.clone()));
            context.add_to_history(id, HistoryEntry::Became(trait_id.clone()));
        }
        Consequence::Loses(trait_id) if has(trait_id) => {
            context.emit_person(id, PersonEvent::TraitLost(trait_id.clone()));
            context.add_to_history(id, HistoryEntry::Outgrew(trait_id.clone()));
        }
        Consequence::Ailment(ailment) => health::add_ailment(context, id, ailment, AILMENT_HOUR),
        Consequence::Harm(harm) => health::hurt(context, id, (*harm).into()),
        Consequence::Heal(percent) => {
            health::restore_share(context, id, Pool::Health, *percent);
            health::tend(context, id, 0);
        }
        Consequence::Rest(percent) => {
            for person in company.people_where(Assignment::is_aboard) {
                health::restore_share(context, person, Pool::Health, *percent);
                health::restore_share(context, person, Pool::Mana, *percent);
            }
        }
        Consequence::Train(skill, points) => skills::train(context, id, *skill, (*points).into()),
        Consequence::Perk => context.emit_person(id, PersonEvent::PerkEarned(None)),
        Consequence::Tie(_, role) | Consequence::Untie(role) => {
            let kind = match consequence {
                Consequence::Tie(kind, _) => Some(kind),
                _ => None,
            };
            // Here the volunteer is still whoever acted in the step before.
            let encounter = campaign.saga().encounter.as_ref();
            if let Some(&partner) = encounter.and_then(|encounter| encounter.cast.get(role)) {
                ties::set(context, [id, partner], kind);
            }
        }
        Consequence::Recruit => recruit(context),
        Consequence::Flag(flag) => context.emit_saga(SagaEvent::FlagSet(flag.clone(), true)),
        Consequence::Unflag(flag) => context.emit_saga(SagaEvent::FlagSet(flag.clone(), false)),
        Consequence::Sequel(delayed) => sequels::schedule(context, delayed, cast),
        Consequence::Waits(placed) => sequels::place(context, placed, cast, None),
        Consequence::Captured(prison) => {
            if absence::take(context, id, Absence::Captive) {
                sequels::place(context, prison, cast, Some(id));
            }
        }
        Consequence::Freed => absence::free(context, id),
        Consequence::Leaves => _ = absence::take(context, id, Absence::Departed),
        Consequence::Dies => _ = absence::take(context, id, Absence::Dead),
        Consequence::Trait(_) | Consequence::Loses(_) | Consequence::Fight(_) => {}
    }
}

/// Returns the cast of the event in progress, with whoever has acted in it as the volunteer.
fn cast_so_far(context: &CommandContext) -> Cast {
    let Some(encounter) = &context.campaign().saga().encounter else {
        return Cast::new();
    };
    let mut cast = encounter.cast.clone();
    cast.extend(
        encounter
            .answer
            .map(|answer| (VOLUNTEER_ROLE.into(), answer.by)),
    );
    cast
}

fn add_hands(context: &mut CommandContext, more: i8) {
    let company = context.campaign().company();
    let mut jobs = CrewJob::ALL.iter().copied();
    let job = jobs
        .find(|&job| more > 0 || company.hands(job) > 0)
        .unwrap_or(CrewJob::Deckhands);
    let more = i32::from(more).min(MAX_HANDS.saturating_sub(company.all_hands()) as i32);
    context.emit(Event::HandsSet(
        job,
        company.hands(job).saturating_add_signed(more),
    ));
}

fn recruit(context: &mut CommandContext) {
    let (campaign, company) = (context.campaign(), context.campaign().company());
    let mut dice =
        Stream::Consequence.dice_at(campaign.world_seed(), &[campaign.clock().ticks() as i64]);
    // Two recruits in the same tick get the same dice, so seeds that are in use are skipped.
    let is_new = |seed: &i64| {
        company
            .people
            .iter()
            .all(|person| person.character.seed() != *seed)
    };
    let seed = std::iter::repeat_with(|| dice.roll(u32::MAX).into()).find(is_new);
    let person = seed.and_then(|seed| company::generate_recruit(context.content, campaign, seed));
    if let Some(person) = person.filter(|_| company.has_a_berth()) {
        company::welcome(context, person);
    }
}
