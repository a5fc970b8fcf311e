use godot::prelude::*;
use kernel::dice::{self, DiceExpression};

use crate::boundary;

/// Rolls dice notation, such as `2d20kh1 + 5` or `8d6[fire]`.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Dice;

#[godot_api]
impl Dice {
    /// Rolls `expression` and returns `{ok, total, errors, working}`. The same expression and seed
    /// always give the same result.
    #[func]
    fn roll(expression: GString, seed: i64) -> VarDictionary {
        let throw = expression
            .to_string()
            .parse::<DiceExpression>()
            .and_then(|parsed| parsed.roll(&mut dice::Dice::new(seed, 0)));
        let (error, throw) = (
            throw.as_ref().err().map(|error| error.text()),
            throw.unwrap_or_default(),
        );
        boundary::outcome_with(
            error,
            [
                ("total", throw.total.to_variant()),
                ("working", throw.working.to_variant()),
            ],
        )
    }
}
