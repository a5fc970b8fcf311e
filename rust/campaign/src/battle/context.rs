//! One command's worth of fighting: the turn that it writes to, and its dice.

use kernel::dice::Dice;

use super::Field;
use crate::common::streams::Stream;
use crate::state::{Event, FighterId, Incident, Turn};

/// Statuses can set one another off without end. In any one turn, only this many get to act.
const MOST_TRIGGERS_IN_A_TURN: u32 = 64;

/// Its methods give `None` when there is nothing left to do.
pub(super) struct Bout<'turn, 'a> {
    pub turn: &'turn mut Turn<'a>,
    pub dice: Dice,
    triggers_this_turn: u32,
}

impl<'turn, 'a> Bout<'turn, 'a> {
    pub fn new(turn: &'turn mut Turn<'a>) -> Self {
        let campaign = turn.campaign();
        let turns = campaign.battle().map_or(0, |it| it.turns);
        let dice = Stream::Battle.dice_at(
            campaign.world_seed(),
            &[campaign.battles().into(), turns.into()],
        );
        Self {
            turn,
            dice,
            triggers_this_turn: 0,
        }
    }

    pub fn begin_turn(&mut self, id: FighterId) {
        self.triggers_this_turn = 0;
        self.emit(id, Incident::TurnCame);
    }

    /// Announces that one of `bearer`'s statuses acts. False if too many have, and it must not.
    pub fn trigger(&mut self, bearer: FighterId, status: &str) -> bool {
        let may_act = self.triggers_this_turn < MOST_TRIGGERS_IN_A_TURN;
        if may_act {
            self.triggers_this_turn += 1;
            self.emit(bearer, Incident::Reacted(status.to_owned()));
        }
        may_act
    }

    /// Nothing once the battle has ended.
    pub fn field(&self) -> Option<Field<'a, '_>> {
        Field::of(self.turn.content, self.turn.campaign()).filter(|it| it.battle.ending.is_none())
    }

    pub fn emit(&mut self, id: FighterId, incident: Incident) {
        self.turn.emit(Event::Battle(id, incident));
    }
}
