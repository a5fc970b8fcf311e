//! The pages where one person works: Craft, Mend and Rites.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{Channel, Table};
use crate::company;
use crate::company::Order;
use crate::content::{Catalogue, Definition, ItemDef, Recipe, RiteDef};
use crate::state::{Item, PersonId};
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::{DOT, Line, multiplier, out_of, signed, summarise};

impl PersonView<'_> {
    pub(super) fn recipe(&self, kind: &ItemDef, recipe: &Recipe) -> Entry {
        let (own, workshop) = company::craft_quality(self.content, self.campaign, &self.stats);
        let item = Item::new(&kind.id, own as u32 + workshop);
        let made = self.beside_what_is_worn(self.item(0, &item).unwrap_or_default(), &item);
        let mut lines = vec![Line::new(text!("The maker's craft quality"), own)];
        lines
            .extend((workshop > 0).then(|| Line::new(text!("The forge"), signed(workshop.into()))));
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

    /// The gear that the party wears, each piece with what this person could make of it.
    pub(super) fn improvements(&self) -> Section {
        let company = self.campaign.company();
        let entry = |(owner, item, gear): (PersonId, usize, &Item)| {
            let kind = self.content.people.items.by_id(&gear.kind)?;
            let better = gear.quality + company::IMPROVEMENT;
            let [now, then] = [gear.worn_quality(), better.into()]
                .map(|quality| self.effect_lines(&kind.effects, ("quality", quality)));
            let change = |(old, new): (Line, Line)| {
                (old != new).then(|| {
                    Line::new(
                        old.label,
                        text!("{old} › {new}", old = old.value, new = new.value),
                    )
                })
            };
            let lines = Vec::from_iter(now.into_iter().zip(then).filter_map(change));
            let quality = text!("Quality {old} › {new}", old = gear.quality, new = better);
            let title = text!(
                "{name}'s {item}",
                name = company.person(owner)?.short_name(),
                item = kind.name()
            );
            let entry = Entry {
                value: text!(
                    "{ore} ore · {hours} h",
                    ore = company::improvement_price(gear),
                    hours = 1
                ),
                summary: Text::join(DOT, [quality, summarise(&lines)]),
                blurb: text!(
                    "Improving a piece also removes its wear. The better the smith's craft quality, the further it can go."
                ),
                lines,
                ..Entry::new(format!("improve_{}_{item}", owner.0), title)
            };
            Some(entry.with_action(
                text!("Improve"),
                Order::Improve {
                    smith: self.id,
                    person: owner,
                    item,
                },
            ))
        };
        let party = company.roster().filter(|&(id, _)| company.is_in_party(id));
        let worn = party.flat_map(|(id, person)| {
            let items = person
                .gear
                .iter()
                .enumerate()
                .filter(|(_, gear)| gear.is_worn);
            items.map(move |(item, gear)| (id, item, gear))
        });
        Section::new("improvements", text!("Improve"), worn.filter_map(entry))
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
            "Uses left: {uses}. A {rest} rest restores them.",
            uses = out_of(rite.uses.saturating_sub(used).into(), rite.uses.into()),
            rest = rite.refill.label()
        );
        let entry = Entry {
            value: match self.stats.mana_cost(rite.mana) {
                0 => text!("free"),
                mana => text!("{mana} mana", mana = mana),
            },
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
