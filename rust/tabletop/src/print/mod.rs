//! A character on paper.
//!
//! ```text
//! ViewContext -> Printout (what is said) -> flow (where it goes) -> pdf (the file)
//! ```

mod blocks;
mod pagination;
mod pdf;
mod typeface;

use kernel::text;
use kernel::text::Text;

pub use self::typeface::Typefaces;
use self::typeface::Typesetter;
use crate::command::Translate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaperSize {
    A4,
    Letter,
}

/// What printing needs from the engine.
#[derive(Clone)]
pub struct Printer {
    pub paper: PaperSize,
    pub typefaces: Typefaces,
    pub translate: Translate,
}

pub struct Printout {
    pub name: Text,
    pub subtitle: Text,
    pub footer: Text,
    pub chapters: Vec<Chapter>,
}

/// It begins on a new page, and one with nothing in it is left out.
#[derive(Default)]
pub struct Chapter {
    pub title: Text,
    /// Rows across the top of its first page.
    pub tiles: Vec<Vec<Tile>>,
    /// A PNG or JPEG in Base64, at the head of its first column.
    pub picture: Option<String>,
    /// Each begins in its own column of the first page, unless those before have overflowed into it.
    pub columns: [Vec<Group>; 3],
}

#[derive(Default)]
pub struct Tile {
    pub label: Text,
    pub value: Text,
    pub below: Text,
    /// Rows of circles to fill in, in place of a value.
    pub circle_rows: Vec<CircleRow>,
}

pub struct Group {
    pub title: Text,
    pub lines: Vec<Line>,
}

#[derive(Clone, Default)]
pub struct Line {
    /// Before the label.
    pub mark: Option<CircleRow>,
    pub label: Text,
    pub value: Text,
    /// Beside the label if there is room, and otherwise under it.
    pub circles: Option<CircleRow>,
    pub note: Text,
    pub prose: Text,
    /// Blank lines under it, to write on.
    pub ruled_lines: usize,
}

#[derive(Clone, Copy)]
pub struct CircleRow {
    pub filled: usize,
    pub of: usize,
}

pub struct PrintedPdf {
    pub pdf: Vec<u8>,
    pub pages: usize,
    /// Those that no font has.
    pub missing_letters: String,
}

impl CircleRow {
    /// One circle.
    pub(crate) fn single(is_filled: bool) -> Self {
        Self {
            filled: is_filled.into(),
            of: 1,
        }
    }
}

impl PaperSize {
    /// In points.
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

impl Printer {
    pub fn print(&self, printout: &Printout) -> Result<PrintedPdf, Text> {
        let failed = |cause: String| {
            text!(
                "The PDF could not be made: {cause}.",
                cause = Text::verbatim(cause)
            )
        };
        let files = self.typefaces.files();
        let typesetter = Typesetter::new(&files, self.translate).map_err(failed)?;
        let pages = pagination::lay_out(printout, &typesetter, self.paper.size());
        Ok(PrintedPdf {
            pdf: pdf::write(
                &pages,
                &typesetter,
                self.paper.size(),
                typesetter.render(&printout.name),
            )
            .map_err(failed)?,
            pages: pages.len(),
            missing_letters: typesetter.missing_letters(),
        })
    }
}
