//! Sets an item beside the one that it would replace.

use kernel::effects::{Edge, GrantKind};
use kernel::text;
use kernel::text::Text;

use crate::common::tables::{Channel, Table};
use crate::content::{Catalogue, ChannelDef, ChannelGroup, Definition, ItemDef, Slot};
use crate::state::{Item, Person, Stats};
use crate::view::pages::{Comparison, ComparisonHead, ComparisonRow, Entry, PersonView, Verdict};
use crate::view::text::{edge_text, full_name, grant_text, is_a_drawback};

/// The channels of which less is better.
const BURDENS: [Channel; 2] = [Channel::EventRisk, Channel::Vulnerability];
const GRANTS: [GrantKind; 4] = [
    GrantKind::Action,
    GrantKind::Defence,
    GrantKind::Sense,
    GrantKind::Tag,
];

/// A person as they are, and as they would be with another item on.
struct Swap<'a> {
    worn: Option<(&'a Item, &'a ItemDef)>,
    kind: &'a ItemDef,
    after: Person,
}

impl PersonView<'_> {
    /// Gives the entry of an item that is not worn a comparison, in place of its own lines.
    pub(crate) fn beside_what_is_worn(&self, entry: Entry, item: &Item) -> Entry {
        let Some(swap) = self.swap(item) else {
            return entry;
        };
        let worn = swap.worn;
        let changes_figure = matches!(swap.kind.slot, Slot::Weapon | Slot::Body);
        let head = |title, note, person| ComparisonHead {
            title,
            note,
            face: None,
            figure: self.figure_of(person).filter(|_| changes_figure),
        };
        let pieces = [worn, Some((item, swap.kind))];
        let row = |label, of: fn(&Item, &ItemDef) -> Text| {
            let cell = |piece: Option<(&Item, &ItemDef)>| {
                piece.map_or_else(nothing, |(item, kind)| of(item, kind))
            };
            ComparisonRow::plain(label, pieces.map(cell))
        };
        let weights = pieces.map(|piece| {
            piece.map_or((nothing(), 0), |(_, kind)| {
                (kind.weight.into(), -i64::from(kind.weight))
            })
        });
        let mut rows = self.differences(&swap);
        rows.extend([
            ComparisonRow::judged(text!("Weight"), weights),
            row(text!("Quality"), |item, _| match item.wear {
                0 => item.quality.into(),
                Item::BROKEN.. => text!("{quality}, broken", quality = item.quality),
                _ => text!(
                    "{now}, worn from {quality}",
                    now = item.worn_quality(),
                    quality = item.quality
                ),
            }),
        ]);
        let heads = vec![
            head(
                worn.map_or(text!("Nothing"), |(_, kind)| kind.name()),
                text!("{slot} now", slot = swap.kind.slot.label()),
                self.person,
            ),
            head(
                swap.kind.name(),
                if swap.kind.is_rare {
                    text!("instead · rare")
                } else {
                    text!("instead")
                },
                &swap.after,
            ),
        ];
        let is_too_heavy = !self
            .person
            .character
            .calling_in(self.content)
            .can_wear(swap.kind);
        let warning = is_too_heavy.then(|| {
            text!(
                "It is too heavy for {name} to wear.",
                name = self.person.short_name()
            )
        });
        Entry {
            comparison: Some(Comparison { heads, rows }),
            lines: Vec::new(),
            blurb: Text::join(" ", [entry.blurb.clone()].into_iter().chain(warning)),
            ..entry
        }
    }

    /// Counts the ways in which wearing an item would be better, and worse. Returns `None` if they
    /// can't wear it.
    pub(super) fn gains_and_losses(&self, item: &Item) -> Option<(usize, usize)> {
        let swap = self.swap(item)?;
        let rows = self.differences(&swap);
        let count = |verdict| rows.iter().filter(|row| row.has(verdict)).count();
        let can_wear = self
            .person
            .character
            .calling_in(self.content)
            .can_wear(swap.kind);
        (can_wear && !item.is_broken()).then(|| (count(Verdict::Better), count(Verdict::Worse)))
    }

    /// Returns what they wear in a slot.
    pub(super) fn worn_in(&self, slot: Slot) -> Option<(&Item, &ItemDef)> {
        let worn = self.person.gear.iter().filter(|item| item.is_worn);
        worn.filter_map(|item| Some((item, self.content.people.items.by_id(&item.kind)?)))
            .find(|(_, kind)| kind.slot == slot)
    }

    fn swap(&self, item: &Item) -> Option<Swap<'_>> {
        let kind = self.content.people.items.by_id(&item.kind)?;
        let worn = self.worn_in(kind.slot);
        let mut after = self.person.clone();
        for gear in &mut after.gear {
            gear.is_worn &= worn.is_none_or(|(old, _)| old.kind != gear.kind);
        }
        // What is taken off is still carried, as it is after the order.
        match self
            .person
            .gear
            .iter()
            .position(|gear| std::ptr::eq(gear, item))
        {
            Some(carried) => after.gear[carried].is_worn = true,
            None => after.gear.push(Item {
                is_worn: true,
                ..item.clone()
            }),
        }
        Some(Swap { worn, kind, after })
    }

    /// Builds a row for each number, grant and rule that the swap changes.
    fn differences(&self, swap: &Swap) -> Vec<ComparisonRow> {
        let after = Stats::of(self.content, &swap.after);
        let both = [&self.stats, &after];
        let channels = self.content.people.channels.iter();
        let mut channels =
            Vec::from_iter(channels.filter(|channel| channel.id != Channel::Load.id()));
        channels.sort_by_key(|channel| channel.group != ChannelGroup::Battle);
        let mut rows = Vec::from_iter(
            channels
                .into_iter()
                .filter_map(|channel| self.channel_row(channel, both)),
        );

        for kind in GRANTS {
            for (own, other) in [(both[1], both[0]), (both[0], both[1])] {
                let names = own.resolved.granted(kind).map(|(name, _)| name);
                for name in names.filter(|name| !other.resolved.has(kind, name)) {
                    let worth = if is_a_drawback(kind, name) { -1 } else { 1 };
                    let cells = both.map(|stats| {
                        if stats.resolved.has(kind, name) {
                            (text!("yes"), worth)
                        } else {
                            (text!("no"), 0)
                        }
                    });
                    rows.push(ComparisonRow::judged(
                        grant_text(self.content, kind, name),
                        cells,
                    ));
                }
            }
        }

        let working = swap.worn.filter(|(item, _)| !item.is_broken());
        let rules = [working.map(|(_, kind)| kind), Some(swap.kind)].map(|kind| {
            let rules = kind.into_iter().flat_map(|kind| self.item_rules(kind));
            Text::join(" ", rules.map(|rule| rule.label))
        });
        if rules.iter().any(|rule| !rule.is_empty()) {
            let cells = rules.map(|rule| {
                if rule.is_empty() {
                    (nothing(), 0)
                } else {
                    (rule, 1)
                }
            });
            rows.push(ComparisonRow::judged(text!("In battle"), cells));
        }
        rows
    }

    fn channel_row(&self, channel: &ChannelDef, both: [&Stats; 2]) -> Option<ComparisonRow> {
        let id = channel.id.as_str();
        let readings = both.map(|stats| (stats.resolved.value(id), stats.resolved.edge(id)));
        let is_of_use = channel.group != ChannelGroup::Magic
            || self.person.character.calling_in(self.content).is_caster();
        let sign = match BURDENS.iter().any(|burden| burden.id() == id) {
            _ if !is_of_use => 0,
            true => -1,
            false => 1,
        };
        let cells = readings.map(|(value, edge)| {
            // On a d20, a second roll is worth about this much.
            let worth = value.saturating_add(match edge {
                Some(Edge::Advantage) => 4,
                Some(Edge::Disadvantage) => -4,
                None => 0,
            });
            let words = Text::join(" ", [value.into()].into_iter().chain(edge.map(edge_text)));
            (words, worth.saturating_mul(sign))
        });
        (readings[0] != readings[1]).then(|| ComparisonRow::judged(full_name(channel), cells))
    }
}

fn nothing() -> Text {
    text!("none")
}
