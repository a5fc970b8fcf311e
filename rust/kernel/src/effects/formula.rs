//! Integer arithmetic over named values: `10 + max(0, (dex - 10) / 2)`.

use std::borrow::Cow;
use std::iter::Peekable;
use std::str::{CharIndices, FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value;

use crate::text;
use crate::text::Text;

/// The most terms in a formula. This bounds the depth of every recursion over its tree.
const MAX_TERMS: usize = 64;

/// A parsed formula. Division rounds down, division by zero gives zero, and overflow saturates.
///
/// Make one with [`str::parse`], which fails if the text is malformed or too long.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub enum Formula {
    Number(i64),
    Name(String),
    Pair(Operator, Box<[Formula; 2]>),
}

/// An operation on two numbers in a [`Formula`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    /// Division, rounding down.
    Divide,
    Min,
    Max,
}

/// Says what the parser expected in a formula, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub struct FormulaError {
    wanted: Text,
    position: usize,
}

impl FormulaError {
    /// Returns the translatable message for a content author.
    pub fn text(&self) -> Text {
        text!(
            "the formula needs {wanted} at character {place}",
            wanted = self.wanted.clone(),
            place = self.position
        )
    }
}

impl Formula {
    /// Works out the formula, calling `value_of` for each name in it.
    #[inline]
    pub fn evaluate(&self, value_of: &mut impl FnMut(&str) -> i64) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Name(name) => value_of(name),
            Self::Pair(operator, pair) => operator.evaluate(pair, value_of),
        }
    }

    /// Returns every name that the formula reads.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name) => vec![name],
            Self::Pair(_, pair) => pair.iter().flat_map(Self::names).collect(),
        }
    }
}

impl Operator {
    /// The recursion is kept here so that evaluating a plain number or name can be inlined.
    #[inline(never)]
    fn evaluate(self, pair: &[Formula; 2], value_of: &mut impl FnMut(&str) -> i64) -> i64 {
        self.apply(pair[0].evaluate(value_of), pair[1].evaluate(value_of))
    }

    fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Plus => left.saturating_add(right),
            Self::Minus => left.saturating_sub(right),
            Self::Times => left.saturating_mul(right),
            Self::Divide => left
                .saturating_mul(right.signum())
                .checked_div_euclid(right.saturating_abs())
                .unwrap_or(0),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }

    /// Makes the formula that applies this operator to two others.
    pub fn of(self, left: Formula, right: Formula) -> Formula {
        Formula::Pair(self, Box::new([left, right]))
    }
}

impl FromStr for Formula {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        let mut parser = Parser {
            text,
            rest: text.char_indices().peekable(),
            terms: 0,
        };
        let formula = parser.sum()?;
        match parser.peek() {
            None => Ok(formula),
            Some(_) => Err(parser.expected(text!("an operator"))),
        }
    }
}

impl TryFrom<Value> for Formula {
    type Error = Text;

    fn try_from(value: Value) -> Result<Self, Text> {
        match (value.as_str(), value.as_f64()) {
            (Some(text), _) => text.parse().map_err(|error: FormulaError| error.text()),
            (_, Some(number)) if number.fract() == 0.0 => Ok(Self::Number(number as i64)),
            _ => Err(text!(
                "{value} is neither a whole number nor a formula",
                value = Text::plain(&value)
            )),
        }
    }
}

impl JsonSchema for Formula {
    fn schema_name() -> Cow<'static, str> {
        "Formula".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A whole number, or a formula such as `2 + max(0, dex / 2)`.",
            "type": ["integer", "string"],
            "format": "formula",
        })
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: Peekable<CharIndices<'a>>,
    terms: usize,
}

type Parsed = Result<Formula, FormulaError>;

impl Parser<'_> {
    fn sum(&mut self) -> Parsed {
        self.chain(
            [('+', Operator::Plus), ('-', Operator::Minus)],
            Self::product,
        )
    }

    fn product(&mut self) -> Parsed {
        self.chain(
            [('*', Operator::Times), ('/', Operator::Divide)],
            Self::term,
        )
    }

    fn chain(&mut self, operators: [(char, Operator); 2], part: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = part(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.take(*sign)) {
            left = operator.of(left, part(self)?);
        }
        Ok(left)
    }

    fn term(&mut self) -> Parsed {
        self.terms += 1;
        if self.terms > MAX_TERMS {
            return Err(self.expected(text!("to end, being too long,")));
        }
        if self.take('-') {
            return Ok(Operator::Minus.of(Formula::Number(0), self.term()?));
        }
        if self.take('(') {
            return self.sum_before(')');
        }
        let refusal = self.expected(text!("a whole number or a name"));
        let word = self.word();
        let function = [("min", Operator::Min), ("max", Operator::Max)]
            .into_iter()
            .find(|(name, _)| *name == word);
        match function {
            Some((_, operator)) if self.take('(') => {
                Ok(operator.of(self.sum_before(',')?, self.sum_before(')')?))
            }
            _ if word.starts_with(|first: char| first.is_ascii_alphabetic()) => {
                Ok(Formula::Name(word))
            }
            _ => word.parse().map(Formula::Number).map_err(|_| refusal),
        }
    }

    fn sum_before(&mut self, closer: char) -> Parsed {
        let sum = self.sum()?;
        if self.take(closer) {
            Ok(sum)
        } else {
            Err(self.expected(Text::plain(format_args!("`{closer}`"))))
        }
    }

    fn word(&mut self) -> String {
        let is_part =
            |&(_, letter): &(usize, char)| letter.is_ascii_alphanumeric() || letter == '_';
        let letters = std::iter::from_fn(|| self.rest.next_if(is_part));
        letters
            .map(|(_, letter)| letter.to_ascii_lowercase())
            .collect()
    }

    fn take(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.rest.next().is_some()
    }

    fn peek(&mut self) -> Option<char> {
        while self
            .rest
            .next_if(|(_, letter)| letter.is_whitespace())
            .is_some()
        {}
        self.rest.peek().map(|&(_, letter)| letter)
    }

    fn expected(&mut self, wanted: Text) -> FormulaError {
        let offset = self
            .rest
            .peek()
            .map_or(self.text.len(), |&(offset, _)| offset);
        FormulaError {
            wanted,
            position: self.text[..offset].chars().count() + 1,
        }
    }
}
