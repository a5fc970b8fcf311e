//! How the bot keeps clear of the hunters.

use super::{Player, System};
use crate::common::clock::TICKS_PER_HOUR;
use crate::common::motion::{LEAGUE, Point};
use crate::content::Ability;
use crate::pipeline::Command;
use crate::strategy::ruses::{Ruse, decoy_price};
use crate::strategy::weather::{Forecast, Weather};
use crate::strategy::{chart, hunters};
use crate::worldgen::{BankKind, Chunk};

/// A cloud that is farther off than this is not worth running for.
const CLOUD_RANGE: i64 = LEAGUE;

impl Player<'_> {
    /// Returns the ticks that it can stay here before a hunter boards, as far as it takes notice.
    pub(super) fn ticks_in_hand(self) -> u64 {
        let first = hunters::first_to_arrive(self.content, self.campaign);
        first
            .filter(|_| self.uses(System::Evasion))
            .map_or(u64::MAX, |(_, ticks)| ticks)
    }

    /// As [`Self::ticks_in_hand`], in whole hours.
    pub(super) fn hours_in_hand(self) -> u64 {
        self.ticks_in_hand() / u64::from(TICKS_PER_HOUR)
    }

    /// Returns a way to be rid of a hunter while staying here.
    pub(super) fn draw_off(self) -> Option<Command> {
        let decoy = Command::Ruse(Ruse::Decoy);
        let can_pay = self.spare_ore() >= decoy_price(self.campaign).into();
        self.operate(|ability| matches!(ability, Ability::Cripple(_)))
            .or_else(|| self.first_allowed(can_pay.then_some(decoy)))
    }

    /// Returns the command that gives up a world with nothing on it, as a last resort.
    pub(super) fn give_up_a_world(self) -> Option<Command> {
        let here = Chunk::containing(self.campaign.fleet().position);
        let is_bare = |&world: &Chunk| {
            world != here
                && self
                    .campaign
                    .structures()
                    .iter()
                    .all(|built| built.site != Some(world))
        };
        self.first_allowed(
            self.campaign
                .held_chunks()
                .filter(is_bare)
                .map(|world| Command::Ruse(Ruse::GiveUp(world))),
        )
    }

    /// Returns the way into a cloud that the hunter would not get to first.
    pub(super) fn hide(self) -> Option<Command> {
        let (content, campaign) = (self.content, self.campaign);
        let (fleet, forecast) = (campaign.fleet().position, Forecast::of(content, campaign));
        let (hunter, _) = hunters::first_to_arrive(content, campaign)?;
        let (from, goal) = (
            hunters::position(campaign, hunter),
            hunter.route.end().position,
        );
        if forecast.at(fleet) != Weather::Cloud
            && !goal.is_within(2 * hunters::BOARDING_RANGE, fleet)
        {
            let smoke =
                self.operate(|ability| matches!(ability, Ability::Smoke(_) | Ability::Disguise(_)));
            if smoke.is_some() {
                return smoke;
            }
        }
        let known = Chunk::containing(fleet)
            .around(2)
            .filter(|&chunk| chart::is_known(campaign, chunk));
        let clouds = known
            .filter_map(|chunk| forecast.bank(chunk))
            .filter(|bank| bank.kind == BankKind::Cloud);
        let is_safe = |&centre: &Point| {
            centre.is_within(CLOUD_RANGE, fleet)
                && centre.distance(from) > centre.distance(fleet)
                && !centre
                    .nearest_on(from, goal)
                    .is_within(2 * hunters::BOARDING_RANGE, centre)
                && centre != fleet
        };
        let nearest = clouds
            .map(|bank| bank.area.centre)
            .filter(is_safe)
            .min_by_key(|centre| centre.distance(fleet));
        nearest.map(|centre| self.sail_to(centre))
    }
}
