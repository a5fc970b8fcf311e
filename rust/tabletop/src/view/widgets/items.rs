//! Texts about items, weights and coins.

use kernel::text;
use kernel::text::Text;

use crate::sheet::{Legacy, POUND, Thing};
use crate::text_helpers::{dotted, typed, words};
use crate::view::ViewContext;

pub fn heirloom_note(context: &ViewContext, thing: Thing) -> Option<Text> {
    let legacy = Legacy::of(
        context.sheet.compendium,
        context.sheet.character,
        thing.carried.heirloom.as_ref()?,
    );
    let points = text!(
        "heirloom, {left} of {points} points left",
        left = legacy.points_left(),
        points = legacy.points
    );
    Some(dotted([
        points,
        Text::join(", ", legacy.awake.iter().map(|it| words(&it.name))),
    ]))
}

pub fn weight_text(weight: i64) -> Text {
    text!("{pounds} lb", pounds = typed(&pounds_decimal(weight)))
}

pub fn pounds_decimal(weight: i64) -> String {
    format!("{}.{:03}", weight / POUND, weight % POUND)
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

pub fn coin_names() -> [Text; 5] {
    [
        text!("Copper"),
        text!("Silver"),
        text!("Electrum"),
        text!("Gold"),
        text!("Platinum"),
    ]
}
