//! Flows blocks into columns and pages. A group that doesn't fit continues under a repeated
//! heading.

use kernel::text;
use kernel::text::Text;

use super::blocks::{Block, BlockBuilder, DrawOps};
use super::typeface::Typesetter;
use super::{Chapter, Group, Printout};

const MARGIN: f32 = 36.0;
const GUTTER: f32 = 14.0;
const COLUMNS: usize = 3;
/// The smallest leftover height that is filled with lines for notes.
const ROOM_FOR_NOTES: f32 = 70.0;

struct Paginator<'a> {
    printout: &'a Printout,
    /// `wide` makes blocks that span the page, and `narrow` blocks for one column.
    wide: BlockBuilder<'a>,
    narrow: BlockBuilder<'a>,
    pages: Vec<DrawOps>,
    chapter: Text,
    column: usize,
    /// Where this page's columns begin and end, and how far this one is filled.
    top: f32,
    bottom: f32,
    filled: f32,
}

/// Returns the drawing operations of each page.
pub(crate) fn lay_out<'a>(
    printout: &'a Printout,
    typesetter: &'a Typesetter<'a>,
    (width, height): (f32, f32),
) -> Vec<DrawOps> {
    let width = width - 2.0 * MARGIN;
    let mut paginator = Paginator {
        printout,
        wide: BlockBuilder { typesetter, width },
        narrow: BlockBuilder {
            typesetter,
            width: (width + GUTTER) / COLUMNS as f32 - GUTTER,
        },
        pages: Vec::new(),
        chapter: Text::default(),
        column: 0,
        top: 0.0,
        bottom: height - MARGIN - 6.0,
        filled: 0.0,
    };
    let has_lines = |chapter: &&Chapter| {
        chapter
            .columns
            .iter()
            .flatten()
            .any(|group| !group.lines.is_empty())
    };
    printout
        .chapters
        .iter()
        .filter(has_lines)
        .for_each(|chapter| paginator.chapter(chapter));
    let count = paginator.pages.len();
    for (index, page) in paginator.pages.iter_mut().enumerate() {
        let number = text!("{page} of {count}", page = index + 1, count = count);
        page.extend(shifted(
            paginator.wide.footer(&printout.footer, &number),
            MARGIN,
            height - MARGIN + 8.0,
        ));
    }
    paginator.pages
}

impl Paginator<'_> {
    fn chapter(&mut self, chapter: &Chapter) {
        self.chapter = chapter.title.clone();
        self.begin_page();
        chapter
            .tiles
            .iter()
            .for_each(|row| self.put(self.wide.tiles(row)));
        self.top = self.filled;
        let first_page = self.pages.len();
        chapter
            .picture
            .iter()
            .for_each(|picture| self.put(self.narrow.picture(picture)));
        for (column, groups) in chapter.columns.iter().enumerate() {
            for group in groups.iter().filter(|group| !group.lines.is_empty()) {
                if self.pages.len() == first_page && self.column < column && self.filled > self.top
                {
                    self.fill_with_ruled_lines();
                    self.begin_column();
                }
                self.group(group);
            }
        }
        self.fill_with_ruled_lines();
        while self.column + 1 < COLUMNS {
            self.begin_column();
            self.fill_with_ruled_lines();
        }
    }

    fn group(&mut self, group: &Group) {
        let mut blocks = vec![self.narrow.heading(&group.title)];
        blocks.extend(group.lines.iter().flat_map(|line| self.narrow.line(line)));
        let continued = self
            .narrow
            .heading(&text!("{title}, continued", title = group.title.clone()));
        for (index, block) in blocks
            .split_inclusive(|block| !block.keep_with_next)
            .enumerate()
        {
            let has_ink = block.iter().any(|part| !part.ops.is_empty());
            if has_ink
                && self.filled + block.iter().map(|part| part.height).sum::<f32>() > self.bottom
            {
                self.begin_column();
                if index > 0 {
                    self.put(continued.clone());
                }
            }
            block.iter().for_each(|part| self.put(part.clone()));
        }
    }

    fn fill_with_ruled_lines(&mut self) {
        if self.bottom - self.filled < ROOM_FOR_NOTES {
            return;
        }
        self.put(self.narrow.heading(&text!("Notes")));
        while self.filled + self.narrow.ruled_line().height <= self.bottom {
            self.put(self.narrow.ruled_line());
        }
    }

    fn begin_column(&mut self) {
        (self.column, self.filled) = (self.column + 1, self.top);
        if self.column == COLUMNS {
            self.begin_page();
        }
    }

    fn begin_page(&mut self) {
        let page_header = self.wide.page_header(
            &self.printout.name,
            &self.printout.subtitle,
            &self.chapter,
            self.pages.is_empty(),
        );
        self.pages.push(DrawOps::new());
        (self.column, self.filled) = (0, MARGIN);
        self.put(page_header);
        self.top = self.filled;
    }

    fn put(&mut self, block: Block) {
        let left = MARGIN + self.column as f32 * (self.narrow.width + GUTTER);
        if let Some(page) = self.pages.last_mut() {
            page.extend(shifted(block.ops, left, self.filled));
        }
        self.filled += block.height;
    }
}

fn shifted(ops: DrawOps, right: f32, down: f32) -> DrawOps {
    ops.into_iter()
        .map(|(x, y, mark)| (x + right, y + down, mark))
        .collect()
}
