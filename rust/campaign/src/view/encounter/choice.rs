//! One choice of a story event: who would act, and what is at stake.

use kernel::text;
use kernel::text::Text;

use super::with_cast;
use crate::common::refusal::SagaRefusal;
use crate::common::tables::Table;
use crate::content::{
    Catalogue, ChoiceDef, ChoiceOutcome, ChoiceRequirement, Consequence, Content,
};
use crate::pipeline::Command;
use crate::state::{Campaign, Encounter, Person, PersonId};
use crate::story::encounter::{
    self, AvailableChoice, BASE_TEST_CHANCE, CHANCE_PER_DIFFICULTY, CHANCE_PER_RANK,
};
use crate::view::text::DOT;

/// One option in a story event.
pub struct ChoiceView {
    /// Its place among the event's choices, some of which may not be shown.
    pub index: usize,
    pub label: Text,
    /// What it costs, who would try, and their chance.
    pub terms: Text,
    /// What it brings: on one line, or with a test on one for each way that it can go.
    pub stakes: Text,
    /// Whether it could start a fight, or cost the company someone.
    pub is_grave: bool,
    pub refusal: Option<Text>,
    /// How the chance is worked out, and what the things at stake do.
    pub hint: Text,
    pub command: Command,
}

impl ChoiceView {
    /// Builds the view of a choice as `volunteer` would make it, or if they can't, whoever is best
    /// at it. It is `None` for a choice that is not shown.
    pub(super) fn new(
        content: &Content,
        campaign: &Campaign,
        (index, choice): (usize, &ChoiceDef),
        volunteer: Option<PersonId>,
    ) -> Option<Self> {
        let encounter = campaign.saga().encounter.as_ref()?;
        let available = |by| encounter::available_choice(content, campaign, index, by);
        let label = with_cast(
            Text::phrase(choice.label.clone()),
            campaign,
            encounter::current(content, campaign)?,
            &encounter.cast,
            &encounter.planet,
        );
        let AvailableChoice { by, chance, .. } =
            match available(volunteer).or_else(|_| available(None)) {
                Ok(offer) => offer,
                Err(SagaRefusal::NoSuchChoice) => return None,
                Err(refusal) => {
                    return Some(Self {
                        index,
                        label,
                        terms: refusal.text(),
                        stakes: Text::default(),
                        is_grave: false,
                        refusal: Some(refusal.text()),
                        hint: Text::default(),
                        command: Command::Answer(index),
                    });
                }
            };
        let person = campaign.company().person(by)?;
        let stakes_of = |outcome| {
            let all = befallen(encounter, outcome, by).map(|(id, consequence)| {
                consequence.text_for(content, campaign, id, &encounter.cast)
            });
            Some(Text::join(DOT, tallied(all))).filter(|stakes| !stakes.is_empty())
        };
        let stakes = match &choice.failure {
            None => stakes_of(&choice.outcome)
                .unwrap_or(text!("It costs nothing, and will be remembered")),
            Some(failure) => {
                let [success, failure] = [&choice.outcome, failure]
                    .map(|outcome| stakes_of(outcome).unwrap_or(text!("nothing")));
                text!(
                    "If it works: {success}\nIf not: {failure}",
                    success = success,
                    failure = failure
                )
            }
        };
        let all = || {
            choice
                .outcomes()
                .flat_map(|outcome| befallen(encounter, outcome, by))
        };
        let details = all().filter_map(|(id, consequence)| {
            let details =
                Some(consequence.details(content, campaign, id)).filter(|text| !text.is_empty())?;
            Some(Text::join(
                ": ",
                [
                    consequence.text_for(content, campaign, id, &encounter.cast),
                    details,
                ],
            ))
        });
        Some(Self {
            index,
            label,
            terms: terms(content, choice, person, chance),
            stakes,
            is_grave: all().any(|(_, brought)| {
                brought.takes_the_person() || matches!(brought, Consequence::Fight(_))
            }),
            refusal: None,
            hint: Text::join(
                "\n",
                chance_explained(choice, person).into_iter().chain(details),
            ),
            command: Command::AnswerBy {
                choice: index,
                person: by,
            },
        })
    }
}

/// Lists what an outcome brings, each with the person whom it befalls.
pub(super) fn befallen<'a>(
    encounter: &Encounter,
    outcome: &'a ChoiceOutcome,
    by: PersonId,
) -> impl Iterator<Item = (PersonId, &'a Consequence)> {
    outcome
        .consequences()
        .filter_map(move |(role, consequence)| {
            let id = role.map_or(Some(by), |role| encounter.cast.get(role).copied())?;
            Some((id, consequence))
        })
}

/// Writes each run of equal lines once, with how many there are.
pub(super) fn tallied(lines: impl Iterator<Item = Text>) -> Vec<Text> {
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    let runs = lines.chunk_by(|first, second| first == second);
    runs.map(|run| match run.len() {
        1 => run[0].clone(),
        count => text!("{what} (×{count})", what = run[0].clone(), count = count),
    })
    .collect()
}

fn terms(content: &Content, choice: &ChoiceDef, person: &Person, chance: u32) -> Text {
    let need = choice.needs.as_ref().map(|need| match need {
        ChoiceRequirement::Trait(id) => text!(
            "{name} ({mark})",
            name = person.short_name(),
            mark = content.people.traits.name_of(id)
        ),
        paid => text!("costs {what}", what = paid.text(content)),
    });
    let test = choice.test.map(|test| {
        text!(
            "{name}'s {skill}: {chance}%",
            name = person.short_name(),
            skill = test.skill.label(),
            chance = chance
        )
    });
    Text::join(DOT, need.into_iter().chain(test)).capitalised()
}

fn chance_explained(choice: &ChoiceDef, person: &Person) -> Option<Text> {
    let test = choice.test?;
    let rank = person.skill_progress(test.skill).rank();
    Some(text!(
        "{plain}%, plus {skilled} for rank {rank}, less {hard} for how hard it is.",
        plain = BASE_TEST_CHANCE,
        skilled = CHANCE_PER_RANK * i64::from(rank),
        rank = rank,
        hard = CHANCE_PER_DIFFICULTY * i64::from(test.difficulty)
    ))
}
