//! What is wrong with someone, and what would mend it.

use kernel::text;
use kernel::text::Text;

use super::traits::remedy_name;
use crate::common::tables::{Channel, Pool, RestKind, Table};
use crate::company;
use crate::company::Order;
use crate::content::{
    AilmentDef, AilmentKind, Catalogue, Definition, HUNGRY, Remedy, RiteDef, RiteEffect,
};
use crate::state::{Ailment, Assignment, Item};
use crate::view::pages::{Entry, PersonView, SUMMARY, Section};
use crate::view::text::out_of;

/// The wear from which a piece of gear is called nearly broken.
const NEARLY_BROKEN: u32 = 75;

impl PersonView<'_> {
    pub(super) fn troubles(&self) -> Section {
        let ailments = self.person.ailments.iter().filter_map(|(id, &ailment)| {
            let definition = self.content.people.ailments.by_id(id)?;
            (!definition.is_boon).then(|| self.ailment_trouble(definition, ailment))
        });
        let gear = self.person.gear.iter().enumerate();
        let entries = (self.wounds().into_iter())
            .chain(ailments)
            .chain(self.low_pools())
            .chain(gear.filter_map(|(index, item)| self.gear_trouble(index, item)))
            .chain(self.overload());
        Section::new(SUMMARY, text!("What is wrong"), entries)
            .with_empty_text(text!("Nothing that needs mending."))
    }

    fn wounds(&self) -> Option<Entry> {
        let (health, most) = (
            self.stats.current(self.person, Pool::Health),
            self.stats.maximum(Pool::Health),
        );
        let title = match 100 * health / most.max(1) {
            100.. => return None,
            75.. => text!("A little hurt"),
            40.. => text!("Hurt"),
            _ => text!("Badly hurt"),
        };
        let rite = self.rite_that(|effect| {
            matches!(
                effect,
                RiteEffect::Restore {
                    pool: Pool::Health,
                    ..
                }
            )
        });
        let entry = Entry {
            value: text!("health {health}", health = out_of(health, most)),
            meter: Some((health, most)),
            summary: rite.map_or(text!("A long rest mends it."), |rite| {
                text!(
                    "A long rest mends it, and so does the rite {rite}.",
                    rite = rite.name()
                )
            }),
            is_troubled: true,
            ..Entry::new("health", title)
        };
        Some(self.with_rite(with_rest(entry, RestKind::Long), rite))
    }

    fn low_pools(&self) -> impl Iterator<Item = Entry> {
        let low = Pool::ALL.iter().zip(self.pools().entries);
        low.filter(|(_, entry)| entry.is_troubled)
            .filter_map(|(pool, entry)| {
                let (title, summary, rest) = match pool {
                    Pool::Health => return None,
                    Pool::Stamina => (
                        text!("Winded"),
                        text!("Stamina comes back by the hour, and faster at rest."),
                        RestKind::Short,
                    ),
                    Pool::Fatigue => (
                        text!("Tired"),
                        text!("It takes a long rest. A short one won't help."),
                        RestKind::Long,
                    ),
                    Pool::Mana => (
                        text!("Low on mana"),
                        text!("Any rest brings some back."),
                        RestKind::Short,
                    ),
                    Pool::Exposure => (
                        text!("Weather-beaten"),
                        text!("It fades once they are out of the hazard."),
                        RestKind::Short,
                    ),
                };
                Some(with_rest(
                    Entry {
                        title,
                        summary,
                        ..entry
                    },
                    rest,
                ))
            })
    }

    fn ailment_trouble(&self, definition: &AilmentDef, ailment: Ailment) -> Entry {
        let ends = |remedy| definition.ended_by.contains(&remedy);
        let is_injury = definition.kind == AilmentKind::Injury;
        let rite = self.rite_that(|effect| match effect {
            RiteEffect::Tend { .. } => ends(Remedy::Tending) || is_injury && !ailment.is_tended,
            RiteEffect::Cleanse => ends(Remedy::Cleansing),
            RiteEffect::Restore { .. } | RiteEffect::Bestow(_) => false,
        });
        let entry = Entry {
            value: text!(
                "{kind} · {hours} h",
                kind = definition.kind.label(),
                hours = ailment.hours_left()
            ),
            summary: self.cure(definition, ailment, rite),
            ..self.ailment_entry(definition, ailment)
        };
        let entry = match () {
            () if ends(Remedy::ShortRest) => with_rest(entry, RestKind::Short),
            () if ends(Remedy::LongRest) || is_injury => with_rest(entry, RestKind::Long),
            () => entry,
        };
        self.with_rite(entry, rite)
    }

    fn cure(&self, definition: &AilmentDef, ailment: Ailment, rite: Option<&RiteDef>) -> Text {
        if definition.id == HUNGRY {
            return text!("Buy supplies at a port, and then take a long rest.");
        }
        let rite = rite.map(|rite| text!("the rite {rite}", rite = rite.name()));
        if definition.kind == AilmentKind::Injury {
            let scar = definition.scar.as_ref();
            return match (rite, scar) {
                _ if ailment.is_tended => {
                    text!("It has been tended, and will heal clean. Rest speeds it.")
                }
                (Some(rite), Some(scar)) => text!(
                    "Rest speeds it. Tend it with {rite}, or it will leave a scar: {scar}.",
                    rite = rite,
                    scar = self.content.people.traits.name_of(scar)
                ),
                (Some(rite), None) => text!("Rest speeds it, and so does {rite}.", rite = rite),
                (None, _) => text!("Rest speeds it."),
            };
        }
        let mut rests = [Remedy::ShortRest, Remedy::LongRest].into_iter();
        let rest = rests.find(|rest| definition.ended_by.contains(rest));
        match (rest.map(remedy_name), rite) {
            (Some(rest), Some(rite)) => text!(
                "It ends with {rest}, or with {rite}.",
                rest = rest,
                rite = rite
            ),
            (Some(cure), None) | (None, Some(cure)) => text!("It ends with {cure}.", cure = cure),
            (None, None) => text!("Only time will mend it."),
        }
    }

    fn gear_trouble(&self, index: usize, item: &Item) -> Option<Entry> {
        if !item.is_worn || item.wear < NEARLY_BROKEN {
            return None;
        }
        let entry = self.item(index, item)?;
        let (value, summary) = if item.is_broken() {
            (
                text!("broken"),
                text!("It gives nothing until it is repaired at camp."),
            )
        } else {
            (
                text!("nearly broken"),
                text!("Repair it at camp before it goes."),
            )
        };
        let entry = Entry {
            value,
            summary,
            is_troubled: true,
            ..entry
        };
        Some(entry.with_action(
            text!("Repair"),
            Order::Repair {
                person: self.id,
                item: index,
            },
        ))
    }

    fn overload(&self) -> Option<Entry> {
        (self.stats.get(Channel::Load) > self.stats.get(Channel::Carry)).then(|| Entry {
            summary: text!(
                "The weight slows them. Stow something in the hold, from the Gear page."
            ),
            is_troubled: true,
            ..Entry::new("overloaded", text!("Carrying too much"))
        })
    }

    fn rite_that(&self, helps: impl Fn(&RiteEffect) -> bool) -> Option<&RiteDef> {
        self.content
            .people
            .rites
            .iter()
            .find(|rite| helps(&rite.outcome))
    }

    /// Offers the rite, performed by the first aboard who can. If nobody can, its button says why
    /// this person can't.
    fn with_rite(&self, entry: Entry, rite: Option<&RiteDef>) -> Entry {
        let Some(rite) = rite.filter(|_| self.person.assignment.is_aboard()) else {
            return entry;
        };
        let company = self.campaign.company();
        let order = |person| Order::Rite {
            person,
            rite: rite.id.clone(),
        };
        let mut aboard = company.people_where(Assignment::is_aboard).into_iter();
        let able =
            aboard.find(|&id| company::plan(self.content, self.campaign, &order(id)).is_ok());
        let performer = able.unwrap_or(self.id);
        let name = company
            .person(performer)
            .unwrap_or(self.person)
            .short_name();
        entry.with_action(
            text!("{rite}, by {name}", rite = rite.name(), name = name),
            order(performer),
        )
    }
}

fn with_rest(entry: Entry, rest: RestKind) -> Entry {
    let label = match rest {
        RestKind::Short => text!("Take a short rest"),
        RestKind::Long => text!("Take a long rest"),
    };
    entry.with_action(label, Order::Rest(rest))
}
