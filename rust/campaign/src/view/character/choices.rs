//! What someone can choose next: a perk, a breakthrough, better gear, or a skill to train.

use std::cmp::Reverse;

use kernel::text;
use kernel::text::Text;

use crate::common::tables::Table;
use crate::company::Order;
use crate::content::{Catalogue, Definition, PerkDef, Slot};
use crate::person::perks;
use crate::state::progress_for_rank;
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::{Line, out_of, summarise};

impl PersonView<'_> {
    /// Builds the section on the perks that they have taken.
    pub fn perks(&self) -> Section {
        let taken = self.person.perks.iter();
        let taken = taken.filter_map(|id| self.content.people.perks.by_id(id));
        Section::new("perks", text!("Perks"), taken.map(|perk| self.perk(perk)))
            .with_note(text!("chosen, and kept"))
            .with_empty_text(text!(
                "Each breakthrough earns one, and so does each rank from rank {rank} on.",
                rank = perks::FIRST_PERK_RANK
            ))
    }

    /// Builds the section on the perks that they are offered now.
    pub(super) fn perk_offer(&self) -> Section {
        let entry = |perk: &PerkDef| {
            let order = Order::TakePerk {
                person: self.id,
                perk: perk.id.clone(),
            };
            self.plain_perk(perk)
                .with_action(text!("Take this perk"), order)
        };
        let offer = perks::offer(self.content, self.campaign, self.id);
        Section::new(
            "perk_offer",
            text!("Choose one perk"),
            offer.into_iter().map(entry),
        )
        .with_note(text!("the others are lost"))
    }

    /// Builds a perk's entry for the first page, which leaves any channel to the detail.
    pub(super) fn plain_perk(&self, perk: &PerkDef) -> Entry {
        let rules = sentences(self.reaction_lines(&perk.reactions));
        Entry {
            summary: if rules.is_empty() {
                perk.blurb()
            } else {
                rules
            },
            ..self.perk(perk)
        }
    }

    pub(super) fn next_steps(&self) -> Section {
        let gear = Slot::ALL.iter().filter_map(|&slot| self.better_gear(slot));
        let entries = gear
            .chain(self.open_breakthroughs())
            .chain(self.nearest_rank());
        Section::new("next", text!("What to choose next"), entries)
            .with_empty_text(text!("Nothing is waiting."))
    }

    fn perk(&self, perk: &PerkDef) -> Entry {
        let effects = self.effect_lines(&perk.effects, ("", 0));
        let rules = self.reaction_lines(&perk.reactions);
        Entry {
            value: perk.skill.label(),
            summary: Text::join("\n", [sentences(rules.clone()), summarise(&effects)]),
            blurb: perk.blurb(),
            lines: rules.into_iter().chain(effects).collect(),
            ..Entry::new(perk.id(), perk.name())
        }
    }

    /// Finds the item for a slot, carried or in the hold, whose gains most outnumber its losses.
    fn better_gear(&self, slot: Slot) -> Option<Entry> {
        let person = self.id;
        let carried = self
            .person
            .gear
            .iter()
            .enumerate()
            .filter(|(_, gear)| !gear.is_worn);
        let carried = carried
            .map(|(item, gear)| (item, gear, text!("carried"), Order::Equip { person, item }));
        let hold = self.campaign.company().hold.iter().enumerate();
        let hold = hold.filter(|_| self.person.assignment.is_aboard());
        let hold = hold.map(|(item, gear)| {
            (
                item,
                gear,
                text!("in the hold"),
                Order::Wear { person, item },
            )
        });
        let ((gains, losses), (index, gear, place, order)) = carried
            .chain(hold)
            .filter(|(_, gear, ..)| {
                self.content
                    .people
                    .items
                    .by_id(&gear.kind)
                    .is_some_and(|kind| kind.slot == slot)
            })
            .filter_map(|option| Some((self.gains_and_losses(option.1)?, option)))
            .filter(|((gains, losses), _)| gains > losses)
            .min_by_key(|((gains, losses), (_, gear, ..))| {
                Reverse((gains - losses, gear.worn_quality()))
            })?;
        let summary = match (self.worn_in(slot), losses) {
            (None, _) => text!(
                "{name} has nothing in its place.",
                name = self.person.short_name()
            ),
            (Some((_, worn)), 0) => text!(
                "It is better than what it replaces: {worn}.",
                worn = worn.name()
            ),
            (Some((_, worn)), _) => text!(
                "It replaces {worn}, and is better in {gains} ways and worse in {losses}.",
                worn = worn.name(),
                gains = gains,
                losses = losses
            ),
        };
        let entry = self.beside_what_is_worn(self.item(index, gear)?, gear);
        let entry = Entry {
            title: text!("Equip {item}", item = entry.title.clone()),
            value: place,
            summary,
            ..entry
        };
        Some(entry.with_action(text!("Equip"), order))
    }

    fn open_breakthroughs(&self) -> impl Iterator<Item = Entry> {
        let open = self
            .skills_with_progress()
            .filter(|(_, progress)| progress.has_open_breakthrough());
        open.map(|(skill, progress)| {
            let needed = u32::from(skill.exercise.hours);
            let entry = Entry {
                value: text!("{hours} h to go", hours = needed.saturating_sub(progress.practised)),
                summary: text!(
                    "Finish the exercise, {exercise}, in Training or in long rests. It earns a perk.",
                    exercise = Text::phrase(skill.exercise.name.clone())
                ),
                meter: Some((progress.practised.into(), needed.into())),
                ..Entry::new(
                    format!("breakthrough:{}", skill.id.id()),
                    text!("Break through in {skill}", skill = skill.id.label()),
                )
            };
            self.trainable(entry, skill)
        })
    }

    fn nearest_rank(&self) -> Option<Entry> {
        let growing = self
            .skills_with_progress()
            .filter(|(_, progress)| progress.progress > 0 && progress.rank() < progress.plateau());
        let (skill, progress) = growing.min_by_key(|(_, progress)| {
            progress_for_rank(progress.rank() + 1) - progress.progress
        })?;
        let rank = progress.rank() + 1;
        let entry = self.skill(skill);
        let (done, needed) = entry.meter?;
        Some(Entry {
            title: text!(
                "Reach rank {rank} in {skill}",
                rank = rank,
                skill = skill.id.label()
            ),
            value: text!("practice {points}", points = out_of(done, needed)),
            summary: if rank >= perks::FIRST_PERK_RANK {
                text!("The nearest rank, and it earns a perk. Use the skill, or train it.")
            } else {
                text!("The nearest rank. Use the skill, or train it.")
            },
            ..entry
        })
    }
}

fn sentences(rules: Vec<Line>) -> Text {
    Text::join(" ", rules.into_iter().map(|rule| rule.label))
}
