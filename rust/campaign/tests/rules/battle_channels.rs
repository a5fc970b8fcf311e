//! Every battle channel, race flag and talent must change some outcome.

use kernel::effects::Effect;
use serde_json::{Value, json};
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::common::board::Side;
use starmarch_campaign::common::tables::{Channel, Pool, Table};
use starmarch_campaign::content::{Catalogue, Content, Element, RaceDef};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{BattleCause, Event, FighterEvent, FighterId, MoveId};

use crate::battle_support::{
    FOE, LEADER, add_dummy, damage_to, fighter_events, idle, slow_attack, sure_hit, tackle,
    technique, with_dummy,
};
use crate::game::{Game, content_with};

/// The events of the same few turns, in many battles.
fn many(content: &'static Content, calling: &str, commands: &[BattleCommand]) -> Vec<Event> {
    let battle = |seed| {
        let mut game = Game::with_leader(content, calling, seed).against(&["dummy"]);
        Vec::from_iter(commands.iter().flat_map(|command| {
            game.attempt(Command::Battle(command.clone()))
                .unwrap_or_default()
        }))
    };
    (0..150).flat_map(battle).collect()
}

fn count(events: &[Event], who: FighterId, wanted: FighterEvent) -> i64 {
    fighter_events(events, who)
        .into_iter()
        .filter(|event| **event == wanted)
        .count() as i64
}

fn plain_attack() -> Value {
    json!({"does": [{"harm": {"amount": 5}}]})
}

/// Larger is what `raise` more of the channel should bring. Nothing for a channel outside battle.
pub fn outcome(channel: Channel, raise: i64) -> Option<i64> {
    use Channel::*;
    let element = Element::ALL
        .iter()
        .copied()
        .find(|element| [element.power(), element.control()].contains(&channel));
    let content = content_with(|content| {
        add_dummy(content, plain_attack(), &[]);
        // The foundations reach people and not foes.
        content.people.foundations[0]
            .effects
            .push(Effect::add(channel.id(), raise));
        let spell = content
            .people
            .techniques
            .iter_mut()
            .find(|technique| technique.id == "witchfire")
            .unwrap();
        (
            spell.action.element,
            spell.action.windup,
            spell.action.backfire,
        ) = (element, 90, 40);
    });
    let tackles = || many(content, "sellsword", &[tackle(FOE), tackle(FOE)]);
    let spells = || many(content, "hedge_mage", &[technique("witchfire", Some(FOE))]);
    Some(match channel {
        Accuracy => -count(&tackles(), FOE, FighterEvent::Dodged),
        Dodge => -damage_to(&tackles(), LEADER),
        Damage => damage_to(&tackles(), FOE),
        Armour => -damage_to(&tackles(), LEADER),
        Vulnerability => damage_to(&tackles(), LEADER),
        MoveSpeed => -count(&tackles(), FOE, FighterEvent::TurnCame),
        CastSpeed => {
            let mut game = Game::with_leader(content, "hedge_mage", 1).against(&["dummy"]);
            game.rearrange(|battle| battle["fighters"][1]["next"] = json!(999));
            game.battle_command(technique("witchfire", Some(FOE)));
            -i64::from(game.field().battle.now)
        }
        ChannelStability => -count(&spells(), LEADER, FighterEvent::Broken),
        SpellStability => -count(&spells(), LEADER, FighterEvent::Backfired),
        BackfireResist => -damage_to(&spells(), LEADER),
        SpellPower | FirePower | FrostPower | StormPower | ShadowPower => damage_to(&spells(), FOE),
        FireControl | FrostControl | StormControl | ShadowControl => {
            -count(&spells(), FOE, FighterEvent::Dodged)
        }
        ManaEfficiency => {
            let mut game = Game::with_leader(content, "hedge_mage", 1).against(&["dummy"]);
            game.battle_command(technique("hex", Some(FOE)));
            game.pool(Pool::Mana)
        }
        _ => return None,
    })
}

#[test]
fn speed_and_mana_efficiency_count_in_battle_too() {
    for channel in [Channel::MoveSpeed, Channel::ManaEfficiency] {
        assert!(outcome(channel, 60) > outcome(channel, 0), "{channel:?}");
    }
}

#[test]
fn every_talent_does_better_than_a_tackle_at_what_it_is_for() {
    for calling in crate::shipped().callings.iter() {
        let (calling, talent) = (calling.id.as_str(), calling.talent.as_str());
        let foe = match talent {
            "backstab" => idle(),
            "snare" => slow_attack(),
            _ => sure_hit(6),
        };
        let content = with_dummy(foe, &[]);
        let action = &content
            .people
            .techniques
            .by_id(&talent.into())
            .unwrap()
            .action;
        let target = action
            .target
            .needs_chosen_target()
            .then_some(if action.target.is_hostile() {
                FOE
            } else {
                LEADER
            });
        let [with, without] = [technique(talent, target), tackle(FOE)].map(|command| {
            let then = if talent == "tithe" {
                technique("leech", Some(FOE))
            } else {
                tackle(FOE)
            };
            let events = many(content, calling, &[tackle(FOE), command, then]);
            let healed = |event: &&FighterEvent| {
                if let FighterEvent::Healed(amount) = event {
                    *amount
                } else {
                    0
                }
            };
            let blows = events.iter().filter_map(|event| match event {
                Event::Battle(FOE, FighterEvent::Harmed { amount, .. }) => Some(*amount),
                _ => None,
            });
            match talent {
                "rally" | "mend" => fighter_events(&events, LEADER).iter().map(healed).sum(),
                "frenzy" | "tithe" => blows.max().unwrap(),
                "backstab" => damage_to(&events, FOE),
                "snare" => count(&events, FOE, FighterEvent::Broken),
                "hex" => -damage_to(&events, LEADER),
                _ => panic!("nothing measures {talent}"),
            }
        });
        assert!(with > without, "{talent:?}: {with} {without}");
    }
}

#[test]
fn every_race_flag_changes_a_battle() {
    for flag in &crate::shipped().people.flags {
        let flag = flag.id.as_str();
        let [with, without] = [true, false].map(|has| {
            let content = content_with(|content| {
                add_dummy(content, idle(), &[json!({"op": "tag", "to": "shrouded"})]);
                content
                    .people
                    .flags
                    .retain(|bundle| has || bundle.id != flag);
            });
            let has_flag = |race: &RaceDef| race.flags.iter().any(|own| own == flag);
            let games = (0..120)
                .map(|seed| Game::with(content, seed))
                .filter(|game| has_flag(game.leader().character.race_in(content)));
            let result = |mut game: Game| match flag {
                "nightsight" => -count(
                    &game.against(&["dummy"]).battle_command(tackle(FOE)),
                    FOE,
                    FighterEvent::Dodged,
                ),
                "claws" => i64::from(
                    game.against(&["dummy"])
                        .field()
                        .usable_move(&MoveId::Technique("claws".into()))
                        .is_ok(),
                ),
                "keen_scent" => {
                    game.wait_to_be_boarded();
                    assert_eq!(game.field().battle.cause, BattleCause::Hunter(0));
                    game.field()
                        .standing(Side::Foes)
                        .map(|foe| i64::from(game.field().ticks_until_turn(foe)))
                        .min()
                        .unwrap()
                }
                _ => panic!("nothing measures {flag}"),
            };
            games.map(result).sum::<i64>()
        });
        assert!(with > without, "{flag:?}: {with} {without}");
    }
}
