//! The character screen: one person's pages.

mod assignments;
mod gear;
mod skills;
mod stats;
mod traits;

use kernel::text;
use kernel::text::Text;

use self::assignments::assignment_name;
use super::face::Face;
use super::pages::{Entry, Page, PersonView, SUMMARY, Section};
use super::text::{Line, character, summarise};
use crate::common::tables::{Attribute, Calling, Channel, Table};
use crate::content::{Catalogue, Content};
use crate::state::{Campaign, Person, PersonId};

const SUMMARY_CHANNELS: [Channel; 4] = [
    Channel::MoveSpeed,
    Channel::ResourceFidelity,
    Channel::CraftQuality,
    Channel::RitualPower,
];
const SUMMARY_LENGTH: usize = 3;

/// One person in the list of the company.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RosterCard {
    pub id: PersonId,
    pub name: Text,
    pub face: Face,
    pub calling: Calling,
    /// Their race and calling, in words.
    pub lineage: Text,
    pub assignment: Text,
}

/// Builds a card for each named person, with the leader first.
pub fn roster(content: &Content, campaign: &Campaign) -> Vec<RosterCard> {
    let card = |(id, person): (PersonId, &Person)| {
        let (race, calling) = (person.character.race(), person.character.calling());
        RosterCard {
            id,
            name: person.name(),
            face: Face::of(content, person),
            calling,
            lineage: character::race_and_calling(content, Some(race), Some(calling)),
            assignment: assignment_name(content, campaign, person.assignment),
        }
    };
    campaign.company().roster().map(card).collect()
}

impl PersonView<'_> {
    /// Builds the pages of the character screen.
    pub fn sheet_pages(&self) -> Vec<Page> {
        let page = |title, sections| Page { title, sections };
        let mut traits = self.trait_sections();
        traits.push(self.grants());
        let body = vec![
            self.conditions(),
            self.injuries(),
            self.pools(),
            self.recovery(),
        ];
        let growth = vec![
            self.skills(),
            self.affinities(),
            self.techniques(),
            self.exercises(),
            self.breakthroughs(),
        ];
        let gear = self
            .gear_sections()
            .into_iter()
            .chain([self.hold()])
            .collect();
        let work = [self.assignment()]
            .into_iter()
            .chain(self.assignment_options())
            .collect();
        vec![
            page(text!("Overview"), self.overview()),
            page(text!("Traits"), traits),
            page(text!("Body"), body),
            page(text!("Growth"), growth),
            page(text!("Channels"), self.channel_sections()),
            page(text!("Gear"), gear),
            page(text!("Work"), work),
            page(text!("History"), vec![self.history()]),
        ]
    }

    /// Builds one row with all five attributes, which opens to show how each was rolled.
    fn scores(&self) -> Entry {
        let views = Vec::from_iter(
            Attribute::ALL
                .iter()
                .map(|&attribute| self.person.character.score_view(self.content, attribute)),
        );
        let brief = views
            .iter()
            .map(|score| Line::new(score.abbreviation.clone(), score.value));
        Entry {
            blurb: Text::join("\n", views.iter().map(|score| score.explanation.clone())),
            ..Entry::new("attributes", summarise(&Vec::from_iter(brief)))
        }
    }

    fn overview(&self) -> Vec<Section> {
        let traits = self.trait_sections().into_iter().flat_map(|section| {
            let group = Text::phrase(section.id);
            section.entries.into_iter().map(move |entry| Entry {
                value: group.clone(),
                summary: Text::default(),
                ..entry
            })
        });
        let mut skills = self.skills().entries;
        skills.sort_by_key(|entry| std::cmp::Reverse((entry.number.clone(), entry.meter)));
        let skills = skills.into_iter().take(SUMMARY_LENGTH).map(|entry| Entry {
            summary: Text::default(),
            ..entry
        });
        let channels = SUMMARY_CHANNELS
            .iter()
            .filter_map(|channel| self.content.people.channels.by_id(channel.id()));
        vec![
            Section::new(SUMMARY, text!("Attributes"), [self.scores()]),
            self.assignment(),
            self.conditions(),
            self.injuries(),
            Section::new(SUMMARY, text!("Traits"), traits),
            Section::new(
                SUMMARY,
                text!("Channels"),
                channels.map(|channel| self.channel(channel)),
            ),
            Section::new(SUMMARY, text!("Best skills"), skills),
            Section::new(
                SUMMARY,
                text!("Lately"),
                self.history().entries.into_iter().take(SUMMARY_LENGTH),
            ),
        ]
    }
}
