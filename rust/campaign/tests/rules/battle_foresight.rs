//! The marks on the board and the previews tell the truth.

use std::collections::BTreeSet;

use kernel::dice::Dice;
use serde_json::json;
use starmarch_campaign::battle::{BattleCommand, Battlefield, spawn};
use starmarch_campaign::common::board::Side;
use starmarch_campaign::content::SKY;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{Event, FighterEvent, FighterId, MoveId};
use starmarch_campaign::view::battle::{MenuChoice, Preview, StageView, Submenu, SubmenuKind};

use crate::battle_support::{
    DEFEND, FOE, LEADER, damage_to, ours, random_command, sellsword, slow_attack, step, sure_hit,
    tackle, technique, theirs, with_dummy,
};
use crate::game::Game;
use crate::shipped;

fn preview(game: &Game, command: BattleCommand) -> Preview {
    Preview::new(game.field(), &MenuChoice::Send(command))
}

#[test]
fn a_cell_is_marked_with_its_harm_and_with_whether_that_comes_before_the_next_turn() {
    let marks = |blow| {
        let game = sellsword(with_dummy(blow, &[])).against(&["dummy"]);
        let armour = game
            .stats()
            .get(starmarch_campaign::common::tables::Channel::Armour);
        let threats = StageView::new(game.field()).threats;
        Vec::from_iter(threats.iter().map(|threat| {
            (
                threat.place,
                threat.damage + armour,
                threat.is_imminent,
                threat.is_fatal,
            )
        }))
    };
    assert_eq!(marks(sure_hit(8)), [(ours(1, 0), 8, true, false)]);
    assert_eq!(marks(slow_attack()), [(ours(1, 0), 9, false, false)]);
    assert_eq!(marks(sure_hit(99)), [(ours(1, 0), 99, true, true)]);
}

#[test]
fn a_preview_tells_of_a_counter() {
    let mut game = sellsword(shipped()).against(&["pikeman"]);
    game.rearrange(|battle| battle["fighters"][1]["statuses"] = json!({"on_guard": null}));
    let preview = preview(&game, tackle(FOE));
    assert!(
        preview.effects.to_string().contains("sets off On Guard"),
        "{}",
        preview.effects
    );
    assert!(
        preview
            .outcomes
            .iter()
            .any(|outcome| outcome.place == ours(1, 0))
    );
}

#[test]
fn a_preview_shows_who_moves_and_where_the_blows_then_land() {
    let game = sellsword(with_dummy(sure_hit(8), &[])).against(&["dummy"]);
    let aftermath = |command| preview(&game, command).aftermath.to_string();
    assert!(aftermath(tackle(FOE)).contains("Dummy hits"));
    assert_eq!(
        aftermath(step(0, 0)),
        "Then no blow lands before your next turn."
    );
    let shove = preview(&game, technique("shield_bash", Some(FOE)));
    assert_eq!(shove.moves, [(theirs(1, 0), theirs(1, 1))]);
    assert_eq!(
        Vec::from_iter(shove.threats.unwrap().iter().map(|threat| threat.place)),
        [theirs(1, 0)]
    );
}

/// The events of one fighter's first turn among `events`.
fn first_turn(events: &[Event], id: FighterId) -> Option<&[Event]> {
    let is_turn = |event: &Event| {
        matches!(
            event,
            Event::Battle(_, FighterEvent::TurnCame) | Event::BattleEnded(_)
        )
    };
    let start = 1 + events
        .iter()
        .position(|event| *event == Event::Battle(id, FighterEvent::TurnCame))?;
    events[start..].split(is_turn).next()
}

#[test]
fn slow_in_random_battles_the_blows_that_a_preview_promises_are_those_that_land() {
    let (content, mut dice, mut compared) = (shipped(), Dice::new(3, 0), 0);
    let habitats = Vec::from_iter(
        content
            .planet_kinds
            .iter()
            .map(|kind| kind.id.as_str())
            .chain([SKY]),
    );
    for seed in 0..400 {
        let mut game = Game::new(seed);
        let habitat = habitats[seed as usize % habitats.len()];
        game.run(Command::Fight(spawn::roll_battle(
            content,
            &mut dice,
            habitat,
            1 + seed as u32 % 4,
            7,
        )));
        while game.result().is_none() {
            let field = game.field();
            let places = BTreeSet::from_iter(field.everyone().map(|id| field.fighter(id).place()));
            assert_eq!(
                places.len(),
                field.battle.fighters.len(),
                "two share a cell"
            );
            let command = random_command(field, &mut dice, false);
            Preview::new(field, &MenuChoice::Send(command.clone()));
            if matches!(command, BattleCommand::Step(_)) || dice.chance(50) {
                game.battle_command(command);
                continue;
            }
            // Defend rolls no dice, so what follows it is certain, until a saving throw is.
            let after = field
                .rehearse(
                    &DEFEND,
                    starmarch_campaign::battle::foresight::Assumption::LowestDamage,
                    false,
                )
                .after;
            let promised = Battlefield::of(content, &after).unwrap().forecast();
            let events = game.battle_command(DEFEND);
            if events.iter().any(|event| {
                matches!(
                    event,
                    Event::Person(_, starmarch_campaign::state::PersonEvent::Afflicted(..))
                )
            }) {
                continue;
            }
            for blow in promised.iter().filter(|blow| blow.is_imminent) {
                let Some(turn) = first_turn(&events, blow.foe) else {
                    continue;
                };
                let harm: i64 = blow
                    .results
                    .iter()
                    .filter(|result| result.victim == Some(LEADER))
                    .map(|result| result.damage)
                    .sum();
                assert_eq!(
                    damage_to(turn, LEADER),
                    harm,
                    "seed {seed}: {blow:?}\n{events:?}"
                );
                compared += usize::from(harm > 0);
            }
        }
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn a_blow_is_marked_even_if_an_earlier_one_would_fell_the_whole_party() {
    let wide = json!({"shape": "cross", "does": [{"harm": {"amount": 99}}]});
    let game = sellsword(with_dummy(wide, &[])).against(&["dummy", "dummy", "dummy"]);
    let marked = StageView::new(game.field()).threats;
    for foe in [1, 2, 3].map(FighterId) {
        for cell in game.field().threatens(foe) {
            let place = cell.on(Side::Party);
            assert!(marked.iter().any(|threat| threat.place == place), "{foe:?}");
        }
    }
    assert_eq!(game.field().forecast().len(), 3);
}

#[test]
fn a_preview_tells_what_a_miss_would_leave_coming() {
    let mut game = sellsword(with_dummy(sure_hit(8), &[])).against(&["dummy"]);
    let all_but_one = game.field().health(FOE) - 1;
    game.rearrange(|battle| battle["fighters"][1]["who"]["foe"]["wounds"] = json!(all_but_one));
    let preview = preview(&game, tackle(FOE));
    let told = preview.aftermath.to_string();
    assert!(
        told.starts_with("If it hits, the fight is won. If it misses, Dummy hits"),
        "{told}"
    );
    assert!(preview.is_dangerous);
}

#[test]
fn a_slow_spell_is_not_said_to_be_answered_by_the_foe_that_it_fells() {
    let content = with_dummy(slow_attack(), &[]);
    let mut game = Game::with_leader(content, "hedge_mage", 1).against(&["dummy"]);
    let all_but_one = game.field().health(FOE) - 1;
    game.rearrange(|battle| battle["fighters"][1]["who"]["foe"]["wounds"] = json!(all_but_one));
    let preview = preview(&game, technique("witchfire", Some(FOE)));
    assert_eq!(
        preview.aftermath.to_string(),
        "No blow lands before it does. If it hits, the fight is won."
    );
    assert!(preview.effects.to_string().contains("It leaves Fire."));
    assert!(!preview.is_dangerous);
}

#[test]
fn a_targets_card_counts_the_harm_of_a_collision() {
    let odds = |game: &Game| {
        let kind = SubmenuKind::Targets(MoveId::Technique("shield_bash".into()));
        Submenu::new(game.field(), &kind).cards[0].odds.to_string()
    };
    let game = sellsword(with_dummy(sure_hit(8), &[])).against(&["dummy"]);
    let in_the_open = odds(&game);
    let game = game.with_feature("boulder", theirs(1, 1));
    let on_the_board = &preview(&game, technique("shield_bash", Some(FOE))).outcomes[0];
    assert_eq!(odds(&game), on_the_board.label.to_string());
    assert_ne!(odds(&game), in_the_open);
}
