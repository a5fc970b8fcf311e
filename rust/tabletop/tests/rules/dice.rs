//! The dice that are watched.

use std::collections::BTreeSet;

use glam::Vec3;
use kernel::dice::{Dice, RolledDie};
use starmarch_tabletop::dice::{Polyhedron, Pose, TUMBLE_SECONDS, Tumble, dice_to_show};

use crate::test_character::SRD;

fn face(sides: u32, value: u32) -> RolledDie {
    RolledDie {
        sides,
        value,
        counts: true,
    }
}

/// As a player would: the numeral that is highest off the table, which on a d4 is at its apex.
fn read(polyhedron: &Polyhedron, pose: Pose) -> u32 {
    let height = |centre: Vec3| (pose.rotation * centre).y;
    let top = polyhedron
        .numerals
        .iter()
        .map(|numeral| height(numeral.centre))
        .fold(f32::MIN, f32::max);
    let up = BTreeSet::from_iter(
        polyhedron
            .numerals
            .iter()
            .filter(|numeral| top - height(numeral.centre) < 1e-3)
            .map(|numeral| numeral.text.trim_end_matches('.')),
    );
    assert_eq!(up.len(), 1);
    up.first().unwrap().parse().unwrap()
}

#[test]
fn every_die_lands_flat_on_every_value_and_stays_there() {
    let mut flourish = Dice::new(5, 0);
    for sides in [4, 6, 8, 10, 12, 20, 100] {
        let solids = Vec::from_iter(
            dice_to_show(&[face(sides, 1)])
                .iter()
                .map(|die| Polyhedron::of(die.shape)),
        );
        for value in 1..=sides {
            let mut shown = 0;
            for (die, polyhedron) in dice_to_show(&[face(sides, value)]).iter().zip(&solids) {
                let tumble = Tumble::new(
                    polyhedron,
                    die.value,
                    (value as usize % 10, 10),
                    &mut flourish,
                );
                let rest = tumble.at(polyhedron, TUMBLE_SECONDS);
                let lies_flat = |face: &Vec<Vec3>| {
                    face.iter()
                        .all(|&corner| (rest.rotation * corner + rest.position).y.abs() < 1e-3)
                };
                assert_eq!(
                    polyhedron.faces.len() as u32,
                    if sides == 100 { 10 } else { sides }
                );
                assert_eq!(
                    polyhedron
                        .faces
                        .iter()
                        .filter(|face| lies_flat(face))
                        .count(),
                    1
                );
                assert_eq!(tumble.at(polyhedron, 60.0), rest);
                assert!(tumble.at(polyhedron, 0.0).position.distance(rest.position) > 5.0);
                shown += read(polyhedron, rest);
            }
            assert_eq!(shown, value % 100, "d{sides}");
        }
    }
}

#[test]
fn more_than_ten_dice_or_an_odd_one_are_not_watched() {
    let counts = [
        vec![face(6, 1); 10],
        vec![face(6, 1); 11],
        vec![face(6, 1), face(7, 1)],
        vec![face(100, 7)],
        vec![face(6, 7)],
    ];
    assert_eq!(
        counts.map(|faces| dice_to_show(&faces).len()),
        [10, 0, 0, 2, 0]
    );
}

#[test]
fn each_of_twelve_looks_has_numerals_that_can_be_read() {
    SRD.with(|srd| {
        assert_eq!(srd.dice_skins.len(), 12);
        for skin in &srd.dice_skins {
            assert!(
                [skin.body, skin.veins]
                    .iter()
                    .all(|&colour| skin.numerals.contrast_on(colour) >= 4.5),
                "{}",
                skin.name
            );
        }
    });
}
