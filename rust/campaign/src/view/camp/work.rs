//! The pages where one person works: Craft, Repair and Rites.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{Channel, Table};
use crate::company;
use crate::company::Order;
use crate::content::{Definition, ItemDef, Recipe, RiteDef};
use crate::state::Item;
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::{Line, multiplier, out_of, signed};

impl PersonView<'_> {
    pub(super) fn recipe(&self, kind: &ItemDef, recipe: &Recipe) -> Entry {
        let (own, workshop) = company::craft_quality(self.content, self.campaign, &self.stats);
        let made = self
            .item(0, &Item::new(&kind.id, own as u32 + workshop))
            .unwrap_or_default();
        let mut lines = vec![Line::new(text!("The maker's craft quality"), own)];
        lines
            .extend((workshop > 0).then(|| Line::new(text!("The forge"), signed(workshop.into()))));
        lines.extend(self.effect_lines(&kind.effects, ("quality", own + i64::from(workshop))));
        lines.extend([
            Line::new(text!("Slot"), kind.slot.label()),
            Line::new(text!("Weight"), kind.weight),
        ]);
        let value = text!(
            "{ore} ore · {hours} h",
            ore = recipe.ore,
            hours = u32::from(recipe.hours)
        );
        Entry {
            id: kind.id.to_string(),
            value,
            lines,
            ..made
        }
        .with_action(
            text!("Craft"),
            Order::Craft {
                person: self.id,
                recipe: kind.id.clone(),
            },
        )
    }

    pub(super) fn repairs(&self) -> Section {
        let entry = |(item, gear): (usize, &Item)| {
            let entry = Entry {
                meter: Some(((Item::BROKEN - gear.wear).into(), Item::BROKEN.into())),
                ..self.item(item, gear)?
            };
            Some(entry.with_action(
                text!("Repair"),
                Order::Repair {
                    person: self.id,
                    item,
                },
            ))
        };
        Section::new(
            "repairs",
            text!("Repair"),
            self.person.gear.iter().enumerate().filter_map(entry),
        )
        .with_empty_text(text!("They carry nothing."))
    }

    pub(super) fn rite(&self, rite: &RiteDef) -> Entry {
        let used = self.person.uses_spent(&rite.id);
        let uses = text!(
            "{uses} uses, refilled by a {rest} rest",
            uses = out_of(rite.uses.saturating_sub(used).into(), rite.uses.into()),
            rest = rite.refill.label()
        );
        let entry = Entry {
            value: text!("{mana} mana", mana = self.stats.mana_cost(rite.mana)),
            summary: Text::join("\n", [rite.blurb(), uses]),
            lines: vec![Line::new(
                text!("Strength, by ritual power"),
                multiplier(self.stats.get(Channel::RitualPower)),
            )],
            ..Entry::new(rite.id(), rite.name())
        };
        entry.with_action(
            text!("Perform"),
            Order::Rite {
                person: self.id,
                rite: rite.id.clone(),
            },
        )
    }
}
