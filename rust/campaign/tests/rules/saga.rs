//! The arc: clues, strongholds, pursuit, raids, wages, events and endings.

use std::collections::BTreeSet;

use kernel::effects::Effect;
use serde_json::json;
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::common::motion::{Course, LEAGUE, Point};
use starmarch_campaign::common::refusal::{Refusal, SagaRefusal};
use starmarch_campaign::common::tables::{CampaignEnding, HintTrigger, RestKind, Table};
use starmarch_campaign::company::Order;
use starmarch_campaign::content::Catalogue;
use starmarch_campaign::person::creation::{construct, random_draft};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{
    Assignment, BattleResult, Campaign, ChronicleEntry, Event, PersonId,
};
use starmarch_campaign::view::chronicle::ChronicleView;
use starmarch_campaign::view::pages::preview;
use starmarch_campaign::view::sky::ObjectiveView;
use starmarch_campaign::worldgen::Chunk;

use crate::battle_support::{DEFEND, sure_hit, with_dummy};
use crate::game::{Game, content_with, harmless, unhunted};
use crate::shipped;
use crate::story_support::{event, parsed};

impl Game {
    pub fn wait_days(&mut self, days: u32) {
        (0..days).for_each(|_| _ = self.attempt(Command::Wait { hours: 24 }));
    }

    fn is_a_lead(&self, chunk: Chunk) -> bool {
        self.campaign
            .saga()
            .leads
            .iter()
            .any(|lead| lead.planet == chunk)
    }

    fn ending(&self) -> Option<CampaignEnding> {
        self.campaign.saga().fate
    }

    fn objective(&self) -> ObjectiveView<'static> {
        ObjectiveView::new(self.content, &self.campaign)
    }

    /// Sails one leg of a course to and fro, if nothing stops it.
    fn sail_one_leg(&mut self, leg: i64) {
        self.run(Command::Steer(Course::Toward(Point {
            x: (leg % 2 * 2 - 1) * LEAGUE,
            y: -LEAGUE / 20,
        })));
        self.run(Command::Advance { ticks: 200 });
    }
}

#[test]
fn clues_alone_reveal_each_stronghold_in_turn_and_taking_the_seat_wins() {
    let mut game = Game::new(2);
    assert_eq!(game.objective().planet.unwrap().chunk, Chunk::START);
    let mut plain = game.planets().into_iter();
    for stronghold in &shipped().saga.strongholds {
        while game
            .objective()
            .planet
            .is_none_or(|planet| planet.chunk == Chunk::START)
        {
            assert!(!game.objective().text.is_empty() && game.ending().is_none());
            let next = plain
                .find(|planet| {
                    !game.campaign.is_conquered(&planet.id()) && !game.is_a_lead(planet.chunk)
                })
                .unwrap();
            game.conquer(&next);
        }
        let planet = game.objective().planet.unwrap();
        assert!(game.campaign.company().clues >= stronghold.clues.into());
        assert!(planet.danger >= stronghold.danger.into());
        let last = game.guards(&planet, planet.capture_points as usize - 1);
        assert_eq!(last[0].id, stronghold.foes[0]);
        game.land_on(&planet);
        (0..planet.capture_points.into()).for_each(|index| {
            _ = game.run(Command::CapturePoint {
                planet: planet.id(),
                index,
            })
        });
    }
    assert_eq!(
        game.attempt(Command::TakeOff),
        Err(Refusal::Saga(SagaRefusal::Ended))
    );
    let chronicle = ChronicleView::new(game.content, &game.campaign);
    assert_eq!(
        (game.ending(), chronicle.title.to_string()),
        (Some(CampaignEnding::Victory), "The Seat Is Taken".into())
    );
    let mut passages = chronicle
        .chapters
        .iter()
        .flat_map(|chapter| &chapter.passages);
    assert!(passages.any(|passage| {
        let text = passage.text.to_string();
        text.contains("You brought down the Widow Frost, on ")
    }));
}

#[test]
fn clue_work_finds_a_stronghold_that_idling_does_not() {
    let found = [Assignment::Core, Assignment::Mission].map(|post| {
        let mut game = Game::with(unhunted(), 1);
        game.recruit(3);
        // The worlds that the recruits came from were leads, and what those found is forgotten.
        game.edit(|campaign| campaign["saga"]["strongholds"] = json!([]));
        (1..=3).for_each(|person| game.assign(person, post));
        (0..9).for_each(|_| _ = game.order(Order::BuySupplies));
        game.wait_days(4);
        game.campaign.saga().strongholds.len()
    });
    assert!(found[0] == 0 && found[1] > 0, "{found:?}");
}

#[test]
fn waiting_ends_in_being_caught_except_on_the_gentlest_setting_and_a_rest_says_so_first() {
    let mut game = Game::with(unhunted(), 1);
    let rest = Order::Rest(RestKind::Short);
    for _ in 0..999 {
        let lines = preview(game.content, &game.campaign, PersonId::LEADER, &rest).unwrap();
        let warns = lines
            .iter()
            .any(|line| line.label.to_string() == "The campaign ends: He Has You.");
        game.order(rest.clone());
        assert_eq!(warns, game.ending().is_some());
        if warns {
            break;
        }
    }
    assert_eq!(game.ending(), Some(CampaignEnding::Caught));
    let mut game = Game::with(unhunted(), 1);
    game.run(Command::SetDifficulty("gentle".into()));
    game.wait_days(80);
    assert_eq!((game.ending(), game.campaign.saga().pursuit), (None, 99));
    assert_eq!(
        game.attempt(Command::SetDifficulty("hard".into())),
        Err(Refusal::Saga(SagaRefusal::AlreadyUnderWay))
    );
}

#[test]
fn wages_are_paid_at_dawn_and_four_dawns_without_them_are_a_mutiny() {
    let mut game = Game::with(unhunted(), 1);
    game.recruit(2);
    (0..6).for_each(|_| _ = game.order(Order::BuySupplies));
    game.run(Command::SetOre(13));
    game.wait_days(1);
    assert_eq!((game.campaign.ore(), game.campaign.saga().unrest), (1, 0));
    game.wait_days(3);
    assert_eq!(
        (
            game.ending(),
            &game.campaign.saga().annals.last().unwrap().1
        ),
        (None, &ChronicleEntry::Unpaid { unrest: 3 })
    );
    game.wait_days(1);
    assert_eq!(game.ending(), Some(CampaignEnding::Mutiny));
}

#[test]
fn a_defeat_brings_him_nearer_and_on_the_hardest_setting_ends_the_run() {
    let [normal, hard] = ["normal", "hard"].map(|difficulty| {
        let mut game = Game::with(with_dummy(sure_hit(500), &[]), 1);
        game.run(Command::SetDifficulty(difficulty.into()));
        game.fight(&["dummy"], 1);
        assert_eq!(game.fight_to_end(|_| DEFEND), BattleResult::Defeat);
        game.battle_command(BattleCommand::Leave);
        (game.ending(), game.campaign.saga().pursuit > 0)
    });
    assert_eq!(
        [normal, hard],
        [(None, true), (Some(CampaignEnding::Slain), false)]
    );
}

#[test]
fn origins_begin_differently_and_one_bars_callings() {
    let origins = shipped().origins();
    let starts = BTreeSet::from_iter(origins.iter().map(|origin| {
        let leader = construct(
            shipped(),
            origin,
            random_draft(shipped(), origin, 1).choices(),
        )
        .unwrap();
        let campaign = Campaign::begin(shipped(), origin, leader);
        let company = campaign.company();
        (
            campaign.ore(),
            company.clues,
            company.supplies,
            company.size(),
        )
    }));
    assert_eq!(starts.len(), origins.len(), "{starts:?}");
    assert!(
        origins
            .iter()
            .any(|origin| origin.callings(shipped()).len() < shipped().callings.len())
    );
}

#[derive(Debug, Default)]
pub struct SkyEventCounts {
    pub troubles: i64,
    fortunes: i64,
    seams: i64,
}

/// What befalls the leaders of the seeds that pass `keep`, with this much more event risk.
pub fn sky_over_many_seeds(risk: i64, keep: impl Fn(i64) -> bool) -> SkyEventCounts {
    let content = content_with(|content| {
        content.saga.hunters.clear();
        content.saga.events = parsed([("squall", true), ("windfall", false)].map(
            |(id, is_trouble)| {
                event(
                    id,
                    json!({"at": ["sky"], "occurs": "by_chance", "is_trouble": is_trouble}),
                )
            },
        ));
        content.people.foundations[0]
            .effects
            .push(Effect::add("event_risk", risk))
    });
    let (mut met, quiet) = (SkyEventCounts::default(), harmless());
    for seed in (0..).filter(|&seed| keep(seed)).take(30) {
        let mut game = Game::with(content, seed);
        game.conquer(&game.planets()[0]);
        for leg in 0..20 {
            game.sail_one_leg(leg);
            let event = game.campaign.saga().encounter.as_ref().map(|encounter| {
                content
                    .saga
                    .events
                    .by_id(&encounter.event)
                    .unwrap()
                    .is_trouble
            });
            met.troubles += i64::from(event == Some(true));
            met.fortunes += i64::from(event == Some(false));
            game.run(Command::PlaceFleet(game.campaign.fleet().position));
        }
        let mut game = Game::with(quiet, seed);
        game.land_on(&game.planets()[0]);
        let events = Vec::from_iter(
            game.rocks()
                .into_iter()
                .take(6)
                .flat_map(|rock| game.go_to(rock)),
        );
        met.seams += events
            .iter()
            .filter(|event| matches!(event, Event::SeamFound { .. }))
            .count() as i64;
    }
    met
}

#[test]
fn low_and_high_luck_change_finds_and_events() {
    // It can't be read from a character, so it is rolled again here: the sixth three dice of the seed.
    let luck = |seed| {
        let mut dice = kernel::dice::Dice::new(seed, 0);
        Vec::from_iter((0..18).map(|_| dice.roll(6)))[15..]
            .iter()
            .sum::<u32>()
    };
    let (low, high) = (
        sky_over_many_seeds(0, |seed| luck(seed) <= 6),
        sky_over_many_seeds(0, |seed| luck(seed) >= 15),
    );
    assert!(
        high.seams > low.seams && high.fortunes > low.fortunes,
        "{low:?} {high:?}"
    );
    assert!(high.troubles < low.troubles, "{low:?} {high:?}");
}

#[test]
fn no_hint_is_due_at_the_start_and_each_comes_due_in_a_campaign() {
    let mut campaign = Game::with(shipped(), 4).campaign;
    let mut waiting = HintTrigger::ALL.to_vec();
    assert!(
        waiting
            .iter()
            .all(|trigger| !trigger.is_due(shipped(), &campaign))
    );
    // The bot can get through one campaign without anyone badly hurt.
    for seed in 5..10 {
        let mut bot = Bot::default();
        trial::play(shipped(), &mut campaign, |campaign| {
            waiting.retain(|trigger| !trigger.is_due(shipped(), campaign));
            bot.next(shipped(), campaign)
                .filter(|_| !waiting.is_empty())
        });
        campaign = Game::with(shipped(), seed).campaign;
    }
    assert_eq!(waiting, []);
}
