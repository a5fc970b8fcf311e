//! Animation for dice. The roll has already been made, so this only works out a tumble that ends on
//! its result.

mod solid;
mod tumble;

use kernel::dice::RolledDie;

pub use self::solid::{DieShape, Numeral, Polyhedron};
pub use self::tumble::{Pose, TUMBLE_SECONDS, Tumble};

const MAX_DICE_SHOWN: usize = 10;

/// One die to show, and the value that it lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    pub shape: DieShape,
    /// The value, counted from 1. A percentile die shows its highest value as 0 or 00.
    pub value: u32,
    pub counts: bool,
}

/// The dice that show a roll. It is empty, and the result is instant, if there are more than ten
/// dice or one has an unusual number of sides.
pub fn dice_to_show(faces: &[RolledDie]) -> Vec<Die> {
    let dice = |&RolledDie {
                    sides,
                    value,
                    counts,
                }: &RolledDie| {
        let die = |shape, value| Die {
            shape,
            value,
            counts,
        };
        let digit = |digit: u32| (digit + 9) % 10 + 1;
        match sides {
            _ if !(1..=sides).contains(&value) => None,
            100 => Some(vec![
                die(DieShape::Tens, digit(value / 10)),
                die(DieShape::Units, digit(value)),
            ]),
            _ => DieShape::with_sides(sides).map(|shape| vec![die(shape, value)]),
        }
    };
    let all = faces.iter().map(dice).collect::<Option<Vec<_>>>();
    all.filter(|dice| dice.len() <= MAX_DICE_SHOWN)
        .unwrap_or_default()
        .concat()
}
