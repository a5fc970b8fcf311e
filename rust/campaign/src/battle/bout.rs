//! One command's worth of fighting: the turn that it writes to, and its dice.

use kernel::dice::Dice;

use super::Field;
use crate::state::Event;
use crate::state::battle::{FighterId, Incident};
use crate::streams::Stream;
use crate::turn::Turn;

/// Its methods give `None` when there is nothing left to do.
pub(super) struct Bout<'turn, 'a> {
    pub turn: &'turn mut Turn<'a>,
    pub dice: Dice,
}

impl<'turn, 'a> Bout<'turn, 'a> {
    pub fn new(turn: &'turn mut Turn<'a>) -> Self {
        let campaign = turn.campaign();
        let turns = campaign.battle().map_or(0, |it| it.turns);
        let dice = Stream::Battle.dice_at(
            campaign.world_seed(),
            &[campaign.battles().into(), turns.into()],
        );
        Self { turn, dice }
    }

    /// Nothing once the battle has ended.
    pub fn field(&self) -> Option<Field<'a, '_>> {
        Field::of(self.turn.content, self.turn.campaign()).filter(|it| it.battle.ending.is_none())
    }

    pub fn emit(&mut self, id: FighterId, incident: Incident) {
        self.turn.emit(Event::Battle(id, incident));
    }
}
