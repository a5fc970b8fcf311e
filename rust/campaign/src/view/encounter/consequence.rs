//! What a story event brought, in words.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::Table;
use crate::content::{Catalogue, Consequence, Content};
use crate::view::text::signed;

impl Consequence {
    /// Describes the consequence for the player. `name` is the person who acted.
    pub fn text(&self, content: &Content, name: &Text) -> Text {
        let people = &content.people;
        let sentence = match self {
            Self::Ore(ore) => text!("Ore {amount}", amount = signed((*ore).into())),
            Self::Supplies(more) => text!("Supplies {amount}", amount = signed((*more).into())),
            Self::Clues(clues) => text!("Clues {amount}", amount = signed((*clues).into())),
            Self::Pursuit(more) => text!("Pursuit {amount}", amount = signed((*more).into())),
            Self::Hands(more) => text!("Hands {amount}", amount = signed((*more).into())),
            Self::Good(id) => text!("{good} +1", good = content.battle.goods.name_of(id)),
            Self::Item(id) => text!("{item}, in the hold", item = people.items.name_of(id)),
            Self::Trait(id) => text!("{name}: now {mark}", mark = people.traits.name_of(id)),
            Self::Loses(id) => text!("{name}: no longer {mark}", mark = people.traits.name_of(id)),
            Self::Ailment(id) => text!("{name}: {ailment}", ailment = people.ailments.name_of(id)),
            Self::Harm(harm) => text!("{name}: health −{harm}", harm = *harm),
            Self::Train(skill, points) => text!(
                "{name}: {skill} +{points}",
                skill = skill.label(),
                points = *points
            ),
            Self::Fight(_) => text!("A fight"),
            Self::Recruit => text!("Someone joins, if there is a berth"),
        };
        sentence.with("name", name.clone())
    }
}
