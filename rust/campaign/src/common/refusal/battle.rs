//! Why a battle command is refused, in a player's words.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::{MAX_DANGER, MAX_FOES};

/// Why something can't be done in a battle. Some messages are short, to fit beside a menu command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum BattleRefusal {
    OnCooldown {
        turns: u32,
    },
    ManaShort {
        needed: i64,
    },
    HealthShort {
        needed: i64,
    },
    Silenced,
    NoneLeft,
    NoTarget,
    /// The partner with this name can't join in a joint move.
    PartnerDown(Text),
    PartnerTooFar(Text),
    PartnerTooNear(Text),
    OreShort {
        needed: u64,
    },
    BribeUnavailable,
    NoBattle,
    Over,
    NotOver,
    NotKnown(String),
    /// The technique with this name exists, but the fighter has not learned it.
    NotLearned(Text),
    /// The fighter has the technique with this name, but did not bring it.
    NotBrought(Text),
    BadTarget,
    Pinned,
    /// The friend with this name is pinned in the cell.
    FriendPinned(Text),
    StepTooFar,
    /// The feature with this name is in the cell.
    CellBlocked(Text),
    NotCertain,
    UnknownSetting(String),
    UnknownFoe(String),
    /// A new battle has too few or too many foes, or a danger that is out of range.
    BadSetup,
    NoParty,
}

impl BattleRefusal {
    /// Returns the message for the player.
    pub fn text(&self) -> Text {
        match self {
            Self::OnCooldown { turns: 1 } => text!("ready next turn"),
            Self::OnCooldown { turns } => text!("ready in {turns} turns", turns = *turns),
            Self::ManaShort { needed } => text!("needs {needed} MP", needed = *needed),
            Self::HealthShort { needed } => text!("needs over {needed} health", needed = *needed),
            Self::Silenced => text!("silenced"),
            Self::NoneLeft => text!("none left"),
            Self::NoTarget => text!("no one to use it on"),
            Self::PartnerDown(name) => text!("{name} is down", name = name.clone()),
            Self::PartnerTooFar(name) => text!("stand beside {name}", name = name.clone()),
            Self::PartnerTooNear(name) => text!("stand away from {name}", name = name.clone()),
            Self::OreShort { needed } => text!("needs {needed} ore", needed = *needed),
            Self::BribeUnavailable => text!("They will take no bribe."),
            Self::NoBattle => text!("There is no battle."),
            Self::Over => text!("The battle is over."),
            Self::NotOver => text!("The battle is not over."),
            Self::NotKnown(id) => text!("They have no such move as {id}.", id = Text::quoted(id)),
            Self::NotLearned(name) => {
                text!("They have no such move as \"{name}\".", name = name.clone())
            }
            Self::BadTarget => text!("That move can't be aimed there."),
            Self::NotBrought(name) => text!(
                "They did not bring {name}. Techniques are chosen in camp.",
                name = name.clone()
            ),
            Self::Pinned => text!("They are pinned, and can't step."),
            Self::FriendPinned(name) => text!(
                "{name} is pinned there, and can't trade places.",
                name = name.clone()
            ),
            Self::StepTooFar => text!("A step goes to a cell beside the one where the turn began."),
            Self::CellBlocked(name) => {
                text!("No one can stand there: {name}.", name = name.clone())
            }
            Self::NotCertain => text!("This fight could still go wrong."),
            Self::UnknownSetting(id) => text!(
                "There is no arena or objective {id}.",
                id = Text::quoted(id)
            ),
            Self::UnknownFoe(id) => text!("There is no foe {id}.", id = Text::quoted(id)),
            Self::BadSetup => text!(
                "A battle has 1 to {foes} foes, and a danger of 1 to {danger}.",
                foes = MAX_FOES,
                danger = MAX_DANGER
            ),
            Self::NoParty => text!("There is no one to fight."),
        }
    }
}
