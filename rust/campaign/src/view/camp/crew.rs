//! The camp pages about people: the unnamed crew, and the candidates for recruiting.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{Attribute, CrewJob, MAX_PEOPLE, Table};
use crate::company;
use crate::company::Order;
use crate::content::Definition;
use crate::state::{Person, SAILING_PER_DECKHAND, SUPPLIES_PER_FORAGER, YIELD_PER_DIGGER};
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::{DOT, Line, character, content_words, out_of, summarise};

impl PersonView<'_> {
    pub(super) fn crew(&self) -> Section {
        let company = self.campaign.company();
        let entry = |&to: &CrewJob| {
            let summary = match to {
                CrewJob::Deckhands => text!(
                    "Each adds {share} in a hundred to the fleet's speed.",
                    share = SAILING_PER_DECKHAND
                ),
                CrewJob::Diggers => text!(
                    "Each adds {share} in a hundred to every extractor.",
                    share = YIELD_PER_DIGGER
                ),
                CrewJob::Foragers => text!(
                    "Each brings in {supplies} supply a day.",
                    supplies = SUPPLIES_PER_FORAGER
                ),
            };
            let entry = Entry {
                value: company.hands(to).into(),
                summary,
                ..Entry::new(to.id(), to.label().capitalised())
            };
            let others = CrewJob::ALL.iter().filter(|&&from| from != to);
            others.fold(entry, |entry, &from| {
                entry.with_action(
                    text!("One from the {job}", job = from.label()),
                    Order::MoveHand { from, to },
                )
            })
        };
        Section::new("crew", text!("Crew"), CrewJob::ALL.iter().map(entry))
            .with_note(text!("{hands} hands", hands = company.all_hands()))
    }

    pub(super) fn recruits(&self) -> Section {
        let planet = self.campaign.planet_under_fleet(self.content);
        let waiting = planet
            .iter()
            .flat_map(|planet| company::candidates(self.content, self.campaign, planet.chunk));
        let berths = out_of(
            self.campaign.company().people.len() as i64,
            MAX_PEOPLE as i64,
        );
        let nobody = if planet.is_some() {
            text!("No one else here will come.")
        } else {
            text!("People are found on worlds. Make camp over one that you hold.")
        };
        Section::new(
            "recruits",
            text!("People who would come"),
            waiting.map(|(number, person)| self.candidate(number, &person)),
        )
        .with_note(text!("berths {berths}", berths = berths))
        .with_empty_text(nobody)
    }

    fn candidate(&self, candidate: usize, person: &Person) -> Entry {
        let (character, traits) = (&person.character, &self.content.people.traits);
        let lineage = character::race_and_calling(
            self.content,
            Some(character.race()),
            Some(character.calling()),
        );
        let held = || {
            traits
                .iter()
                .filter(|definition| person.traits.contains(&definition.id))
        };
        let scores = Attribute::ALL.iter().map(|&attribute| {
            Line::new(attribute.abbreviation(), character.attributes()[attribute])
        });
        let mut lines = vec![
            Line::new(text!("Scores"), summarise(&Vec::from_iter(scores))),
            Line::new(
                text!("Skills"),
                Text::join(
                    ", ",
                    person.skills.keys().map(|skill| content_words(skill.id())),
                ),
            ),
        ];
        lines.extend(held().map(|definition| {
            Line::new(
                definition.name(),
                summarise(&self.effect_lines(&definition.effects, ("", 0))),
            )
        }));
        let entry = Entry {
            value: text!("{ore} ore", ore = company::recruit_price(self.campaign)),
            summary: Text::join(
                DOT,
                [lineage].into_iter().chain(held().map(Definition::name)),
            ),
            lines,
            ..Entry::new(candidate.to_string(), person.name())
        };
        entry.with_action(text!("Take them on"), Order::Recruit { candidate })
    }
}
