//! A player that picks any allowed command at random, as a baseline for the real bot.

use kernel::dice::Dice;
use starmarch_campaign::battle::{BattleCommand, Battlefield, Bribe};
use starmarch_campaign::bot::ADVANCE;
use starmarch_campaign::common::board::Cell;
use starmarch_campaign::common::motion::Course;
use starmarch_campaign::common::tables::{MAX_CHOICES, RestKind, Table};
use starmarch_campaign::company::Order;
use starmarch_campaign::content::{Approach, Content};
use starmarch_campaign::person::perks;
use starmarch_campaign::pipeline::{Command, check};
use starmarch_campaign::state::Campaign;
use starmarch_campaign::strategy::ruses::Ruse;
use starmarch_campaign::surface::Ground;
use starmarch_campaign::worldgen::Chunk;

/// A random stream that the rules do not use.
const STREAM: u64 = 16;

/// Plays a campaign at random.
pub struct RandomBot(Dice);

impl RandomBot {
    pub fn new(seed: i64) -> Self {
        Self(Dice::new(seed, STREAM))
    }

    /// Returns the next command to send, or `None` once the campaign has ended.
    pub fn next(&mut self, content: &Content, campaign: &Campaign) -> Option<Command> {
        let is_busy = campaign.player_motion().course != Course::Hold
            || campaign
                .landing()
                .is_some_and(|landing| landing.effort.is_some());
        let mut commands = match (
            Battlefield::of(content, campaign),
            Ground::current(content, campaign),
        ) {
            (Some(field), _) => battle_commands(field)
                .into_iter()
                .map(Command::Battle)
                .collect(),
            _ if campaign.saga().encounter.is_some() => answers(campaign),
            _ if campaign.saga().fate.is_some() => Vec::new(),
            _ if is_busy => vec![ADVANCE],
            (_, Some(ground)) => {
                let gates = ground.terrain.sites.iter().map(|site| site.gate);
                let places = gates.chain(ground.terrain.rocks.iter().map(|rock| rock.position));
                let walks = places.map(|place| Command::Steer(Course::Toward(place)));
                let ways = Approach::ALL
                    .iter()
                    .map(|&approach| Command::TakeSite(approach));
                walks
                    .chain(ways)
                    .chain([Command::Lurk, Command::TakeOff])
                    .collect()
            }
            _ => sky_commands(content, campaign),
        };
        commands.extend(growth_commands(content, campaign));
        commands.retain(|command| check(content, campaign, command).is_ok());
        self.0.pick(&commands).cloned()
    }
}

fn answers(campaign: &Campaign) -> Vec<Command> {
    let people = campaign.company().everyone();
    let by_anyone = people.flat_map(|(person, _)| {
        (0..MAX_CHOICES).map(move |choice| Command::AnswerBy { choice, person })
    });
    by_anyone
        .chain((0..MAX_CHOICES).map(Command::Answer))
        .chain([Command::MoveOn])
        .collect()
}

/// Lists the rewards and perks that wait to be taken.
fn growth_commands(content: &Content, campaign: &Campaign) -> Vec<Command> {
    let offers = campaign.company().roster().flat_map(|(person, _)| {
        let offer = perks::offer(content, campaign, person).into_iter();
        offer.map(move |perk| Order::TakePerk {
            person,
            perk: perk.id.clone(),
        })
    });
    (0..campaign.company().rewards.len())
        .map(Command::TakeReward)
        .chain(offers.map(Command::Order))
        .collect()
}

fn battle_commands(field: Battlefield) -> Vec<BattleCommand> {
    let uses = field.known_moves().into_iter().flat_map(|action| {
        let aims = field
            .usable_move(&action)
            .map(|usable| field.target_options(&action, usable))
            .unwrap_or_default();
        aims.into_iter().map(move |target| BattleCommand::Use {
            action: action.clone(),
            target,
        })
    });
    uses.chain(Cell::all().map(BattleCommand::Step))
        .chain([
            BattleCommand::Run,
            BattleCommand::Bribe(Bribe::Full),
            BattleCommand::Bribe(Bribe::Low),
            BattleCommand::Leave,
        ])
        .collect()
}

fn sky_commands(content: &Content, campaign: &Campaign) -> Vec<Command> {
    let near = Chunk::containing(campaign.fleet().position)
        .around(1)
        .filter_map(|chunk| campaign.sky(content).planet(chunk));
    let builds = content.structures.iter().map(|structure| Command::Build {
        structure: structure.id.clone(),
        named: None,
    });
    let orders = [
        Order::Rest(RestKind::Short),
        Order::Rest(RestKind::Long),
        Order::BuySupplies,
        Order::Recruit { candidate: 0 },
        Order::Sell { item: 0 },
        Order::BuyRumour,
        Order::TakeContract { offer: 0 },
    ];
    let sails = near.map(|planet| Command::Steer(Course::Toward(planet.position)));
    sails
        .chain(builds)
        .chain(orders.map(Command::Order))
        .chain(content.modules.iter().flat_map(|module| {
            [
                Command::Order(Order::Fit(module.id.clone())),
                Command::Operate(module.id.clone()),
            ]
        }))
        .chain([
            Command::Board,
            Command::Ruse(Ruse::Decoy),
            Command::Ruse(Ruse::GiveUp(Chunk::START)),
        ])
        .chain([Command::Land, Command::Land, Command::Land])
        .collect()
}
