//! What pressing a button or a card in the battle menu does.

use crate::battle::{BattleCommand, Battlefield};
use crate::common::board::{Place, Side};
use crate::common::refusal::BattleRefusal;
use crate::state::MoveId;

/// What choosing a command or a card leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MenuChoice {
    /// Sends this command.
    Send(BattleCommand),
    /// Opens a submenu.
    Open(SubmenuKind),
    /// Shows another page of the menu.
    GoToPage(MenuPage),
}

/// A page of the battle menu: the main commands, or the ways to escape that Run leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MenuPage {
    #[default]
    Commands,
    Confirm,
}

/// Which list of cards a submenu shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SubmenuKind {
    Targets(MoveId),
    Powers,
    Goods,
    Potions,
}

impl MenuChoice {
    /// Returns what pressing a cell of the board does. With a move being `aimed`, it picks the
    /// target. Otherwise it steps on the party's side, and tackles on the foes'.
    ///
    /// # Errors
    ///
    /// Fails with the reason why that step or that target is not allowed.
    pub fn at_place(
        field: Battlefield,
        aimed: Option<&MoveId>,
        place: Place,
    ) -> Result<Self, BattleRefusal> {
        if aimed.is_none() && place.side == Side::Party {
            field.check_step(place.cell)?;
            return Ok(Self::Send(BattleCommand::Step(place.cell)));
        }
        let id = aimed.unwrap_or(&MoveId::Tackle);
        let options = field.target_options(id, field.usable_move(id)?);
        let target = options
            .into_iter()
            .flatten()
            .find(|&target| field.place_of(target) == place);
        let command = BattleCommand::Use {
            action: id.clone(),
            target: Some(target.ok_or(BattleRefusal::BadTarget)?),
        };
        Ok(Self::Send(command))
    }
}
