//! A table that sets people or gear side by side.

use std::cmp::Ordering;

use kernel::text;
use kernel::text::Text;

use crate::view::battle::Look;
use crate::view::face::Face;

/// A table whose first column is what the company has, and whose others are judged against it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comparison {
    pub heads: Vec<ComparisonHead>,
    pub rows: Vec<ComparisonRow>,
}

/// The top of one column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ComparisonHead {
    pub title: Text,
    /// A few words above the title.
    pub note: Text,
    pub face: Option<Face>,
    pub figure: Option<Look>,
}

/// One thing that is compared, with a cell for each column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComparisonRow {
    pub label: Text,
    pub cells: Vec<ComparisonCell>,
}

/// One column's value in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComparisonCell {
    pub text: Text,
    /// `None` if it is the same as the first column's, or a matter of taste.
    pub verdict: Option<Verdict>,
}

/// How a value stands against the first column's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Better,
    Worse,
}

impl Verdict {
    /// Returns the word that marks a cell.
    pub fn label(self) -> Text {
        match self {
            Self::Better => text!("better"),
            Self::Worse => text!("worse"),
        }
    }
}

impl ComparisonRow {
    /// Makes a row that judges nothing.
    pub(crate) fn plain(label: Text, texts: impl IntoIterator<Item = Text>) -> Self {
        Self::judged(label, texts.into_iter().map(|text| (text, 0)))
    }

    /// Makes a row of numbers, in which more is better.
    pub(crate) fn of_numbers(label: Text, values: impl IntoIterator<Item = i64>) -> Self {
        Self::judged(label, values.into_iter().map(|value| (value.into(), value)))
    }

    /// Makes a row from each cell's text and worth.
    pub(crate) fn judged(label: Text, cells: impl IntoIterator<Item = (Text, i64)>) -> Self {
        let mut first = None;
        let cell = |(text, worth): (Text, i64)| ComparisonCell {
            text,
            verdict: match worth.cmp(first.get_or_insert(worth)) {
                Ordering::Greater => Some(Verdict::Better),
                Ordering::Less => Some(Verdict::Worse),
                Ordering::Equal => None,
            },
        };
        Self {
            label,
            cells: cells.into_iter().map(cell).collect(),
        }
    }

    /// Whether any cell has this verdict.
    pub fn has(&self, verdict: Verdict) -> bool {
        self.cells.iter().any(|cell| cell.verdict == Some(verdict))
    }
}
