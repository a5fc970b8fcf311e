//! Invariants that hold after any sequence of commands.

use proptest::prelude::*;
use proptest::sample::select;
use starmarch_campaign::common::motion::{Course, Point};
use starmarch_campaign::common::tables::{CrewJob, RestKind, Skill, Table};
use starmarch_campaign::company::Order;
use starmarch_campaign::content::Approach;
use starmarch_campaign::pipeline::{Command, check};
use starmarch_campaign::sky::passage::Pilotage;
use starmarch_campaign::state::{Assignment, Event, PersonId};
use starmarch_campaign::strategy::ruses::Ruse;
use starmarch_campaign::surface::paths::Caution;
use starmarch_campaign::worldgen::Chunk;

use crate::game::Game;
use crate::seeded;

fn any_command() -> impl Strategy<Value = Command> {
    let planets = &Game::new(1).planets()[..3];
    let id = || select(Vec::from_iter(planets.iter().map(|planet| planet.id())));
    let place = select(Vec::from_iter(planets.iter().map(|planet| planet.position)));
    let point = || (-700..700_i64, -700..700_i64).prop_map(|(x, y)| Point::units(x, y));
    let structure = select(
        &[
            "extractor",
            "extractor",
            "depot",
            "forge",
            "beacon",
            "bastion",
            "moat",
        ][..],
    );
    prop_oneof![
        2 => point().prop_map(|goal| Command::Steer(Course::Toward(goal))),
        1 => point().prop_map(|tilt| Command::Steer(Course::Heading(tilt))),
        3 => (0..200_u32).prop_map(|ticks| Command::Advance { ticks }),
        1 => (0..30_u32).prop_map(|hours| Command::Wait { hours }),
        2 => Just(Command::Land),
        2 => (point(), select(Pilotage::ALL)).prop_map(|(to, by)| Command::Sail { to, by }),
        1 => (point(), any::<[bool; 2]>()).prop_map(|(to, [hazards, patrols])| Command::Walk { to, avoid: Caution { hazards, patrols } }),
        1 => select(Approach::ALL).prop_map(Command::TakeSite),
        1 => select(vec![Command::Lurk, Command::Board, Command::Ruse(Ruse::Decoy), Command::Ruse(Ruse::GiveUp(Chunk::START))]),
        1 => Just(Command::TakeOff),
        5 => (structure, prop::option::of(id())).prop_map(|(id, named)| Command::Build { structure: id.into(), named }),
        1 => (id(), -1..4_i64).prop_map(|(planet, total)| Command::RegisterPoints { planet, total }),
        5 => (id(), -1..4_i64).prop_map(|(planet, index)| Command::CapturePoint { planet, index }),
        2 => prop_oneof![-50..400_i64, any::<i64>()].prop_map(Command::SetOre),
        8 => any_order(Vec::from_iter(planets.iter().map(|planet| planet.chunk))).prop_map(Command::Order),
        3 => place.prop_map(Command::PlaceFleet),
    ]
}

fn any_order(chunks: Vec<Chunk>) -> impl Strategy<Value = Order> {
    let people = &crate::shipped().people;
    let recipe = select(Vec::from_iter(
        people.items.iter().map(|item| item.id.clone()),
    ));
    let rite = select(Vec::from_iter(
        people.rites.iter().map(|rite| rite.id.clone()),
    ));
    let post =
        (select(chunks), select(Skill::ALL), 0..9_usize).prop_map(|(chunk, skill, which)| {
            use Assignment::{
                Camp, Core, Governance, Mission, Party, Settlement, Site, Teaching, Training,
            };
            [
                Core,
                Camp,
                Site(chunk),
                Mission,
                Settlement(chunk),
                Party,
                Training(skill),
                Teaching,
                Governance(chunk),
            ][which]
        });
    (
        0..3_usize,
        0..5_usize,
        post,
        recipe,
        rite,
        select(CrewJob::ALL),
        select(RestKind::ALL),
    )
        .prop_flat_map(|(person, item, to, recipe, rite, job, rest)| {
            let person = PersonId(person);
            select(vec![
                Order::Assign { person, to },
                Order::Equip { person, item },
                Order::Unequip { person, item },
                Order::Stow { person, item },
                Order::Take { person, item },
                Order::Rest(rest),
                Order::Craft { person, recipe },
                Order::Repair { person, item },
                Order::Rite { person, rite },
                Order::Recruit {
                    candidate: item % 3,
                },
                Order::HireHand(job),
                Order::MoveHand {
                    from: job,
                    to: CrewJob::Diggers,
                },
                Order::BuySupplies,
            ])
        })
}

/// A command keeps people's numbers while it runs, and must drop them when someone changes.
#[test]
fn one_long_advance_comes_to_the_same_as_many_short_ones() {
    let [whole, pieces] = [20, 1].map(|ticks| {
        let mut game = Game::new(1);
        game.land_on(
            game.planets()
                .iter()
                .find(|planet| planet.kind.id == "tide")
                .unwrap(),
        );
        game.go_to(game.nearest_hazard());
        for _ in 0..75 {
            game.attempt(Command::Lurk).ok();
            (0..20 / ticks).for_each(|_| _ = game.run(Command::Advance { ticks }));
        }
        game
    });
    assert!(!whole.leader().ailments.is_empty());
    assert_eq!(whole.campaign, pieces.campaign);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, ..seeded() })]

    #[test]
    fn no_commands_break_the_rules(commands in prop::collection::vec(any_command(), 0..120)) {
        let mut game = Game::new(1);
        let mut conquests = 0;
        for command in &commands {
            let before = game.campaign.clone();
            let checked = check(game.content, &before, command);
            let outcome = game.attempt(command.clone());
            prop_assert_eq!(outcome.as_ref().err(), checked.as_ref().err());
            if outcome.is_err() {
                prop_assert_eq!(&game.campaign, &before);
            }
            for event in outcome.unwrap_or_default() {
                conquests += usize::from(matches!(event, Event::PlanetConquered(_)));
                if let Event::StructureBuilt { cost, .. } = event {
                    // Ore is unsigned, so this is what "never negative" comes to.
                    prop_assert_eq!(i128::from(game.campaign.ore()), i128::from(before.ore()) - i128::from(cost));
                }
            }
            for site in game.campaign.structures().iter().filter_map(|built| built.site) {
                prop_assert!(game.campaign.is_conquered(&site.planet_id()));
            }
        }
        prop_assert_eq!(conquests, game.campaign.visited_planets().values().filter(|progress| progress.is_conquered()).count());

        // The replay reads the commands back from JSON, and cuts every advance in two.
        let mut replay = Game::new(1);
        for command in serde_json::from_str::<Vec<Command>>(&serde_json::to_string(&commands).unwrap()).unwrap() {
            if let Command::Advance { ticks } = command {
                replay.run(Command::Advance { ticks: ticks / 3 });
                replay.run(Command::Advance { ticks: ticks - ticks / 3 });
            } else {
                replay.attempt(command).ok();
            }
        }
        prop_assert_eq!(replay.campaign, game.campaign);
    }
}
