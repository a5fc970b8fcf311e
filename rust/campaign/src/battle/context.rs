//! One command's worth of fighting: the turn that it writes to, and its dice.

use kernel::dice::Dice;

use super::Battlefield;
use crate::common::streams::Stream;
use crate::content::StatusId;
use crate::state::{CommandContext, Event, FighterEvent, FighterId};

/// Statuses can set one another off without end. In any one turn, only this many get to act.
const MAX_TRIGGERS_PER_TURN: u32 = 64;

/// Its methods give `None` when there is nothing left to do.
pub(super) struct BattleContext<'context, 'a> {
    pub context: &'context mut CommandContext<'a>,
    pub dice: Dice,
    triggers_this_turn: u32,
}

impl<'context, 'a> BattleContext<'context, 'a> {
    pub fn new(context: &'context mut CommandContext<'a>) -> Self {
        let campaign = context.campaign();
        let turns = campaign.battle().map_or(0, |battle| battle.turns);
        let dice = Stream::Battle.dice_at(
            campaign.world_seed(),
            &[campaign.battles().into(), turns.into()],
        );
        Self {
            context,
            dice,
            triggers_this_turn: 0,
        }
    }

    pub(crate) fn begin_turn(&mut self, id: FighterId) {
        self.triggers_this_turn = 0;
        self.emit(id, FighterEvent::TurnCame);
    }

    /// Announces that one of `bearer`'s statuses acts. False if too many have, and it must not.
    pub fn trigger(&mut self, bearer: FighterId, status: &StatusId) -> bool {
        let may_act = self.triggers_this_turn < MAX_TRIGGERS_PER_TURN;
        if may_act {
            self.triggers_this_turn += 1;
            self.emit(bearer, FighterEvent::Reacted(status.clone()));
        }
        may_act
    }

    /// Nothing once the battle has ended.
    pub fn field(&self) -> Option<Battlefield<'a, '_>> {
        Battlefield::of(self.context.content, self.context.campaign())
            .filter(|field| field.battle.ending.is_none())
    }

    pub fn emit(&mut self, id: FighterId, event: FighterEvent) {
        self.context.emit(Event::Battle(id, event));
    }
}
