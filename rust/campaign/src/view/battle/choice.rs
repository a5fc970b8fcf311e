//! What pressing a button or a card in the battle menu does.

use crate::battle::BattleCommand;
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
