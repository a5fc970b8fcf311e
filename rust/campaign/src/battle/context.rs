//! The state that the battle rules share while they carry out one command.

use kernel::dice::Dice;

use super::Battlefield;
use crate::common::streams::Stream;
use crate::content::StatusId;
use crate::state::{CommandContext, Event, FighterEvent, FighterId};

/// Statuses can trigger each other in a loop, so only this many may trigger in one turn.
const MAX_TRIGGERS_PER_TURN: u32 = 64;

/// A `CommandContext` together with the battle's dice. The rules are methods on it. They return
/// `Option` so that `?` stops them: `None` means that the battle has ended.
pub(super) struct BattleContext<'context, 'a> {
    pub context: &'context mut CommandContext<'a>,
    pub dice: Dice,
    triggers_this_turn: u32,
}

impl<'context, 'a> BattleContext<'context, 'a> {
    pub(crate) fn new(context: &'context mut CommandContext<'a>) -> Self {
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

    /// Records that one of `bearer`'s statuses triggers. It returns false if the turn's limit is
    /// reached, and the status must then do nothing.
    pub(crate) fn trigger(&mut self, bearer: FighterId, status: &StatusId) -> bool {
        let may_act = self.triggers_this_turn < MAX_TRIGGERS_PER_TURN;
        if may_act {
            self.triggers_this_turn += 1;
            self.emit(bearer, FighterEvent::Reacted(status.clone()));
        }
        may_act
    }

    /// Returns the battle, or `None` once it has ended.
    pub(crate) fn field(&self) -> Option<Battlefield<'a, '_>> {
        Battlefield::of(self.context.content, self.context.campaign())
            .filter(|field| field.battle.ending.is_none())
    }

    pub(crate) fn emit(&mut self, id: FighterId, event: FighterEvent) {
        self.context.emit(Event::Battle(id, event));
    }
}
