//! Runs the battle's clock from turn to turn, until a party member has a choice to make.

use super::aftermath;
use super::context::BattleContext;
use crate::content::StatusExpiry;
use crate::state::{BattleResult, FighterEvent, FighterId, Intent, Side};

/// The ticks that a foe waits when it has no usable move.
const IDLE_TICKS: u32 = 100;
/// Content could keep the party from ever getting a turn. After this many turns without one, it
/// escapes.
const MAX_TURNS_WITHOUT_A_CHOICE: u32 = 500;

impl BattleContext<'_, '_> {
    pub(super) fn run_until_choice(&mut self) -> Option<()> {
        for _ in 0..MAX_TURNS_WITHOUT_A_CHOICE {
            let field = self.field()?;
            if let Some(result) = field.result() {
                return aftermath::end(self.context, result, 0);
            }
            let id = *field.turn_order().first()?;
            if self.take_turn(id)? {
                return Some(());
            }
        }
        aftermath::end(self.context, BattleResult::Escaped, 0)
    }

    /// True if the turn now waits for the player.
    fn take_turn(&mut self, id: FighterId) -> Option<bool> {
        self.begin_turn(id);
        self.expire_statuses()?;
        let fighter = self.field()?.fighter(id);
        let (side, now) = (fighter.side(), fighter.next);
        if let Some(begun) = fighter.intent.clone().filter(|_| side == Side::Party) {
            self.perform_or_idle(id, Some(begun), now)?;
            return Some(false);
        }
        self.end_statuses(id, |status| status.until == Some(StatusExpiry::Turn))?;
        self.react(id, id, |status| &status.each_turn)?;
        let field = self.field()?;
        let fighter = field.fighter(id);
        if fighter.is_out || field.standing(side.opposite()).next().is_none() {
            return Some(false);
        }
        if side == Side::Party {
            self.emit(id, FighterEvent::TurnBegan);
            return Some(true);
        }
        self.perform_or_idle(id, fighter.intent.clone(), now)?;
        self.choose_intent(id)?;
        Some(false)
    }

    fn perform_or_idle(&mut self, id: FighterId, intent: Option<Intent>, now: u32) -> Option<()> {
        let field = self.field()?;
        match intent.filter(|intent| field.action(id, &intent.action).is_some()) {
            Some(intent) => self.perform(id, intent),
            None => {
                self.emit(id, FighterEvent::Intended(None));
                self.emit(id, FighterEvent::Scheduled(now + IDLE_TICKS));
                Some(())
            }
        }
    }
}
