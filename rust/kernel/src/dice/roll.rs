//! Rolls a parsed expression.

use serde::{Deserialize, Serialize};

use super::notation::{MAX_DICE, Pool};
use super::{Dice, DiceExpression, NotationError};

/// The most dice in one roll, counting rerolls and explosions.
const MAX_DICE_ROLLED: u32 = 10 * MAX_DICE;

/// The result of rolling an [`DiceExpression`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollResult {
    pub total: i64,
    pub faces: Vec<RolledDie>,
    /// The arithmetic, such as `d20 [(4), 17] + 5`. Dice that don't count are in parentheses, and
    /// one that was raised to a minimum is `1->2`. It is saved with the roll, so it has no words to
    /// translate.
    pub working: String,
}

/// One die as it fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RolledDie {
    pub sides: u32,
    pub value: u32,
    /// This is false for a die that was rerolled or dropped.
    pub counts: bool,
}

impl DiceExpression {
    /// Rolls the dice and works out the total. Division rounds down.
    ///
    /// Fails if it divides by zero, overflows, or rerolls and explodes into too many dice.
    pub fn roll(&self, dice: &mut Dice) -> Result<RollResult, NotationError> {
        let mut result = RollResult::default();
        result.total = self.evaluate(dice, &mut result)?;
        Ok(result)
    }

    fn evaluate(&self, dice: &mut Dice, result: &mut RollResult) -> Result<i64, NotationError> {
        let mut between = |before: &str, inner: &Self, after: &str, result: &mut RollResult| {
            result.working.push_str(before);
            inner
                .evaluate(dice, result)
                .inspect(|_| result.working.push_str(after))
        };
        match self {
            Self::Number(number) => {
                result.working.push_str(&number.to_string());
                Ok(*number)
            }
            Self::Negated(inner) => between("-", inner, "", result)?
                .checked_neg()
                .ok_or(NotationError::TooLarge),
            Self::Bracketed(inner) => between("(", inner, ")", result),
            Self::Labelled(inner, label) => between("", inner, &format!(" {label}"), result),
            Self::Pair(sign, pair) => {
                let (left, right) = (
                    between("", &pair[0], &format!(" {sign} "), result)?,
                    between("", &pair[1], "", result)?,
                );
                let value = match sign {
                    '+' => left.checked_add(right),
                    '-' => left.checked_sub(right),
                    '*' => left.checked_mul(right),
                    _ if right == 0 => return Err(NotationError::DividedByZero),
                    _ => left
                        .checked_mul(right.signum())
                        .zip(right.checked_abs())
                        .map(|(left, right)| left.div_euclid(right)),
                };
                value.ok_or(NotationError::TooLarge)
            }
            Self::Pool(pool) => pool.roll(dice, result),
        }
    }
}

impl Pool {
    fn roll(&self, dice: &mut Dice, result: &mut RollResult) -> Result<i64, NotationError> {
        let (mut faces, mut left, mut was_rerolled) = (Vec::new(), self.count, false);
        while left > 0 {
            if result.faces.len() + faces.len() > MAX_DICE_ROLLED as usize {
                return Err(NotationError::TooManyDice);
            }
            let value = dice.roll(self.sides);
            was_rerolled = self.reroll.is_some_and(|(low, high, is_once)| {
                (low..=high).contains(&value) && !(is_once && was_rerolled)
            });
            faces.push(RolledDie {
                sides: self.sides,
                value,
                counts: !was_rerolled,
            });
            left -= u32::from(!(was_rerolled || self.explodes && value == self.sides));
        }
        if let Some((count, is_highest)) = self.keep {
            let mut ranked = Vec::from_iter(faces.iter_mut().filter(|face| face.counts));
            ranked.sort_by_key(|face| {
                if is_highest {
                    -i64::from(face.value)
                } else {
                    face.value.into()
                }
            });
            ranked
                .into_iter()
                .skip(count as usize)
                .for_each(|face| face.counts = false);
        }
        let shown = |face: &RolledDie| match face.counts {
            false => format!("({})", face.value),
            true if face.value < self.minimum => format!("{}->{}", face.value, self.minimum),
            true => face.value.to_string(),
        };
        result.working += &format!(
            "d{} [{}]",
            self.sides,
            Vec::from_iter(faces.iter().map(shown)).join(", ")
        );
        let total = faces
            .iter()
            .filter(|face| face.counts)
            .map(|face| i64::from(face.value.max(self.minimum)))
            .sum();
        result.faces.extend(faces);
        Ok(total)
    }
}
