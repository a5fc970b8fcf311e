//! Dice notation.
#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use starmarch_kernel::dice::{Dice, DiceExpression, NotationError, RollResult};

fn roll(text: &str, seed: i64) -> Result<RollResult, NotationError> {
    text.parse::<DiceExpression>()?
        .roll(&mut Dice::new(seed, 0))
}

fn throws(text: &str) -> impl Iterator<Item = (i64, Vec<i64>)> {
    (0..300)
        .map(move |seed| roll(text, seed).unwrap())
        .map(|result| {
            (
                result.total,
                result.faces.iter().map(|face| face.value.into()).collect(),
            )
        })
}

#[test]
fn arithmetic_follows_the_usual_order_and_rounds_down() {
    for (text, total) in [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("7 / 2", 3),
        ("-7 / 2", -4),
        ("10 - 2 - 3", 5),
        ("3d1[fire] − 1", 2),
        ("0d6", 0),
    ] {
        assert_eq!(roll(text, 1).unwrap().total, total, "{text}");
    }
}

#[test]
fn case_and_spacing_do_not_matter() {
    assert_eq!(roll(" 4 D 6 KH 3+ D % ", 7), roll("4d6kh3+1d100", 7));
}

#[test]
fn each_rule_does_what_it_says() {
    assert!(
        throws("4d6kh3")
            .all(|(total, faces)| total == faces.iter().sum::<i64>() - faces.iter().min().unwrap())
    );
    assert!(throws("2d20kl1").all(|(total, faces)| total == *faces.iter().min().unwrap()));
    assert!(throws("d20min10").all(|(total, faces)| total == faces[0].max(10)));
    assert!(
        throws("d4r<3")
            .all(|(total, faces)| total >= 3 && faces.iter().rev().skip(1).all(|&face| face < 3))
    );
    assert!(throws("d4ro<=2").all(
        |(total, faces)| faces.len() == 1 + usize::from(faces[0] <= 2)
            && total == *faces.last().unwrap()
    ));
    assert!(throws("d4ro1").any(|(total, _)| total == 1));
    assert!(
        throws("d4!").all(|(total, faces)| total == faces.iter().sum::<i64>() && total % 4 != 0)
    );
    assert!(throws("d4!").any(|(total, _)| total > 8));
}

#[test]
fn a_critical_doubles_the_dice_and_not_the_modifier() {
    let throw = "2d1 + 3 + 1d1[fire]"
        .parse::<DiceExpression>()
        .unwrap()
        .doubled()
        .roll(&mut Dice::new(1, 0))
        .unwrap();
    assert_eq!(
        (throw.total, throw.working.as_str()),
        (9, "d1 [1, 1, 1, 1] + 3 + d1 [1, 1] fire")
    );
}

#[test]
fn a_bad_expression_names_the_place() {
    for (text, cause) in [
        ("", "a number or a die at character 1"),
        ("2d6 + ", "a number or a die at character 7"),
        ("2d", "from 1 to 1000000 at character 3"),
        ("(1d6", ") at character 5"),
        ("1d6 é", "at character 5"),
        ("1d6[fire", "] at character 9"),
        ("1d6r7", "from 1 to 6 at character 5"),
        ("1d6r<=6", "forever"),
        ("1d1!", "forever"),
        ("1 / (1d1 - 1)", "by zero"),
        ("9999999999 * 9999999999", "too large"),
    ] {
        let error = roll(text, 1).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn an_enormous_roll_is_refused_before_any_die_is_rolled() {
    assert!(roll("1000d6", 1).is_ok());
    for text in ["1001d6", "600d6 + 600d6", "99999999999999999999999d6"] {
        assert_eq!(
            text.parse::<DiceExpression>(),
            Err(NotationError::TooManyDice)
        );
    }
    assert_eq!(
        "(".repeat(100_000).parse::<DiceExpression>(),
        Err(NotationError::TooLong)
    );
    assert_eq!(
        roll("1000d1000000r<1000000", 1),
        Err(NotationError::TooManyDice)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn slow_nothing_typed_can_panic(text in r"([0-9]{1,3}|9{19}|d|d%|kh|kl|ro?|min|[-+*/()!<= \[\]é])*", seed: i64) {
        prop_assert_eq!(roll(&text, seed), roll(&text, seed));
    }
}
