//! Where choosing a command or a card leads.

use crate::battle::Act;
use crate::state::MoveId;

/// What choosing a command or a card leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Act(Act),
    Open(SheetKind),
    Turn(Layout),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Commands,
    Confirm,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SheetKind {
    Targets(MoveId),
    Powers,
    Goods,
    Potions,
}
