//! The character screen's sections on traits, ailments and history.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::Table;
use crate::content::{AilmentDef, AilmentKind, Catalogue, Definition, TraitDef, TraitGroup};
use crate::state::{Ailment, HistoryEntry};
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::{Line, content_words, signed, summarise};

impl PersonView<'_> {
    /// Builds a section for each group of traits.
    pub fn trait_sections(&self) -> Vec<Section> {
        let section = |&group: &TraitGroup| {
            let (title, note) = match group {
                TraitGroup::Origin => (text!("Origin traits"), text!("fixed")),
                TraitGroup::Background => (text!("Background traits"), text!("fixed")),
                TraitGroup::Personality => (text!("Personality traits"), text!("change slowly")),
                TraitGroup::Acquired => (
                    text!("Acquired traits"),
                    text!("events add, remove or change them"),
                ),
            };
            let held = self
                .person
                .traits
                .iter()
                .filter_map(|id| self.content.people.traits.by_id(id));
            let entries = held
                .filter(|definition| definition.group == group)
                .map(|definition| self.trait_entry(definition));
            Section::new(group.id(), title, entries)
                .with_note(note)
                .with_empty_text(text!("Nothing has left a mark yet."))
        };
        TraitGroup::ALL.iter().map(section).collect()
    }

    /// Builds the section on current conditions.
    pub fn conditions(&self) -> Section {
        Section::new(
            "conditions",
            text!("Conditions"),
            self.ailments(AilmentKind::Condition),
        )
        .with_note(text!("pass in time"))
    }

    /// Builds the section on current injuries.
    pub fn injuries(&self) -> Section {
        Section::new(
            "injuries",
            text!("Injuries"),
            self.ailments(AilmentKind::Injury),
        )
        .with_note(text!("slow to heal"))
    }

    /// Builds the section on the person's history, newest first.
    pub fn history(&self) -> Section {
        let entry = |(index, (day, happened)): (usize, &(u64, HistoryEntry))| Entry {
            value: text!("day {day}", day = *day),
            number: Some((*day as i64, "day".into())),
            ..Entry::new(index.to_string(), happened.text(&self.content.people))
        };
        Section::new(
            "history",
            text!("History"),
            self.person.history.iter().enumerate().rev().map(entry),
        )
    }

    fn trait_entry(&self, definition: &TraitDef) -> Entry {
        let mut lines = self.effect_lines(&definition.effects, ("", 0));
        let summary = summarise(&lines);
        lines.extend(definition.affinities.iter().map(|affinity| {
            Line::new(
                text!("Learning: {what}", what = content_words(&affinity.toward)),
                signed(affinity.bias.into()),
            )
        }));
        for change in &definition.changes {
            let change_text = change.into.as_ref().map_or(text!("it goes"), |into| {
                self.content.people.traits.name_of(into)
            });
            lines.push(Line::new(
                text!("After a {event}", event = change.on.label()),
                change_text,
            ));
        }
        Entry {
            summary,
            blurb: definition.blurb(),
            lines,
            ..Entry::new(definition.id(), definition.name())
        }
    }

    fn ailments(&self, kind: AilmentKind) -> Vec<Entry> {
        let held =
            self.person.ailments.iter().filter_map(|(id, &ailment)| {
                Some((self.content.people.ailments.by_id(id)?, ailment))
            });
        held.filter(|(definition, _)| definition.kind == kind)
            .map(|(definition, ailment)| self.ailment_entry(definition, ailment))
            .collect()
    }

    fn ailment_entry(&self, definition: &AilmentDef, ailment: Ailment) -> Entry {
        let mut lines = self.effect_lines(&definition.effects, ("", 0));
        lines.extend((definition.drain > 0).then(|| {
            Line::new(
                text!("Health, each hour"),
                signed(-i64::from(definition.drain)),
            )
        }));
        let summary = summarise(&lines);
        if !definition.ended_by.is_empty() {
            lines.push(Line::new(
                text!("Ended by"),
                Text::join(
                    ", ",
                    definition.ended_by.iter().map(|remedy| remedy.label()),
                ),
            ));
        }
        if ailment.is_tended {
            lines.push(Line::new(
                text!("Tended"),
                text!("heals twice as fast, and clean"),
            ));
        } else if let Some(scar) = &definition.scar {
            lines.push(Line::new(
                text!("Untended, it heals into"),
                self.content.people.traits.name_of(scar),
            ));
        }
        let hours = ailment.hours_left();
        Entry {
            value: text!("{hours} h left", hours = hours),
            number: Some((hours, "hours".into())),
            blurb: definition.blurb(),
            is_troubled: !definition.is_boon,
            summary,
            lines,
            ..Entry::new(definition.id(), definition.name())
        }
    }
}
