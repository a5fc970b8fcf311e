//! Prints a character as a PDF.
//!
//! ```text
//! ViewContext -> Printout (what is said) -> pagination (where it goes) -> pdf (the file)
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

/// The size of the paper to print on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaperSize {
    A4,
    Letter,
}

/// Makes PDFs. The caller supplies the fonts and the player's language.
#[derive(Clone)]
pub struct Printer {
    pub paper: PaperSize,
    pub typefaces: Typefaces,
    pub translate: Translate,
}

/// Everything that a printed sheet says, before it is laid out.
pub struct Printout {
    pub name: Text,
    pub subtitle: Text,
    pub footer: Text,
    pub chapters: Vec<Chapter>,
}

/// A part of the printout that begins on a new page. An empty chapter is left out.
#[derive(Default)]
pub struct Chapter {
    pub title: Text,
    /// Rows across the top of its first page.
    pub tiles: Vec<Vec<Tile>>,
    /// A PNG or JPEG in Base64, at the head of its first column.
    pub picture: Option<String>,
    /// Each list begins in its own column of the first page, unless an earlier one has overflowed
    /// into it.
    pub columns: [Vec<Group>; 3],
}

/// A framed number at the top of a page.
#[derive(Default)]
pub struct Tile {
    pub label: Text,
    pub value: Text,
    pub below: Text,
    /// Rows of circles to fill in, in place of a value.
    pub circle_rows: Vec<CircleRow>,
}

/// Lines under a heading.
pub struct Group {
    pub title: Text,
    pub lines: Vec<Line>,
}

/// One labelled line, with any notes under it.
#[derive(Clone, Default)]
pub struct Line {
    /// Circles before the label.
    pub mark: Option<CircleRow>,
    pub label: Text,
    pub value: Text,
    /// Circles beside the label if there is room, and otherwise under it.
    pub circles: Option<CircleRow>,
    pub note: Text,
    pub prose: Text,
    /// Blank lines under it, to write on.
    pub ruled_lines: usize,
}

/// A row of circles, of which the first few are filled in.
#[derive(Clone, Copy)]
pub struct CircleRow {
    pub filled: usize,
    pub of: usize,
}

/// A finished PDF.
pub struct PrintedPdf {
    pub pdf: Vec<u8>,
    pub pages: usize,
    /// The letters that none of the fonts has, which print as question marks.
    pub missing_letters: String,
}

impl CircleRow {
    /// A row of one circle, like a checkbox.
    pub(crate) fn single(is_filled: bool) -> Self {
        Self {
            filled: is_filled.into(),
            of: 1,
        }
    }
}

impl PaperSize {
    /// The width and height, in points.
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

impl Printer {
    /// Lays the printout out, and writes it as a PDF.
    ///
    /// # Errors
    /// Fails if the fonts can't be read, or the PDF can't be written.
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
