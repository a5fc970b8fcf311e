//! What the event screen shows.

mod consequence;

use kernel::text;
use kernel::text::Text;

use super::text::{DOT, effect_lines, summarise};
use crate::common::tables::Table;
use crate::content::{Catalogue, ChoiceDef, ChoiceRequirement, Consequence, Content, Definition};
use crate::sky::encounter;
use crate::sky::encounter::{
    AvailableChoice, BASE_TEST_CHANCE, CHANCE_PER_DIFFICULTY, CHANCE_PER_RANK,
};
use crate::state::{Campaign, Person, PersonId};

/// What the story event screen shows.
#[derive(Default)]
pub struct EncounterView {
    pub emblem: String,
    pub title: Text,
    /// The event's scene, or its outcome once it is answered.
    pub prose: Text,
    /// The options. It is empty if the event can be left, and only then.
    pub choices: Vec<ChoiceView>,
    /// The choice that was made, and whether its test succeeded.
    pub verdict: Text,
    /// The consequences of that choice, one on each line.
    pub brought: Text,
    /// The company's ore, supplies and pursuit.
    pub stores: Text,
}

/// One option in a story event.
pub struct ChoiceView {
    pub label: Text,
    /// What it costs, who would try, and their chance.
    pub terms: Text,
    pub refusal: Option<Text>,
    pub hint: Text,
}

impl EncounterView {
    /// Builds the view of the current story event, or a placeholder if its mod is off.
    pub fn new(content: &Content, campaign: &Campaign) -> Self {
        let gone =
            text!("What came of this went with a mod that has been changed or switched off.");
        let Some(event) = encounter::current(content, campaign) else {
            return Self {
                emblem: "story/spyglass".into(),
                title: text!("Empty sky"),
                prose: gone,
                ..Self::default()
            };
        };
        let stores = text!(
            "{ore} ore · {supplies} supplies · pursuit {pursuit}",
            ore = campaign.ore(),
            supplies = campaign.company().supplies,
            pursuit = campaign.saga().pursuit
        );
        let scene = Self {
            emblem: format!("story/{}", event.emblem),
            title: event.name(),
            prose: event.blurb(),
            stores,
            ..Self::default()
        };
        let answer = campaign
            .saga()
            .encounter
            .as_ref()
            .and_then(|encounter| encounter.answer);
        let Some((answer, choice)) =
            answer.and_then(|answer| Some((answer, event.choices.get(answer.choice)?)))
        else {
            if encounter::check_answered(content, campaign).is_ok() {
                return Self {
                    prose: gone,
                    ..scene
                };
            }
            let choices = event
                .choices
                .iter()
                .enumerate()
                .map(|(index, choice)| ChoiceView::new(content, campaign, index, choice));
            return Self {
                choices: choices.collect(),
                ..scene
            };
        };
        let (outcome, name) = (
            choice.outcome_for(answer.is_success),
            campaign
                .company()
                .person(answer.by)
                .map(Person::name)
                .unwrap_or_default(),
        );
        let result = choice.test.map(|_| {
            if answer.is_success {
                text!("it works")
            } else {
                text!("it fails")
            }
        });
        Self {
            verdict: Text::join(
                DOT,
                [Text::phrase(choice.label.clone())]
                    .into_iter()
                    .chain(result),
            ),
            brought: Text::join(
                "\n",
                outcome.brings.iter().map(|consequence| {
                    Text::join(
                        ": ",
                        [
                            consequence.text(content, &name),
                            effects_of(content, campaign, answer.by, consequence),
                        ],
                    )
                }),
            ),
            prose: Text::phrase(outcome.text.clone()).with("name", name),
            ..scene
        }
    }
}

/// What a new trait, ailment or good does.
fn effects_of(
    content: &Content,
    campaign: &Campaign,
    by: PersonId,
    consequence: &Consequence,
) -> Text {
    let effects = match consequence {
        Consequence::Trait(id) => content
            .people
            .traits
            .by_id(id)
            .map(|definition| &definition.effects),
        Consequence::Ailment(id) => content
            .people
            .ailments
            .by_id(id)
            .map(|ailment| &ailment.effects),
        Consequence::Good(id) => {
            return content
                .battle
                .goods
                .by_id(id)
                .map(Definition::blurb)
                .unwrap_or_default();
        }
        _ => None,
    };
    let lines = effects
        .zip(campaign.stats(content, by))
        .map(|(effects, stats)| effect_lines(content, &stats, effects, ("", 0)));
    summarise(&lines.unwrap_or_default())
}

impl ChoiceView {
    fn new(content: &Content, campaign: &Campaign, index: usize, choice: &ChoiceDef) -> Self {
        let label = Text::phrase(choice.label.clone());
        let AvailableChoice { by, chance, .. } =
            match encounter::available_choice(content, campaign, index) {
                Ok(offer) => offer,
                Err(refusal) => {
                    return Self {
                        label,
                        terms: refusal.text(),
                        refusal: Some(refusal.text()),
                        hint: Text::default(),
                    };
                }
            };
        let person = campaign.company().person(by);
        let name = person.map(Person::name).unwrap_or_default();
        let need = choice.needs.as_ref().map(|need| match need {
            ChoiceRequirement::Trait(id) => text!(
                "{name} is {mark}",
                name = name.clone(),
                mark = content.people.traits.name_of(id)
            ),
            paid => text!("costs {what}", what = paid.text(content)),
        });
        let test = choice.test.map(|test| {
            text!(
                "{name}'s {skill}: {chance}%",
                name = name.clone(),
                skill = test.skill.label(),
                chance = chance
            )
        });
        let hint = choice.test.zip(person).map(|(test, person)| {
            let rank = person.skill_progress(test.skill).rank();
            text!(
                "{plain}%, plus {skilled} for rank {rank}, less {hard} for how hard it is.",
                plain = BASE_TEST_CHANCE,
                skilled = CHANCE_PER_RANK * i64::from(rank),
                rank = rank,
                hard = CHANCE_PER_DIFFICULTY * i64::from(test.difficulty)
            )
        });
        Self {
            label,
            terms: Text::join(DOT, need.into_iter().chain(test)).capitalised(),
            refusal: None,
            hint: hint.unwrap_or_default(),
        }
    }
}
