//! Rolls a character's attributes from a seed. Never change it: shared seeds and saves depend on
//! it.

use kernel::dice::Dice;

use crate::common::streams::Stream;
use crate::common::tables::Scores;

/// No attribute is rolled below this.
pub(crate) const MIN_SCORE: u32 = 8;

/// The dice that a seed gives a character.
pub struct Roll {
    /// The three dice behind each attribute.
    pub dice: Scores<[u32; 3]>,
    pub luck: Luck,
}

/// The hidden sixth attribute. It can't be read, printed or saved, and only changes rolls whose
/// odds are never shown.
#[derive(Clone, Copy)]
pub struct Luck(u32);

impl Roll {
    /// Rolls three six-sided dice for each attribute, and then for luck.
    pub fn new(seed: i64) -> Self {
        let mut dice = Stream::Scores.dice(seed);
        let mut three_d6 = || [dice.roll(6), dice.roll(6), dice.roll(6)];
        Self {
            dice: Scores::from_fn(|_| three_d6()),
            luck: Luck(three_d6().iter().sum()),
        }
    }

    /// Returns each attribute's total, raised to the minimum score.
    pub fn scores(&self) -> Scores {
        Scores::from_fn(|attribute| MIN_SCORE.max(self.dice[attribute].iter().sum()))
    }

    /// Returns the scores with a player's points added.
    pub(crate) fn scores_with(&self, spend: &Scores) -> Scores {
        let rolled = self.scores();
        Scores::from_fn(|attribute| rolled[attribute].saturating_add(spend[attribute]))
    }
}

impl Luck {
    /// Rolls for something good that comes `percent` of the time to a person of middling luck.
    pub fn roll_lucky(self, dice: &mut Dice, percent: u32) -> bool {
        dice.chance(percent * self.0 / 10)
    }

    /// Rolls for something bad that comes `percent` of the time to a person of middling luck.
    pub(crate) fn roll_unlucky(self, dice: &mut Dice, percent: u32) -> bool {
        dice.chance(percent * (21 - self.0) / 10)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(seed: i64) -> Vec<u32> {
        Roll::new(seed)
            .scores()
            .iter()
            .map(|(_, &score)| score)
            .collect()
    }

    #[test]
    fn golden_rolls() {
        assert_eq!(scores(4242), [8, 17, 12, 8, 8]);
        assert_eq!(scores(8_675_309), [13, 8, 10, 10, 14]);
    }

    #[test]
    fn luck_is_the_sixth_roll_and_has_no_floor() {
        for seed in 0..100 {
            let mut dice = Dice::new(seed, 0);
            let faces: Vec<_> = (0..18).map(|_| dice.roll(6)).collect();
            assert_eq!(Roll::new(seed).luck.0, faces[15..].iter().sum::<u32>());
        }
        assert!((0..100).any(|seed| Roll::new(seed).luck.0 < MIN_SCORE));
    }

    #[test]
    fn luck_bends_a_hidden_roll() {
        let finds = |luck| {
            let mut dice = Dice::new(1, 9);
            (0..1000)
                .filter(|_| Luck(luck).roll_lucky(&mut dice, 20))
                .count()
        };
        assert!(finds(4) < finds(10) && finds(10) < finds(17));
    }
}
