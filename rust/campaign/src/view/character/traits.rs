//! The character screen's sections on traits, ailments and history.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::Table;
use crate::content::{
    AilmentDef, AilmentKind, Catalogue, Definition, Milestone, Remedy, TraitDef, TraitGroup,
};
use crate::state::{Ailment, ChronicleEntry, HistoryEntry};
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

    pub(super) fn trait_entry(&self, definition: &TraitDef) -> Entry {
        let mut lines = self.effect_lines(&definition.effects, ("", 0));
        lines.extend(self.reaction_lines(&definition.reactions));
        let summary = summarise(&lines);
        lines.extend(definition.affinities.iter().map(|affinity| {
            Line::new(
                text!(
                    "Affinity for {what} skills",
                    what = content_words(&affinity.toward)
                ),
                signed(affinity.bias.into()),
            )
        }));
        for change in &definition.changes {
            let outcome = match &change.into {
                Some(into) => text!(
                    "becomes {into}",
                    into = self.content.people.traits.name_of(into)
                ),
                None => text!("it is gone"),
            };
            lines.push(Line::new(occasion(change.on), outcome));
        }
        let deed = self.deed_behind(definition);
        Entry {
            value: definition
                .earned
                .as_ref()
                .map(|_| text!("mark"))
                .unwrap_or_default(),
            summary: Text::join("\n", [deed.clone(), summary]),
            blurb: Text::join("\n", [definition.blurb(), deed]),
            lines,
            ..Entry::new(definition.id(), definition.name())
        }
    }

    /// Tells what they did to earn a mark. It is empty for one that came some other way.
    pub(super) fn deed_behind(&self, mark: &TraitDef) -> Text {
        let earning = ChronicleEntry::Marked(self.id, mark.id.clone());
        let mut annals = self.campaign.saga().annals.iter();
        let found = annals.find(|(_, entry)| *entry == earning);
        found.map(|dated| self.dated(dated)).unwrap_or_default()
    }

    /// Tells an entry of the chronicle, with its day.
    pub(super) fn dated(&self, (day, entry): &(u64, ChronicleEntry)) -> Text {
        text!(
            "Day {day}: {deed}",
            day = *day,
            deed = entry.text(self.content, self.campaign)
        )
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

    pub(super) fn ailment_entry(&self, definition: &AilmentDef, ailment: Ailment) -> Entry {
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
                Text::join(", ", definition.ended_by.iter().copied().map(remedy_name)),
            ));
        }
        if ailment.is_tended {
            lines.push(Line::new(
                text!("Tended"),
                text!("heals twice as fast, with no scar"),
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

pub(super) fn remedy_name(remedy: Remedy) -> Text {
    match remedy {
        Remedy::ShortRest => text!("a short rest"),
        Remedy::LongRest => text!("a long rest"),
        Remedy::Tending => text!("tending"),
        Remedy::Cleansing => text!("a cleansing rite"),
    }
}

fn occasion(milestone: Milestone) -> Text {
    match milestone {
        Milestone::Conquest => text!("After taking a world"),
        Milestone::Collapse => text!("After losing all health"),
        Milestone::Breakthrough => text!("After a breakthrough"),
        Milestone::Cleansing => text!("After a cleansing rite"),
        Milestone::Victory => text!("After winning a battle"),
        Milestone::Defeat => text!("After losing a battle"),
        Milestone::Flight => text!("After running from a battle"),
        Milestone::Giantkilling => text!("After felling a boss"),
        Milestone::Slaughter => text!("After felling three foes in one battle"),
        Milestone::Plunge => text!("After putting a foe into a pit"),
        Milestone::LastStand => text!("After winning as the last one standing"),
        Milestone::Unscathed => text!("After beating a boss without being hit"),
        Milestone::CloseCall => text!("After winning with little health left"),
        Milestone::Shielding => text!("After taking a blow for a friend"),
        Milestone::Rescue => text!("After healing a friend in danger"),
        Milestone::Vengeance => text!("After avenging a friend"),
        Milestone::SharedKill => text!("After sharing a kill"),
        Milestone::StolenKill => text!("After stealing a friend's kill"),
        Milestone::Abandonment => text!("After failing a fallen friend"),
    }
}
