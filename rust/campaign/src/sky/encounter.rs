//! Events: things met in open sky, each a choice that tests the company and leaves its mark.

use kernel::text;
use kernel::text::Text;

use super::consequence::befall;
use crate::battle::setup;
use crate::common::motion::Mover;
use crate::common::refusal::{Balk, require};
use crate::common::streams::Stream;
use crate::common::tables::MOST_CHOICES;
use crate::content::{Catalogue, ChoiceDef, Consequence, Content, EventDef, Need};
use crate::person::skills;
use crate::state::{
    Annal, Answer, Assignment, Campaign, Cause, Encounter, Event, PersonId, Turn, Twist,
};

const EVENT_CHANCE: u32 = 26;
const TROUBLE_CHANCE: i64 = 30;
const TROUBLE_PER_RISK: i64 = 2;
pub(crate) const PLAIN_CHANCE: i64 = 55;
pub(crate) const CHANCE_PER_RANK: i64 = 10;
pub(crate) const CHANCE_PER_DIFFICULTY: i64 = 12;
const SKILL_POINTS_PER_TEST: u64 = 15;

/// A choice that can be made: who would act, and their chance in a hundred.
pub struct Offer<'a> {
    pub choice: &'a ChoiceDef,
    pub by: PersonId,
    pub chance: u32,
}

/// No event comes twice. Risk and the leader's fortune decide whether it is trouble.
pub(crate) fn risk(turn: &mut Turn) {
    let campaign = turn.campaign();
    let mut dice =
        Stream::Encounter.dice_at(campaign.world_seed(), &[campaign.clock().ticks() as i64]);
    let Some(leader) = campaign.leader().filter(|_| dice.chance(EVENT_CHANCE)) else {
        return;
    };
    let chance =
        (TROUBLE_CHANCE + TROUBLE_PER_RISK * turn.outlook().event_risk).clamp(5, 80) as u32;
    let is_trouble = leader.luck().betrays(&mut dice, chance);
    let danger = campaign.danger();
    let is_new = |id: &String| {
        !campaign
            .saga()
            .annals
            .iter()
            .any(|(_, it)| matches!(it, Annal::Met { event, .. } if event == id))
    };
    let fits = |it: &&EventDef| {
        it.is_trouble == is_trouble && u32::from(it.least_danger) <= danger && is_new(&it.id)
    };
    if let Some(&event) = dice.pick(&Vec::from_iter(
        turn.content.saga.events.iter().filter(fits),
    )) {
        turn.emit(Event::Moved(Mover::at(campaign.fleet().position)));
        turn.twist(Twist::Encounter(Some(Encounter {
            event: event.id.clone(),
            answer: None,
        })));
    }
}

pub fn current<'a>(content: &'a Content, campaign: &Campaign) -> Option<&'a EventDef> {
    content
        .saga
        .events
        .by_id(&campaign.saga().encounter.as_ref()?.event)
}

/// Of those aboard who have any trait that it needs, the most skilled acts.
pub fn offer<'a>(
    content: &'a Content,
    campaign: &Campaign,
    choice: usize,
) -> Result<Offer<'a>, Balk> {
    let is_open = campaign
        .saga()
        .encounter
        .as_ref()
        .is_some_and(|it| it.answer.is_none());
    let event = current(content, campaign)
        .filter(|_| is_open)
        .ok_or(Balk::NothingToAnswer)?;
    let (choice, company) = (
        event.choices.get(choice).ok_or(Balk::NoSuchChoice)?,
        campaign.company(),
    );
    let can_pay = match &choice.needs {
        Some(Need::Ore(ore)) => campaign.ore() >= (*ore).into(),
        Some(Need::Supplies(supplies)) => company.supplies >= (*supplies).into(),
        Some(Need::Good(id)) => company.stock(id) > 0,
        Some(Need::Trait(_)) | None => true,
    };
    let able = company
        .whose(Assignment::is_aboard)
        .into_iter()
        .rev()
        .filter_map(|id| Some((id, company.person(id)?)));
    let able = able.filter(|(_, person)| {
        can_pay && !matches!(&choice.needs, Some(Need::Trait(id)) if !person.traits.contains(id))
    });
    let ranked = able.map(|(id, person)| {
        (
            id,
            choice.test.map_or(0, |it| person.track(it.skill).rank()),
        )
    });
    let lacking = || {
        Balk::Needs(
            choice
                .needs
                .as_ref()
                .map(|it| it.text(content))
                .unwrap_or_default(),
        )
    };
    let (by, rank) = ranked.max_by_key(|&(_, rank)| rank).ok_or_else(lacking)?;
    let chance = choice.test.map_or(100, |it| {
        (PLAIN_CHANCE + CHANCE_PER_RANK * i64::from(rank)
            - CHANCE_PER_DIFFICULTY * i64::from(it.difficulty))
        .clamp(5, 95)
    });
    Ok(Offer {
        choice,
        by,
        chance: chance as u32,
    })
}

pub(crate) fn answer(turn: &mut Turn, index: usize) {
    let (content, campaign) = (turn.content, turn.campaign());
    let (Ok(Offer { choice, by, chance }), Some(event)) =
        (offer(content, campaign, index), current(content, campaign))
    else {
        return;
    };
    let is_success = Stream::Answer
        .dice_at(
            campaign.world_seed(),
            &[campaign.clock().ticks() as i64, index as i64],
        )
        .chance(chance);
    let name = campaign
        .company()
        .person(by)
        .map(|it| it.character.name().to_owned())
        .unwrap_or_default();
    let payment = match &choice.needs {
        Some(Need::Ore(ore)) => Some(Event::OreSet(campaign.ore() - u64::from(*ore))),
        Some(Need::Supplies(supplies)) => Some(Event::SuppliesSet(
            campaign.company().supplies - u64::from(*supplies),
        )),
        Some(Need::Good(id)) => Some(Event::GoodsSet(
            id.clone(),
            campaign.company().stock(id) - 1,
        )),
        Some(Need::Trait(_)) | None => None,
    };
    payment.into_iter().for_each(|it| turn.emit(it));
    let answer = Some(Answer {
        choice: index,
        is_success,
        by,
    });
    turn.twist(Twist::Encounter(Some(Encounter {
        event: event.id.clone(),
        answer,
    })));
    turn.chronicle(Annal::Met {
        event: event.id.clone(),
        choice: index,
        is_success,
        by: name,
    });
    choice
        .test
        .into_iter()
        .for_each(|it| skills::train(turn, by, it.skill, SKILL_POINTS_PER_TEST));
    choice
        .upshot(is_success)
        .brings
        .iter()
        .for_each(|it| befall(turn, by, it));
}

/// An event with no choice that can be made, as when its mod is off, can be left without an answer.
pub(crate) fn check_answered(content: &Content, campaign: &Campaign) -> Result<(), Balk> {
    let encounter = campaign
        .saga()
        .encounter
        .as_ref()
        .ok_or(Balk::NothingToAnswer)?;
    let has_no_choice =
        || (0..MOST_CHOICES).all(|choice| offer(content, campaign, choice).is_err());
    require(
        encounter.answer.is_some() || has_no_choice(),
        Balk::Unanswered,
    )
}

pub(crate) fn move_on(turn: &mut Turn) {
    let campaign = turn.campaign();
    let answer = campaign
        .saga()
        .encounter
        .as_ref()
        .and_then(|it| it.answer)
        .filter(|_| campaign.saga().fate.is_none());
    let upshot = current(turn.content, campaign)
        .zip(answer)
        .and_then(|(event, it)| Some(event.choices.get(it.choice)?.upshot(it.is_success)));
    let danger = campaign.danger();
    turn.twist(Twist::Encounter(None));
    let fight = upshot.into_iter().flat_map(|it| &it.brings).find_map(|it| {
        if let Consequence::Fight(foes) = it {
            Some(foes)
        } else {
            None
        }
    });
    fight
        .into_iter()
        .for_each(|foes| setup::begin(turn, Cause::Skirmish, foes, danger));
}

impl Need {
    pub fn text(&self, content: &Content) -> Text {
        match self {
            Self::Trait(id) => text!(
                "someone aboard who is {mark}",
                mark = content.people.traits.name_of(id)
            ),
            Self::Ore(ore) => text!("{ore} ore", ore = *ore),
            Self::Supplies(supplies) => text!("{supplies} supplies", supplies = *supplies),
            Self::Good(id) => content.battle.goods.name_of(id),
        }
    }
}
