//! Story events: rolls for one while sailing, and resolves the player's choice.

use kernel::text;
use kernel::text::Text;

use super::consequence::apply_consequence;
use crate::battle::spawn;
use crate::common::refusal::{SagaRefusal, require};
use crate::common::streams::Stream;
use crate::common::tables::MAX_CHOICES;
use crate::content::{
    Catalogue, ChoiceDef, ChoiceRequirement, Consequence, Content, EventDef, SkillTest,
    StoryEventId,
};
use crate::person::skills;
use crate::state::{
    Assignment, Campaign, ChronicleEntry, CommandContext, Encounter, EncounterAnswer, Event,
    PersonId, SagaEvent,
};

const EVENT_CHANCE: u32 = 42;
const TROUBLE_CHANCE: i64 = 30;
const TROUBLE_PER_RISK: i64 = 2;
pub(crate) const BASE_TEST_CHANCE: i64 = 55;
pub(crate) const CHANCE_PER_RANK: i64 = 10;
pub(crate) const CHANCE_PER_DIFFICULTY: i64 = 12;
const SKILL_POINTS_PER_TEST: u64 = 15;

/// A choice that can be made now, with who would act and their percent chance of success.
pub struct AvailableChoice<'a> {
    pub choice: &'a ChoiceDef,
    pub by: PersonId,
    pub chance: u32,
}

/// Rolls for a story event that has not happened yet. Event risk and the leader's luck decide
/// whether it is trouble.
pub(crate) fn roll(context: &mut CommandContext) {
    let campaign = context.campaign();
    let mut dice =
        Stream::Encounter.dice_at(campaign.world_seed(), &[campaign.clock().ticks() as i64]);
    let Some(leader) = campaign.leader().filter(|_| dice.chance(EVENT_CHANCE)) else {
        return;
    };
    let chance = (TROUBLE_CHANCE + TROUBLE_PER_RISK * context.company_stats().event_risk)
        .clamp(5, 80) as u32;
    let is_trouble = leader.luck().roll_unlucky(&mut dice, chance);
    let danger = campaign.danger();
    let is_new = |id: &StoryEventId| {
        !campaign
            .saga()
            .annals
            .iter()
            .any(|(_, entry)| matches!(entry, ChronicleEntry::Met { event, .. } if event == id))
    };
    let fits = |event: &&EventDef| {
        event.is_trouble == is_trouble
            && u32::from(event.least_danger) <= danger
            && is_new(&event.id)
    };
    if let Some(&event) = dice.pick(&Vec::from_iter(
        context.content.saga.events.iter().filter(fits),
    )) {
        // A plotted route goes on afterwards, since an event takes no time.
        if campaign.route().is_none() {
            context.halt();
        }
        context.emit_saga(SagaEvent::Encounter(Some(Encounter {
            event: event.id.clone(),
            answer: None,
        })));
    }
}

/// Returns the story event in progress, or `None` if there is none or its mod is off.
pub fn current<'a>(content: &'a Content, campaign: &Campaign) -> Option<&'a EventDef> {
    content
        .saga
        .events
        .by_id(&campaign.saga().encounter.as_ref()?.event)
}

/// Works out who would act on a choice, and their chance. It is the most skilled person aboard who
/// has any trait that the choice needs.
///
/// # Errors
///
/// Fails if no event awaits an answer, there is no such choice, or its requirement is not met.
pub fn available_choice<'a>(
    content: &'a Content,
    campaign: &Campaign,
    choice: usize,
) -> Result<AvailableChoice<'a>, SagaRefusal> {
    let is_open = campaign
        .saga()
        .encounter
        .as_ref()
        .is_some_and(|encounter| encounter.answer.is_none());
    let event = current(content, campaign)
        .filter(|_| is_open)
        .ok_or(SagaRefusal::NothingToAnswer)?;
    let (choice, company) = (
        event.choices.get(choice).ok_or(SagaRefusal::NoSuchChoice)?,
        campaign.company(),
    );
    let can_pay = match &choice.needs {
        Some(ChoiceRequirement::Ore(ore)) => campaign.ore() >= (*ore).into(),
        Some(ChoiceRequirement::Supplies(supplies)) => company.supplies >= (*supplies).into(),
        Some(ChoiceRequirement::Good(id)) => company.stock(id) > 0,
        Some(ChoiceRequirement::Trait(_)) | None => true,
    };
    let able = company
        .people_where(Assignment::is_aboard)
        .into_iter()
        .rev()
        .filter_map(|id| Some((id, company.person(id)?)));
    let able = able.filter(|(_, person)| {
        can_pay && !matches!(&choice.needs, Some(ChoiceRequirement::Trait(id)) if !person.traits.contains(id))
    });
    let ranked = able.map(|(id, person)| {
        (
            id,
            choice
                .test
                .map_or(0, |test| person.skill_progress(test.skill).rank()),
        )
    });
    let lacking = || {
        SagaRefusal::Needs(
            choice
                .needs
                .as_ref()
                .map(|requirement| requirement.text(content))
                .unwrap_or_default(),
        )
    };
    let (by, rank) = ranked.max_by_key(|&(_, rank)| rank).ok_or_else(lacking)?;
    let chance = choice.test.map_or(100, |test| test_chance(test, rank));
    Ok(AvailableChoice { choice, by, chance })
}

/// Returns the percent chance that someone of this rank passes a test.
pub(crate) fn test_chance(test: SkillTest, rank: u32) -> u32 {
    let chance = BASE_TEST_CHANCE + CHANCE_PER_RANK * i64::from(rank)
        - CHANCE_PER_DIFFICULTY * i64::from(test.difficulty);
    chance.clamp(5, 95) as u32
}

pub(crate) fn answer(context: &mut CommandContext, index: usize) {
    let (content, campaign) = (context.content, context.campaign());
    let (Ok(AvailableChoice { choice, by, chance }), Some(event)) = (
        available_choice(content, campaign, index),
        current(content, campaign),
    ) else {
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
        .map(|person| person.character.name().to_owned())
        .unwrap_or_default();
    if let Some(requirement) = &choice.needs {
        pay(context, requirement);
    }
    let answer = Some(EncounterAnswer {
        choice: index,
        is_success,
        by,
    });
    context.emit_saga(SagaEvent::Encounter(Some(Encounter {
        event: event.id.clone(),
        answer,
    })));
    context.add_to_chronicle(ChronicleEntry::Met {
        event: event.id.clone(),
        choice: index,
        is_success,
        by: name,
    });
    choice
        .test
        .into_iter()
        .for_each(|test| skills::train(context, by, test.skill, SKILL_POINTS_PER_TEST));
    choice
        .outcome_for(is_success)
        .brings
        .iter()
        .for_each(|consequence| apply_consequence(context, by, consequence));
}

fn pay(context: &mut CommandContext, requirement: &ChoiceRequirement) {
    let company = context.campaign().company();
    match requirement {
        ChoiceRequirement::Ore(ore) => context.spend_ore((*ore).into()),
        ChoiceRequirement::Supplies(supplies) => {
            context.emit(Event::SuppliesSet(company.supplies - u64::from(*supplies)))
        }
        ChoiceRequirement::Good(id) => {
            context.emit(Event::GoodsSet(id.clone(), company.stock(id) - 1))
        }
        ChoiceRequirement::Trait(_) => {}
    }
}

/// An event with no choice that can be made, as when its mod is off, can be left without an answer.
pub(crate) fn check_answered(content: &Content, campaign: &Campaign) -> Result<(), SagaRefusal> {
    let encounter = campaign
        .saga()
        .encounter
        .as_ref()
        .ok_or(SagaRefusal::NothingToAnswer)?;
    let has_no_choice =
        || (0..MAX_CHOICES).all(|choice| available_choice(content, campaign, choice).is_err());
    require(
        encounter.answer.is_some() || has_no_choice(),
        SagaRefusal::Unanswered,
    )
}

pub(crate) fn move_on(context: &mut CommandContext) {
    let campaign = context.campaign();
    let answer = campaign
        .saga()
        .encounter
        .as_ref()
        .and_then(|encounter| encounter.answer)
        .filter(|_| campaign.saga().fate.is_none());
    let outcome = current(context.content, campaign)
        .zip(answer)
        .and_then(|(event, answer)| {
            Some(
                event
                    .choices
                    .get(answer.choice)?
                    .outcome_for(answer.is_success),
            )
        });
    let danger = campaign.danger();
    context.emit_saga(SagaEvent::Encounter(None));
    let fight = outcome
        .into_iter()
        .flat_map(|outcome| &outcome.brings)
        .find_map(|consequence| {
            if let Consequence::Fight(foes) = consequence {
                Some(foes)
            } else {
                None
            }
        });
    fight
        .into_iter()
        .for_each(|foes| spawn::begin_skirmish(context, foes, danger));
}

impl ChoiceRequirement {
    /// Describes the requirement for the player.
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
