//! The character screen's sections on worn and carried gear, and on the hold.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{Channel, Table};
use crate::company::Order;
use crate::content::{Catalogue, Definition, ItemDef};
use crate::state::Item;
use crate::view::pages::{Entry, PersonView, Section};
use crate::view::text::{DOT, Line, out_of, summarise};

impl PersonView<'_> {
    /// Builds two sections: the gear that is worn, and the gear that is only carried.
    pub fn gear_sections(&self) -> [Section; 2] {
        let person = self.id;
        let entries = |is_worn: bool| {
            let items = self
                .person
                .gear
                .iter()
                .enumerate()
                .filter(move |(_, item)| item.is_worn == is_worn);
            items.filter_map(move |(item, gear)| {
                let entry = self.item(item, gear)?;
                let entry = if is_worn {
                    entry.with_action(text!("Unequip"), Order::Unequip { person, item })
                } else {
                    self.beside_what_is_worn(entry, gear)
                        .with_action(text!("Equip"), Order::Equip { person, item })
                };
                Some(entry.with_action(text!("Stow in the hold"), Order::Stow { person, item }))
            })
        };
        let load = out_of(
            self.stats.get(Channel::Load),
            self.stats.get(Channel::Carry),
        );
        [
            Section::new("worn", text!("Gear · worn"), entries(true))
                .with_note(text!("load {load}", load = load)),
            Section::new("carried", text!("Gear · carried"), entries(false))
                .with_empty_text(text!("Nothing. Gear is made at camp.")),
        ]
    }

    /// Builds the section on the items in the hold.
    pub fn hold(&self) -> Section {
        let entry = |(item, gear)| {
            Some(
                self.beside_what_is_worn(self.item(item, gear)?, gear)
                    .with_action(
                        text!("Equip"),
                        Order::Wear {
                            person: self.id,
                            item,
                        },
                    )
                    .with_action(
                        text!("Take"),
                        Order::Take {
                            person: self.id,
                            item,
                        },
                    ),
            )
        };
        Section::new(
            "hold",
            text!("In the hold"),
            self.campaign
                .company()
                .hold
                .iter()
                .enumerate()
                .filter_map(entry),
        )
        .with_empty_text(text!("Stow gear here to pass it to someone else."))
    }

    /// The rules that an item adds to a battle, each as a sentence.
    pub(super) fn item_rules(&self, kind: &ItemDef) -> Vec<Line> {
        let status = kind.bestows.as_ref();
        let status = status.and_then(|id| self.content.battle.statuses.by_id(id));
        let mut rules = self.reaction_lines(&kind.reactions);
        rules.extend(status.map(|status| {
            Line::sentence(text!(
                "Each battle begins with {status}: {meaning}",
                status = status.name(),
                meaning = status.blurb()
            ))
        }));
        rules
    }

    /// Builds the entry for the item at `index`, or returns `None` if its mod is off.
    pub fn item(&self, index: usize, item: &Item) -> Option<Entry> {
        let kind = self.content.people.items.by_id(&item.kind)?;
        let mut lines = self.effect_lines(&kind.effects, ("quality", item.worn_quality()));
        let rules = self.item_rules(kind);
        let summary = if item.is_broken() {
            text!("Broken: it gives nothing until it is repaired.")
        } else {
            let rarity = kind.is_rare.then(|| text!("Rare."));
            let rules = rarity
                .into_iter()
                .chain(rules.iter().map(|rule| rule.label.clone()));
            Text::join("\n", [Text::join(" ", rules), summarise(&lines)])
        };
        lines.extend(rules);
        lines.extend([
            Line::new(
                text!("Slot"),
                Text::join(
                    DOT,
                    [kind.slot.label()].into_iter().chain(
                        kind.armor
                            .map(|armour| text!("{weight} armour", weight = armour.label())),
                    ),
                ),
            ),
            Line::new(text!("Weight"), kind.weight),
            Line::new(text!("Quality, as made"), item.quality),
            Line::new(text!("Wear"), out_of(item.wear.into(), Item::BROKEN.into())),
            Line::new(text!("Quality, after wear"), item.worn_quality()),
        ]);
        Some(Entry {
            value: text!(
                "quality {quality} · wear {wear}",
                quality = item.quality,
                wear = item.wear
            ),
            number: Some((item.quality.into(), "quality".into())),
            blurb: kind.blurb(),
            is_troubled: item.is_broken(),
            summary,
            lines,
            ..Entry::new(format!("{}:{index}", kind.id), kind.name())
        })
    }
}
