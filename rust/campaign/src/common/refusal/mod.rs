//! Why a command is refused, in a player's words. A [`Refusal`] may hold the company's
//! [`OrderRefusal`], a [`BattleRefusal`], a [`SagaRefusal`] or a [`VoyageRefusal`].

mod battle;
mod order;
mod saga;
mod voyage;

use kernel::text;
use kernel::text::Text;

pub use self::battle::BattleRefusal;
pub use self::order::OrderRefusal;
pub use self::saga::SagaRefusal;
pub use self::voyage::VoyageRefusal;
use super::tables::{MAX_ADVANCE_TICKS, MAX_CAPTURE_POINTS, MAX_WAIT_HOURS};

/// Why a command was not carried out. Planets and structures appear by name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum Refusal {
    OutOfBounds,
    AdvanceTooLong,
    WaitTooLong,
    FleetMoving,
    AlreadyLanded,
    NotLanded,
    NoPlanet,
    UnknownStructure(String),
    PlanetLeftBehind,
    NotCaptured {
        planet: String,
    },
    AnotherPlanet {
        planet: String,
    },
    AlreadyBuilt {
        structure: String,
        planet: Option<String>,
    },
    OreShort {
        cost: u32,
        ore: u64,
    },
    NegativeOre,
    BadPointTotal,
    AlreadyRegistered,
    UnknownPoint,
    AlreadyCaptured,
    Company(OrderRefusal),
    InBattle,
    Saga(SagaRefusal),
    Battle(BattleRefusal),
    Voyage(#[from] VoyageRefusal),
}

impl Refusal {
    /// Returns the message for the player.
    pub fn text(&self) -> Text {
        match self {
            Self::OutOfBounds => text!("That place is beyond the edge of the sky."),
            Self::AdvanceTooLong => text!(
                "At most {most} ticks can pass at once.",
                most = MAX_ADVANCE_TICKS
            ),
            Self::WaitTooLong => text!("A wait lasts {most} hours at most.", most = MAX_WAIT_HOURS),
            Self::FleetMoving => text!("You can't wait while you are on the move."),
            Self::AlreadyLanded => text!("You are on the ground already."),
            Self::NotLanded => text!("You are in the sky already."),
            Self::NoPlanet => text!("There is no world under you."),
            Self::UnknownStructure(id) => text!("Unknown structure {id}.", id = Text::quoted(id)),
            Self::PlanetLeftBehind => text!("You have left that world behind - nothing was built."),
            Self::NotCaptured { planet } => text!(
                "{planet} is not captured yet - take all its capture points.",
                planet = Text::verbatim(planet)
            ),
            Self::AnotherPlanet { planet } => text!(
                "You have sailed on to {planet} - nothing was built.",
                planet = Text::verbatim(planet)
            ),
            Self::AlreadyBuilt { structure, planet } => text!(
                "Your {structure} already stands on {place}.",
                structure = Text::phrase(structure.clone()).lower(),
                place = planet.as_ref().map_or(text!("the ship"), Text::verbatim)
            ),
            Self::OreShort { cost, ore } => text!(
                "Not enough ore: it costs {cost}, and you have {ore}.",
                cost = *cost,
                ore = *ore
            ),
            Self::Company(refusal) => refusal.text(),
            Self::InBattle => text!("There is a battle to finish first."),
            Self::Saga(refusal) => refusal.text(),
            Self::Battle(refusal) => refusal.text(),
            Self::Voyage(refusal) => refusal.text(),
            Self::NegativeOre => text!("Ore can't be negative."),
            Self::BadPointTotal => text!(
                "A planet has 1 to {most} capture points.",
                most = MAX_CAPTURE_POINTS
            ),
            Self::AlreadyRegistered => {
                text!("That planet's capture points are registered already.")
            }
            Self::UnknownPoint => text!("There is no such capture point."),
            Self::AlreadyCaptured => text!("That point is yours already."),
        }
    }
}

pub(crate) fn require<E>(is_allowed: bool, refusal: E) -> Result<(), E> {
    if is_allowed { Ok(()) } else { Err(refusal) }
}
