//! What an event or an origin brings.

use crate::common::streams::Stream;
use crate::common::tables::{Job, MOST_HANDS, MOST_PEOPLE, Table};
use crate::company::stranger;
use crate::content::Consequence;
use crate::person::{health, skills};
use crate::state::{Change, Deed, Event, HOUR, Item, PersonId, Turn};
use crate::strategy::{pursuit, strongholds};

/// A loss takes what there is. A fight waits until the event is left.
pub(crate) fn befall(turn: &mut Turn, id: PersonId, consequence: &Consequence) {
    let (campaign, company) = (turn.campaign(), turn.campaign().company());
    let has = |mark| {
        company
            .person(id)
            .is_some_and(|it| it.traits.contains(mark))
    };
    let mut dice =
        Stream::Stranger.dice_at(campaign.world_seed(), &[campaign.clock().ticks() as i64]);
    match consequence {
        Consequence::Ore(ore @ 0..) => turn.emit(Event::OreGained(ore.unsigned_abs().into())),
        Consequence::Ore(ore) => turn.emit(Event::OreSet(
            campaign.ore().saturating_add_signed((*ore).into()),
        )),
        Consequence::Supplies(more) => turn.emit(Event::SuppliesSet(
            company.supplies.saturating_add_signed((*more).into()),
        )),
        Consequence::Clues(clues) => strongholds::learn(turn, (*clues).into()),
        Consequence::Pursuit(more) => pursuit::pursue(turn, (*more).into()),
        Consequence::Hands(more) => {
            let job = Job::ALL
                .iter()
                .copied()
                .find(|&it| *more > 0 || company.hands(it) > 0)
                .unwrap_or(Job::Deckhands);
            let more = i32::from(*more).min(MOST_HANDS.saturating_sub(company.all_hands()) as i32);
            turn.emit(Event::HandsSet(
                job,
                company.hands(job).saturating_add_signed(more),
            ));
        }
        Consequence::Good(good) => {
            turn.emit(Event::GoodsSet(good.clone(), company.stock(good) + 1))
        }
        Consequence::Item(kind) => turn.emit(Event::Stowed(Item::found(
            kind,
            campaign.danger(),
            &mut dice,
        ))),
        Consequence::Trait(mark) if !has(mark) => {
            turn.change(id, Change::TraitGained(mark.clone()));
            turn.record(id, Deed::Became(mark.clone()));
        }
        Consequence::Loses(mark) if has(mark) => {
            turn.change(id, Change::TraitLost(mark.clone()));
            turn.record(id, Deed::Outgrew(mark.clone()));
        }
        Consequence::Ailment(ailment) => health::afflict(turn, id, ailment, HOUR),
        Consequence::Harm(harm) => health::hurt(turn, id, (*harm).into()),
        Consequence::Train(skill, points) => skills::train(turn, id, *skill, (*points).into()),
        Consequence::Recruit if company.people.len() < MOST_PEOPLE => {
            // Two who join at one moment have the same dice.
            let is_new = |seed: &i64| company.people.iter().all(|it| it.character.seed() != *seed);
            let seed = std::iter::repeat_with(|| dice.roll(u32::MAX).into()).find(is_new);
            if let Some(person) = seed.and_then(|it| stranger(turn.content, campaign, it)) {
                turn.emit(Event::Recruited(person.into()));
            }
        }
        Consequence::Trait(_)
        | Consequence::Loses(_)
        | Consequence::Recruit
        | Consequence::Fight(_) => {}
    }
}
