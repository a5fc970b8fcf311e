//! Ending a battle without winning it: running, and bribes.

use super::context::BattleContext;
use super::{Battlefield, aftermath};
use crate::common::board::Side;
use crate::common::refusal::BattleRefusal;
use crate::common::tables::Channel;
use crate::state::{BattleResult, FighterEvent};

const RUN_CHANCE: i64 = 55;
const CHANCE_PER_FAILED_ESCAPE: i64 = 20;
const LOW_BRIBE_CHANCE: i64 = 35;
const TICKS_LOST: i64 = 100;

table!(
    /// How much the party offers: the full price, which always works, or half, which may be
    /// refused.
    Bribe { Full, Low }
);

impl Battlefield<'_, '_> {
    /// Returns the percent chance to escape. It compares the actor's speed with the fastest foe's,
    /// and rises with each failure.
    pub fn run_chance(self) -> u32 {
        let speed = |id| self.stats(id).get(Channel::MoveSpeed);
        let fastest = self
            .standing(Side::Foes)
            .map(speed)
            .max()
            .unwrap_or_default();
        let practice = CHANCE_PER_FAILED_ESCAPE * i64::from(self.battle.failed_escapes);
        ((RUN_CHANCE + speed(self.battle.actor) - fastest).max(10) + practice).min(95) as u32
    }

    /// Returns a bribe's price in ore. It is `None` if a standing foe takes no bribes, or one was
    /// already refused.
    pub fn bribe_price(self, bribe: Bribe) -> Option<u64> {
        let price = |id| {
            self.foe(id)
                .filter(|foe| foe.takes_bribes)
                .map(|foe| 2 * aftermath::ore_carried(foe, self.battle.danger))
        };
        let full: u64 = self.standing(Side::Foes).map(price).sum::<Option<_>>()?;
        let price = if bribe == Bribe::Full {
            full
        } else {
            full.div_ceil(2)
        };
        (!self.battle.is_bribe_spurned).then_some(price)
    }

    /// Returns the percent chance that the foes accept a bribe.
    pub fn bribe_chance(self, bribe: Bribe) -> u32 {
        match bribe {
            Bribe::Full => 100,
            Bribe::Low => (LOW_BRIBE_CHANCE + self.stats(self.battle.actor).get(Channel::Presence))
                .clamp(5, 90) as u32,
        }
    }

    /// Checks that the party can offer a bribe.
    ///
    /// # Errors
    ///
    /// Fails if the foes take no bribe, or the company has too little ore.
    pub(crate) fn check_bribe(self, bribe: Bribe) -> Result<(), BattleRefusal> {
        match self
            .bribe_price(bribe)
            .ok_or(BattleRefusal::BribeUnavailable)?
        {
            needed if needed > self.campaign.ore() => Err(BattleRefusal::OreShort { needed }),
            _ => Ok(()),
        }
    }
}

impl BattleContext<'_, '_> {
    pub(super) fn try_escape(&mut self) -> Option<()> {
        let chance = self.field()?.run_chance();
        if self.rolls.succeeds(chance) {
            aftermath::end(self.context, BattleResult::Escaped, 0)
        } else {
            self.skip_turn(FighterEvent::EscapeFailed)
        }
    }

    /// Offers a bribe. A refused one costs the turn but no ore.
    pub(super) fn bribe(&mut self, bribe: Bribe) -> Option<()> {
        let field = self.field()?;
        let (price, chance) = (field.bribe_price(bribe)?, field.bribe_chance(bribe));
        if self.rolls.succeeds(chance) {
            aftermath::end(self.context, BattleResult::Bribed, price)
        } else {
            self.skip_turn(FighterEvent::BribeSpurned)
        }
    }

    fn skip_turn(&mut self, why: FighterEvent) -> Option<()> {
        let field = self.field()?;
        let actor = field.battle.actor;
        let next = field.battle.now + field.at_speed(actor, Channel::MoveSpeed, TICKS_LOST).max(1);
        self.emit(actor, why);
        self.emit(actor, FighterEvent::Scheduled(next));
        Some(())
    }
}
