//! The campaign as a story, written from what happened: the ending, or the tale so far.

mod chapters;
mod entry;
mod route;

use kernel::text;
use kernel::text::Text;

pub use self::chapters::{Chapter, Passage};
pub use self::entry::Notice;
pub use self::route::{Landmark, LandmarkKind, RouteView};
use super::face::Face;
use super::sky::ObjectiveView;
use super::text::{DOT, character};
use crate::content::{Catalogue, Content, Definition, TraitGroup};
use crate::state::{Absence, Campaign, Person, PersonId};
use crate::story::ending;

/// What the chronicle screen shows: the ending or the current goal, and the story so far.
pub struct ChronicleView {
    pub emblem: String,
    pub title: Text,
    /// A line of totals, such as days and battles.
    pub tally: Text,
    pub prose: Text,
    pub route: RouteView,
    pub chapters: Vec<Chapter>,
    /// Everyone who ever joined, with the leader first.
    pub people: Vec<Biography>,
}

/// What became of one person.
pub struct Biography {
    pub face: Face,
    pub name: Text,
    /// Their race and calling, their marks, and whether they are gone.
    pub summary: Text,
    /// Their line of the ending, or until then what they want.
    pub fate: Text,
    pub is_gone: bool,
}

impl ChronicleView {
    /// Builds the chronicle of a campaign, whether or not it has ended.
    pub fn new(content: &Content, campaign: &Campaign) -> Self {
        let (saga, ending) = (campaign.saga(), ending::shown(content, campaign));
        let leader = campaign.company().people.first().map(Person::name);
        let tally = [
            campaign.clock().day_text(),
            text!("worlds: {worlds}", worlds = campaign.worlds_held()),
            text!(
                "battles: {battles}, {defeats} lost",
                battles = campaign.battles(),
                defeats = saga.defeats()
            ),
            content.saga.difficulties.name_of(&saga.difficulty),
            text!("seed {seed}", seed = campaign.world_seed()),
        ];
        Self {
            emblem: ending.map_or("story/roll", |ending| &ending.emblem).into(),
            title: ending.map_or(text!("The tale so far"), Definition::name),
            tally: Text::join(DOT, tally),
            prose: ending.map_or_else(
                || ObjectiveView::new(content, campaign).text,
                |ending| ending.blurb().with("name", leader.unwrap_or_default()),
            ),
            route: RouteView::new(content, campaign),
            chapters: chapters::all(content, campaign),
            people: biographies(content, campaign),
        }
    }
}

fn biographies(content: &Content, campaign: &Campaign) -> Vec<Biography> {
    let (people, company) = (&content.people, campaign.company());
    let epilogues = ending::epilogues(content, campaign);
    let leader = company
        .people
        .first()
        .map(Person::short_name)
        .unwrap_or_default();
    let biography = |(id, person): (PersonId, &Person)| {
        let (race, calling) = (person.character.race(), person.character.calling());
        let traits = person
            .traits
            .iter()
            .filter_map(|id| people.traits.by_id(id));
        let marks = traits.filter(|definition| definition.group == TraitGroup::Acquired);
        let absence = person.absence.map(|absence| match absence {
            Absence::Captive => text!("in prison"),
            Absence::Departed => text!("left"),
            Absence::Dead => text!("dead"),
        });
        let summary = [
            character::race_and_calling(content, Some(race), Some(calling)),
            Text::join(", ", marks.map(Definition::name)),
            absence.unwrap_or_default(),
        ];
        let fate = if campaign.saga().fate.is_some() {
            let line = epilogues.iter().find(|(owner, _)| *owner == id);
            line.map(|(_, line)| Text::phrase(line.text.clone()).with("leader", leader.clone()))
        } else {
            let want = person
                .want
                .as_ref()
                .and_then(|want| people.wants.by_id(want));
            want.map(|want| text!("Wants to {want}.", want = want.name()))
        };
        Biography {
            face: Face::of(content, person),
            name: person.name(),
            summary: Text::join(DOT, summary),
            fate: fate.unwrap_or_default().with("name", person.short_name()),
            is_gone: person.absence.is_some(),
        }
    };
    company.everyone().map(biography).collect()
}
