//! The character screen: one person's pages.

mod assignments;
mod choices;
mod gear;
mod gear_comparison;
mod introduction;
mod others;
mod skills;
mod stats;
mod traits;
mod troubles;
mod want;

use kernel::text;
use kernel::text::Text;

use self::assignments::assignment_name;
use super::face::Face;
use super::pages::{Entry, Page, PersonView, SUMMARY, Section};
use super::text::{Line, character, summarise};
use crate::common::tables::{Attribute, Table};
use crate::content::{Catalogue, Content, Definition};
use crate::state::{Absence, Campaign, Person, PersonId};

/// How many entries of their history the first page shows.
const SUMMARY_LENGTH: usize = 3;

/// One person in the list of the company.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RosterCard {
    pub id: PersonId,
    pub name: Text,
    pub face: Face,
    /// The picture of their calling.
    pub emblem: String,
    /// Their race and calling, in words.
    pub lineage: Text,
    pub assignment: Text,
}

/// Builds a card for each named person who is with the company, with the leader first.
pub fn roster(content: &Content, campaign: &Campaign) -> Vec<RosterCard> {
    let card = |(id, person): (PersonId, &Person)| {
        let (race, calling) = (person.character.race(), person.character.calling());
        RosterCard {
            id,
            name: person.name(),
            face: Face::of(content, person),
            emblem: person.character.calling_in(content).picture(),
            lineage: character::race_and_calling(content, Some(race), Some(calling)),
            assignment: assignment_name(content, campaign, person.assignment),
        }
    };
    campaign.company().roster().map(card).collect()
}

impl PersonView<'_> {
    /// Builds the pages of the character screen.
    pub fn sheet_pages(&self) -> Vec<Page> {
        let page = Page::new;
        let mut traits = self.trait_sections();
        traits.extend([self.ties(), self.grants()]);
        let body = vec![
            self.conditions(),
            self.injuries(),
            self.pools(),
            self.recovery(),
        ];
        let growth = vec![
            self.skills(),
            self.affinities(),
            self.perks(),
            self.techniques(),
            self.exercises(),
            self.breakthroughs(),
        ];
        let mut channels = self.channel_sections();
        if let Some(attributes) = channels.last_mut() {
            attributes.entries.push(self.scores());
        }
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
            self.first_page(),
            page(text!("Traits"), traits),
            page(text!("Body"), body),
            page(text!("Growth"), growth),
            page(text!("Channels"), channels),
            page(text!("Gear"), gear),
            page(text!("Work"), work),
            page(text!("History"), vec![self.history(), self.all_absent()]),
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
            summary: summarise(&Vec::from_iter(brief)),
            ..Entry::new("rolls", text!("How they were rolled"))
        }
    }

    /// Builds the page that the screen opens on. It is all plain words, and leaves the channels to
    /// each entry's detail and to the later pages.
    fn first_page(&self) -> Page {
        let people = &self.content.people;
        let perks = self
            .person
            .perks
            .iter()
            .filter_map(|id| people.perks.by_id(id));
        let traits = self
            .person
            .traits
            .iter()
            .filter_map(|id| people.traits.by_id(id));
        let marks = traits
            .filter(|definition| definition.earned.is_some())
            .map(|mark| {
                let deed = self.deed_behind(mark);
                Entry {
                    summary: if deed.is_empty() { mark.blurb() } else { deed },
                    ..self.trait_entry(mark)
                }
            });
        let known_for = marks.chain(perks.map(|perk| Entry {
            value: text!("perk"),
            ..self.plain_perk(perk)
        }));
        let lately = self.history().entries.into_iter().take(SUMMARY_LENGTH);
        let left = [
            Some(self.troubles()),
            self.want().unless_empty(),
            self.ties().unless_empty(),
            Some(self.assignment()),
        ];
        let right = [
            self.perk_offer().unless_empty(),
            Some(self.next_steps()),
            self.absent(SUMMARY, text!("Waiting for rescue"), |absence| {
                absence == Absence::Captive
            })
            .unless_empty(),
            Section::new(SUMMARY, text!("Known for"), known_for).unless_empty(),
            Some(Section::new(SUMMARY, text!("Lately"), lately)),
        ];
        Page {
            introduction: self.introduction(),
            ..Page::with_columns(
                text!("Person"),
                left.into_iter().flatten().collect(),
                right.into_iter().flatten().collect(),
            )
        }
    }
}
