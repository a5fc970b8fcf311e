//! What the event screen shows.

mod choice;
mod consequence;

use std::collections::BTreeMap;

use kernel::text;
use kernel::text::Text;

pub use self::choice::ChoiceView;
use self::choice::{befallen, tallied};
use super::face::{Face, NamedFace};
use super::text::DOT;
use crate::battle::spawn;
use crate::content::{BackdropId, Catalogue, Content, Definition, EventDef, LEADER_ROLE, Moment};
use crate::state::{Campaign, Cast, Encounter, EncounterAnswer, Person, PersonId};
use crate::story::encounter::{self, ACTOR_ROLE};

const DECK: BackdropId = BackdropId::new("deck");
const CABIN: BackdropId = BackdropId::new("cabin");
const PORT: BackdropId = BackdropId::new("port");

/// What the story event screen shows.
#[derive(Default)]
pub struct EncounterView {
    pub emblem: String,
    pub backdrop: Option<BackdropId>,
    /// The members of the company who are in the scene, and the outsiders.
    pub company: Vec<NamedFace>,
    pub outsiders: Vec<NamedFace>,
    pub title: Text,
    /// The event's scene.
    pub prose: Text,
    /// Those who can step forward. It is empty if the player has no say in that.
    pub volunteers: Vec<Volunteer>,
    /// The options. It is empty if the event can be left, and only then.
    pub choices: Vec<ChoiceView>,
    /// The choice that was made, and whether its test succeeded.
    pub verdict: Text,
    /// What came of it.
    pub outcome: Text,
    /// The consequences of that choice, one on each line.
    pub brought: Text,
    /// The company's ore, supplies and pursuit.
    pub stores: Text,
}

/// Someone who can step forward, or with no id, whoever is best at each choice.
pub struct Volunteer {
    pub id: Option<PersonId>,
    pub face: Option<Face>,
    pub name: Text,
}

impl EncounterView {
    /// Builds the view of the current story event, or a placeholder if its mod is off. `volunteer`
    /// is whoever the player has picked to step forward.
    pub fn new(content: &Content, campaign: &Campaign, volunteer: Option<PersonId>) -> Self {
        let gone =
            text!("What came of this went with a mod that has been changed or switched off.");
        let Some((event, encounter)) =
            encounter::current(content, campaign).zip(campaign.saga().encounter.as_ref())
        else {
            return Self {
                emblem: "story/spyglass".into(),
                title: text!("Empty sky"),
                prose: gone,
                ..Self::default()
            };
        };
        let scene = Self::scene(content, campaign, event, encounter);
        let answered = encounter
            .answer
            .and_then(|answer| scene_after(content, campaign, event, encounter, answer));
        if let Some((verdict, outcome, brought)) = answered {
            return Self {
                verdict,
                outcome,
                brought,
                ..scene
            };
        }
        if encounter::check_answered(content, campaign).is_ok() {
            return Self {
                outcome: gone,
                ..scene
            };
        }
        let choices = event.choices.iter().enumerate();
        let choices =
            choices.filter_map(|choice| ChoiceView::new(content, campaign, choice, volunteer));
        Self {
            choices: choices.collect(),
            volunteers: volunteers(content, campaign, event, encounter),
            ..scene
        }
    }

    fn scene(
        content: &Content,
        campaign: &Campaign,
        event: &EventDef,
        encounter: &Encounter,
    ) -> Self {
        let mut ids = Vec::from_iter(
            event
                .roles
                .iter()
                .filter_map(|role| encounter.cast.get(&role.id).copied()),
        );
        let actor = encounter.answer.map(|answer| answer.by);
        let lone_leader = ids.is_empty().then_some(PersonId::LEADER);
        ids.extend(actor.or(lone_leader).filter(|id| !ids.contains(id)));
        let people = ids
            .into_iter()
            .filter_map(|id| campaign.company().person(id));
        let speakers = event
            .speakers
            .iter()
            .filter_map(|id| content.saga.speakers.by_id(id));
        let filled = |text| with_cast(text, campaign, event, &encounter.cast, &encounter.planet);
        Self {
            emblem: format!("story/{}", event.emblem),
            backdrop: Some(backdrop(content, campaign, event, encounter)),
            company: people
                .map(|person| NamedFace::of(content, person))
                .collect(),
            outsiders: speakers
                .map(|speaker| NamedFace {
                    face: Face::written(content, &speaker.face),
                    name: speaker.name().capitalised(),
                })
                .collect(),
            title: filled(event.name()),
            prose: filled(event.blurb()),
            stores: text!(
                "{ore} ore · {supplies} supplies · pursuit {pursuit}",
                ore = campaign.ore(),
                supplies = campaign.company().supplies,
                pursuit = campaign.saga().pursuit
            ),
            ..Self::default()
        }
    }
}

/// Fills a story's text with the names of its cast, and of the world where it happens. An older
/// save, or one from before a mod changed the event, may lack either.
pub(super) fn with_cast(
    text: Text,
    campaign: &Campaign,
    event: &EventDef,
    cast: &Cast,
    planet: &str,
) -> Text {
    let planet = match planet {
        "" => text!("a small world"),
        name => Text::verbatim(name),
    };
    let mut roles = BTreeMap::from_iter(event.roles.iter().map(|role| (role.id.as_str(), None)));
    roles.insert(LEADER_ROLE, Some(PersonId::LEADER));
    roles.extend(cast.iter().map(|(role, &id)| (role.as_str(), Some(id))));
    let roles = roles.into_iter();
    roles.fold(text.with("planet", planet), |text, (role, id)| {
        let person = id.and_then(|id| campaign.company().person(id));
        let name = person.map_or(text!("one of the company"), Person::short_name);
        text.with(role.to_owned(), name)
    })
}

/// Returns the verdict, the prose and the consequences of an answer.
fn scene_after(
    content: &Content,
    campaign: &Campaign,
    event: &EventDef,
    encounter: &Encounter,
    answer: EncounterAnswer,
) -> Option<(Text, Text, Text)> {
    let choice = event.choices.get(answer.choice)?;
    let (outcome, mut cast) = (
        choice.outcome_for(answer.is_success),
        encounter.cast.clone(),
    );
    cast.insert(ACTOR_ROLE.into(), answer.by);
    let filled = |words: &String| {
        with_cast(
            Text::phrase(words.clone()),
            campaign,
            event,
            &cast,
            &encounter.planet,
        )
    };
    let result = choice.test.map(|_| {
        if answer.is_success {
            text!("it works")
        } else {
            text!("it fails")
        }
    });
    let brought = befallen(encounter, outcome, answer.by).map(|(id, consequence)| {
        let what = consequence.text_for(content, campaign, id, &cast);
        Text::join(". ", [what, consequence.details(content, campaign, id)])
    });
    Some((
        Text::join(DOT, [filled(&choice.label)].into_iter().chain(result)),
        filled(&outcome.text),
        Text::join("\n", tallied(brought)),
    ))
}

fn backdrop(
    content: &Content,
    campaign: &Campaign,
    event: &EventDef,
    encounter: &Encounter,
) -> BackdropId {
    let ground = campaign
        .planet_under_fleet(content)
        .filter(|_| campaign.landing().is_some());
    let arena = ground.and_then(|planet| {
        spawn::arenas_for(content, planet.kind.id.as_str())
            .first()
            .copied()
    });
    let own = event
        .backdrop
        .clone()
        .or(arena.map(|arena| arena.backdrop.clone()));
    own.unwrap_or(match encounter.occasion.moment {
        Moment::Camp => CABIN,
        Moment::Port => PORT,
        _ => DECK,
    })
}

/// Lists those present, if there are several and it matters to some choice which of them acts.
fn volunteers(
    content: &Content,
    campaign: &Campaign,
    event: &EventDef,
    encounter: &Encounter,
) -> Vec<Volunteer> {
    let present = encounter::volunteers(campaign);
    if present.len() < 2
        || encounter.answer.is_some()
        || !event.choices.iter().any(encounter::needs_a_volunteer)
    {
        return Vec::new();
    }
    let best = Volunteer {
        id: None,
        face: None,
        name: text!("The best at it"),
    };
    let people = present.into_iter().filter_map(|id| {
        let person = campaign.company().person(id)?;
        Some(Volunteer {
            id: Some(id),
            face: Some(Face::of(content, person)),
            name: person.short_name(),
        })
    });
    [best].into_iter().chain(people).collect()
}
