//! The few plain sentences on who someone is, and how they fight.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::Channel;
use crate::content::{Catalogue, Definition, Slot, TraitGroup};
use crate::state::PersonId;
use crate::view::pages::{Introduction, PersonView};
use crate::view::text::listed;

impl PersonView<'_> {
    pub(super) fn introduction(&self) -> Option<Introduction> {
        Some(Introduction {
            figure: self.figure_of(self.person)?,
            who: Text::join(" ", [self.standing(), self.upbringing()]),
            fighting: self.way_of_fighting(),
        })
    }

    fn standing(&self) -> Text {
        let (content, character) = (self.content, &self.person.character);
        let joined = self.person.history.first().map_or(1, |(day, _)| *day);
        if self.id == PersonId::LEADER {
            text!("{name}, {race} and {calling}, leads the company.")
        } else {
            text!(
                "{name}, {race} and {calling}, came aboard on day {day}.",
                day = joined
            )
        }
        .with("name", self.person.short_name())
        .with("race", content.races.name(character.race()).lower())
        .with(
            "calling",
            content.callings.name(character.calling()).lower(),
        )
    }

    fn upbringing(&self) -> Text {
        let of = |group| {
            let held = self.person.traits.iter();
            let held = held.filter_map(|id| self.content.people.traits.by_id(id));
            let names = held.filter(|definition| definition.group == group);
            Some(listed(names.map(|definition| definition.name().lower())))
                .filter(|list| !list.is_empty())
        };
        let parts = [
            of(TraitGroup::Origin),
            of(TraitGroup::Personality).map(|nature| text!("{nature} by nature", nature = nature)),
            of(TraitGroup::Background).map(|trade| text!("once a {trade}", trade = trade)),
        ];
        let parts = Text::join(", ", parts.into_iter().flatten());
        if parts.is_empty() {
            return parts;
        }
        text!("{words}.", words = parts.capitalised())
    }

    fn way_of_fighting(&self) -> Text {
        let role = text!(
            "In a fight, {name} {role}.",
            name = self.person.short_name(),
            role = self.person.character.calling_in(self.content).role()
        );
        let weapon = self
            .worn_in(Slot::Weapon)
            .filter(|(item, _)| !item.is_broken());
        let blow = match weapon {
            Some((_, kind)) => text!(
                "{weapon} in hand, a plain blow does {harm} harm.",
                weapon = kind.name()
            ),
            None => text!("Unarmed, a plain blow does {harm} harm."),
        };
        let brought = self
            .person
            .brought_techniques(&self.content.people, &self.stats);
        let techniques = (!brought.is_empty()).then(|| {
            text!(
                "Brings {techniques}.",
                techniques = listed(brought.iter().map(|technique| technique.name()))
            )
        });
        let blow = blow.with("harm", self.stats.get(Channel::Damage));
        Text::join(" ", [role, blow].into_iter().chain(techniques))
    }
}
