//! Plays the party's turns for the player: one at a time, or the rest of a fight that can't be lost.

use super::Battlefield;
use super::context::BattleContext;
use super::tactics::{self, Attention};
use crate::common::board::Side;
use crate::common::streams::Stream;
use crate::common::tables::Pool;
use crate::state::{
    BattleResult, CommandContext, Event, FighterEvent, MoveId, ObjectiveState, PersonEvent,
};

/// A fight is not offered if it would take the party more turns than this.
const MAX_TURNS: u32 = 20;
/// A fight can't be lost if a party that ignores the board keeps this share of its health.
const SAFE_PERCENT: i64 = 50;

/// What the party would lose by having a fight resolve itself. It is exact, not an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResolutionCost {
    pub health: i64,
    pub mana: i64,
    /// How many potions and other goods are used up.
    pub goods: usize,
    /// How many conditions and injuries are caught.
    pub ailments: usize,
}

impl Battlefield<'_, '_> {
    /// Returns the cost of resolving the fight, or `None` if it could still go wrong. The first
    /// battle and a boss's are always fought.
    pub fn resolution_cost(self) -> Option<ResolutionCost> {
        if self.campaign.battles() <= 1 || self.side(Side::Foes).any(|id| self.is_boss(id)) {
            return None;
        }
        let careless = self.cost_of_playing(Attention::NONE)?;
        let is_safe =
            100 * careless.health <= (100 - SAFE_PERCENT) * self.party_total(Pool::Health);
        is_safe.then(|| self.cost_of_playing(Attention::FULL))?
    }

    /// Plays the fight out on a copy. It is `None` unless the party wins with no one falling and
    /// no objective failing.
    fn cost_of_playing(self, attention: Attention) -> Option<ResolutionCost> {
        let mut copy = self.campaign.clone();
        let mut context = CommandContext::new(self.content, &mut copy);
        BattleContext::new(&mut context, Stream::Resolution).play_out(attention);
        let events = context.into_events();
        let after = Battlefield::of(self.content, &copy)?;
        let count = |is_counted: &dyn Fn(&Event) -> bool| {
            events.iter().filter(|event| is_counted(event)).count()
        };
        let falls = count(
            &|event| matches!(event, Event::Battle(id, FighterEvent::Fell) if !after.fighter(*id).is_foe()),
        );
        let has_failed = |field: Battlefield| {
            field
                .objective()
                .is_some_and(|(_, state)| state == ObjectiveState::Failed)
        };
        let is_clean = after.battle.ending.as_ref()?.verdict == BattleResult::Victory
            && falls == 0
            && has_failed(after) == has_failed(self);
        let lost = |pool| {
            let members = self.standing(Side::Party);
            members
                .map(|id| (self.pool(id, pool).0 - after.pool(id, pool).0).max(0))
                .sum()
        };
        is_clean.then(|| ResolutionCost {
            health: lost(Pool::Health),
            mana: lost(Pool::Mana),
            goods: count(&|event| {
                matches!(
                    event,
                    Event::Battle(_, FighterEvent::Committed(MoveId::Good(good))) if !self.is_support(good)
                )
            }),
            ailments: count(&|event| matches!(event, Event::Person(_, PersonEvent::Afflicted(..)))),
        })
    }

    fn party_total(self, pool: Pool) -> i64 {
        self.standing(Side::Party)
            .map(|id| self.pool(id, pool).0)
            .sum()
    }
}

impl BattleContext<'_, '_> {
    /// Takes the actor's step and makes their move.
    pub(super) fn play_turn(&mut self, attention: Attention) -> Option<()> {
        let commands = tactics::plan(self.field()?, attention);
        commands
            .iter()
            .try_for_each(|command| self.carry_out_command(command))
    }

    pub(super) fn play_out(&mut self, attention: Attention) -> Option<()> {
        (0..MAX_TURNS).try_for_each(|_| {
            self.play_turn(attention)?;
            self.run_until_choice()
        })
    }
}
