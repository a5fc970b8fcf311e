//! Shapes, named and painted.

use proptest::prelude::*;
use serde_json::{Value, json};
use starmarch_campaign::battle::Battlefield;
use starmarch_campaign::common::board::{Pattern, Place, PlaceSet, Shape, Side};
use starmarch_campaign::content::Move;
use starmarch_campaign::state::{Campaign, FighterId};
use starmarch_campaign::view::battle::ShapeView;

use crate::battle_support::{
    DEFEND, FOE, LEADER, add_dummy, damage_to, fighter_events, idle, ours, sellsword, technique,
    theirs, with_dummy,
};
use crate::game::content_with;
use crate::mods::{BASE, errors, scenario, with};
use crate::{seeded, shipped};

fn read(rows: Value) -> Shape {
    let action: Move = serde_json::from_value(json!({"shape": {"painted": rows}})).unwrap();
    action.shape
}

#[test]
fn each_named_shape_covers_what_its_name_says() {
    for (centre, place) in Place::all().flat_map(|centre| Place::all().map(move |at| (centre, at)))
    {
        let lanes = place.cell.lane().abs_diff(centre.cell.lane());
        let ranks = place.cell.rank() as i8 - centre.cell.rank() as i8;
        let expected = [
            lanes == 0 && ranks == 0,
            lanes == 0 && (ranks == 0 || ranks == 1),
            lanes == 0,
            ranks == 0,
            lanes + ranks.unsigned_abs() <= 1,
            lanes == ranks.unsigned_abs() && lanes <= 1,
        ];
        assert_eq!(
            Shape::NAMED.map(|shape| shape.around(centre).contains(place)),
            expected.map(|is_covered| is_covered && place.side == centre.side)
        );
    }
}

#[test]
fn a_painting_has_the_front_at_its_left_on_both_boards_and_stops_at_the_edge() {
    let hook = read(json!(["ox.", "..x"]));
    for at in [ours, theirs] {
        let covered = PlaceSet::from_iter([at(0, 0), at(0, 1), at(1, 2)]);
        assert_eq!(hook.around(at(0, 0)), covered);
        assert_eq!(hook.around(at(2, 2)), PlaceSet::from_iter([at(2, 2)]));
    }
}

#[test]
fn a_painting_of_a_named_shape_is_that_shape() {
    assert_eq!(read(json!([".x.", "xOx", ".X"])), Shape::Cross);
    assert_eq!(read(json!(["...", ".o."])), Shape::Single);
    assert_eq!(json!(Shape::from(Pattern::from_iter([(0, 1)]))), "pair");
    let ahead = Shape::from(Pattern::from_iter([(0, -1)]));
    assert_eq!(json!(ahead), json!({"painted": ["xo"]}));
}

#[test]
fn a_bad_painting_is_refused_with_its_cause() {
    for (rows, cause) in [
        (json!(["xx"]), "must have one `o`"),
        (json!(["oo"]), "must have one `o`"),
        (json!(["o#"]), "has the mark '#'"),
        (json!(["o..x"]), "more than 2 cells from the `o`"),
        (json!(["..o..."]), "at most 5 rows of 5 marks"),
    ] {
        let shape = Some(json!({"painted": rows}));
        let source = with(&BASE, "battle/foes.json", "/0/habits/0/move/shape", shape);
        let errors = errors(&[&source]);
        assert!(
            errors.iter().any(|error| error.contains(cause)),
            "{cause}: {errors:?}"
        );
    }
}

#[test]
fn a_foes_painted_blow_is_foreseen_saved_and_lands() {
    let action = json!({
        "shape": {"painted": ["..x", "o..", "..x"]}, "aim": "ahead", "never_misses": true,
        "does": [{"harm": {"amount": 7, "pierces": true}}]
    });
    let content = with_dummy(action, &[]);
    let mut game = sellsword(content).against(&["dummy"]).put(LEADER, 2, 2);
    let covered = PlaceSet::from_iter([ours(1, 0), ours(0, 2), ours(2, 2)]);
    assert_eq!(game.field().forecast()[0].places, covered);
    let view = &ShapeView::all_of(content, "foes", "dummy")[0];
    assert_eq!(view.words.to_string(), "A pattern of up to 3 cells: ...");
    assert_eq!((view.lands_on, view.aims.len()), (Side::Party, 3));
    assert!(view.aims.contains(&(ours(1, 0), covered)));
    game.campaign = serde_json::from_value::<Campaign>(json!(game.campaign)).unwrap();
    assert!(damage_to(&game.battle_command(DEFEND), LEADER) > 0);
}

#[test]
fn a_painted_technique_shoves_all_that_it_covers_and_the_bot_wins_with_it() {
    let content = content_with(|content| {
        add_dummy(content, idle(), &[]);
        let mut techniques = content.people.techniques.iter_mut();
        let bash = techniques.find(|known| known.id == "shield_bash").unwrap();
        bash.action = serde_json::from_value(json!({
            "shape": {"painted": ["o.", "..", ".x"]}, "never_misses": true,
            "does": [{"harm": {"amount": 2500}}, {"shove": "back"}]
        }))
        .unwrap();
    });
    let second = FighterId(2);
    let game = sellsword(content).against(&["dummy", "dummy"]);
    let mut game = game.put(second, 2, 1).put(FOE, 0, 0);
    let events = game.battle_command(technique("shield_bash", Some(FOE)));
    for id in [FOE, second] {
        let own = fighter_events(&events, id);
        assert!(damage_to(&events, id) > 0);
        assert!(
            own.iter()
                .any(|event| json!(event)["displaced"].is_object())
        );
    }
    let scenario = scenario(json!({"calling": "sellsword", "foes": ["dummy", "dummy"]}));
    assert_eq!(scenario.is_won_by_the_bot(content, || false), Ok(true));
}

#[test]
fn the_view_finds_every_kind_of_move() {
    let pointers = |kind, id| {
        Vec::from_iter(
            ShapeView::all_of(shipped(), kind, id)
                .into_iter()
                .map(|view| view.pointer),
        )
    };
    assert_eq!(pointers("techniques", "shield_bash"), ["/move"]);
    assert_eq!(pointers("goods", "red_draught"), ["/move"]);
    assert_eq!(pointers("basics", ""), ["/tackle", "/defend"]);
    assert_eq!(pointers("foes", "levy")[3], "/habits/3/move");
    assert_eq!(pointers("foes", "no_one"), [""; 0]);
}

#[test]
fn a_scenario_puts_any_technique_and_good_to_hand() {
    let written = json!({
        "calling": "sellsword", "foes": ["levy"], "techniques": ["hex"], "goods": ["red_draught"]
    });
    let campaign = scenario(written).start(shipped()).unwrap();
    let brought = Battlefield::of(shipped(), &campaign)
        .unwrap()
        .techniques(LEADER);
    assert_eq!(
        Vec::from_iter(brought.iter().map(|known| known.id.as_str())),
        ["hex"]
    );
    let stock = |campaign: &Campaign| campaign.company().stock(&"red_draught".into());
    assert_eq!(
        stock(&campaign),
        stock(&scenario(json!({})).start(shipped()).unwrap()) + 1
    );
    assert!(
        scenario(json!({"techniques": ["hax"]}))
            .start(shipped())
            .is_err()
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn whatever_is_painted_is_read_back(steps in prop::collection::vec((-2i8..=2, -2i8..=2), 0..25)) {
        let shape = Shape::from(Pattern::from_iter(steps.clone()));
        let action: Move = serde_json::from_value(json!({"shape": shape})).unwrap();
        prop_assert_eq!(action.shape, shape);
        for centre in Place::all() {
            let cells = steps.iter().filter_map(|&(lanes, ranks)| centre.cell.shifted(lanes, ranks));
            let expected = cells.map(|cell| cell.on(centre.side)).chain([centre]);
            prop_assert_eq!(shape.around(centre), PlaceSet::from_iter(expected));
        }
    }
}
