//! Leads, and the lieutenants that they lead to.

use starmarch_campaign::common::tables::CampaignEnding;
use starmarch_campaign::content::{HuntPower, StrongholdId};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::ChronicleEntry;
use starmarch_campaign::strategy::weather::Weather;
use starmarch_campaign::strategy::{hunters, strongholds};
use starmarch_campaign::worldgen::{BankKind, Chunk, Planet};

use crate::game::{Game, content_with, peaceful, unhunted};
use crate::hunters::HOUR;

impl Game {
    fn found(&self, id: &StrongholdId) -> Option<Planet<'static>> {
        let mut targets = strongholds::targets(self.content, &self.campaign).into_iter();
        targets
            .find(|(stronghold, _)| stronghold.id == *id)
            .map(|(_, planet)| planet)
    }

    fn follow_lead(&mut self, id: &StrongholdId) {
        let mut leads = self.campaign.saga().leads.iter();
        let chunk = leads.find(|lead| lead.stronghold == *id).unwrap().planet;
        self.conquer(&self.campaign.sky(self.content).planet(chunk).unwrap());
    }

    /// Whether the hunt can be seen to have this power.
    fn suffers(&self, power: HuntPower, slowest: i64) -> bool {
        match power {
            HuntPower::Speed => hunters::speed(self.content, &self.campaign) > slowest,
            HuntPower::Storms => {
                let sky = self.campaign.sky(self.content);
                let mut banks = Chunk::START.around(5).filter_map(|chunk| sky.bank(chunk));
                let frost = banks.find(|bank| bank.kind == BankKind::Frost).unwrap();
                self.weather_at(frost.area.centre) == Weather::Storm
            }
            HuntPower::Scrying => {
                let mut game = self.clone();
                game.run(Command::PlaceFleet(game.planets()[0].position));
                game.wait_days(1);
                game.campaign.hunt().last_seen != self.campaign.hunt().last_seen
            }
        }
    }
}

#[test]
fn the_lieutenants_can_be_taken_in_any_order_and_each_power_ends_with_its_holder() {
    let content = unhunted();
    let powerless = content_with(|content| {
        content
            .saga
            .strongholds
            .iter_mut()
            .for_each(|stronghold| stronghold.power = None)
    });
    let slowest = hunters::speed(powerless, &Game::new(1).campaign);
    let (lieutenants, seat) = content.saga.strongholds.split_at(3);
    let orders = [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ];
    for (seed, order) in (0..).zip(orders) {
        let mut game = Game::with(content, seed).holding(1);
        for (fallen, index) in order.into_iter().enumerate() {
            assert!(game.found(&seat[0].id).is_none());
            let id = &lieutenants[index].id;
            if game.found(id).is_none() {
                game.follow_lead(id);
            }
            game.conquer(&game.found(id).unwrap());
            for (other, lieutenant) in lieutenants.iter().enumerate() {
                assert_eq!(
                    game.suffers(lieutenant.power.unwrap(), slowest),
                    order[fallen + 1..].contains(&other),
                    "{order:?}: {}",
                    lieutenant.id
                );
            }
        }
        let planet = game.found(&seat[0].id).unwrap();
        game.land_on(&planet);
        for index in 0..planet.capture_points.into() {
            game.run(Command::CapturePoint {
                planet: planet.id(),
                index,
            });
        }
        assert_eq!(game.campaign.saga().fate, Some(CampaignEnding::Victory));
    }
}

#[test]
fn a_lead_goes_cold_when_it_said_and_then_reveals_nobody_but_another_comes() {
    for seed in 0..6 {
        assert_eq!(Game::new(seed).campaign.saga().leads, []);
        let mut game = Game::with(peaceful(), seed).holding(1);
        let leads = game.campaign.saga().leads.clone();
        assert_eq!(leads.len(), 3);
        let lead = leads.iter().min_by_key(|lead| lead.cold_at).unwrap();
        game.wait_until(|game| !game.campaign.saga().leads.contains(lead));
        assert!((lead.cold_at..lead.cold_at + HOUR).contains(&game.now()));
        let planet = game.campaign.sky(game.content).planet(lead.planet).unwrap();
        let went_cold = ChronicleEntry::WentCold(planet.name.clone());
        assert!(
            game.campaign
                .saga()
                .annals
                .iter()
                .any(|(_, entry)| *entry == went_cold)
        );
        game.conquer(&planet);
        assert!(game.found(&lead.stronghold).is_none());
        game.follow_lead(&lead.stronghold);
        assert!(game.found(&lead.stronghold).is_some());
    }
}
