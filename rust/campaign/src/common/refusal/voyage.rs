//! Why something can't be done with the ship or at a site, in a player's words.

use kernel::text;
use kernel::text::Text;

use crate::common::clock::duration_text;
use crate::common::tables::MAX_ROUTE_LEAGUES;

/// Why a route, a ruse, a module or a way of taking a site is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum VoyageRefusal {
    TooFar,
    NoHunter,
    AlreadyFooled,
    NotYoursToGiveUp,
    NoConvoy,
    NotFitted,
    OperatorAway,
    NotReady { ticks: u64 },
    WorksByItself,
    HunterOutOfRange,
    NobodyHurt,
    NoSeam,
    NotAtSite,
    NoSuchWay,
    Alerted,
    AlreadyTried,
    SitesLeft,
    WillNotYield,
    TooHurt,
}

impl VoyageRefusal {
    /// Returns the message for the player.
    pub fn text(&self) -> Text {
        match self {
            Self::TooFar => text!(
                "No route can be plotted for more than {most} leagues.",
                most = MAX_ROUTE_LEAGUES
            ),
            Self::NoHunter => text!("No hunter is after you now."),
            Self::AlreadyFooled => text!("They are following the last decoy."),
            Self::NotYoursToGiveUp => text!("That is not a world that you can give up."),
            Self::NoConvoy => text!("No convoy is alongside."),
            Self::NotFitted => text!("The ship has no such module."),
            Self::OperatorAway => text!("Whoever runs it is away from the ship."),
            Self::NotReady { ticks } => {
                text!("It is ready again in {time}.", time = duration_text(*ticks))
            }
            Self::WorksByItself => text!("It needs no order."),
            Self::HunterOutOfRange => text!("No hunter is in range."),
            Self::NobodyHurt => text!("Nobody aboard is hurt."),
            Self::NoSeam => text!("There is no rich seam left under you."),
            Self::NotAtSite => text!("You are not at a site that he holds."),
            Self::NoSuchWay => text!("It can't be taken that way."),
            Self::Alerted => text!("They have seen you, and are watching for it."),
            Self::AlreadyTried => text!("You have tried that here, and it failed."),
            Self::SitesLeft => text!("Every other site on this world must be yours first."),
            Self::WillNotYield => text!("The one who holds it will have to be fought."),
            Self::TooHurt => text!("Someone is too badly hurt to stand it."),
        }
    }
}
