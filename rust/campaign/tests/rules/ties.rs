//! Bonds and grudges: how they form, their joint moves, and their price.

use serde_json::{Value, json};
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::common::refusal::BattleRefusal;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{FighterEvent, FighterId, MoveId, PersonId};

use crate::battle_support::{fighter_events, idle, sure_hit, technique};
use crate::game::Game;
use crate::reaction_support::{fired, party, reaction, technique_def};
use crate::story_support::{FIRST, SECOND, definition, merged, parsed};

const LEADER: PersonId = PersonId::LEADER;
const FOE: FighterId = FighterId(4);

/// Adds the bond `pals`, which a rescue forms, and the grudge `rivals`. Each has a joint move of
/// its own name.
fn with_ties(game: Game, joint_move: Value) -> Game {
    let tie = |id, fields| {
        let weakness = reaction("friend_falls", json!({}));
        definition(
            id,
            merged(json!({"joint_move": id, "weakness": weakness}), fields),
        )
    };
    let forms = json!({"on": "rescue", "chance": 100, "text": "{name} saved {other}."});
    game.changed(|content| {
        content.people.ties = parsed([
            tie("pals", json!({"forms": forms})),
            tie("rivals", json!({"is_grudge": true})),
        ]);
        let moves = ["pals", "rivals"]
            .map(|id| parsed(technique_def(id, json!("granted"), joint_move.clone())));
        content.people.techniques.extend(moves);
    })
}

fn tie_to_the_leader(game: &mut Game, ties: &[(&str, usize)]) {
    let ties = ties
        .iter()
        .map(|(kind, id)| json!({"kind": kind, "people": [0, id]}));
    game.edit(|campaign| campaign["company"]["ties"] = ties.collect());
}

/// A battle of four against a dummy, in which only the first companion is beside the leader.
fn in_battle(mut game: Game, ties: &[(&str, usize)]) -> Game {
    tie_to_the_leader(&mut game, ties);
    let game = game.against_dummies(1);
    let [leader, first, second, third] = [0, 1, 2, 3].map(|id| game.fighter(PersonId(id)));
    game.placed(&[(leader, 1, 0), (first, 0, 0), (second, 2, 2), (third, 0, 2)])
}

fn four(joint_move: Value) -> Game {
    with_ties(party(3, idle(), idle()), joint_move)
}

fn together(id: &str) -> BattleCommand {
    technique(id, Some(FOE))
}

#[test]
fn a_joint_move_is_made_by_both_and_costs_the_partner_no_time() {
    let mut game = in_battle(four(sure_hit(10)), &[("pals", 1)]);
    let (partner, before) = (game.fighter(FIRST), game.clone());
    let events = game.battle_command(together("pals"));
    let blows = fighter_events(&events, FOE).into_iter();
    let strikers = blows.filter_map(|event| match event {
        FighterEvent::Harmed { by, .. } => *by,
        _ => None,
    });
    assert_eq!(Vec::from_iter(strikers), [game.fighter(LEADER), partner]);
    assert_eq!(
        game.field().fighter(partner).next,
        before.field().fighter(partner).next
    );
}

#[test]
fn a_bond_needs_the_two_side_by_side_and_a_grudge_apart() {
    let game = four(sure_hit(10));
    let refusal = |kind, partner| {
        let game = in_battle(game.clone(), &[(kind, partner)]);
        game.field()
            .usable_move(&MoveId::Technique(kind.into()))
            .err()
    };
    assert_eq!([refusal("pals", 1), refusal("rivals", 2)], [None, None]);
    assert!(matches!(
        refusal("pals", 2),
        Some(BattleRefusal::PartnerTooFar(_))
    ));
    assert!(matches!(
        refusal("rivals", 1),
        Some(BattleRefusal::PartnerTooNear(_))
    ));
}

#[test]
fn a_joint_move_needs_a_partner_who_is_there_and_up() {
    let mut game = in_battle(four(sure_hit(10)), &[("pals", 1)]);
    let partner = game.fighter(FIRST);
    game.rearrange(|battle| battle["fighters"][partner.0]["is_out"] = json!(true));
    assert!(matches!(
        game.battle_refusal(together("pals")),
        BattleRefusal::PartnerDown(_)
    ));
    let mut game = four(sure_hit(10));
    tie_to_the_leader(&mut game, &[("pals", 1)]);
    game.befall(FIRST, json!(["dies"]));
    assert!(
        !game
            .against_dummies(1)
            .field()
            .known_moves()
            .contains(&MoveId::Technique("pals".into()))
    );
}

#[test]
fn a_joint_move_is_listed_once_however_many_partners_share_it() {
    let game = in_battle(
        four(sure_hit(10)),
        &[("pals", 1), ("rivals", 2), ("pals", 3)],
    );
    let moves = game.field().known_moves();
    assert_eq!(
        moves
            .iter()
            .filter(|&id| *id == MoveId::Technique("pals".into()))
            .count(),
        1
    );
}

#[test]
fn the_partner_spends_what_lasts_until_they_strike() {
    let poised = parsed(definition(
        "poised",
        json!({"is_boon": true, "until": "striking"}),
    ));
    let game = four(sure_hit(10)).changed(|content| content.battle.statuses.push(poised));
    let mut game = in_battle(game, &[("pals", 1)]);
    let partner = game.fighter(FIRST);
    game.rearrange(|battle| battle["fighters"][partner.0]["statuses"] = json!({"poised": null}));
    game.battle_command(together("pals"));
    assert!(
        !game
            .field()
            .fighter(partner)
            .statuses
            .contains_key("poised")
    );
}

#[test]
fn the_partners_hits_and_misses_are_their_own() {
    let wild = merged(
        sure_hit(1),
        json!({"never_misses": false, "accuracy": -999}),
    );
    for (joint_move, expected) in [(sure_hit(1), "hit"), (wild, "miss")] {
        let game =
            four(joint_move).reacting(FIRST, &["hit", "miss"].map(|on| reaction(on, json!({}))));
        let mut game = in_battle(game, &[("pals", 1)]);
        let events = game.battle_command(together("pals"));
        assert_eq!(fired(&events, game.fighter(FIRST)), [expected]);
    }
}

#[test]
fn a_weakness_is_only_for_the_partner() {
    let wound =
        json!({"target": "ally", "never_misses": true, "does": [{"harm": {"amount": 999}}]});
    let game = in_battle(
        with_ties(party(3, wound, idle()), sure_hit(1)),
        &[("pals", 1)],
    );
    let tagged = [FIRST, SECOND].map(|victim| {
        let mut game = game.clone();
        game.battle_command(technique("trick", Some(game.fighter(victim))));
        assert!(game.field().fighter(game.fighter(victim)).is_out);
        game.tagged()
    });
    assert_eq!(tagged, [vec![game.fighter(LEADER)], vec![]]);
}

#[test]
fn deeds_form_one_tie_a_battle_and_no_more_than_two_for_a_person() {
    let heal = json!({"target": "allies", "does": [{"heal": 999}]});
    let mut game = with_ties(party(3, heal, idle()), sure_hit(1));
    let counts = [(); 3].map(|()| {
        game = game.clone().against_dummies(1);
        (1..=3).for_each(|id| game.leave_health(PersonId(id), 1));
        game.battle_command(technique("trick", None));
        game.run(Command::PlaceFleet(game.campaign.fleet().position));
        game.campaign.company().ties_of(LEADER).count()
    });
    assert_eq!(counts, [1, 2, 2]);
    assert!(
        game.chronicle_text()
            .contains(&format!("{} saved ", game.short_name(LEADER)))
    );
}

#[test]
fn a_story_replaces_or_ends_a_tie_and_never_ties_someone_to_themselves() {
    let mut game = four(sure_hit(1));
    game.befall(
        FIRST,
        json!([{"tie": ["pals", "leader"]}, {"tie": ["rivals", "leader"]}]),
    );
    game.befall(LEADER, json!([{"tie": ["pals", "leader"]}]));
    assert_eq!(
        json!(game.campaign.company().ties),
        json!([{"kind": "rivals", "people": [1, 0]}])
    );
    game.befall(FIRST, json!([{"untie": "leader"}]));
    assert_eq!(game.campaign.company().ties, []);
}
