//! The camp page on which a port's candidates stand beside someone of the company.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{Attribute, Channel, MAX_PEOPLE, Pool, Table};
use crate::company;
use crate::company::Order;
use crate::content::{Catalogue, Definition, TraitDef, WantDef};
use crate::state::{Person, Stats};
use crate::view::face::Face;
use crate::view::pages::{
    Comparison, ComparisonHead, ComparisonRow, Entry, Lineup, Page, PersonView, Section,
};
use crate::view::text::{
    DOT, Line, character, effect_lines, listed, out_of, reaction_texts, summarise,
};

impl PersonView<'_> {
    pub(super) fn recruit_page(&self) -> Page {
        let planet = self.campaign.planet_under_fleet(self.content);
        let waiting = planet
            .iter()
            .flat_map(|planet| company::candidates(self.content, self.campaign, planet.chunk));
        let waiting = Vec::from_iter(waiting);
        let people = self.campaign.company().people.iter();
        let berths = people.filter(|person| !person.has_gone_for_good()).count();
        let nobody = if planet.is_some() {
            text!("No one else here will come.")
        } else {
            text!("People are found on worlds. Make camp over one that you hold.")
        };
        let entries = waiting
            .iter()
            .map(|(number, person)| self.candidate(*number, person));
        let section = Section::new("recruits", text!("People who would come"), entries)
            .with_note(text!(
                "berths {berths}",
                berths = out_of(berths as i64, MAX_PEOPLE as i64)
            ))
            .with_empty_text(nobody);
        let mut page = Page::new(text!("Recruit"), vec![self.hands_for_hire()]);
        if waiting.is_empty() {
            page.sections.insert(0, section);
        } else {
            let comparison = self.beside(waiting.iter().map(|(_, person)| person));
            page.lineup = Some(Lineup {
                section,
                comparison,
            });
        }
        page
    }

    /// Sets the candidates beside this person.
    fn beside<'a>(&'a self, candidates: impl Iterator<Item = &'a Person>) -> Comparison {
        let content = self.content;
        let everyone = [self.person].into_iter().chain(candidates);
        let everyone = Vec::from_iter(everyone.map(|person| (person, Stats::of(content, person))));
        let words = |label, of: &dyn Fn(&Person, &Stats) -> Text| {
            ComparisonRow::plain(
                label,
                everyone.iter().map(|(person, stats)| of(person, stats)),
            )
        };
        let numbers = |label, of: fn(&Stats) -> i64| {
            ComparisonRow::of_numbers(label, everyone.iter().map(|(_, stats)| of(stats)))
        };
        let price = text!("{ore} ore", ore = company::recruit_price(self.campaign));
        let prices = [text!("already aboard")]
            .into_iter()
            .chain(std::iter::repeat(price));
        let rows = vec![
            words(text!("In a fight"), &|person, _| {
                person
                    .character
                    .calling_in(self.content)
                    .role()
                    .capitalised()
            }),
            numbers(text!("Health"), |stats| stats.maximum(Pool::Health)),
            numbers(text!("Harm"), |stats| stats.get(Channel::Damage)),
            numbers(text!("Armour"), |stats| stats.get(Channel::Armour)),
            words(text!("Techniques"), &|person, stats| {
                let brought = person.brought_techniques(&content.people, stats);
                Text::join(", ", brought.into_iter().map(Definition::name))
            }),
            words(text!("Traits"), &|person, _| {
                Text::join(", ", self.traits_of(person).map(Definition::name))
            }),
            words(text!("Wants"), &|person, _| {
                self.want_of(person)
                    .map_or(text!("To see this through"), |want| {
                        text!("To {want}", want = want.name())
                    })
            }),
            ComparisonRow::plain(text!("Price"), prices.take(everyone.len())),
        ];
        let heads = everyone.iter().map(|(person, _)| ComparisonHead {
            title: person.short_name(),
            note: self.lineage_of(person),
            face: Some(Face::of(content, person)),
            figure: None,
        });
        Comparison {
            heads: heads.collect(),
            rows,
        }
    }

    fn candidate(&self, candidate: usize, person: &Person) -> Entry {
        let (content, stats) = (self.content, Stats::of(self.content, person));
        let scores = Attribute::ALL.iter().map(|&attribute| {
            Line::new(
                attribute.abbreviation(),
                person.character.attributes()[attribute],
            )
        });
        let mut lines = vec![
            Line::new(text!("Scores"), summarise(&Vec::from_iter(scores))),
            Line::new(
                text!("Skills"),
                listed(person.skills.keys().map(|skill| skill.label())),
            ),
        ];
        lines.extend(self.traits_of(person).map(|definition| {
            let effects = summarise(&effect_lines(content, &stats, &definition.effects, ("", 0)));
            let rules = reaction_texts(&definition.reactions, &stats, self.campaign.danger());
            Line::new(
                definition.name(),
                Text::join(DOT, [effects].into_iter().chain(rules)),
            )
        }));
        let want = self
            .want_of(person)
            .map(|want| want.blurb().with("name", person.short_name()));
        let traits = self.traits_of(person).map(Definition::name);
        let entry = Entry {
            value: text!("{ore} ore", ore = company::recruit_price(self.campaign)),
            summary: Text::join(DOT, [self.lineage_of(person)].into_iter().chain(traits)),
            blurb: want.unwrap_or_default(),
            face: Some(Face::of(content, person)),
            lines,
            ..Entry::new(candidate.to_string(), person.name())
        };
        entry.with_action(text!("Take on"), Order::Recruit { candidate })
    }

    fn lineage_of(&self, person: &Person) -> Text {
        let (race, calling) = (person.character.race(), person.character.calling());
        character::race_and_calling(self.content, Some(race), Some(calling))
    }

    fn traits_of(&self, person: &Person) -> impl Iterator<Item = &TraitDef> {
        let traits = self.content.people.traits.iter();
        traits.filter(|definition| person.traits.contains(&definition.id))
    }

    fn want_of(&self, person: &Person) -> Option<&WantDef> {
        self.content.people.wants.by_id(person.want.as_ref()?)
    }
}
