//! The sections about other people: someone's bonds and grudges, and those who are absent.

use kernel::text;
use kernel::text::Text;

use crate::content::{Catalogue, Definition, TieDef};
use crate::state::{Absence, ChronicleEntry, HistoryEntry, Person, PersonId};
use crate::story::sequels;
use crate::view::face::Face;
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::{Line, character};

impl PersonView<'_> {
    /// Builds the section on their bonds and grudges.
    pub fn ties(&self) -> Section {
        let company = self.campaign.company();
        let entries = company
            .ties_of(self.id)
            .filter_map(|(kind, partner)| self.tie(self.content.people.ties.by_id(kind)?, partner));
        Section::new("ties", text!("Bonds and grudges"), entries).with_empty_text(text!(
            "They come of what people do to each other, in battles and in stories."
        ))
    }

    /// Builds the entry for their tie with `partner`.
    pub(crate) fn tie(&self, tie: &TieDef, partner: PersonId) -> Option<Entry> {
        let other = self.campaign.company().person(partner)?;
        let rules = tie.rules(self.content, &self.stats, self.campaign.danger());
        let joint_move = self
            .content
            .people
            .techniques
            .by_id(&tie.joint_move)
            .map(|technique| {
                Text::join(": ", [technique.name(), self.describe(&technique.action)])
            });
        let mut annals = self.campaign.saga().annals.iter();
        let cause = annals.rfind(|(_, entry)| {
            matches!(entry, ChronicleEntry::Tied(pair, kind)
                if *kind == tie.id && pair.contains(&self.id) && pair.contains(&partner))
        });
        let title = if tie.is_grudge {
            text!("A grudge with {name}")
        } else {
            text!("A bond with {name}")
        };
        let summary = match other.absence {
            None => rules.clone(),
            Some(Absence::Captive) => text!("{name} is a prisoner.", name = other.short_name()),
            Some(Absence::Departed) => {
                text!("{name} has left the company.", name = other.short_name())
            }
            Some(Absence::Dead) => text!("{name} is dead.", name = other.short_name()),
        };
        Some(Entry {
            value: tie.name(),
            summary,
            blurb: Text::join(
                "\n",
                [tie.blurb()]
                    .into_iter()
                    .chain(cause.map(|cause| self.dated(cause))),
            ),
            lines: [rules]
                .into_iter()
                .chain(joint_move)
                .map(Line::sentence)
                .collect(),
            face: Some(Face::of(self.content, other)),
            ..Entry::new(
                format!("{}:{}", tie.id, partner.0),
                title.with("name", other.short_name()),
            )
        })
    }

    /// Builds the section on those whose absence passes `test`.
    pub(crate) fn absent(
        &self,
        id: &'static str,
        title: Text,
        test: fn(Absence) -> bool,
    ) -> Section {
        let entries = self
            .campaign
            .company()
            .everyone()
            .filter_map(|(id, person)| {
                Some(self.absentee(id, person, person.absence.filter(|&absence| test(absence))?))
            });
        Section::new(id, title, entries)
    }

    /// Builds the section on everyone who is captive, gone or dead.
    pub(crate) fn all_absent(&self) -> Section {
        self.absent("absent", text!("Captive, gone or dead"), |_| true)
            .with_empty_text(text!("Nobody, so far."))
    }

    fn absentee(&self, id: PersonId, person: &Person, absence: Absence) -> Entry {
        let mut history = person.history.iter();
        let went = history.rfind(|(_, entry)| *entry == HistoryEntry::Went(absence));
        let day = went.map_or(self.campaign.clock().day(), |(day, _)| *day);
        let (value, fate) = match absence {
            Absence::Captive => (text!("captive"), text!("Taken prisoner on day {day}.")),
            Absence::Departed => (text!("gone"), text!("Left the company on day {day}.")),
            Absence::Dead => (text!("dead"), text!("Died on day {day}.")),
        };
        let prison = sequels::waiting(self.content, self.campaign)
            .find(|(_, place)| absence == Absence::Captive && place.captive == Some(id))
            .map(|(_, place)| {
                self.place_and_time(
                    text!("Held on {planet}. You have {time} to get there."),
                    place,
                )
            });
        let want = person
            .want
            .as_ref()
            .and_then(|want| self.content.people.wants.by_id(want));
        let want = want.map(|want| text!("Wanted to {want}.", want = want.name()));
        let summary = Text::join(
            " ",
            [fate.with("day", day)].into_iter().chain(prison.or(want)),
        );
        let lineage = character::race_and_calling(
            self.content,
            Some(person.character.race()),
            Some(person.character.calling()),
        );
        let line = |(day, entry): &(u64, HistoryEntry)| {
            Line::sentence(text!(
                "Day {day}: {deed}",
                day = *day,
                deed = entry.text(&self.content.people)
            ))
        };
        Entry {
            value,
            blurb: Text::join("\n", [lineage, summary.clone()]),
            summary,
            lines: person.history.iter().rev().map(line).collect(),
            face: Some(Face::of(self.content, person)),
            is_troubled: absence == Absence::Captive,
            ..Entry::new(id.0.to_string(), person.name())
        }
    }
}
