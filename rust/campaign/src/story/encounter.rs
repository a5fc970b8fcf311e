//! Resolves the player's choice in the story event that is in progress.

use kernel::text;
use kernel::text::Text;

use super::consequence::apply_consequence;
use super::facts::Facts;
use super::{casting, rehearsal, sequels};
use crate::battle::spawn;
use crate::common::refusal::{SagaRefusal, require};
use crate::common::streams::Stream;
use crate::common::tables::MAX_CHOICES;
use crate::content::{
    Catalogue, ChoiceDef, ChoiceRequirement, Consequence, Content, EventDef, SkillTest,
};
use crate::person::skills;
use crate::state::{
    Campaign, ChronicleEntry, CommandContext, Encounter, EncounterAnswer, Event, Occasion, Person,
    PersonId, SagaEvent,
};

pub(crate) const BASE_TEST_CHANCE: i64 = 55;
pub(crate) const CHANCE_PER_RANK: i64 = 10;
pub(crate) const CHANCE_PER_DIFFICULTY: i64 = 12;
const SKILL_POINTS_PER_TEST: u64 = 15;
/// The key of whoever acted, in the cast that the chronicle keeps.
pub(crate) const ACTOR_ROLE: &str = "name";

/// A choice that can be made now, with who would act and their percent chance of success.
pub struct AvailableChoice<'a> {
    pub choice: &'a ChoiceDef,
    pub by: PersonId,
    pub chance: u32,
}

/// Returns the story event in progress, or `None` if there is none or its mod is off.
pub fn current<'a>(content: &'a Content, campaign: &Campaign) -> Option<&'a EventDef> {
    let encounter = campaign.saga().encounter.as_ref()?;
    content.saga.events.by_id(&encounter.event)
}

/// Lists those who can step forward in the event in progress.
pub fn volunteers(campaign: &Campaign) -> Vec<PersonId> {
    let encounter = campaign.saga().encounter.as_ref();
    encounter.map_or_else(Vec::new, |encounter| {
        casting::present(campaign, &encounter.occasion)
    })
}

/// Whether it makes a difference which of those present makes a choice.
pub fn needs_a_volunteer(choice: &ChoiceDef) -> bool {
    let mut own = choice.outcomes().flat_map(|outcome| &outcome.brings);
    choice.by.is_none() && (choice.test.is_some() || own.any(Consequence::is_personal))
}

/// Works out a choice as `by` would make it. Without `by`, it goes to whoever is most skilled at it.
///
/// # Errors
///
/// Fails if no event awaits an answer, there is no such choice, the company can't pay for it, or
/// the person can't make it.
pub fn available_choice<'a>(
    content: &'a Content,
    campaign: &Campaign,
    choice: usize,
    by: Option<PersonId>,
) -> Result<AvailableChoice<'a>, SagaRefusal> {
    let encounter = campaign.saga().encounter.as_ref();
    let (encounter, event) = encounter
        .filter(|encounter| encounter.answer.is_none())
        .zip(current(content, campaign))
        .ok_or(SagaRefusal::NothingToAnswer)?;
    let facts = Facts {
        content,
        campaign,
        occasion: Some(&encounter.occasion),
    };
    let choice = event.choices.get(choice);
    let choice = choice
        .filter(|choice| facts.allow(&choice.when, &choice.unless))
        .ok_or(SagaRefusal::NoSuchChoice)?;
    let lacking = || match &choice.needs {
        Some(requirement) => SagaRefusal::Needs(requirement.text(content)),
        None => SagaRefusal::NeedsACompanion,
    };
    let rank = |person: &Person| {
        choice
            .test
            .map_or(0, |test| person.skill_progress(test.skill).rank())
    };
    let able = actors(campaign, encounter, choice);
    let best = able.iter().rev().max_by_key(|(_, person)| rank(person));
    let best = best
        .filter(|_| can_pay(campaign, choice))
        .ok_or_else(lacking)?;
    let &(by, person) = match by {
        Some(by) => able
            .iter()
            .find(|&&(id, _)| id == by)
            .ok_or(SagaRefusal::NotTheirs)?,
        None => best,
    };
    let chance = choice
        .test
        .map_or(100, |test| test_chance(test, rank(person)));
    Ok(AvailableChoice { choice, by, chance })
}

/// Lists those who could make a choice.
fn actors<'a>(
    campaign: &'a Campaign,
    encounter: &Encounter,
    choice: &ChoiceDef,
) -> Vec<(PersonId, &'a Person)> {
    let ids = match &choice.by {
        Some(role) => Vec::from_iter(encounter.cast.get(role).copied()),
        None => volunteers(campaign),
    };
    let people = ids
        .into_iter()
        .filter_map(|id| Some((id, campaign.company().person(id)?)));
    let is_able = |&(id, person): &(PersonId, &Person)| {
        let lacks_the_trait = matches!(&choice.needs, Some(ChoiceRequirement::Trait(needed)) if !person.traits.contains(needed));
        !lacks_the_trait && (id != PersonId::LEADER || !choice.risks_the_actor())
    };
    people.filter(is_able).collect()
}

fn can_pay(campaign: &Campaign, choice: &ChoiceDef) -> bool {
    let company = campaign.company();
    match &choice.needs {
        Some(ChoiceRequirement::Ore(ore)) => campaign.ore() >= (*ore).into(),
        Some(ChoiceRequirement::Supplies(supplies)) => company.supplies >= (*supplies).into(),
        Some(ChoiceRequirement::Good(id)) => company.stock(id) > 0,
        Some(ChoiceRequirement::Trait(_)) | None => true,
    }
}

/// Returns the percent chance that someone of this rank passes a test.
pub(crate) fn test_chance(test: SkillTest, rank: u32) -> u32 {
    let chance = BASE_TEST_CHANCE + CHANCE_PER_RANK * i64::from(rank)
        - CHANCE_PER_DIFFICULTY * i64::from(test.difficulty);
    chance.clamp(5, 95) as u32
}

pub(crate) fn answer(context: &mut CommandContext, index: usize, by: Option<PersonId>) {
    let (content, campaign) = (context.content, context.campaign());
    let (Ok(AvailableChoice { choice, by, chance }), Some(encounter)) = (
        available_choice(content, campaign, index, by),
        campaign.saga().encounter.clone(),
    ) else {
        return;
    };
    let key = [
        campaign.clock().ticks() as i64,
        index as i64,
        campaign.saga().annals.len() as i64,
    ];
    let is_success = rehearsal::fixed_result(campaign, choice).unwrap_or_else(|| {
        Stream::Answer
            .dice_at(campaign.world_seed(), &key)
            .chance(chance)
    });
    let actor = campaign.company().person(by);
    let mut cast = encounter.cast.clone();
    cast.insert(ACTOR_ROLE.into(), by);
    let entry = ChronicleEntry::Met {
        event: encounter.event.clone(),
        choice: index,
        is_success,
        by: actor
            .map(|person| person.character.name().to_owned())
            .unwrap_or_default(),
        cast: cast.clone(),
        planet: encounter.planet.clone(),
    };
    let answer = Some(EncounterAnswer {
        choice: index,
        is_success,
        by,
    });
    context.emit_saga(SagaEvent::Encounter(Some(
        Encounter {
            answer,
            ..encounter
        }
        .into(),
    )));
    context.add_to_chronicle(entry);
    if let Some(requirement) = &choice.needs {
        pay(context, requirement);
    }
    if let Some(test) = choice.test {
        skills::train(context, by, test.skill, SKILL_POINTS_PER_TEST);
    }
    for (role, consequence) in choice.outcome_for(is_success).consequences() {
        if let Some(&id) = cast.get(role.unwrap_or(ACTOR_ROLE)) {
            apply_consequence(context, id, consequence);
        }
    }
    sequels::drop_orphans(context);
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
    let has_no_choice = || {
        (0..MAX_CHOICES).all(|choice| available_choice(content, campaign, choice, None).is_err())
    };
    require(
        encounter.answer.is_some() || has_no_choice(),
        SagaRefusal::Unanswered,
    )
}

/// Leaves the event, for the fight that it brought or the event that follows directly.
pub(crate) fn move_on(context: &mut CommandContext) {
    let campaign = context.campaign();
    let Some(encounter) = campaign.saga().encounter.clone() else {
        return;
    };
    let outcome = current(context.content, campaign)
        .zip(encounter.answer)
        .and_then(|(event, answer)| {
            Some(
                event
                    .choices
                    .get(answer.choice)?
                    .outcome_for(answer.is_success),
            )
        });
    let mut consequences = outcome
        .into_iter()
        .flat_map(|outcome| outcome.consequences());
    let fight = consequences.find_map(|(_, consequence)| match consequence {
        Consequence::Fight(foes) => Some(foes),
        _ => None,
    });
    let (danger, has_ended) = (campaign.danger(), campaign.saga().fate.is_some());
    context.emit_saga(SagaEvent::Encounter(None));
    match fight {
        _ if has_ended => {}
        Some(foes) => spawn::begin_skirmish(context, foes, danger),
        None => _ = begin_direct_sequel(context, &encounter.occasion),
    }
}

/// Begins a sequel that was to follow its event directly. Returns whether there was one. If none
/// can happen they are dropped, or they would follow some other event or battle.
pub(crate) fn begin_direct_sequel(context: &mut CommandContext, occasion: &Occasion) -> bool {
    let has_begun = context.campaign().saga().fate.is_none()
        && (sequels::begin_one(context, occasion, |sequel, _| sequel.due.is_none())
            || rehearsal::begin_next(context));
    if !has_begun {
        sequels::drop_where(context, |_, sequel| sequel.due.is_none());
    }
    has_begun
}

impl ChoiceRequirement {
    /// Describes the requirement for the player.
    pub fn text(&self, content: &Content) -> Text {
        match self {
            Self::Trait(id) => text!(
                "someone with the trait {mark}",
                mark = content.people.traits.name_of(id)
            ),
            Self::Ore(ore) => text!("{ore} ore", ore = *ore),
            Self::Supplies(supplies) => text!("{supplies} supplies", supplies = *supplies),
            Self::Good(id) => content.battle.goods.name_of(id),
        }
    }
}
