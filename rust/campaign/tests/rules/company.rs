//! Orders: assignments, recruiting, gear, rests, crafting and rites.

use starmarch_campaign::common::motion::{Course, Point};
use starmarch_campaign::common::refusal::OrderRefusal;
use starmarch_campaign::common::tables::{Armor, CrewJob, Pool, RestKind, Skill};
use starmarch_campaign::company::Order;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{Assignment, PersonId};
use starmarch_campaign::strategy::StructureEffects;
use starmarch_campaign::view::pages::preview;
use starmarch_campaign::worldgen::Chunk;

use crate::game::{Game, peaceful, unhunted};
use crate::hunters::HOUR;

const LEADER: PersonId = PersonId::LEADER;

fn previewed(game: &Game, about: usize, order: &Order) -> Vec<String> {
    let lines = preview(game.content, &game.campaign, PersonId(about), order).unwrap();
    lines
        .iter()
        .map(|line| format!("{}: {}", line.label, line.value))
        .collect()
}

fn assign(person: usize, to: Assignment) -> Order {
    Order::Assign {
        person: PersonId(person),
        to,
    }
}

fn rite(id: &str) -> Order {
    Order::Rite {
        person: LEADER,
        rite: id.into(),
    }
}

fn craft(id: &str) -> Order {
    Order::Craft {
        person: LEADER,
        recipe: id.into(),
    }
}

#[test]
fn people_are_recruited_once_on_worlds_held_and_twelve_at_most() {
    let mut game = Game::new(1);
    game.run(Command::PlaceFleet(game.planets()[0].position));
    assert_eq!(
        game.order_refusal(Order::Recruit { candidate: 0 }),
        OrderRefusal::NoMarket
    );
    game.recruit(11);
    assert_eq!(
        game.order_refusal(Order::Recruit { candidate: 0 }),
        OrderRefusal::NoCandidate
    );
    assert_eq!(
        game.order_refusal(Order::Recruit { candidate: 1 }),
        OrderRefusal::CompanyFull
    );
    assert!(game.campaign.ore() < 5000);
}

#[test]
fn four_go_down_and_all_of_them_feel_the_hazard() {
    let mut game = Game::new(1);
    game.recruit(4);
    (1..=3).for_each(|person| game.assign(person, Assignment::Party));
    assert_eq!(
        game.order_refusal(assign(4, Assignment::Party)),
        OrderRefusal::PartyFull
    );
    game.stand_in_hazard("rime", |game| game.pool(Pool::Exposure) > 5);
    let exposed = |person| {
        game.person(PersonId(person))
            .strain
            .contains_key(&Pool::Exposure)
    };
    assert_eq!([exposed(3), exposed(4)], [true, false]);
    game.run(Command::Land);
    assert_eq!(
        game.order_refusal(assign(1, Assignment::Core)),
        OrderRefusal::PartyIsDown
    );
}

#[test]
fn a_site_yields_what_the_preview_said() {
    let mut game = Game::new(1);
    game.recruit(2);
    let order = assign(1, Assignment::Site(Chunk::START));
    assert_eq!(game.order_refusal(order.clone()), OrderRefusal::NoSite);
    game.build("extractor");
    let a_day = |game: &mut Game| {
        game.run(Command::SetOre(
            game.campaign.company_stats(game.content).wages as i64,
        ));
        game.run(Command::Wait { hours: 24 });
        game.campaign.ore()
    };
    let before = a_day(&mut game);
    let lines = previewed(&game, 1, &order);
    game.order(order);
    let after = a_day(&mut game);
    assert!(after > before);
    assert!(
        lines.contains(&format!(
            "Quality · ore extracted a day: {before} › {after}"
        )),
        "{lines:?}"
    );
    assert!(matches!(
        game.order_refusal(assign(2, Assignment::Site(Chunk::START))),
        OrderRefusal::PostTaken(_)
    ));
    assert_eq!(
        game.order_refusal(assign(0, Assignment::Mission)),
        OrderRefusal::LeaderStaysAboard
    );
}

#[test]
fn each_assignment_previews_its_own_kind_of_contribution() {
    let mut game = Game::new(1);
    game.recruit(1);
    game.assign(1, Assignment::Training(Skill::Arcana));
    for (to, kind) in [
        (Assignment::Core, "Quality · sailing speed"),
        (Assignment::Camp, "Quality · recovery at rest"),
        (Assignment::Mission, "Clue work"),
        (Assignment::Mission, "Event risk"),
        (
            Assignment::Settlement(Chunk::START),
            "Quality · supplies a day",
        ),
        (Assignment::Party, "Quality · taking of sites"),
        (Assignment::Teaching, "Teaching"),
        (Assignment::Governance(Chunk::START), "Quality · dues a day"),
    ] {
        let lines = previewed(&game, 1, &assign(1, to));
        assert!(
            lines.iter().any(|line| line.starts_with(kind)),
            "{to:?}: {lines:?}"
        );
    }
}

#[test]
fn a_smith_in_camp_unlocks_the_anvil() {
    let with_recruit = |seed| {
        let mut game = Game::new(seed);
        game.recruit(1);
        game
    };
    let is_smith = |game: &Game, person| {
        game.person(PersonId(person))
            .traits
            .contains("village_smith")
    };
    let mut game = (0..)
        .map(with_recruit)
        .find(|game| is_smith(game, 1) && !is_smith(game, 0))
        .unwrap();
    assert_eq!(
        game.order_refusal(craft("sword")),
        OrderRefusal::NeedsTag("smithing".into())
    );
    assert!(
        previewed(&game, 1, &assign(1, Assignment::Camp))
            .contains(&"Unlock · smithing: open to all".into())
    );
    game.assign(1, Assignment::Camp);
    game.order(craft("sword"));
}

#[test]
fn a_forge_betters_the_work_and_exhaustion_burns_the_hands() {
    let mut game = Game::with(unhunted(), 1);
    game.run(Command::SetOre(500));
    let own = game
        .stats()
        .get(starmarch_campaign::common::tables::Channel::CraftQuality) as u32;
    game.build("forge");
    game.order(craft("half_plate"));
    assert_eq!(game.leader().gear.last().unwrap().quality, own + 15);
    (0..4).for_each(|_| _ = game.run(Command::Wait { hours: 24 }));
    assert!(
        previewed(&game, 0, &craft("pick"))
            .iter()
            .any(|line| line.starts_with("Burned Hands: none › "))
    );
}

#[test]
fn armour_is_limited_by_calling_and_a_slot_holds_one_thing() {
    let mut game = (0..)
        .map(Game::new)
        .find(|game| *game.leader().character.calling() == "cutpurse")
        .unwrap();
    game.build("forge");
    game.run(Command::SetOre(500));
    game.order(craft("mail_shirt"));
    game.order(craft("sword"));
    assert_eq!(
        game.order_refusal(Order::Equip {
            person: LEADER,
            item: 3
        }),
        OrderRefusal::ArmourTooHeavy(Armor::Light)
    );
    game.order(Order::Equip {
        person: LEADER,
        item: 4,
    });
    let worn = game
        .leader()
        .gear
        .iter()
        .filter(|item| item.is_worn)
        .map(|item| item.kind.as_str());
    assert_eq!(Vec::from_iter(worn), ["pick", "quilted_coat", "sword"]);
}

#[test]
fn a_rest_restores_and_costs_what_it_previewed() {
    let mut game = Game::with(peaceful(), 1);
    game.mine(8);
    let lines = previewed(&game, 0, &Order::Rest(RestKind::Long));
    let began = game.now() / HOUR;
    let (fatigue, supplies) = (game.pool(Pool::Fatigue), game.campaign.company().supplies);
    game.order(Order::Rest(RestKind::Long));
    for line in [
        format!("Time: {} h", game.now() / HOUR - began),
        format!("Supplies: {supplies} › {}", supplies - 1),
        format!("Fatigue: {fatigue} › 0"),
    ] {
        assert!(lines.contains(&line), "{line} in {lines:?}");
    }
    game.run(Command::Steer(Course::Toward(Point::units(9000, 0))));
    assert_eq!(
        game.order_refusal(Order::Rest(RestKind::Short)),
        OrderRefusal::NotAtCamp
    );
}

#[test]
fn a_limited_use_is_refilled_by_the_rest_that_it_names() {
    let mut game = Game::new(1);
    game.order(rite("second_wind"));
    game.order(rite("binding"));
    assert_eq!(
        game.order_refusal(rite("second_wind")),
        OrderRefusal::NoUsesLeft(RestKind::Short)
    );
    game.order(Order::Rest(RestKind::Short));
    game.order(rite("second_wind"));
    assert_eq!(
        game.order_refusal(rite("binding")),
        OrderRefusal::NoUsesLeft(RestKind::Long)
    );
    game.order(Order::Rest(RestKind::Long));
    game.order(rite("binding"));
}

#[test]
fn an_hour_at_a_post_earns_an_hours_worth() {
    let dues_after = |hours| {
        let mut game = Game::new(1);
        game.recruit(1);
        game.run(Command::SetOre(
            game.campaign.company_stats(game.content).wages as i64,
        ));
        game.run(Command::Wait { hours: 24 - hours });
        game.assign(1, Assignment::Governance(Chunk::START));
        game.run(Command::Wait { hours });
        game.campaign.ore()
    };
    assert!(dues_after(1) <= 1 && dues_after(24) >= 8);
}

#[test]
fn a_rite_that_helps_no_one_teaches_nothing() {
    let mut game = Game::new(1);
    let skills = game.leader().skills.clone();
    game.order(rite("second_wind"));
    assert_eq!(game.leader().skills, skills);
    game.order(rite("warding"));
    assert_ne!(game.leader().skills, skills);
}

#[test]
fn the_hold_is_out_of_reach_from_the_ground() {
    let mut game = Game::new(1);
    game.land_on(&game.planets()[0]);
    assert_eq!(
        game.order_refusal(Order::Stow {
            person: LEADER,
            item: 0
        }),
        OrderRefusal::OnTheGround
    );
}

#[test]
fn a_follower_who_goes_down_is_carried_to_camp() {
    let mut game = Game::new(1);
    game.recruit(3);
    (1..=3).for_each(|person| game.assign(person, Assignment::Party));
    game.stand_in_hazard("mire", |game| game.campaign.company().party().len() < 4);
    let carried = game
        .campaign
        .company()
        .people_where(|assignment| assignment == Assignment::Camp);
    assert!(game.person(carried[0]).ailments.contains_key("wounded"));
}

#[test]
fn cleansing_draws_out_poison() {
    let mut game = Game::new(1);
    game.stand_in_hazard("mire", |game| {
        game.leader().ailments.contains_key("poisoned")
    });
    game.order(rite("cleansing"));
    assert!(game.leader().ailments.is_empty());
}

#[test]
fn hands_moved_from_foraging_to_digging_bring_ore_and_hunger() {
    let mut game = Game::with(unhunted(), 1);
    game.conquer(&game.planets()[0]);
    game.build("extractor");
    let daily =
        |game: &Game| StructureEffects::of(game.content, &game.campaign).production()[0].per_day;
    let (before, order) = (
        daily(&game),
        Order::MoveHand {
            from: CrewJob::Foragers,
            to: CrewJob::Diggers,
        },
    );
    game.order(order.clone());
    game.order(order.clone());
    assert_eq!(
        game.order_refusal(order),
        OrderRefusal::NoHands(CrewJob::Foragers)
    );
    assert!(daily(&game) > before);
    (0..6).for_each(|_| _ = game.run(Command::Wait { hours: 24 }));
    assert!(game.leader().ailments.contains_key("hungry"));
    assert_eq!(
        game.order_refusal(Order::Rest(RestKind::Long)),
        OrderRefusal::SuppliesShort { needed: 1 }
    );
    game.order(Order::BuySupplies);
    game.order(Order::Rest(RestKind::Long));
    assert!(!game.leader().ailments.contains_key("hungry"));
}

#[test]
fn a_day_at_a_post_brings_the_ore_clues_and_supplies_that_it_says() {
    let posts = [
        Assignment::Governance(Chunk::START),
        Assignment::Mission,
        Assignment::Settlement(Chunk::START),
    ];
    for (index, post) in posts.into_iter().enumerate() {
        let mut game = Game::with(peaceful(), 1);
        game.recruit(1);
        game.assign(1, post);
        let stats = game.campaign.company_stats(game.content);
        assert!(
            [stats.dues, stats.clue_work, stats.supplies_raised - 2][index] > 0,
            "{post:?}"
        );
        let stores = |game: &Game| {
            [
                game.campaign.ore(),
                game.campaign.company().clues,
                game.campaign.company().supplies,
            ]
        };
        let before = stores(&game);
        game.wait_days(1);
        let gained = [0, 1, 2].map(|which| stores(&game)[which] as i64 - before[which] as i64);
        assert_eq!(
            gained,
            [
                stats.dues - stats.wages as i64,
                stats.clue_work,
                stats.supplies_raised - stats.supplies_eaten
            ],
            "{post:?}"
        );
    }
}

#[test]
fn crafting_takes_the_ore_and_hours_of_its_recipe() {
    let mut start = Game::with(peaceful(), 1);
    start.build("forge");
    start.run(Command::SetOre(500));
    let items = start.content.people.items.iter();
    let recipes = Vec::from_iter(items.filter_map(|kind| Some((kind, kind.recipe.as_ref()?))));
    assert!(recipes.len() > 10);
    for (kind, recipe) in recipes {
        let mut game = start.clone();
        game.order(craft(kind.id.as_str()));
        assert_eq!(
            (500 - game.campaign.ore(), game.now()),
            (u64::from(recipe.ore), u64::from(recipe.hours) * HOUR)
        );
        assert_eq!(game.leader().gear.last().unwrap().kind, kind.id);
    }
}
