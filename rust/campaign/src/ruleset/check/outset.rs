//! The check of ships, and of the deeds that open them.

use kernel::text;

use super::Report;
use super::saga::is_caught_at_once;
use crate::content::{
    Consequence, Content, DEEDS, DEFAULT_DIFFICULTY, DEFAULT_ORIGIN, DEFAULT_SHIP, DeedDef,
    Definition, Fact, SHIPS, ShipDef, Unlock,
};

impl Report {
    pub(super) fn ships_and_deeds(&mut self, content: &Content) {
        self.definitions(&content.ships, SHIPS);
        self.definitions(&content.deeds, DEEDS);
        self.require_entry(&content.ships, DEFAULT_SHIP.as_str(), SHIPS);
        content.ships.iter().for_each(|ship| self.ship(ship));
        content.deeds.iter().for_each(|deed| self.deed(deed));
    }

    fn ship(&mut self, ship: &ShipDef) {
        let (id, gifts) = (ship.id(), &ship.begins_with);
        self.tone(&ship.tone, SHIPS, &format!("{id}.tone"));
        self.consequences(gifts, SHIPS, id);
        self.outside_an_event(gifts, SHIPS, id);
        self.require(
            !is_caught_at_once(gifts),
            SHIPS,
            id,
            text!("brings so much pursuit that the campaign would end before it began"),
        );
        let recruits = gifts.iter().filter(|gift| **gift == Consequence::Recruit);
        self.require(
            ship.modules.len() <= (1 + recruits.count()).min(ship.module_slots.into()),
            SHIPS,
            id,
            text!("begins with more modules than it has slots, or people to run them"),
        );
    }

    fn deed(&mut self, deed: &DeedDef) {
        let is_passing = |fact: &Fact| matches!(fact, Fact::Site(_) | Fact::Battle(_));
        self.require(
            !deed.when.iter().any(is_passing),
            DEEDS,
            deed.id(),
            text!("asks about a site or a battle, but a deed is judged when the run has ended"),
        );
        let defaults = [
            Unlock::Origin(DEFAULT_ORIGIN.into()),
            Unlock::Ship(DEFAULT_SHIP),
            Unlock::Difficulty(DEFAULT_DIFFICULTY),
        ];
        self.require(
            !deed.opens.iter().any(|opened| defaults.contains(opened)),
            DEEDS,
            deed.id(),
            text!("would lock the origin, ship or difficulty that a first run needs"),
        );
    }
}
