//! The rules of turns and moves, one at a time.

use kernel::text::Text;
use serde_json::json;
use starmarch_campaign::battle::BattleSetup;
use starmarch_campaign::battle::Battlefield;
use starmarch_campaign::battle::foresight::Assumption;
use starmarch_campaign::battle::{BattleCommand, Bribe};
use starmarch_campaign::common::board::Side;
use starmarch_campaign::common::refusal::{BattleRefusal, Refusal};
use starmarch_campaign::common::tables::{MAX_FOES, Skill};
use starmarch_campaign::content::{Catalogue, Targeting, TechniqueUnlock};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{
    BattleResult, FighterEvent, FighterId, HistoryEntry, MoveId, Target,
};

use crate::battle_support::{
    DEFEND, FOE, LEADER, add_dummy, all_techniques_known, auto, damage_to, fighter_events, idle,
    sellsword, slow_attack, sure_hit, tackle, tackle_weakest, technique, with_dummy,
};
use crate::game::{Game, content_with};
use crate::shipped;

#[test]
fn nothing_advances_while_the_player_thinks_and_the_voyage_waits() {
    let mut game = Game::new(1).against(&["levy"]);
    let before = game.campaign.clone();
    assert_eq!(game.run(Command::Advance { ticks: 500 }), []);
    for command in [
        Command::Wait { hours: 1 },
        Command::Land,
        Command::Fight(BattleSetup::plain(vec!["levy".into()], 1)),
    ] {
        assert_eq!(game.attempt(command), Err(Refusal::InBattle));
    }
    assert_eq!(game.campaign, before);
}

#[test]
fn a_bad_command_is_named_and_changes_nothing() {
    let mut game = sellsword(shipped());
    let refusal = |game: &mut Game, command| {
        let before = game.campaign.clone();
        let Err(Refusal::Battle(reason)) = game.attempt(command) else {
            panic!("allowed")
        };
        assert_eq!(game.campaign, before);
        reason
    };
    let fight = |foes: &[&str], danger| {
        Command::Fight(BattleSetup::plain(
            foes.iter().map(|&id| id.into()).collect(),
            danger,
        ))
    };
    assert_eq!(
        refusal(&mut game, Command::Battle(BattleCommand::Run)),
        BattleRefusal::NoBattle
    );
    assert_eq!(
        refusal(&mut game, fight(&["dragon"], 1)),
        BattleRefusal::UnknownFoe("dragon".into())
    );
    for command in [
        fight(&[], 1),
        fight(&["levy"; 7], 1),
        fight(&["levy"], 0),
        fight(&["levy"], u32::MAX),
    ] {
        assert_eq!(refusal(&mut game, command), BattleRefusal::BadSetup);
    }
    game.fight(&["camp_hound"], 1);
    let good = |id: &str| BattleCommand::Use {
        action: MoveId::Good(id.into()),
        target: None,
    };
    for (command, reason) in [
        (tackle(LEADER), BattleRefusal::BadTarget),
        (tackle(FighterId(usize::MAX)), BattleRefusal::BadTarget),
        (
            BattleCommand::Use {
                action: MoveId::Tackle,
                target: None,
            },
            BattleRefusal::BadTarget,
        ),
        (
            technique("hex", Some(FOE)),
            BattleRefusal::NotLearned(Text::phrase("Hex")),
        ),
        (
            BattleCommand::Use {
                action: MoveId::Habit(0),
                target: Some(Target::Fighter(FOE)),
            },
            BattleRefusal::NotKnown(String::new()),
        ),
        (good("smoke_pot"), BattleRefusal::NoneLeft),
        (
            BattleCommand::Bribe(Bribe::Full),
            BattleRefusal::BribeUnavailable,
        ),
        (BattleCommand::Leave, BattleRefusal::NotOver),
    ] {
        assert_eq!(refusal(&mut game, Command::Battle(command)), reason);
    }
    game.fight_to_end(tackle_weakest);
    assert_eq!(
        refusal(&mut game, Command::Battle(DEFEND)),
        BattleRefusal::Over
    );
}

#[test]
fn a_foe_does_what_it_showed_when_it_showed() {
    let mut game = sellsword(shipped()).against(&["levy", "crossbowman"]);
    let mut kept = 0;
    while game.result().is_none() {
        let field = game.field();
        let shown = Vec::from_iter(
            field
                .standing(Side::Foes)
                .map(|id| (id, field.fighter(id).clone())),
        );
        let events = game.battle_command(DEFEND);
        for (id, was) in shown {
            let done = fighter_events(&events, id)
                .into_iter()
                .find_map(|event| match event {
                    FighterEvent::Performed(intent) => Some(intent.clone()),
                    _ => None,
                });
            if done.is_some() {
                assert_eq!(done, was.intent);
                assert!(was.next <= game.field().battle.now);
                kept += 1;
            } else {
                assert!(was.next >= game.field().battle.now);
            }
        }
    }
    assert!(kept > 5);
}

#[test]
fn defending_blunts_a_blow_until_the_next_turn_only() {
    let content = with_dummy(sure_hit(15), &[]);
    let [open, braced] = [tackle(FOE), DEFEND].map(|command| {
        let mut game = sellsword(content).against(&["dummy"]);
        let harm = damage_to(&game.battle_command(command), LEADER);
        assert!(game.field().fighter(LEADER).statuses.is_empty());
        harm
    });
    assert!(braced > 0 && braced * 2 < open, "{braced} {open}");
}

#[test]
fn an_interrupt_breaks_a_windup_unless_the_foe_is_steady() {
    let easy = json!({"op": "add", "to": "dodge", "amount": -99});
    let is_broken = |effects: &[_]| {
        let mut game = sellsword(with_dummy(slow_attack(), effects)).against(&["dummy"]);
        fighter_events(
            &game.battle_command(technique("shield_bash", Some(FOE))),
            FOE,
        )
        .contains(&&FighterEvent::Broken)
    };
    assert!(is_broken(std::slice::from_ref(&easy)));
    assert!(!is_broken(&[easy, json!({"op": "tag", "to": "steady"})]));
}

#[test]
fn martials_wait_on_cooldowns_and_casters_run_out_of_mana() {
    let content = with_dummy(idle(), &[]);
    let mut game = sellsword(content).against(&["dummy"]);
    let bash = MoveId::Technique("shield_bash".into());
    game.battle_command(technique("shield_bash", Some(FOE)));
    for turns in [2, 1] {
        assert_eq!(
            game.field().usable_move(&bash).err(),
            Some(BattleRefusal::OnCooldown { turns })
        );
        game.battle_command(tackle(FOE));
    }
    assert!(game.field().usable_move(&bash).is_ok());

    let mut game = Game::with_leader(content, "hedge_mage", 1).against(&["dummy"]);
    let casts = (0..99)
        .take_while(|_| {
            game.attempt(Command::Battle(technique("witchfire", Some(FOE))))
                .is_ok()
        })
        .count();
    assert!((4..20).contains(&casts), "{casts}");
    assert!(matches!(
        game.field()
            .usable_move(&MoveId::Technique("witchfire".into())),
        Err(BattleRefusal::ManaShort { .. })
    ));
}

#[test]
fn every_calling_has_its_talent_and_four_more_found_by_proving_each_in_turn() {
    let content = content_with(|content| {
        add_dummy(content, idle(), &[]);
        for technique in &mut content.people.techniques {
            let action = &mut technique.action;
            (action.mana, action.blood, action.backfire) = (0, 0, 0);
            action.target = if action.target.is_hostile() {
                action.target
            } else {
                Targeting::Itself
            };
        }
    });
    for calling in crate::callings() {
        let mut game = Game::with_leader(content, calling, 1).against(&["dummy"]);
        let own = |game: &Game| {
            let found = game
                .leader()
                .techniques
                .keys()
                .map(|id| content.people.techniques.by_id(id).unwrap());
            Vec::from_iter(
                found.filter(|technique| !matches!(technique.learned, TechniqueUnlock::Skill(..))),
            )
        };
        assert_eq!(own(&game).len(), 2, "{calling:?}");
        while let Some(next) = own(&game)
            .into_iter()
            .find(|technique| !game.leader().has_proved(technique))
        {
            game.run(Command::PlaceFleet(game.campaign.fleet().position));
            game = game.bringing(&[next.id.as_str()]).against(&["dummy"]);
            let action = MoveId::Technique(next.id.clone());
            let command = BattleCommand::Use {
                target: game.field().target_options(&action, &next.action)[0],
                action,
            };
            game.battle_command(command);
        }
        assert_eq!(own(&game).len(), 5, "{calling:?}");
        let proved = game
            .leader()
            .history
            .iter()
            .filter(|(_, entry)| matches!(entry, HistoryEntry::Proved(_)));
        assert_eq!(proved.count(), 4);
    }
}

#[test]
fn a_move_teaches_only_a_few_times_in_one_battle() {
    let mut game = sellsword(with_dummy(idle(), &[])).against(&["dummy"]);
    let progress = [4, 20].map(|turns| {
        (0..turns).for_each(|_| _ = game.battle_command(tackle(FOE)));
        game.leader().skill_progress(Skill::Athletics).progress
    });
    assert_eq!(progress[0], progress[1]);
}

#[test]
fn a_forecast_leaves_out_a_guard_that_will_have_dropped() {
    let content = content_with(|content| {
        add_dummy(
            content,
            json!({"windup": 900, "never_misses": true, "does": [{"harm": {"amount": 12}}]}),
            &[],
        );
    });
    let game = sellsword(content).against(&["dummy"]);
    let after = game
        .field()
        .rehearse(&DEFEND, Assumption::LowestDamage, false)
        .after;
    let braced = Battlefield::of(content, &after).unwrap();
    assert!(braced.fighter(LEADER).statuses.contains_key("braced"));
    assert_eq!(
        braced.forecast()[0].results,
        game.field().forecast()[0].results
    );
}

/// What a foe of threat 1 pays at danger 1.
fn ore_per_threat() -> u64 {
    let mut game =
        sellsword(content_with(|content| add_dummy(content, idle(), &[]))).against(&["dummy"]);
    game.win();
    assert!(game.campaign.ore() > 0);
    game.campaign.ore()
}

#[test]
fn a_foe_whose_place_was_taken_still_pays() {
    let content = content_with(|content| {
        content.battle.foes.iter_mut().for_each(|foe| {
            foe.effects = vec![kernel::effects::Effect::add("max_health", 1)];
            foe.habits
                .iter_mut()
                .for_each(|habit| habit.action.does.clear());
            foe.statuses.retain(|status| *status == "riven");
        })
    });
    let mut game =
        sellsword(content).against(&["glass_walker", "levy", "levy", "levy", "levy", "levy"]);
    assert_eq!(game.fight_to_end(tackle_weakest), BattleResult::Victory);
    assert_eq!(game.campaign.ore(), ore_per_threat() * (5 + 5 * 2 + 1));
}

#[test]
fn what_the_party_lifts_is_limited_and_kept_only_by_winning() {
    let content = content_with(|content| {
        *content = all_techniques_known().clone();
        add_dummy(content, idle(), &[]);
    });
    let mut game = Game::with_leader(content, "cutpurse", 1).against(&["dummy"]);
    let events = Vec::from_iter((0..40).flat_map(|_| {
        game.attempt(Command::Battle(technique("cut_and_lift", Some(FOE))))
            .unwrap_or_else(|_| game.battle_command(DEFEND))
    }));
    let lifted = fighter_events(&events, LEADER).into_iter().map(|event| {
        if let FighterEvent::Stole(ore) = event {
            *ore
        } else {
            0
        }
    });
    assert_eq!(
        (
            lifted.sum::<u64>(),
            game.fight_to_end(|_| BattleCommand::Run),
            game.campaign.ore()
        ),
        (ore_per_threat(), BattleResult::Escaped, 0)
    );
}

#[test]
fn an_unproved_technique_is_slower() {
    let ticks = |content| {
        let game = sellsword(content).against(&["levy"]);
        let id = MoveId::Technique("shield_bash".into());
        game.field()
            .recovery(LEADER, &id, game.field().usable_move(&id).unwrap())
    };
    assert!(ticks(shipped()) > ticks(all_techniques_known()));
}

#[test]
fn holding_the_line_takes_the_blows_that_were_meant_for_the_others() {
    let content = content_with(|content| {
        *content = all_techniques_known().clone();
        add_dummy(content, sure_hit(4), &[]);
    });
    let mut game = sellsword(content).with_party(4).against(&["dummy"; 6]);
    let mut events = game.battle_command(technique("hold_the_line", None));
    while game.field().battle.actor != LEADER {
        events.extend(game.battle_command(tackle_weakest(game.field())));
    }
    assert!(
        fighter_events(&events, LEADER)
            .iter()
            .any(|event| matches!(event, FighterEvent::Intercepted(_)))
    );
    assert_eq!(
        (1..4)
            .map(|index| damage_to(&events, FighterId(index)))
            .sum::<i64>(),
        0
    );
}

#[test]
fn summons_never_crowd_the_stage_and_two_ripostes_do_not_answer_each_other() {
    let mut game = sellsword(with_dummy(
        json!({"target": "itself", "does": [{"summon": "dummy"}]}),
        &[],
    ))
    .against(&["dummy"]);
    (0..12).for_each(|_| _ = game.battle_command(DEFEND));
    assert_eq!(game.field().side(Side::Foes).count(), MAX_FOES);

    let content = content_with(|content| {
        *content = all_techniques_known().clone();
        add_dummy(content, sure_hit(1), &[]);
        content
            .battle
            .foes
            .last_mut()
            .unwrap()
            .statuses
            .push("red_hot".into());
    });
    let events = sellsword(content)
        .against(&["dummy"])
        .battle_command(technique("riposte", None));
    let reactions = |id| {
        fighter_events(&events, id)
            .iter()
            .filter(|event| matches!(event, FighterEvent::Reacted(_)))
            .count()
    };
    assert_eq!([LEADER, FOE].map(reactions), [1, 0]);
}

#[test]
fn a_foe_that_allows_no_turn_still_ends_the_battle() {
    let stall = json!({"target": "itself", "ticks": 0, "does": [{"delay": -30000}]});
    let mut game = sellsword(with_dummy(stall, &[])).against(&["dummy"; 6]);
    game.rearrange(|battle| (1..7).for_each(|foe| battle["fighters"][foe]["next"] = json!(1)));
    game.battle_command(tackle(FOE));
    assert_eq!(game.result(), Some(BattleResult::Escaped));
}

#[test]
fn the_same_commands_give_the_same_battle() {
    let [first, second] = [(); 2].map(|()| {
        let mut game = Game::new(9)
            .with_party(3)
            .against(&["sergeant", "warden", "puffcap"]);
        game.fight_to_end(auto);
        game.campaign
    });
    assert_eq!(first, second);
}
