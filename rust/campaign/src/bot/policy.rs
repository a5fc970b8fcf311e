//! How a bot plays: what it leaves out, and what it leans toward.

use std::collections::BTreeSet;

use crate::battle::tactics::Attention;

table!(
    /// A part of the game that a bot can ignore, to measure what it is worth.
    System {
        /// It never steps, or shoves with a purpose.
        Position,
        /// It doesn't see what foes will do.
        Intents,
        /// It takes no notice of hunters until they board.
        Evasion,
        /// It sails in straight lines.
        Route,
        /// It buys no modules.
        Refit,
        /// It takes no contracts, buys no rumours, sells nothing, and doesn't compare prices.
        Trade,
        /// It always takes the nearest site, by force.
        Sites,
        /// It walks through the sight of patrols, and takes no site by stealth.
        Stealth,
        /// It never mines.
        Mining,
        /// It builds nothing.
        Building,
        /// It makes and improves no gear.
        Crafting,
        /// It gives nobody a post outside the party.
        Assignments,
        /// It walks through hazards.
        Hazards,
        /// It takes any of the perks on offer.
        Perks,
        /// It takes any of a victory's rewards.
        Rewards,
        /// It makes any open choice in a story event, with anyone.
        Events,
        /// It makes no joint moves.
        Bonds,
    }
);

table!(
    /// A way of playing.
    Style {
        /// It does whatever looks best.
        Balanced,
        /// It storms sites and boards convoys, and builds nothing on the ground.
        Raider,
        /// It builds wherever it can, buys its way into sites, and boards nobody.
        Builder,
        /// It fights only where there is no other way, and builds nothing on the ground.
        Ghost,
    }
);

/// How a bot plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    pub style: Style,
    pub ignored: BTreeSet<System>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            style: Style::Balanced,
            ignored: BTreeSet::new(),
        }
    }
}

impl Policy {
    pub(super) fn uses(&self, system: System) -> bool {
        !self.ignored.contains(&system)
    }

    pub(super) fn attention(&self) -> Attention {
        Attention {
            position: self.uses(System::Position),
            intents: self.uses(System::Intents),
            bonds: self.uses(System::Bonds),
        }
    }
}
