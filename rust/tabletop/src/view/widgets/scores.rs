//! The controls for generating ability scores.

use kernel::text;
use kernel::text::Text;

use super::button::Button;
use crate::character::Method;
use crate::command::Build;
use crate::view::ViewContext;

pub fn score_method_buttons(context: &ViewContext) -> [Button; 4] {
    let methods = [
        (Method::StandardArray, text!("Standard array")),
        (Method::PointBuy, text!("Point buy")),
        (Method::Rolled, text!("Roll them")),
        (Method::Typed, text!("Type them")),
    ];
    methods.map(|(method, label)| {
        context
            .button(label, Build::UseScores(method))
            .on(context.sheet.character.scores.method == Some(method))
    })
}

pub fn points_left_text(context: &ViewContext) -> Text {
    let (scores, rules) = (
        &context.sheet.character.scores,
        &context.sheet.compendium.rules,
    );
    let spent = scores
        .points_spent(rules)
        .filter(|_| scores.method == Some(Method::PointBuy));
    spent
        .map(|it| {
            text!(
                "{left} of {points} points left",
                left = i64::from(rules.points) - it,
                points = u32::from(rules.points)
            )
        })
        .unwrap_or_default()
}
