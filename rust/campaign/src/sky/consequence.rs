//! Applies the consequences of a story event or an origin.

use crate::common::streams::Stream;
use crate::common::tables::{CrewJob, MAX_HANDS, MAX_PEOPLE, Table};
use crate::company::generate_recruit;
use crate::content::Consequence;
use crate::person::{health, skills};
use crate::state::{
    AILMENT_HOUR, CommandContext, Event, HistoryEntry, Item, PersonEvent, PersonId,
};
use crate::strategy::{pursuit, strongholds};

/// Applies one consequence, with `id` as the person who acted. A loss stops at zero. A fight is not
/// started here, but when the event is left.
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
    let mut dice =
        Stream::Consequence.dice_at(campaign.world_seed(), &[campaign.clock().ticks() as i64]);
    match consequence {
        Consequence::Ore(ore @ 0..) => context.emit(Event::OreGained(ore.unsigned_abs().into())),
        Consequence::Ore(ore) => context.spend_ore(ore.unsigned_abs().into()),
        Consequence::Supplies(more) => context.emit(Event::SuppliesSet(
            company.supplies.saturating_add_signed((*more).into()),
        )),
        Consequence::Clues(clues) => strongholds::add_clues(context, (*clues).into()),
        Consequence::Pursuit(more) => pursuit::add_pursuit(context, (*more).into()),
        Consequence::Hands(more) => {
            let job = CrewJob::ALL
                .iter()
                .copied()
                .find(|&job| *more > 0 || company.hands(job) > 0)
                .unwrap_or(CrewJob::Deckhands);
            let more = i32::from(*more).min(MAX_HANDS.saturating_sub(company.all_hands()) as i32);
            context.emit(Event::HandsSet(
                job,
                company.hands(job).saturating_add_signed(more),
            ));
        }
        Consequence::Good(good) => {
            context.emit(Event::GoodsSet(good.clone(), company.stock(good) + 1))
        }
        Consequence::Item(kind) => context.emit(Event::Stowed(Item::found(
            kind,
            campaign.danger(),
            &mut dice,
        ))),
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
        Consequence::Train(skill, points) => skills::train(context, id, *skill, (*points).into()),
        Consequence::Recruit if company.people.len() < MAX_PEOPLE => {
            // Two recruits in the same tick get the same dice, so seeds that are in use are
            // skipped.
            let is_new = |seed: &i64| {
                company
                    .people
                    .iter()
                    .all(|person| person.character.seed() != *seed)
            };
            let seed = std::iter::repeat_with(|| dice.roll(u32::MAX).into()).find(is_new);
            if let Some(person) =
                seed.and_then(|seed| generate_recruit(context.content, campaign, seed))
            {
                context.emit(Event::Recruited(person.into()));
            }
        }
        Consequence::Trait(_)
        | Consequence::Loses(_)
        | Consequence::Recruit
        | Consequence::Fight(_) => {}
    }
}
