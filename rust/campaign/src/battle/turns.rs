//! Runs the battle's clock from turn to turn, until a party member has a choice to make.

use super::aftermath;
use super::context::BattleContext;
use crate::common::board::Side;
use crate::content::{StatusExpiry, Trigger};
use crate::state::{BattleResult, FighterEvent, FighterId};

/// The ticks that a foe waits when it has no usable move.
const IDLE_TICKS: u32 = 100;
/// Content could keep the party from ever getting a turn. After this many turns without one, it
/// escapes.
const MAX_TURNS_WITHOUT_A_CHOICE: u32 = 500;

impl BattleContext<'_, '_> {
    pub(super) fn run_until_choice(&mut self) -> Option<()> {
        for _ in 0..MAX_TURNS_WITHOUT_A_CHOICE {
            self.settle()?;
            self.check_deadline()?;
            self.reinforce()?;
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

    /// Draws the consequences of the turn that has just been taken.
    pub(super) fn settle(&mut self) -> Option<()> {
        self.begin_phases()?;
        self.check_goal()?;
        self.check_morale()
    }

    /// Starts a turn in which a fighter is free to act, and returns whether they still can.
    pub(super) fn start_turn(&mut self, id: FighterId) -> Option<bool> {
        self.end_statuses(id, |status| status.until == Some(StatusExpiry::Turn))?;
        self.react(id, id, |status| &status.each_turn)?;
        self.fire(id, Trigger::Turn, None)?;
        self.stay_on_feature(id)?;
        let field = self.field()?;
        let fighter = field.fighter(id);
        Some(!fighter.is_out && field.standing(fighter.side().opposite()).next().is_some())
    }

    /// Makes a fighter's intended move, or lets the turn pass if they have none.
    pub(super) fn act_on_intent(&mut self, id: FighterId) -> Option<()> {
        let field = self.field()?;
        let now = field.battle.now;
        match field.intended_move(id) {
            Some((intent, _)) => self.perform(id, intent.clone()),
            None => {
                self.emit(id, FighterEvent::Intended(None));
                self.emit(id, FighterEvent::Scheduled(now + IDLE_TICKS));
                Some(())
            }
        }
    }

    /// True if the turn now waits for the player.
    fn take_turn(&mut self, id: FighterId) -> Option<bool> {
        self.begin_turn(id);
        self.expire_statuses()?;
        let fighter = self.field()?.fighter(id);
        match fighter.side() {
            Side::Party if fighter.intent.is_some() => self.act_on_intent(id)?,
            side => match (self.start_turn(id)?, side) {
                (false, _) => {}
                (true, Side::Party) => {
                    self.emit(id, FighterEvent::TurnBegan);
                    return Some(true);
                }
                (true, Side::Foes) => {
                    self.act_on_intent(id)?;
                    self.step_and_choose(id)?;
                }
            },
        }
        Some(false)
    }
}
