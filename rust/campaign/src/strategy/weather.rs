//! What the weather is at each place now, and what a storm does to those aboard.

use super::strongholds;
use crate::common::clock::{Clock, TICKS_PER_HOUR};
use crate::common::motion::{Circle, Point, UNIT};
use crate::content::{Ability, Content, HuntPower};
use crate::person::health;
use crate::state::{Assignment, Campaign, CommandContext, Event};
use crate::worldgen::{Bank, BankKind, Chunk, Sky};

const SMOKE_RADIUS: i64 = 260 * UNIT;
/// A storm takes health from everyone aboard this often.
const TICKS_PER_STORM_HARM: u32 = 30;

/// What the sky is like at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weather {
    Clear,
    /// It hides the ship.
    Cloud,
    /// It hurts those aboard, and spoils supplies.
    Storm,
    /// It speeds the ship, whichever way it sails.
    Current,
}

/// Answers questions about the weather as it is now.
#[derive(Clone, Copy)]
pub struct Forecast<'a> {
    sky: Sky<'a, 'a>,
    has_frost: bool,
    rides_storms: bool,
    smoke: Option<Circle>,
}

impl<'a> Forecast<'a> {
    /// Reads the weather of a campaign.
    pub fn of(content: &'a Content, campaign: &'a Campaign) -> Self {
        let smoke = campaign.voyage().smoke;
        Self {
            sky: campaign.sky(content),
            has_frost: strongholds::has_power(content, campaign, HuntPower::Storms),
            rides_storms: campaign.has_ability(content, &Ability::RideStorms),
            smoke: smoke
                .filter(|smoke| smoke.tick > campaign.clock().ticks())
                .map(|smoke| Circle {
                    centre: smoke.position,
                    radius: SMOKE_RADIUS,
                }),
        }
    }

    /// Returns the bank about the top left corner of `chunk`, if it is there now.
    pub fn bank(self, chunk: Chunk) -> Option<Bank> {
        self.sky.bank(chunk).filter(|bank| self.is_blowing(bank))
    }

    /// Returns the smoke that the ship has laid, while it lasts.
    pub fn smoke(self) -> Option<Circle> {
        self.smoke
    }

    /// Returns the weather at `point`, as the ship feels it.
    pub fn at(self, point: Point) -> Weather {
        if self.smoke.is_some_and(|smoke| smoke.contains(point)) {
            return Weather::Cloud;
        }
        let bank = self.sky.bank_at(point).filter(|bank| self.is_blowing(bank));
        match bank.map(|bank| bank.kind) {
            Some(BankKind::Cloud) => Weather::Cloud,
            Some(_) if self.rides_storms => Weather::Current,
            Some(_) => Weather::Storm,
            None if self.sky.is_in_current(point) => Weather::Current,
            None => Weather::Clear,
        }
    }

    /// Whether a storm would harm the ship at `point`. A world gives shelter.
    pub fn is_harmful(self, point: Point) -> bool {
        self.at(point) == Weather::Storm && self.sky.planet_under(point).is_none()
    }

    fn is_blowing(self, bank: &Bank) -> bool {
        bank.kind != BankKind::Frost || self.has_frost
    }
}

/// Returns the health that each person aboard loses in so many ticks of storm.
pub fn storm_damage(campaign: &Campaign, ticks: u64) -> i64 {
    (ticks / u64::from(TICKS_PER_STORM_HARM)) as i64 * (1 + i64::from(campaign.danger()) / 3)
}

/// Has a storm do its harm for the time since `earlier`.
pub(super) fn batter(context: &mut CommandContext, earlier: Clock) {
    let campaign = context.campaign();
    let clock = campaign.clock();
    if !clock.has_crossed(TICKS_PER_STORM_HARM, earlier)
        || !Forecast::of(context.content, campaign).is_harmful(campaign.fleet().position)
    {
        return;
    }
    let damage = storm_damage(campaign, TICKS_PER_STORM_HARM.into());
    let supplies = campaign.company().supplies;
    for id in campaign.company().people_where(Assignment::is_aboard) {
        health::hurt(context, id, damage);
    }
    if clock.has_crossed(TICKS_PER_HOUR, earlier) {
        context.emit(Event::SuppliesSet(supplies.saturating_sub(1)));
    }
}
