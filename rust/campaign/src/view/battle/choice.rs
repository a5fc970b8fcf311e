//! Where choosing a command or a card leads.

use crate::battle::BattleCommand;
use crate::state::MoveId;

/// What choosing a command or a card leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MenuChoice {
    Send(BattleCommand),
    Open(SubmenuKind),
    GoToPage(MenuPage),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MenuPage {
    #[default]
    Commands,
    Confirm,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SubmenuKind {
    Targets(MoveId),
    Powers,
    Goods,
    Potions,
}
