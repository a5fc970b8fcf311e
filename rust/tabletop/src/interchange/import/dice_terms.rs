//! Reading a roll as a person writes it on a form: `1d8+2 slashing`.

#[derive(Default)]
pub(super) struct DiceTerms {
    /// The dice, such as `2d6`, in order.
    pub dice: Vec<String>,
    /// The sum of the plain numbers, if there are any.
    pub flat: Option<i64>,
}

impl DiceTerms {
    /// Reads a roll. If it has alternatives, as in `1d8+2 (1d10+2)`, only the first is read.
    pub(super) fn parse(written: &str) -> Self {
        let written = written
            .to_lowercase()
            .replace(" or ", "/")
            .replace('−', "-");
        let first = written.split(['(', '/']).next().unwrap_or_default();
        let spaced = first.replace('+', " + ").replace('-', " - ");
        let (mut terms, mut sign) = (Self::default(), Some(1));
        for word in spaced.split_whitespace() {
            let (count, rest) = leading_number(word);
            let sides = rest
                .strip_prefix('d')
                .and_then(|sides| leading_number(sides).0);
            match (count, sides, sign) {
                (_, Some(sides), _) => {
                    let minus = if sign == Some(-1) { "-" } else { "" };
                    terms
                        .dice
                        .push(format!("{minus}{}d{sides}", count.unwrap_or(1)));
                }
                (Some(count), None, Some(sign)) => {
                    *terms.flat.get_or_insert(0) += sign * i64::from(count)
                }
                // A number with no sign before it is something else, such as a range.
                _ => {}
            }
            sign = match word {
                "+" => Some(1),
                "-" => Some(-1),
                _ => None,
            };
        }
        terms
    }
}

fn leading_number(word: &str) -> (Option<u16>, &str) {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    (word[..word.len() - rest.len()].parse().ok(), rest)
}
