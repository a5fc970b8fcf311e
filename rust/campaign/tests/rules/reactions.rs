//! Reactions: what sets them off, whom they happen to, and their limits.

use std::collections::BTreeSet;

use kernel::dice::Dice;
use kernel::store::Document;
use proptest::prelude::*;
use serde_json::{Value, json};
use starmarch_campaign::battle::{BattleCommand, BattleSetup, spawn};
use starmarch_campaign::common::board::Side;
use starmarch_campaign::common::tables::{Pool, Table};
use starmarch_campaign::company::Order;
use starmarch_campaign::content::{Recipient, SKY, Trigger};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::save::Run;
use starmarch_campaign::state::{BattleResult, FighterId, MoveId, PersonId};
use starmarch_campaign::view::battle::{MenuChoice, Preview};

use crate::battle_support::{
    DEFEND, FOE, LEADER, damage_to, idle, random_command, slow_attack, step, sure_hit, tackle,
    technique, theirs,
};
use crate::game::Game;
use crate::reaction_support::{fired, party, reaction};
use crate::seeded;
use crate::story_support::{FIRST, SECOND, crew, merged, parsed};

fn trick(target: FighterId) -> BattleCommand {
    technique("trick", Some(target))
}

fn doing(effect: Value) -> Value {
    json!({"never_misses": true, "does": [effect]})
}

/// A party whose leader has a reaction to everything.
fn alert(companions: usize, trick: Value, foes_move: Value) -> Game {
    let reactions = Vec::from_iter(Trigger::ALL.iter().map(|on| reaction(on.id(), json!({}))));
    party(companions, trick, foes_move).reacting(PersonId::LEADER, &reactions)
}

/// A leader with one reaction, against one dummy.
fn duel(reaction: Value, foes_move: Value) -> Game {
    party(0, sure_hit(1), foes_move)
        .reacting(PersonId::LEADER, &[reaction])
        .against_dummies(1)
}

#[test]
fn each_trigger_goes_off_when_it_says_and_at_no_other_time() {
    let mut seen = BTreeSet::new();
    let mut expect = |mut game: Game, commands: &[BattleCommand], expected: &str| {
        let leader = game.fighter(PersonId::LEADER);
        let events = Vec::from_iter(
            commands
                .iter()
                .flat_map(|command| game.round(command.clone())),
        );
        let triggers = BTreeSet::from_iter(fired(&events, leader).into_iter().map(String::from));
        assert_eq!(triggers, expected.split(' ').map(String::from).collect());
        seen.extend(triggers);
    };
    let alone = |trick, foes_move| alert(0, trick, foes_move).against_dummies(1);
    let (on_foe, on_self) = ([trick(FOE)], [technique("trick", None)]);
    let shove = || alone(doing(json!({"shove": "back"})), idle());
    expect(alone(idle(), idle()), &[DEFEND], "defend stand turn");
    expect(
        alone(idle(), idle()),
        &[step(0, 0), DEFEND],
        "defend step turn",
    );
    expect(
        alone(idle(), idle()),
        &[tackle(FOE)],
        "hit tackle stand turn",
    );
    expect(alone(sure_hit(1), idle()), &on_foe, "hit stand turn");
    expect(
        alone(merged(sure_hit(1), json!({"is_spell": true})), idle()),
        &on_foe,
        "hit spell stand turn",
    );
    expect(
        alone(
            merged(
                sure_hit(1),
                json!({"never_misses": false, "accuracy": -999}),
            ),
            idle(),
        ),
        &on_foe,
        "miss stand turn",
    );
    expect(alone(sure_hit(30_000), idle()), &on_foe, "hit kill stand");
    expect(shove(), &on_foe, "shove stand turn");
    expect(
        shove().with_feature("boulder", theirs(1, 1)),
        &on_foe,
        "shove slam stand turn",
    );
    expect(
        alone(doing(json!("interrupt")), slow_attack()),
        &on_foe,
        "interrupt stand turn",
    );
    expect(
        alone(doing(json!("interrupt")), idle()),
        &on_foe,
        "stand turn",
    );
    expect(alone(idle(), sure_hit(8)), &on_self, "struck stand turn");
    expect(
        alone(idle(), sure_hit(8)),
        &[step(0, 0), on_self[0].clone()],
        "evade step turn",
    );
    expect(alone(idle(), sure_hit(999)), &on_self, "fall stand");

    let mut hurt = alone(json!({"target": "itself", "does": [{"heal": 1}]}), idle());
    hurt.leave_health(PersonId::LEADER, 2);
    expect(hurt, &on_self, "heal stand turn");

    let stocked =
        alone(idle(), idle()).changed(|content| content.battle.goods[0].action = parsed(idle()));
    let action = MoveId::Good(stocked.content.battle.goods[0].id.clone());
    expect(
        stocked,
        &[BattleCommand::Use {
            action,
            target: None,
        }],
        "good stand turn",
    );

    let sweep = merged(sure_hit(7), json!({"target": "foes", "windup": 150}));
    let mut pair = alert(1, idle(), sweep).against_dummies(1);
    pair = pair.clone().placed(&[
        (pair.fighter(PersonId::LEADER), 1, 0),
        (pair.fighter(FIRST), 0, 0),
    ]);
    let mut guarded = pair.clone();
    let leader = guarded.fighter(PersonId::LEADER);
    let events = Vec::from_iter((0..4).flat_map(|_| guarded.round(DEFEND)));
    assert!(fired(&events, leader).contains(&"cover"));
    pair = pair.clone().put(pair.fighter(FIRST), 0, 2);
    pair.leave_health(FIRST, 1);
    expect(
        pair,
        &vec![on_self[0].clone(); 3],
        "friend_falls struck stand turn",
    );

    let events =
        alert(0, idle(), idle()).run(Command::Fight(BattleSetup::plain(vec!["dummy".into()], 1)));
    assert_eq!(fired(&events, LEADER), ["start", "turn"]);
    seen.extend(["cover", "start"].map(String::from));
    assert_eq!(seen.len(), Trigger::ALL.len());
}

#[test]
fn each_recipient_is_whom_it_says() {
    let game = party(3, sure_hit(1), idle());
    for recipient in Recipient::ALL {
        let reactions = [reaction("hit", json!({"whom": recipient.id()}))];
        let game = game
            .clone()
            .reacting(PersonId::LEADER, &reactions)
            .against_dummies(4);
        let [leader, beside, weakest, far] = [0, 1, 2, 3].map(|id| game.fighter(PersonId(id)));
        let [struck, by_it, in_lane, frail] = [4, 5, 6, 7].map(FighterId);
        let mut game = game.placed(&[
            (leader, 1, 0),
            (beside, 0, 0),
            (weakest, 2, 2),
            (far, 0, 2),
            (struck, 1, 0),
            (by_it, 0, 0),
            (in_lane, 1, 2),
            (frail, 2, 2),
        ]);
        game.leave_health(SECOND, 1);
        game.rearrange(|battle| battle["fighters"][frail.0]["who"]["foe"]["wounds"] = json!(999));
        game.battle_command(trick(struck));
        let mut expected = match recipient {
            Recipient::Bearer => vec![leader],
            Recipient::Other => vec![struck],
            Recipient::BesideOther => vec![by_it],
            Recipient::Neighbours => vec![beside],
            Recipient::Allies => vec![leader, beside, weakest, far],
            Recipient::WeakestAlly => vec![weakest],
            Recipient::Foes => vec![struck, by_it, in_lane, frail],
            Recipient::Lane => vec![struck, in_lane],
            Recipient::WeakestFoe => vec![frail],
        };
        expected.sort_by_key(|id| id.0);
        assert_eq!(game.tagged(), expected, "{recipient:?}");
    }
}

#[test]
fn a_reaction_keeps_to_its_uses_in_each_battle_and_to_its_conditions() {
    let times = |game: &mut Game| {
        let events = Vec::from_iter((0..4).flat_map(|_| game.round(trick(FOE))));
        fired(&events, LEADER).len()
    };
    for (fields, expected) in [
        (json!({}), 4),
        (json!({"uses": 2}), 2),
        (json!({"when": [{"hurt": 50}]}), 0),
        (json!({"when": [{"lacks": "tagged"}]}), 1),
        (json!({"against": [{"lacks": "tagged"}]}), 4),
        (json!({"against": ["at_back"]}), 0),
    ] {
        let mut game = duel(reaction("hit", fields.clone()), idle());
        assert_eq!(times(&mut game), expected, "{fields}");
        game.run(Command::PlaceFleet(game.campaign.fleet().position));
        assert_eq!(times(&mut game.against_dummies(1)), expected, "{fields}");
    }
}

#[test]
fn a_reactions_harm_is_no_hit_and_is_what_the_preview_promised() {
    let harm = json!({"whom": "other", "does": [{"harm": {"amount": 40, "pierces": true}}]});
    let mut game = duel(reaction("hit", harm), idle());
    let preview = Preview::new(game.field(), &MenuChoice::Send(trick(FOE)));
    let events = game.round(trick(FOE));
    assert_eq!(
        (fired(&events, LEADER).len(), damage_to(&events, FOE)),
        (1, 41)
    );
    let shown = preview.outcomes[0].label.to_string();
    assert!(shown.contains("41"), "{shown}");
}

#[test]
fn healing_at_the_fall_keeps_someone_up() {
    let mut game = duel(
        reaction("fall", json!({"does": [{"heal": 5}], "uses": 1})),
        sure_hit(999),
    );
    game.round(trick(FOE));
    assert_eq!((game.result(), game.field().health(LEADER)), (None, 5));
    game.round(trick(FOE));
    assert_eq!(game.result(), Some(BattleResult::Defeat));
}

#[test]
fn gear_reacts_only_while_it_is_worn_and_a_trait_always() {
    let game = party(0, sure_hit(1), idle());
    let item = game
        .leader()
        .gear
        .iter()
        .position(|item| item.is_worn)
        .unwrap();
    let kind = game.leader().gear[item].kind.clone();
    let mark = game.leader().traits.first().unwrap().clone();
    let mut game = game.changed(|content| {
        let (people, reactions) = (&mut content.people, [reaction("defend", json!({}))]);
        people
            .items
            .iter_mut()
            .find(|item| item.id == kind)
            .unwrap()
            .reactions = parsed(&reactions);
        people
            .traits
            .iter_mut()
            .find(|other| other.id == mark)
            .unwrap()
            .reactions = parsed(&reactions);
    });
    let defend = |game: &Game| game.clone().against_dummies(1).round(DEFEND);
    assert_eq!(
        fired(&defend(&game), LEADER),
        [kind.as_str(), mark.as_str()]
    );
    game.order(Order::Unequip {
        person: PersonId::LEADER,
        item,
    });
    assert_eq!(fired(&defend(&game), LEADER), [mark.as_str()]);
}

#[test]
fn reactions_that_set_themselves_off_come_to_an_end() {
    let hurts_again = reaction(
        "fall",
        json!({"does": [{"heal": 1}, {"harm": {"amount": 9, "pierces": true}}]}),
    );
    let mut game = duel(hurts_again, sure_hit(999));
    let times = fired(&game.round(trick(FOE)), LEADER).len();
    assert!((2..=64).contains(&times), "{times}");
    assert_eq!(game.result(), Some(BattleResult::Defeat));

    let shove = json!({"shove": "back"});
    let shoves_again = reaction("shove", json!({"whom": "other", "does": [shove]}));
    let mut game = party(0, doing(shove), idle())
        .reacting(PersonId::LEADER, &[shoves_again])
        .against_dummies(1);
    let times = fired(&game.round(trick(FOE)), LEADER).len();
    assert!((2..=64).contains(&times), "{times}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..seeded() })]

    #[test]
    fn slow_with_any_perks_and_ties_a_battle_stays_sound_and_no_preview_knows_the_dice(seed in 0..1_i64 << 40) {
        let (mut game, mut dice) = (crew(2), Dice::new(seed, 0));
        let people = &game.content.people;
        for id in 0..3 {
            game.set(PersonId(id), "perks", json!(dice.deal(people.perks.iter().map(|perk| &perk.id), 12)));
        }
        let ties = [[0, 1], [1, 2]].map(|pair| json!({"kind": dice.pick(&people.ties).unwrap().id, "people": pair}));
        game.edit(|campaign| campaign["company"]["ties"] = json!(ties));
        game.run(Command::Fight(spawn::roll_battle(game.content, &mut dice, SKY, 3, 12)));
        for turn in 0.. {
            prop_assert!(turn < 2000);
            prop_assert_eq!(Run::new(game.campaign.clone()).validation_error(), None);
            if game.result().is_some() {
                break;
            }
            let field = game.field();
            for id in field.standing(Side::Party).chain(field.standing(Side::Foes)) {
                let (health, maximum) = field.pool(id, Pool::Health);
                prop_assert!((1..=maximum).contains(&health), "{id:?} stands with {health}");
            }
            let command = random_command(field, &mut dice, false);
            if turn % 5 == 0 {
                let mut other = game.clone();
                other.edit(|campaign| campaign["world_seed"] = json!(seed));
                let [own, other] = [&game, &other].map(|game| {
                    let preview = Preview::new(game.field(), &MenuChoice::Send(command.clone()));
                    (preview.effects.to_string(), preview.aftermath.to_string())
                });
                prop_assert_eq!(own, other);
            }
            game.battle_command(command);
        }
    }
}
