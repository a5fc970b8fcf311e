//! Why the state of the story forbids a command, in a player's words.

use kernel::text;
use kernel::text::Text;

/// Why a story event, the ending or the difficulty rule forbids a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum SagaRefusal {
    Ended,
    Unanswered,
    NothingToAnswer,
    NoSuchChoice,
    Needs(Text),
    NeedsACompanion,
    NotTheirs,
    NoSuchReward,
    UnknownDifficulty(String),
    UnknownShip(String),
    ShipAlreadyChosen,
    AlreadyUnderWay,
}

impl SagaRefusal {
    /// Returns the message for the player.
    pub fn text(&self) -> Text {
        match self {
            Self::Ended => text!("This campaign has ended."),
            Self::Unanswered => text!("There is a matter to settle first."),
            Self::NothingToAnswer => text!("Nothing is waiting for that answer."),
            Self::NoSuchChoice => text!("There is no such choice."),
            Self::Needs(what) => text!("Needs {what}.", what = what.clone()),
            Self::NeedsACompanion => text!("Needs someone other than you to risk it."),
            Self::NotTheirs => text!("That choice is not theirs to make."),
            Self::NoSuchReward => text!("There is no such reward on offer."),
            Self::UnknownDifficulty(id) => {
                text!("There is no difficulty {id}.", id = Text::quoted(id))
            }
            Self::UnknownShip(id) => text!("There is no ship {id}.", id = Text::quoted(id)),
            Self::ShipAlreadyChosen => text!("The ship has been chosen already."),
            Self::AlreadyUnderWay => {
                text!("The ship and the difficulty are chosen before casting off.")
            }
        }
    }
}
