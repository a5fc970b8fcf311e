//! The camp page on which the party's techniques and formation are chosen.

use kernel::text;
use kernel::text::Text;

use crate::common::board::{BOARD_SIZE, Cell};
use crate::common::tables::MAX_TECHNIQUES;
use crate::company::Order;
use crate::content::{Definition, TechniqueDef};
use crate::view::battle::{lane_name, rank_name};
use crate::view::pages::{Entry, PersonView, Section};

impl PersonView<'_> {
    pub(super) fn loadout(&self) -> Section {
        let people = &self.content.people;
        let brought = self.person.brought_techniques(people, &self.stats);
        let entry = |technique: &TechniqueDef| {
            let others = brought
                .iter()
                .map(|other| other.id.clone())
                .filter(|id| *id != technique.id);
            let mut techniques = Vec::from_iter(others);
            let (value, label) = if techniques.len() < brought.len() {
                (text!("Brought"), text!("Leave behind"))
            } else {
                techniques.push(technique.id.clone());
                (Text::default(), text!("Bring"))
            };
            Entry {
                value,
                summary: self.describe(&technique.action),
                blurb: technique.blurb(),
                ..Entry::new(technique.id.as_str(), technique.name())
            }
            .with_action(
                label,
                Order::SetTechniques {
                    person: self.id,
                    techniques,
                },
            )
        };
        let known = self.person.available_techniques(people, &self.stats);
        Section::new("loadout", text!("Techniques"), known.into_iter().map(entry)).with_note(text!(
            "{brought} of {most} brought",
            brought = brought.len(),
            most = MAX_TECHNIQUES
        ))
    }

    pub(super) fn formation(&self) -> Section {
        let company = self.campaign.company();
        let formation = company.formation();
        let entry = |cell: Cell| {
            let standing = formation
                .iter()
                .find(|&&(_, taken)| taken == cell)
                .map(|&(id, _)| id);
            let position = text!(
                "{rank}, {lane}",
                rank = rank_name(cell),
                lane = lane_name(cell)
            )
            .capitalised();
            let title = standing
                .and_then(|id| company.person(id))
                .map_or_else(|| text!("Empty"), |person| person.short_name());
            let entry = Entry {
                summary: position,
                blurb: text!(
                    "Tackles are hardest from the front. Whoever stands in front of a friend takes the shots that follow that friend."
                ),
                ..Entry::new(format!("cell_{}_{}", cell.lane(), cell.rank()), title)
            };
            if standing == Some(self.id) || !company.is_in_party(self.id) {
                return entry;
            }
            entry.with_action(
                text!("Stand here"),
                Order::SetFormation {
                    person: self.id,
                    cell,
                },
            )
        };
        // The cells lie as they do in battle, with the front on the right.
        let cells = (0..BOARD_SIZE).flat_map(|lane| {
            let ranks = (0..BOARD_SIZE).rev();
            ranks.filter_map(move |rank| Cell::new(lane, rank))
        });
        Section {
            columns: BOARD_SIZE,
            ..Section::new("formation", text!("Formation"), cells.map(entry))
                .with_note(text!("the foes are to the right"))
        }
    }
}
