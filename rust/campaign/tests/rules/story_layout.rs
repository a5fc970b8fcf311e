//! Where the cards of a story's graph go.

use proptest::prelude::*;
use starmarch_campaign::story_graph::layout::{Outline, Wire, arrange};

fn card(position: Option<[i32; 2]>) -> Outline {
    Outline {
        width: 200,
        height: 100,
        position,
    }
}

fn wire(from: usize, to: usize, from_height: u16) -> Wire {
    Wire {
        from,
        from_height,
        to,
        to_height: 0,
    }
}

#[test]
fn a_story_runs_to_the_right_and_its_branches_are_in_the_order_of_their_choices() {
    let wires = [
        wire(0, 1, 90),
        wire(0, 2, 10),
        wire(1, 3, 50),
        wire(3, 0, 50),
    ];
    let [start, lower, upper, last] = arrange(&[card(None); 4], &wires)[..] else {
        panic!()
    };
    assert!(start[0] < lower[0] && lower[0] == upper[0] && lower[0] < last[0]);
    assert!(upper[1] < lower[1]);
}

#[test]
fn placed_cards_stay_and_a_new_one_goes_beside_what_leads_to_it() {
    let cards = [card(Some([500, 40])), card(Some([-70, 900])), card(None)];
    assert_eq!(
        arrange(&cards, &[wire(0, 2, 30)]),
        [[500, 40], [-70, 900], [790, 70]]
    );
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_cards_overlap_and_arranging_again_moves_none(
        cards in prop::collection::vec((1..400_u16, 1..600_u16, prop::option::of([-500..500, -500..500])), 0..30),
        wires in prop::collection::vec((0..32_usize, 0..32_usize, 0..600_u16), 0..60),
        is_fresh: bool,
    ) {
        let outline = |&(width, height, position): &(u16, u16, Option<[i32; 2]>)| Outline { width, height, position: position.filter(|_| !is_fresh) };
        let mut cards = Vec::from_iter(cards.iter().map(outline));
        let wires = Vec::from_iter(wires.into_iter().map(|(from, to, height)| wire(from, to, height)));
        let positions = arrange(&cards, &wires);
        prop_assert_eq!(positions.len(), cards.len());
        for (index, [x, y]) in positions.iter().enumerate() {
            for (other, [left, top]) in positions.iter().enumerate().take(index) {
                let is_before = |card: Outline, [x, y]: [i64; 2], [left, top]: [i64; 2]| x + i64::from(card.width) <= left || y + i64::from(card.height) <= top;
                prop_assert!(is_before(cards[index], [*x, *y], [*left, *top]) || is_before(cards[other], [*left, *top], [*x, *y]));
            }
            cards[index].position = Some([*x as i32, *y as i32]);
        }
        prop_assert_eq!(arrange(&cards, &wires), positions);
    }
}
