//! What an event or an origin brings.

use kernel::text;
use kernel::text::Text;

use crate::company::stranger;
use crate::content::{Catalogue, Consequence, Content};
use crate::people::{body, growth};
use crate::saga::{hunt, pressure};
use crate::state::Event;
use crate::state::person::{Change, Deed, HOUR, Item, PersonId};
use crate::streams::Stream;
use crate::tables::{Job, MOST_HANDS, MOST_PEOPLE, Table};
use crate::turn::Turn;
use crate::words::signed;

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
        Consequence::Clues(clues) => hunt::learn(turn, (*clues).into()),
        Consequence::Pursuit(more) => pressure::pursue(turn, (*more).into()),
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
        Consequence::Ailment(ailment) => body::afflict(turn, id, ailment, HOUR),
        Consequence::Harm(harm) => body::hurt(turn, id, (*harm).into()),
        Consequence::Train(skill, points) => growth::train(turn, id, *skill, (*points).into()),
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

impl Consequence {
    /// `name` is whoever acted.
    pub fn text(&self, content: &Content, name: &Text) -> Text {
        let people = &content.people;
        let sentence = match self {
            Self::Ore(ore) => text!("Ore {amount}", amount = signed((*ore).into())),
            Self::Supplies(more) => text!("Supplies {amount}", amount = signed((*more).into())),
            Self::Clues(clues) => text!("Clues {amount}", amount = signed((*clues).into())),
            Self::Pursuit(more) => text!("Pursuit {amount}", amount = signed((*more).into())),
            Self::Hands(more) => text!("Hands {amount}", amount = signed((*more).into())),
            Self::Good(id) => text!("{good} +1", good = content.battle.goods.name_of(id)),
            Self::Item(id) => text!("{item}, in the hold", item = people.items.name_of(id)),
            Self::Trait(id) => text!("{name}: now {mark}", mark = people.traits.name_of(id)),
            Self::Loses(id) => text!("{name}: no longer {mark}", mark = people.traits.name_of(id)),
            Self::Ailment(id) => text!("{name}: {ailment}", ailment = people.ailments.name_of(id)),
            Self::Harm(harm) => text!("{name}: health −{harm}", harm = *harm),
            Self::Train(skill, points) => text!(
                "{name}: {skill} +{points}",
                skill = skill.label(),
                points = *points
            ),
            Self::Fight(_) => text!("A fight"),
            Self::Recruit => text!("Someone joins, if there is a berth"),
        };
        sentence.with("name", name.clone())
    }
}
