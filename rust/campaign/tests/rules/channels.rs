//! Nothing is decoration: each channel that the rules read is raised on its own, and some outcome
//! of play must move the right way. The match below has to name every one.

use kernel::effects::Effect;
use serde_json::json;
use starmarch_campaign::common::motion::Point;
use starmarch_campaign::common::tables::{Attribute, Channel, Pool, RestKind, Skill, Table};
use starmarch_campaign::company::Order;
use starmarch_campaign::content::{Approach, ChannelGroup};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{Assignment, Event, PersonId};
use starmarch_campaign::worldgen::Chunk;

use crate::game::{Game, content_with, remove_threats, ticks_in};
use crate::{battle_channels, saga, shipped};

const LEADER: PersonId = PersonId::LEADER;
const SHORT_REST: Order = Order::Rest(RestKind::Short);

/// Larger is what raising the channel should bring.
fn outcome(channel: Channel, raise: i64) -> i64 {
    use Channel::*;
    let game = &mut game_with(channel, raise);
    let strain = |game: &Game, pool| game.stats().strain(game.leader(), pool);
    let rite = |id: &str| Order::Rite {
        person: LEADER,
        rite: id.into(),
    };
    let burn = |game: &mut Game| {
        game.stand_in_hazard("cinder", |game| {
            game.leader().ailments.contains_key("burned_hands")
        }) as i64
    };
    let collapse = |game: &mut Game| {
        game.stand_in_hazard("mire", |game| game.campaign.landing().is_none()) as i64
    };
    let after_a_day = |game: &mut Game, to| {
        game.recruit(1);
        game.assign(1, to);
        game.run(Command::Wait { hours: 24 });
    };
    match channel {
        MaxHealth => collapse(game),
        MaxExposure => burn(game),
        MiningSpeed | MoveSpeed => -game.mine(10),
        MaxStamina | StaminaRegen => {
            // The walk between rocks restores more than they take, so this is a tired miner at the seam.
            game.land_on(&game.planets()[0]);
            let ground = game.ground();
            let seam = ground
                .terrain
                .rocks
                .iter()
                .find(|rock| rock.is_seam)
                .unwrap();
            game.edit(|campaign| {
                campaign["landing"]["leader"]["position"] = json!(seam.position);
                campaign["company"]["people"][0]["strain"]["stamina"] = json!(40);
            });
            -(ticks_in(&game.run(Command::Advance { ticks: 2000 })) as i64)
        }
        Load => game.mine(3),
        Carry => {
            game.build("forge");
            game.run(Command::SetOre(500));
            (0..2).for_each(|_| {
                _ = game.order(Order::Craft {
                    person: LEADER,
                    recipe: "half_plate".into(),
                })
            });
            -game.mine(3)
        }
        MaxFatigue => (0..)
            .find(|_| {
                game.run(Command::Wait { hours: 1 }).is_empty()
                    || game.leader().ailments.contains_key("exhausted")
            })
            .unwrap(),
        MaxMana => ["warding", "cleansing", "binding", "laying_on", "laying_on"]
            .map(|id| i64::from(game.attempt(Command::Order(rite(id))).is_ok()))
            .iter()
            .sum(),
        ManaRegen | ManaEfficiency => {
            game.order(rite("binding"));
            game.order(SHORT_REST);
            -strain(game, Pool::Mana)
        }
        HealthRegen | Care => {
            game.assign(0, Assignment::Camp);
            collapse(game);
            game.order(SHORT_REST);
            game.pool(Pool::Health)
        }
        RitualPower => {
            game.order(rite("warding"));
            game.leader().ailments["warded"].left
        }
        FatigueRecovery => {
            game.wait_days(3);
            game.order(Order::Rest(RestKind::Long));
            -game.pool(Pool::Fatigue)
        }
        ExposureRecovery => {
            game.stand_in_hazard("rime", |game| {
                game.pool(Pool::Exposure) * 4 > game.stats().maximum(Pool::Exposure) * 3
            });
            game.run(Command::Wait { hours: 1 });
            -game.pool(Pool::Exposure)
        }
        Healing => {
            burn(game);
            game.order(SHORT_REST);
            -game.leader().ailments["burned_hands"].left
        }
        ResourceFidelity => {
            game.mine(2);
            game.campaign.ore() as i64
        }
        Presence => {
            game.land_on(&game.planets()[0]);
            -(ticks_in(&game.take_site(0, Approach::Force)) as i64)
        }
        SaveStr | SaveDex | SaveCon | SaveFth | SaveMag | PoisonResist => {
            game.land_on(&game.planets()[0]);
            let events = [game.go_to(game.nearest_hazard()), game.linger(2000)].concat();
            events
                .iter()
                .filter(|event| matches!(event, Event::Withstood(_)))
                .count() as i64
        }
        CraftQuality => {
            game.run(Command::SetOre(99));
            game.order(Order::Craft {
                person: LEADER,
                recipe: "pick".into(),
            });
            game.leader().gear.last().unwrap().quality.into()
        }
        RepairQuality => {
            for planet in &game.planets()[..3] {
                game.land_on(planet);
                game.rocks()
                    .into_iter()
                    .for_each(|rock| _ = game.go_to(rock));
            }
            game.run(Command::TakeOff);
            game.order(Order::Repair {
                person: LEADER,
                item: 0,
            });
            -i64::from(game.leader().gear[0].wear)
        }
        Seamanship => {
            game.assign(0, Assignment::Core);
            -(ticks_in(&game.go_to(Point::units(4000, 0))) as i64)
        }
        Husbandry => {
            after_a_day(game, Assignment::Settlement(Chunk::START));
            game.campaign.company().supplies as i64
        }
        Governance => {
            after_a_day(game, Assignment::Governance(Chunk::START));
            game.campaign.ore() as i64
        }
        Teaching => {
            game.assign(0, Assignment::Teaching);
            after_a_day(game, Assignment::Training(Skill::Arcana));
            game.person(PersonId(1))
                .skill_progress(Skill::Arcana)
                .progress as i64
        }
        ClueWork => {
            after_a_day(game, Assignment::Mission);
            game.campaign.company().clues as i64
        }
        EventRisk => saga::sky_over_many_seeds(raise, |_| true).troubles,
        Accuracy | Dodge | Damage | Armour | Vulnerability | SpellPower | CastSpeed
        | ChannelStability | SpellStability | BackfireResist | FirePower | FireControl
        | FrostPower | FrostControl | StormPower | StormControl | ShadowPower | ShadowControl => {
            battle_channels::outcome(channel, raise).unwrap()
        }
    }
}

/// A game in which everyone has `raise` more of the channel.
fn game_with(channel: Channel, raise: i64) -> Game {
    let save = Attribute::ALL
        .iter()
        .copied()
        .find(|&attribute| Channel::save(attribute) == channel);
    let content = content_with(|content| {
        remove_threats(content);
        let everyone = &mut content.people.foundations[0].effects;
        everyone.push(Effect::add(channel.id(), raise));
        if [Channel::MaxStamina, Channel::StaminaRegen].contains(&channel) {
            everyone.push(Effect::add(Channel::MaxStamina.id(), -30));
        }
        // The first planet is made to call for this save, and walking tests are spared the weather.
        let harms = content
            .planet_kinds
            .iter()
            .flat_map(|kind| kind.hazard.harms.clone());
        let wanted = harms.into_iter().find(|harm| {
            Some(harm.save) == save || harm.is_poison && channel == Channel::PoisonResist
        });
        let is_walk = [
            Channel::RepairQuality,
            Channel::MaxStamina,
            Channel::StaminaRegen,
            Channel::MiningSpeed,
            Channel::MoveSpeed,
        ]
        .contains(&channel);
        if is_walk {
            content
                .planet_kinds
                .iter_mut()
                .for_each(|kind| kind.hazard.patches = 0);
        } else if wanted.is_some() {
            content
                .planet_kinds
                .iter_mut()
                .for_each(|kind| kind.hazard.harms = Vec::from_iter(wanted.clone()));
        }
    });
    Game::with(content, 1)
}

#[test]
fn slow_raising_any_channel_moves_an_outcome_the_right_way() {
    let unmoved: Vec<_> = Channel::ALL
        .iter()
        .map(|&channel| (channel, [0, 60].map(|raise| outcome(channel, raise))))
        .filter(|(_, [plain, raised])| raised <= plain)
        .collect();
    assert_eq!(unmoved, []);
}

#[test]
fn the_rules_read_every_channel() {
    for channel in shipped()
        .people
        .channels
        .iter()
        .filter(|channel| channel.group != ChannelGroup::Attribute)
    {
        let is_read = Channel::from_id(&channel.id).is_some() || raises_a_perks_harm(&channel.id);
        assert!(is_read, "{}", channel.id);
    }
}

fn raises_a_perks_harm(channel: &str) -> bool {
    let reactions = shipped()
        .people
        .perks
        .iter()
        .flat_map(|perk| &perk.reactions);
    reactions.flat_map(|reaction| &reaction.does).any(|effect| {
        let starmarch_campaign::content::MoveEffect::Harm(harm) = effect else {
            return false;
        };
        let with = |raise| {
            harm.amount
                .evaluate(&mut |name| 14 + raise * i64::from(name == channel))
        };
        with(20) > with(0)
    })
}

#[test]
fn every_skill_and_race_flag_feeds_a_channel_that_the_rules_read() {
    let people = &shipped().people;
    for effects in people
        .skills
        .iter()
        .map(|skill| &skill.effects)
        .chain(people.flags.iter().map(|flag| &flag.effects))
    {
        assert!(
            effects
                .iter()
                .any(|effect| effect.channel().and_then(Channel::from_id).is_some())
        );
    }
}
