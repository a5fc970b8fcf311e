//! One race or one calling as a player would meet it, for the designer who is editing it.

use kernel::text;
use kernel::text::Text;

use super::preview::person;
use super::{CallingCard, CardBuilder, RaceCard};
use crate::common::tables::Pool;
use crate::content::{
    CallingDef, CallingId, Catalogue, Content, Definition, Origin, RaceId, TechniqueDef,
    TechniqueUnlock,
};
use crate::person::creation::{Draft, random_draft_of};
use crate::state::Stats;
use crate::view::battle::Look;
use crate::view::face::Face;
use crate::view::text::character;

/// How many sample people are shown.
const SAMPLES: i64 = 4;

/// A race's or a calling's card, what creation says of it, and some people who have it.
pub struct Showcase {
    pub race: Option<RaceCard>,
    pub calling: Option<CallingCard>,
    /// The story of the first of the people.
    pub story: Text,
    /// For a calling: its mechanics, what it begins with and learns, and which origins offer it.
    pub facts: Text,
    pub people: Vec<Sample>,
}

/// Someone who could be met as a recruit.
pub struct Sample {
    pub name: Text,
    /// Their race, their calling and their health.
    pub summary: Text,
    pub face: Face,
    pub look: Look,
}

impl Showcase {
    /// Shows off the race, the calling or both. Each `batch` has other people. It returns `None` if
    /// the content lacks one that is asked for.
    pub fn new(
        content: &Content,
        race: Option<&RaceId>,
        calling: Option<&CallingId>,
        batch: u16,
    ) -> Option<Self> {
        let race_def = race.map_or(Some(None), |id| content.races.by_id(id).map(Some))?;
        let calling_def = calling.map_or(Some(None), |id| content.callings.by_id(id).map(Some))?;
        let seeds = (0..SAMPLES).map(|index| i64::from(batch) * SAMPLES + index);
        let drafts = Vec::from_iter(
            seeds.map(|seed| random_draft_of(content, &Origin::default(), seed, race, calling)),
        );
        let draft = drafts.first()?;
        let (cards, first) = (CardBuilder { content, draft }, draft.choices());
        Some(Self {
            race: race_def.map(|race| cards.race(race)),
            calling: calling_def.map(|calling| cards.calling(calling)),
            story: character::story(content, first.race.as_ref(), first.calling.as_ref()),
            facts: calling_def
                .map(|calling| facts(content, calling))
                .unwrap_or_default(),
            people: drafts
                .iter()
                .filter_map(|draft| sample(content, draft))
                .collect(),
        })
    }
}

fn sample(content: &Content, draft: &Draft) -> Option<Sample> {
    let person = person(content, draft.choices())?;
    let (race, calling) = (person.character.race(), person.character.calling());
    let health = Stats::of(content, &person).maximum(Pool::Health);
    let summary = [
        character::race_and_calling(content, Some(race), Some(calling)),
        text!("{health} health", health = health),
    ];
    Some(Sample {
        name: person.name(),
        summary: Text::join("\n", summary),
        face: Face::of(content, &person),
        look: Look::of_party(content, [&person].into_iter()).pop()?,
    })
}

fn facts(content: &Content, calling: &CallingDef) -> Text {
    let gear = content
        .people
        .items
        .iter()
        .filter(|item| calling.is_issued(item));
    let origins = content
        .origins()
        .iter()
        .filter(|origin| origin.allows(content, calling));
    let techniques = own_techniques(content, calling).into_iter();
    let lists = [
        (
            text!("Begins with: {list}."),
            Text::join(", ", gear.map(Definition::name)),
        ),
        (
            text!("Learns: {list}."),
            Text::join(", ", techniques.map(Definition::name)),
        ),
        (
            text!("Offered by: {list}."),
            Text::join(", ", origins.map(Origin::name)),
        ),
    ];
    let lines = lists.into_iter().filter(|(_, list)| !list.is_empty());
    let lines = lines.map(|(line, list)| line.with("list", list));
    let opening = [
        calling.blurb(),
        calling.plays(),
        character::calling_detail(content, calling),
    ];
    Text::join("\n", opening.into_iter().chain(lines))
}

/// Lists the techniques that come of a calling's talent, in the order that they are found.
fn own_techniques<'a>(content: &'a Content, calling: &CallingDef) -> Vec<&'a TechniqueDef> {
    let (mut found, mut rest): (Vec<_>, Vec<_>) = content
        .people
        .techniques
        .iter()
        .partition(|technique| calling.begins_with(technique));
    let mut proved = 0;
    while let Some(&known) = found.get(proved) {
        found.extend(rest.extract_if(
            ..,
            |next| matches!(&next.learned, TechniqueUnlock::After(id) if *id == known.id),
        ));
        proved += 1;
    }
    found
}
