//! Parses dice notation: `2d20kh1 + 5`, `(8d6)[fire] / 2`, `d%`, `4d6r1`, `3d6!`, `1d20min10`.

use std::str::FromStr;

use crate::text;
use crate::text::Text;

/// The most dice that one expression may ask for.
pub(super) const MAX_DICE: u32 = 1000;
const MAX_SIDES: u32 = 1_000_000;
/// The most characters in an expression. This bounds the depth of every recursion over its tree.
const MAX_CHARS: usize = 400;

/// Parsed dice notation. Make one with [`str::parse`], which fails with a [`NotationError`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiceExpression {
    Number(i64),
    Pool(Pool),
    Negated(Box<Self>),
    Bracketed(Box<Self>),
    /// Two expressions joined by `+`, `-`, `*` or `/`.
    Pair(char, Box<[Self; 2]>),
    Labelled(Box<Self>, String),
}

/// Several dice of one size, such as `4d6kh3`. Each die is rerolled, then explodes, and is then
/// raised to the minimum.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pool {
    pub count: u32,
    pub sides: u32,
    /// How many dice count, and whether they are the highest or the lowest.
    pub keep: Option<(u32, bool)>,
    /// The lowest and the highest face that is rolled again, and whether that happens only once.
    pub reroll: Option<(u32, u32, bool)>,
    pub explodes: bool,
    pub minimum: u32,
}

/// Why dice notation could not be parsed or rolled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum NotationError {
    /// The parser expected this at this character, counting from 1.
    Expected(Text, usize),
    TooLong,
    TooManyDice,
    /// The dice before this character would reroll or explode forever.
    EndlessReroll(usize),
    DividedByZero,
    TooLarge,
}

impl NotationError {
    /// Returns the translatable message for the player.
    pub fn text(&self) -> Text {
        match self {
            Self::Expected(wanted, position) => text!(
                "The roll needs {wanted} at character {place}.",
                wanted = wanted.clone(),
                place = *position
            ),
            Self::TooLong => text!(
                "A roll can have at most {most} characters.",
                most = MAX_CHARS
            ),
            Self::TooManyDice => text!("A roll can have at most {most} dice.", most = MAX_DICE),
            Self::EndlessReroll(position) => text!(
                "The dice before character {place} would be rolled again forever.",
                place = *position
            ),
            Self::DividedByZero => text!("The roll divides by zero."),
            Self::TooLarge => text!("The result is too large."),
        }
    }
}

impl DiceExpression {
    /// Returns the expression for a critical hit, with twice the dice and the same modifiers.
    pub fn doubled(mut self) -> Self {
        self.for_each_pool(&mut |pool| {
            pool.count = pool.count.saturating_mul(2);
            pool.keep = pool
                .keep
                .map(|(count, is_highest)| (count.saturating_mul(2), is_highest));
        });
        self
    }

    fn for_each_pool(&mut self, visit: &mut impl FnMut(&mut Pool)) {
        match self {
            Self::Number(_) => {}
            Self::Pool(pool) => visit(pool),
            Self::Negated(inner) | Self::Bracketed(inner) | Self::Labelled(inner, _) => {
                inner.for_each_pool(visit)
            }
            Self::Pair(_, pair) => pair.iter_mut().for_each(|side| side.for_each_pool(visit)),
        }
    }
}

impl FromStr for DiceExpression {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let letters = Vec::from_iter(text.chars().take(MAX_CHARS + 1));
        if letters.len() > MAX_CHARS {
            return Err(NotationError::TooLong);
        }
        let mut parser = Parser {
            letters,
            position: 0,
            dice: 0,
        };
        let expression = parser.sum()?;
        parser.peek().map_or(Ok(expression), |_| {
            Err(parser.expected(text!("+, -, * or /")))
        })
    }
}

struct Parser {
    letters: Vec<char>,
    position: usize,
    dice: u64,
}

type Parsed = Result<DiceExpression, NotationError>;

impl Parser {
    fn sum(&mut self) -> Parsed {
        self.chain(["+", "-"], |parser| {
            parser.chain(["*", "/"], Self::labelled)
        })
    }

    fn chain(&mut self, signs: [&str; 2], part: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = part(self)?;
        while let Some(sign) = signs
            .into_iter()
            .find(|sign| self.take(sign))
            .and_then(|sign| sign.chars().next())
        {
            left = DiceExpression::Pair(sign, [left, part(self)?].into());
        }
        Ok(left)
    }

    fn labelled(&mut self) -> Parsed {
        let term = self.term()?;
        if !self.take("[") {
            return Ok(term);
        }
        let label = String::from_iter(
            self.letters[self.position..]
                .iter()
                .take_while(|letter| **letter != ']' && !letter.is_control()),
        );
        self.position += label.chars().count();
        self.expect("]")?;
        Ok(DiceExpression::Labelled(
            term.into(),
            label.trim().to_owned(),
        ))
    }

    fn term(&mut self) -> Parsed {
        if self.take("-") {
            return Ok(DiceExpression::Negated(self.term()?.into()));
        } else if self.take("+") {
            return self.term();
        } else if self.take("(") {
            let inner = self.sum()?;
            return self
                .expect(")")
                .map(|()| DiceExpression::Bracketed(inner.into()));
        }
        match (self.number(), self.take("d")) {
            (count, true) => self.pool(count.unwrap_or(1)),
            (Some(number), false) => number
                .try_into()
                .map(DiceExpression::Number)
                .map_err(|_| NotationError::TooLarge),
            (None, false) => Err(self.expected(text!("a number or a die"))),
        }
    }

    fn pool(&mut self, count: u64) -> Parsed {
        self.dice = self.dice.saturating_add(count);
        if self.dice > MAX_DICE.into() {
            return Err(NotationError::TooManyDice);
        }
        let sides = if self.take("%") {
            100
        } else {
            self.bounded(1, MAX_SIDES)?
        };
        let mut pool = Pool {
            count: count as u32,
            sides,
            ..Pool::default()
        };
        loop {
            if let Some(word) = ["kh", "kl", "k"]
                .into_iter()
                .find(|word| pool.keep.is_none() && self.take(word))
            {
                let count = self
                    .number()
                    .map_or(1, |count| count.min(MAX_DICE.into()) as u32);
                pool.keep = Some((count, word != "kl"));
            } else if let Some(word) = ["ro", "r"]
                .into_iter()
                .find(|word| pool.reroll.is_none() && self.take(word))
            {
                let comparison = ["<=", "<"].into_iter().find(|sign| self.take(sign));
                let face = self.bounded(1, sides)?;
                pool.reroll = Some((
                    comparison.map_or(face, |_| 1),
                    face - u32::from(comparison == Some("<")),
                    word == "ro",
                ));
            } else if pool.minimum == 0 && self.take("min") {
                pool.minimum = self.bounded(1, sides)?;
            } else if !pool.explodes && self.take("!") {
                pool.explodes = true;
            } else if pool.reroll == Some((1, sides, false)) || pool.explodes && sides == 1 {
                return Err(NotationError::EndlessReroll(self.position + 1));
            } else {
                return Ok(DiceExpression::Pool(pool));
            }
        }
    }

    fn bounded(&mut self, least: u32, most: u32) -> Result<u32, NotationError> {
        let refusal = self.expected(text!(
            "a number from {least} to {most}",
            least = least,
            most = most
        ));
        self.number()
            .and_then(|number| number.try_into().ok())
            .filter(|number| (least..=most).contains(number))
            .ok_or(refusal)
    }

    fn number(&mut self) -> Option<u64> {
        self.peek().filter(char::is_ascii_digit)?;
        let mut number = 0_u64;
        while let Some(digit) = self
            .letters
            .get(self.position)
            .and_then(|letter| letter.to_digit(10))
        {
            (number, self.position) = (
                number.saturating_mul(10).saturating_add(digit.into()),
                self.position + 1,
            );
        }
        Some(number)
    }

    fn expect(&mut self, word: &str) -> Result<(), NotationError> {
        if self.take(word) {
            Ok(())
        } else {
            Err(self.expected(Text::verbatim(word)))
        }
    }

    fn take(&mut self, word: &str) -> bool {
        self.peek();
        let plain = |letter: &char| match letter {
            '−' | '–' => '-',
            '×' => '*',
            other => other.to_ascii_lowercase(),
        };
        let is_next = self.letters[self.position..]
            .iter()
            .map(plain)
            .take(word.len())
            .eq(word.chars());
        self.position += if is_next { word.len() } else { 0 };
        is_next
    }

    fn peek(&mut self) -> Option<char> {
        self.position += self.letters[self.position..]
            .iter()
            .take_while(|letter| letter.is_whitespace())
            .count();
        self.letters.get(self.position).copied()
    }

    fn expected(&mut self, wanted: Text) -> NotationError {
        self.peek();
        NotationError::Expected(wanted, self.position + 1)
    }
}
