//! The campaign's arc. Clues lead to the Margrave's strongholds (`hunt`) while his pursuit and the
//! company's needs close in (`pressure`), and things are met on the way (`encounter`).

mod annal;
pub mod chronicle;
pub(crate) mod consequence;
pub mod encounter;
pub mod encounter_view;
mod guidance;
pub(crate) mod hunt;
pub mod pressure;

use kernel::text;
use kernel::text::Text;

pub use self::annal::Notice;
pub use self::guidance::Objective;
use crate::content::{Catalogue, Content};
use crate::pipeline::Turn;
use crate::state::Campaign;
use crate::state::person::PersonId;

/// Why the saga doesn't allow a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum Balk {
    Ended,
    Unanswered,
    NothingToAnswer,
    NoSuchChoice,
    Needs(Text),
    UnknownDifficulty(String),
    AlreadyUnderWay,
}

impl Balk {
    pub fn text(&self) -> Text {
        match self {
            Self::Ended => text!("This campaign has ended."),
            Self::Unanswered => text!("There is a matter to settle first."),
            Self::NothingToAnswer => text!("Nothing is waiting for that answer."),
            Self::NoSuchChoice => text!("There is no such choice."),
            Self::Needs(what) => text!("Needs {what}.", what = what.clone()),
            Self::UnknownDifficulty(id) => {
                text!("There is no difficulty {id}.", id = Text::quoted(id))
            }
            Self::AlreadyUnderWay => text!("The difficulty is chosen before casting off."),
        }
    }
}

/// Gives a new campaign what its origin begins with.
pub(crate) fn begin(content: &Content, campaign: &mut Campaign) {
    let gifts = content
        .origin(campaign.origin_id())
        .into_iter()
        .flat_map(|it| &it.begins_with);
    let mut turn = Turn::new(content, campaign);
    gifts.for_each(|gift| consequence::befall(&mut turn, PersonId::LEADER, gift));
}

pub(crate) fn check_difficulty(
    content: &Content,
    campaign: &Campaign,
    id: &str,
) -> Result<(), Balk> {
    content
        .saga
        .difficulties
        .by_id(id)
        .ok_or_else(|| Balk::UnknownDifficulty(id.to_owned()))?;
    let is_fresh = campaign.clock().ticks() == 0 && campaign.battles() == 0;
    is_fresh.then_some(()).ok_or(Balk::AlreadyUnderWay)
}
