//! A player who does anything that is allowed, to show what the game is worth without thought.

use kernel::dice::Dice;

use crate::battle::{Act, Bribe, Field};
use crate::common::motion::Course;
use crate::common::streams::Stream;
use crate::common::tables::{MOST_CHOICES, RestKind};
use crate::company::Order;
use crate::content::Content;
use crate::pipeline::{Command, check};
use crate::state::Campaign;
use crate::surface::Ground;
use crate::worldgen::Chunk;

pub struct Whim(Dice);

impl Whim {
    pub fn new(seed: i64) -> Self {
        Self(Stream::Whim.dice(seed))
    }

    /// Nothing once the campaign has ended.
    pub fn next(&mut self, content: &Content, campaign: &Campaign) -> Option<Command> {
        let is_busy = campaign.steered().course != Course::Hold
            || campaign.landing().is_some_and(|it| it.effort.is_some());
        let mut commands = match (
            Field::of(content, campaign),
            Ground::underfoot(content, campaign),
        ) {
            (Some(field), _) => acts(field).into_iter().map(Command::Battle).collect(),
            _ if campaign.saga().encounter.is_some() => (0..MOST_CHOICES)
                .map(Command::Answer)
                .chain([Command::MoveOn])
                .collect(),
            _ if campaign.saga().fate.is_some() => Vec::new(),
            _ if is_busy => vec![super::STRIDE],
            (_, Some(ground)) => {
                let places = ground
                    .points
                    .iter()
                    .chain(&ground.rocks)
                    .map(|it| Command::Steer(Course::Toward(it.centre)));
                places.chain([Command::TakeOff]).collect()
            }
            _ => aloft(content, campaign),
        };
        commands.retain(|it| check(content, campaign, it).is_ok());
        self.0.pick(&commands).cloned()
    }
}

fn acts(field: Field) -> Vec<Act> {
    let uses = field.repertoire().into_iter().flat_map(|action| {
        let aims = field
            .usable(&action)
            .map(|it| field.aims(it))
            .unwrap_or_default();
        aims.into_iter().map(move |target| Act::Use {
            action: action.clone(),
            target,
        })
    });
    uses.chain([
        Act::Run,
        Act::Bribe(Bribe::Full),
        Act::Bribe(Bribe::Low),
        Act::Leave,
    ])
    .collect()
}

fn aloft(content: &Content, campaign: &Campaign) -> Vec<Command> {
    let near = Chunk::holding(campaign.fleet().position)
        .around(1)
        .filter_map(|it| campaign.sky(content).planet(it));
    let builds = content.structures.iter().map(|it| Command::Build {
        structure: it.id.clone(),
        named: None,
    });
    let orders = [
        Order::Rest(RestKind::Short),
        Order::Rest(RestKind::Long),
        Order::BuySupplies,
        Order::Recruit { candidate: 0 },
    ];
    let sails = near.map(|it| Command::Steer(Course::Toward(it.position)));
    sails
        .chain(builds)
        .chain(orders.map(Command::Order))
        .chain([Command::Land, Command::Land, Command::Land])
        .collect()
}
