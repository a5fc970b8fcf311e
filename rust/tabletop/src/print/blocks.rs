//! The design of the printed sheet. Each piece is drawn as blocks, which are never split across
//! columns.

use super::typeface::{FontFace, Typesetter};
use super::{CircleRow, Line, Tile};
use kernel::text::Text;

const CIRCLE: f32 = 8.5;
const TILE: f32 = 52.0;
const TILE_GAP: f32 = 6.0;

const NAME: TextStyle = TextStyle {
    face: FontFace::Title,
    size: 24.0,
    shade: InkColour::Ink,
};
const CHAPTER: TextStyle = TextStyle {
    face: FontFace::Title,
    size: 13.0,
    shade: InkColour::Accent,
};
const HEADING: TextStyle = TextStyle {
    face: FontFace::Title,
    size: 9.0,
    shade: InkColour::Accent,
};
const BIG_NUMBER: TextStyle = TextStyle {
    face: FontFace::Title,
    size: 20.0,
    shade: InkColour::Ink,
};
const LEAD: TextStyle = TextStyle {
    face: FontFace::Title,
    size: 8.0,
    shade: InkColour::Ink,
};
const CAPTION: TextStyle = TextStyle {
    face: FontFace::Title,
    size: 6.5,
    shade: InkColour::Soft,
};
const LABEL: TextStyle = TextStyle {
    face: FontFace::Body,
    size: 10.0,
    shade: InkColour::Ink,
};
const PROSE: TextStyle = TextStyle {
    face: FontFace::Body,
    size: 8.5,
    shade: InkColour::Ink,
};
const NOTE: TextStyle = TextStyle {
    face: FontFace::Italic,
    size: 8.5,
    shade: InkColour::Soft,
};

#[derive(Clone, Copy)]
pub(super) enum InkColour {
    Ink,
    Soft,
    Faint,
    Accent,
}

#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub face: FontFace,
    pub size: f32,
    pub shade: InkColour,
}

#[derive(Clone)]
pub(super) enum DrawOp {
    /// Text, placed by the left end of its baseline.
    Text(TextStyle, String),
    Rule(f32, InkColour),
    Frame(f32, f32),
    /// A filled or open circle, placed by its centre.
    Circle(bool),
    /// A picture, fitted to a square with this side.
    Picture(f32, String),
}

/// Drawing operations with their positions, in points from the top left.
pub(super) type DrawOps = Vec<(f32, f32, DrawOp)>;

#[derive(Clone, Default)]
pub(super) struct Block {
    pub height: f32,
    pub ops: DrawOps,
    /// Whether the next block must be in the same column.
    pub keep_with_next: bool,
}

/// Makes blocks of one width.
pub(super) struct BlockBuilder<'a> {
    pub typesetter: &'a Typesetter<'a>,
    pub width: f32,
}

impl Block {
    /// An empty block of this height.
    pub(crate) fn gap(height: f32) -> Self {
        Self {
            height,
            ..Self::default()
        }
    }
}

impl BlockBuilder<'_> {
    /// The name and the chapter title at the top of a page.
    pub(crate) fn page_header(
        &self,
        name: &Text,
        subtitle: &Text,
        chapter: &Text,
        is_first: bool,
    ) -> Block {
        let name_style = if is_first {
            NAME
        } else {
            TextStyle { size: 14.0, ..NAME }
        };
        let (baseline, height) = (name_style.size * 0.8, name_style.size + 24.0);
        let ops = vec![
            self.fitted_text(name_style, name, (0.0, self.width * 0.74), baseline, 0.0),
            self.fitted_text(
                CHAPTER,
                chapter,
                (self.width * 0.76, self.width * 0.24),
                baseline,
                1.0,
            ),
            self.fitted_text(LABEL, subtitle, (0.0, self.width), baseline + 14.0, 0.0),
            (
                0.0,
                height - 6.0,
                DrawOp::Rule(self.width, InkColour::Accent),
            ),
        ];
        Block {
            ops,
            ..Block::gap(height + 2.0)
        }
    }

    /// The credit and the page number at the bottom of a page.
    pub(crate) fn footer(&self, credit: &Text, number: &Text) -> DrawOps {
        let style = TextStyle { size: 7.0, ..NOTE };
        vec![
            self.fitted_text(style, credit, (0.0, self.width * 0.88), 0.0, 0.0),
            self.fitted_text(
                style,
                number,
                (self.width * 0.9, self.width * 0.1),
                0.0,
                1.0,
            ),
        ]
    }

    pub(super) fn tiles(&self, tiles: &[Tile]) -> Block {
        let pitch = (self.width + TILE_GAP) / tiles.len().max(1) as f32;
        let mut block = Block::gap(TILE + TILE_GAP);
        for (index, tile) in tiles.iter().enumerate() {
            let (left, width) = (index as f32 * pitch, pitch - TILE_GAP);
            let centred = |style, text, baseline| {
                self.fitted_text(style, text, (left + 3.0, width - 6.0), baseline, 0.5)
            };
            block.ops.extend([
                (left, 0.0, DrawOp::Frame(width, TILE)),
                centred(CAPTION, &tile.label, 11.0),
                centred(BIG_NUMBER, &tile.value, 33.0),
                centred(PROSE, &tile.below, 46.0),
            ]);
            for (row, &circles) in tile.circle_rows.iter().enumerate() {
                block.ops.extend(draw_circles(
                    circles,
                    left + (width - circles.of as f32 * CIRCLE) / 2.0,
                    21.0 + 11.0 * row as f32,
                ));
            }
        }
        block
    }

    pub(super) fn picture(&self, picture: &str) -> Block {
        Block {
            ops: vec![(0.0, 4.0, DrawOp::Picture(self.width, picture.into()))],
            ..Block::gap(self.width + 6.0)
        }
    }

    pub(super) fn heading(&self, title: &Text) -> Block {
        let ops = vec![
            self.fitted_text(HEADING, title, (0.0, self.width), 14.0, 0.0),
            (0.0, 17.0, DrawOp::Rule(self.width, InkColour::Soft)),
        ];
        Block {
            height: 19.0,
            ops,
            keep_with_next: true,
        }
    }

    /// A blank line to write on.
    pub(crate) fn ruled_line(&self) -> Block {
        Block {
            ops: vec![(0.0, 16.0, DrawOp::Rule(self.width, InkColour::Faint))],
            ..Block::gap(16.0)
        }
    }

    pub(super) fn line(&self, line: &Line) -> Vec<Block> {
        let indent = line.mark.map_or(0.0, |mark| mark.of as f32 * CIRCLE + 2.0);
        let value_width = (self
            .typesetter
            .width(LABEL.face, &self.typesetter.render(&line.value))
            * LABEL.size)
            .min(self.width / 2.0);
        let style = if line.prose.is_empty() && line.ruled_lines == 0 {
            LABEL
        } else {
            LEAD
        };
        let mut blocks = self.wrapped(
            style,
            &line.label,
            (indent, self.width - indent - value_width - 4.0),
            12.5,
        );
        if let Some(first) = blocks.first_mut() {
            first.ops.push(self.fitted_text(
                LABEL,
                &line.value,
                (self.width - value_width, value_width),
                10.0,
                1.0,
            ));
            first.ops.extend(
                line.mark
                    .into_iter()
                    .flat_map(|mark| draw_circles(mark, 0.0, 7.0)),
            );
        }
        if let Some(circles) = line.circles {
            let left = self.width - circles.of as f32 * CIRCLE;
            let label_width = self
                .typesetter
                .width(style.face, &self.typesetter.render(&line.label))
                * style.size;
            match &mut blocks[..] {
                [only] if line.value.is_empty() && indent + label_width + 4.0 < left => {
                    only.ops.extend(draw_circles(circles, left, 7.0))
                }
                _ => blocks.push(Block {
                    ops: draw_circles(circles, indent, 5.0).collect(),
                    ..Block::gap(11.0)
                }),
            }
        }
        let heads = blocks.len();
        blocks.extend(self.wrapped(NOTE, &line.note, (indent, self.width - indent), 9.8));
        blocks.extend(self.wrapped(PROSE, &line.prose, (indent, self.width - indent), 9.8));
        blocks.extend((0..line.ruled_lines).map(|_| self.ruled_line()));
        let last = blocks.len().saturating_sub(1);
        blocks
            .iter_mut()
            .take(last.min(heads + 1))
            .for_each(|block| block.keep_with_next = true);
        blocks.extend(
            (last >= heads).then(|| Block::gap(if line.prose.is_empty() { 1.0 } else { 3.5 })),
        );
        blocks
    }

    fn wrapped(
        &self,
        style: TextStyle,
        text: &Text,
        (left, width): (f32, f32),
        height: f32,
    ) -> Vec<Block> {
        let mut blocks = Vec::new();
        for paragraph in self.typesetter.render(text).lines() {
            let lines = self
                .typesetter
                .wrap(style.face, paragraph, width / style.size);
            blocks.extend((!blocks.is_empty() && !lines.is_empty()).then(|| Block::gap(2.0)));
            blocks.extend(lines.into_iter().map(|line| Block {
                ops: vec![(left, height * 0.8, DrawOp::Text(style, line))],
                ..Block::gap(height)
            }));
        }
        blocks
    }

    /// One line, shrunk if need be. `alignment` is 0 for the left and 1 for the right.
    fn fitted_text(
        &self,
        style: TextStyle,
        text: &Text,
        (left, room): (f32, f32),
        baseline: f32,
        alignment: f32,
    ) -> (f32, f32, DrawOp) {
        let text = self.typesetter.render(text);
        let ems = self.typesetter.width(style.face, &text);
        let size = style.size.min(room / ems.max(0.01));
        (
            left + (room - ems * size) * alignment,
            baseline,
            DrawOp::Text(TextStyle { size, ..style }, text),
        )
    }
}

fn draw_circles(
    circles: CircleRow,
    left: f32,
    middle: f32,
) -> impl Iterator<Item = (f32, f32, DrawOp)> {
    (0..circles.of).map(move |index| {
        (
            left + (index as f32 + 0.5) * CIRCLE,
            middle,
            DrawOp::Circle(index < circles.filled),
        )
    })
}
