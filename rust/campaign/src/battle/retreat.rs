//! Ending a battle without winning it: running, and bribes.

use super::context::Bout;
use super::{Field, aftermath};
use crate::common::refusal::Hindrance;
use crate::common::tables::Channel;
use crate::state::{Incident, Verdict};

const RUN_CHANCE: i64 = 55;
const CHANCE_PER_FAILED_ESCAPE: i64 = 20;
const LOW_BRIBE_CHANCE: i64 = 35;
const TICKS_LOST: i64 = 100;

table!(Bribe { Full, Low });

impl Field<'_, '_> {
    /// It goes by the actor's speed against the fastest foe's, and rises with each failure.
    pub fn run_chance(self) -> u32 {
        let speed = |id| self.stats(id).get(Channel::MoveSpeed);
        let fastest = self.standing(true).map(speed).max().unwrap_or_default();
        let practice = CHANCE_PER_FAILED_ESCAPE * i64::from(self.battle.failed_escapes);
        ((RUN_CHANCE + speed(self.battle.actor) - fastest).max(10) + practice).min(95) as u32
    }

    /// Nothing unless every foe that stands takes bribes, and none has been insulted.
    pub fn bribe_price(self, bribe: Bribe) -> Option<u64> {
        let price = |id| {
            self.foe(id)
                .filter(|it| it.takes_bribes)
                .map(|it| 2 * aftermath::purse(it, self.battle.danger))
        };
        let full: u64 = self.standing(true).map(price).sum::<Option<_>>()?;
        let price = if bribe == Bribe::Full {
            full
        } else {
            full.div_ceil(2)
        };
        (!self.battle.is_bribe_spurned).then_some(price)
    }

    pub fn bribe_chance(self, bribe: Bribe) -> u32 {
        match bribe {
            Bribe::Full => 100,
            Bribe::Low => (LOW_BRIBE_CHANCE + self.stats(self.battle.actor).get(Channel::Presence))
                .clamp(5, 90) as u32,
        }
    }

    pub fn check_bribe(self, bribe: Bribe) -> Result<(), Hindrance> {
        match self.bribe_price(bribe).ok_or(Hindrance::Incorruptible)? {
            needed if needed > self.campaign.ore() => Err(Hindrance::OreShort { needed }),
            _ => Ok(()),
        }
    }
}

impl Bout<'_, '_> {
    pub(super) fn run(&mut self) -> Option<()> {
        let chance = self.field()?.run_chance();
        if self.dice.chance(chance) {
            aftermath::end(self.turn, Verdict::Escaped, 0)
        } else {
            self.lose_the_turn(Incident::EscapeFailed)
        }
    }

    /// A spurned bribe is not paid.
    pub(super) fn bribe(&mut self, bribe: Bribe) -> Option<()> {
        let field = self.field()?;
        let (price, chance) = (field.bribe_price(bribe)?, field.bribe_chance(bribe));
        if self.dice.chance(chance) {
            aftermath::end(self.turn, Verdict::Bribed, price)
        } else {
            self.lose_the_turn(Incident::BribeSpurned)
        }
    }

    fn lose_the_turn(&mut self, why: Incident) -> Option<()> {
        let field = self.field()?;
        let actor = field.battle.actor;
        let next = field.battle.now + field.at_speed(actor, Channel::MoveSpeed, TICKS_LOST).max(1);
        self.emit(actor, why);
        self.emit(actor, Incident::Scheduled(next));
        Some(())
    }
}
