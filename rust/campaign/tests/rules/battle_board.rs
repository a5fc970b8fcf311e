//! The rules of the board: steps, aims, shoves, cover and features.

use serde_json::{Value, json};
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::common::refusal::BattleRefusal;
use starmarch_campaign::common::tables::Pool;
use starmarch_campaign::content::{Catalogue, Content, MoveEffect, TechniqueUnlock};
use starmarch_campaign::state::{BattleResult, FighterEvent, FighterId};

use crate::battle_support::{
    DEFEND, FOE, LEADER, add_dummy, cell, damage_to, fighter_events, idle, ours, sellsword, step,
    sure_hit, tackle, technique, theirs, with_dummy,
};
use crate::game::{Game, content_with};
use crate::shipped;

const SECOND_FOE: FighterId = FighterId(2);
/// What a collision does at danger 1.
const COLLISION: i64 = 3;

/// Dummies with `habit`, and a Shield Bash that has been replaced by `own`.
fn with_moves(habit: Value, own: Value) -> &'static Content {
    content_with(|content| {
        add_dummy(content, habit, &[]);
        let bash = content
            .people
            .techniques
            .iter_mut()
            .find(|technique| technique.id == "shield_bash")
            .unwrap();
        (bash.action, bash.proof) = (serde_json::from_value(own).unwrap(), 0);
    })
}

/// A shove that all but always misses, and does no harm of its own.
fn shove(direction: &str) -> Value {
    json!({"accuracy": -999, "does": [{"shove": direction}]})
}

fn bash(target: FighterId) -> BattleCommand {
    technique("shield_bash", Some(target))
}

#[test]
fn a_step_is_free_goes_one_cell_and_can_be_taken_back() {
    let mut game = sellsword(with_dummy(idle(), &[]))
        .against(&["dummy"])
        .with_feature("boulder", ours(2, 0));
    let before = game.campaign.clone();
    assert_eq!(game.battle_refusal(step(0, 1)), BattleRefusal::StepTooFar);
    assert!(matches!(
        game.battle_refusal(step(2, 0)),
        BattleRefusal::CellBlocked(_)
    ));
    game.battle_command(step(1, 1));
    assert_eq!(
        (game.place_of(LEADER), game.field().battle.now),
        (ours(1, 1), 0)
    );
    assert_eq!(game.battle_refusal(step(1, 2)), BattleRefusal::StepTooFar);
    game.battle_command(step(0, 0));
    game.battle_command(step(1, 0));
    assert_eq!(game.campaign, before);
}

#[test]
fn a_step_swaps_with_a_friend_and_taking_it_back_returns_them() {
    let friend = FighterId(1);
    let mut game = sellsword(with_dummy(idle(), &[]))
        .with_party(2)
        .against(&["dummy"])
        .put(friend, 1, 1);
    game.battle_command(step(1, 1));
    assert_eq!(
        [LEADER, friend].map(|id| game.place_of(id)),
        [ours(1, 1), ours(1, 0)]
    );
    game.battle_command(step(0, 0));
    assert_eq!(
        [LEADER, friend].map(|id| game.place_of(id)),
        [ours(0, 0), ours(1, 1)]
    );
}

#[test]
fn a_hazard_hurts_only_once_the_step_is_final() {
    let mut game = sellsword(with_dummy(idle(), &[]))
        .against(&["dummy"])
        .with_feature("fire", ours(0, 0));
    assert_eq!(damage_to(&game.battle_command(step(0, 0)), LEADER), 0);
    // Once on entering, and once at the start of the next turn.
    assert_eq!(damage_to(&game.battle_command(tackle(FOE)), LEADER), 6);
}

#[test]
fn whoever_is_pinned_can_not_step() {
    let mut game =
        sellsword(with_dummy(json!({"does": [{"status": "snared"}]}), &[])).against(&["dummy"]);
    game.battle_command(tackle(FOE));
    assert_eq!(game.battle_refusal(step(0, 0)), BattleRefusal::Pinned);
}

#[test]
fn a_blow_lands_on_its_cells_and_not_on_whoever_has_left() {
    let [stays, steps] = [(1, 0), (0, 0)].map(|(lane, rank)| {
        let mut game = sellsword(with_dummy(sure_hit(8), &[])).against(&["dummy"]);
        assert_eq!(game.field().threatens(FOE), [cell(1, 0)]);
        game.battle_command(step(lane, rank));
        damage_to(&game.battle_command(tackle(FOE)), LEADER)
    });
    assert!(stays > 0 && steps == 0, "{stays} {steps}");
}

#[test]
fn a_shoved_foe_takes_its_blow_with_it_onto_another_foe() {
    let content = with_moves(sure_hit(8), shove("back"));
    let mut game = sellsword(content)
        .against(&["dummy", "dummy"])
        .put(SECOND_FOE, 1, 0)
        .put(FOE, 1, 1);
    game.rearrange(|battle| {
        battle["fighters"][1]["intent"]["aim"] = json!([{"lanes": 0, "columns": -2}]);
        battle["fighters"][2]["next"] = json!(999);
    });
    assert_eq!(game.field().threatens(FOE), [cell(1, 0)]);
    let events = game.battle_command(bash(FOE));
    assert_eq!(
        [LEADER, SECOND_FOE].map(|id| damage_to(&events, id)),
        [0, 8]
    );
}

#[test]
fn a_shot_follows_its_target_and_whoever_is_in_front_takes_it() {
    let content = with_dummy(
        json!({"aim": "follow", "does": [{"harm": {"amount": 8}}]}),
        &[],
    );
    let (friend, foe) = (FighterId(1), FighterId(2));
    let mut game = sellsword(content)
        .with_party(2)
        .against(&["dummy"])
        .put(friend, 0, 2);
    game.rearrange(|battle| battle["fighters"][2]["intent"]["target"] = json!(1));
    assert_eq!(game.field().threatens(foe), [cell(0, 2)]);
    game.battle_command(step(0, 0));
    assert_eq!(game.field().threatens(foe), [cell(0, 0)]);
    assert_eq!(game.field().forecast()[0].results[0].victim, Some(LEADER));
}

#[test]
fn a_shove_never_misses_and_hurts_against_an_edge_a_body_or_a_keg() {
    let content = with_moves(idle(), shove("back"));
    let two = || {
        sellsword(content)
            .against(&["dummy", "dummy"])
            .put(SECOND_FOE, 0, 1)
    };
    let harms = |mut game: Game| {
        let events = game.battle_command(bash(FOE));
        let is_moved = fighter_events(&events, FOE)
            .iter()
            .any(|event| matches!(event, FighterEvent::Displaced(_)));
        (
            is_moved,
            damage_to(&events, FOE),
            damage_to(&events, SECOND_FOE),
        )
    };
    assert_eq!(harms(two()), (true, 0, 0));
    assert_eq!(harms(two().put(FOE, 1, 2)), (false, COLLISION, 0));
    assert_eq!(harms(two().put(FOE, 0, 0)), (false, COLLISION, COLLISION));
    assert_eq!(
        harms(two().with_feature("keg", theirs(1, 1))),
        (false, COLLISION + 7, 7)
    );
}

#[test]
fn ice_carries_a_shove_on_and_a_drop_takes_any_foe_but_a_boss() {
    let content = with_moves(idle(), shove("back"));
    let shoved = |foe| {
        let game = sellsword(content).against(&[foe]).put(FOE, 2, 0);
        let mut game = game
            .with_feature("ice", theirs(2, 1))
            .with_feature("drop", theirs(2, 2));
        game.rearrange(|battle| {
            battle["features"]
                .as_array_mut()
                .unwrap()
                .retain(|feature| feature["kind"] != "barricade")
        });
        game.battle_command(bash(FOE));
        game.result()
    };
    assert_eq!(shoved("dummy"), Some(BattleResult::Victory));
    assert_eq!(shoved("margrave"), None);
}

#[test]
fn each_way_of_moving_someone_takes_them_where_it_says() {
    let moved = |does: Value| {
        let content = with_moves(idle(), json!({"does": [does]}));
        let mut game = sellsword(content)
            .against(&["dummy"])
            .put(LEADER, 0, 0)
            .put(FOE, 1, 1);
        game.rearrange(|battle| battle["fighters"][1]["next"] = json!(999));
        game.battle_command(bash(FOE));
        game.place_of(FOE)
    };
    let shoves = ["back", "forward", "aside", "inward"].map(|way| moved(json!({"shove": way})));
    assert_eq!(
        shoves,
        [theirs(1, 2), theirs(1, 0), theirs(2, 1), theirs(0, 1)]
    );
    assert_eq!(moved(json!("swap")), theirs(0, 0));
}

#[test]
fn tackle_reaches_any_foe_and_distance_and_cover_lower_it() {
    let odds = |game: Game| {
        game.field()
            .odds(LEADER, &game.content.battle.basics.tackle, FOE)
    };
    let alone = || sellsword(with_dummy(idle(), &[])).against(&["dummy"]);
    let (near, far) = (odds(alone()), odds(alone().put(FOE, 0, 2)));
    let covered = odds(alone().put(FOE, 0, 2).with_feature("boulder", theirs(0, 0)));
    assert!(
        far.damage < near.damage && covered.chance < far.chance,
        "{near:?} {far:?} {covered:?}"
    );

    let mut game = sellsword(shipped()).against(&["levy", "levy"]);
    game.rearrange(|battle| battle["fighters"][1]["statuses"] = json!({"hidden": null}));
    assert_eq!(game.battle_refusal(bash(FOE)), BattleRefusal::BadTarget);
    game.battle_command(tackle(FOE));
}

#[test]
fn defend_takes_the_blow_that_lands_on_a_neighbour_and_gives_no_mana() {
    let (content, friend) = (with_dummy(sure_hit(9), &[]), FighterId(1));
    let mut game = sellsword(content)
        .with_party(2)
        .against(&["dummy"])
        .put(friend, 0, 0);
    game.rearrange(|battle| {
        battle["fighters"][1]["next"] = json!(500);
        battle["fighters"][2]["next"] = json!(10);
        battle["fighters"][2]["intent"]["aim"] = json!([{"lanes": -1, "columns": -1}]);
    });
    let events = game.battle_command(DEFEND);
    assert!(damage_to(&events, LEADER) > 0 && damage_to(&events, friend) == 0);

    let mut game = Game::with_leader(with_dummy(idle(), &[]), "hedge_mage", 1).against(&["dummy"]);
    game.battle_command(technique("hex", Some(FOE)));
    let mana = game.pool(Pool::Mana);
    game.battle_command(DEFEND);
    assert_eq!(game.pool(Pool::Mana), mana);
}

#[test]
fn a_ward_stops_one_blow() {
    let mut game = sellsword(with_dummy(sure_hit(8), &[]))
        .against(&["dummy"])
        .with_feature("ward", ours(1, 0));
    let [first, second] = [(); 2].map(|()| damage_to(&game.battle_command(tackle(FOE)), LEADER));
    assert!(first == 0 && second > 0, "{first} {second}");
}

#[test]
fn a_move_for_a_cell_can_name_the_foe_in_it_but_no_friend() {
    let content = with_moves(
        idle(),
        json!({"target": "cell", "shape": "rank", "never_misses": true, "does": [{"harm": {"amount": 2}}]}),
    );
    let mut game = sellsword(content).against(&["dummy", "dummy"]);
    assert_eq!(game.battle_refusal(bash(LEADER)), BattleRefusal::BadTarget);
    let events = game.battle_command(bash(FOE));
    assert_eq!([FOE, SECOND_FOE].map(|id| damage_to(&events, id)), [2, 2]);
}

#[test]
fn each_calling_has_its_own_way_to_move_someone() {
    let techniques = &shipped().people.techniques;
    let mut ways = Vec::new();
    for calling in shipped().callings.iter() {
        let talent = techniques.by_id(&calling.talent);
        let chain = std::iter::successors(talent, |known| {
            techniques
                .iter()
                .find(|next| matches!(&next.learned, TechniqueUnlock::After(id) if *id == known.id))
        });
        let mut movers = chain.flat_map(|known| {
            known
                .action
                .does
                .iter()
                .map(|effect| (known.action.target.is_hostile(), effect))
        });
        let way = format!(
            "{:?}",
            movers
                .find(|(_, effect)| MoveEffect::displaces(effect))
                .unwrap()
        );
        assert!(!ways.contains(&way), "{calling:?}: {way}");
        ways.push(way);
    }
}
