//! The camp page on which the party's techniques and formation are chosen.

use kernel::text;
use kernel::text::Text;

use crate::common::board::{BOARD_SIZE, Cell};
use crate::common::tables::MAX_TECHNIQUES;
use crate::company::Order;
use crate::content::{Catalogue, Definition, TechniqueDef};
use crate::state::Tie;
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
                (text!("brought"), text!("Leave behind"))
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

    /// Says who in the party must stand beside or apart from whom, and whether they do.
    pub(super) fn pairings(&self) -> Section {
        let (content, company) = (self.content, self.campaign.company());
        let formation = company.formation(self.content);
        let cell_of = |id| {
            formation
                .iter()
                .find(|(member, _)| *member == id)
                .map(|&(_, cell)| cell)
        };
        let entry = |tie: &Tie| {
            let (kind, [first, second]) = (content.people.ties.by_id(&tie.kind)?, tie.people);
            let is_ready = cell_of(first)?.is_beside(cell_of(second)?) != kind.is_grudge;
            let title = if kind.is_grudge {
                text!("{first} apart from {second}")
            } else {
                text!("{first} beside {second}")
            };
            let summary = match (is_ready, kind.is_grudge) {
                (true, _) => text!("They start where they can use {action} together."),
                (false, true) => text!("They must stand apart to use {action} together."),
                (false, false) => text!("They must stand side by side to use {action} together."),
            };
            Some(Entry {
                title: title
                    .with("first", company.person(first)?.short_name())
                    .with("second", company.person(second)?.short_name()),
                value: if is_ready {
                    text!("in place")
                } else {
                    text!("out of place")
                },
                summary: summary.with(
                    "action",
                    content.people.techniques.name_of(&kind.joint_move),
                ),
                is_troubled: !is_ready,
                face: None,
                ..PersonView::new(content, self.campaign, first)?.tie(kind, second)?
            })
        };
        Section::new(
            "pairings",
            text!("Who stands with whom"),
            company.ties.iter().filter_map(entry),
        )
    }

    pub(super) fn formation(&self) -> Section {
        let company = self.campaign.company();
        let formation = company.formation(self.content);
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
