//! The design of the sheet: how each piece is drawn, as strips that are never split across columns.

use super::typeface::{Face, Typesetter};
use super::{Line, Tally, Tile};
use kernel::text::Text;

const CIRCLE: f32 = 8.5;
const TILE: f32 = 52.0;
const TILE_GAP: f32 = 6.0;

const NAME: Style = Style {
    face: Face::Title,
    size: 24.0,
    shade: Shade::Ink,
};
const CHAPTER: Style = Style {
    face: Face::Title,
    size: 13.0,
    shade: Shade::Accent,
};
const HEADING: Style = Style {
    face: Face::Title,
    size: 9.0,
    shade: Shade::Accent,
};
const FIGURE: Style = Style {
    face: Face::Title,
    size: 20.0,
    shade: Shade::Ink,
};
const LEAD: Style = Style {
    face: Face::Title,
    size: 8.0,
    shade: Shade::Ink,
};
const CAPTION: Style = Style {
    face: Face::Title,
    size: 6.5,
    shade: Shade::Soft,
};
const LABEL: Style = Style {
    face: Face::Body,
    size: 10.0,
    shade: Shade::Ink,
};
const PROSE: Style = Style {
    face: Face::Body,
    size: 8.5,
    shade: Shade::Ink,
};
const NOTE: Style = Style {
    face: Face::Italic,
    size: 8.5,
    shade: Shade::Soft,
};

#[derive(Clone, Copy)]
pub enum Shade {
    Ink,
    Soft,
    Faint,
    Accent,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub face: Face,
    pub size: f32,
    pub shade: Shade,
}

#[derive(Clone)]
pub enum Mark {
    /// From the left end of its baseline.
    Words(Style, String),
    Rule(f32, Shade),
    Frame(f32, f32),
    /// About its centre, and filled or not.
    Circle(bool),
    /// Fitted to a square of this side.
    Picture(f32, String),
}

/// Marks with their places, in points from the top left.
pub type Marks = Vec<(f32, f32, Mark)>;

#[derive(Clone, Default)]
pub struct Strip {
    pub height: f32,
    pub marks: Marks,
    /// A column may not end with it.
    pub leads_on: bool,
}

/// Makes strips of one width.
pub struct Cutter<'a> {
    pub typesetter: &'a Typesetter<'a>,
    pub width: f32,
}

impl Strip {
    pub fn gap(height: f32) -> Self {
        Self {
            height,
            ..Self::default()
        }
    }
}

impl Cutter<'_> {
    pub fn masthead(&self, name: &Text, lineage: &Text, chapter: &Text, is_first: bool) -> Strip {
        let name_style = if is_first {
            NAME
        } else {
            Style { size: 14.0, ..NAME }
        };
        let (baseline, height) = (name_style.size * 0.8, name_style.size + 24.0);
        let marks = vec![
            self.fitted(name_style, name, (0.0, self.width * 0.74), baseline, 0.0),
            self.fitted(
                CHAPTER,
                chapter,
                (self.width * 0.76, self.width * 0.24),
                baseline,
                1.0,
            ),
            self.fitted(LABEL, lineage, (0.0, self.width), baseline + 14.0, 0.0),
            (0.0, height - 6.0, Mark::Rule(self.width, Shade::Accent)),
        ];
        Strip {
            marks,
            ..Strip::gap(height + 2.0)
        }
    }

    pub fn footer(&self, credit: &Text, number: &Text) -> Marks {
        let style = Style { size: 7.0, ..NOTE };
        vec![
            self.fitted(style, credit, (0.0, self.width * 0.88), 0.0, 0.0),
            self.fitted(
                style,
                number,
                (self.width * 0.9, self.width * 0.1),
                0.0,
                1.0,
            ),
        ]
    }

    pub fn tiles(&self, tiles: &[Tile]) -> Strip {
        let pitch = (self.width + TILE_GAP) / tiles.len().max(1) as f32;
        let mut strip = Strip::gap(TILE + TILE_GAP);
        for (index, tile) in tiles.iter().enumerate() {
            let (left, width) = (index as f32 * pitch, pitch - TILE_GAP);
            let centred = |style, text, baseline| {
                self.fitted(style, text, (left + 3.0, width - 6.0), baseline, 0.5)
            };
            strip.marks.extend([
                (left, 0.0, Mark::Frame(width, TILE)),
                centred(CAPTION, &tile.label, 11.0),
                centred(FIGURE, &tile.value, 33.0),
                centred(PROSE, &tile.below, 46.0),
            ]);
            for (row, &tally) in tile.tallies.iter().enumerate() {
                strip.marks.extend(circles(
                    tally,
                    left + (width - tally.of as f32 * CIRCLE) / 2.0,
                    21.0 + 11.0 * row as f32,
                ));
            }
        }
        strip
    }

    pub fn picture(&self, picture: &str) -> Strip {
        Strip {
            marks: vec![(0.0, 4.0, Mark::Picture(self.width, picture.into()))],
            ..Strip::gap(self.width + 6.0)
        }
    }

    pub fn heading(&self, title: &Text) -> Strip {
        let marks = vec![
            self.fitted(HEADING, title, (0.0, self.width), 14.0, 0.0),
            (0.0, 17.0, Mark::Rule(self.width, Shade::Soft)),
        ];
        Strip {
            height: 19.0,
            marks,
            leads_on: true,
        }
    }

    /// To write on.
    pub fn ruling(&self) -> Strip {
        Strip {
            marks: vec![(0.0, 16.0, Mark::Rule(self.width, Shade::Faint))],
            ..Strip::gap(16.0)
        }
    }

    pub fn line(&self, line: &Line) -> Vec<Strip> {
        let indent = line.mark.map_or(0.0, |it| it.of as f32 * CIRCLE + 2.0);
        let value_width = (self
            .typesetter
            .width(LABEL.face, &self.typesetter.render(&line.value))
            * LABEL.size)
            .min(self.width / 2.0);
        let style = if line.prose.is_empty() && line.rulings == 0 {
            LABEL
        } else {
            LEAD
        };
        let mut strips = self.wrapped(
            style,
            &line.label,
            (indent, self.width - indent - value_width - 4.0),
            12.5,
        );
        if let Some(first) = strips.first_mut() {
            first.marks.push(self.fitted(
                LABEL,
                &line.value,
                (self.width - value_width, value_width),
                10.0,
                1.0,
            ));
            first
                .marks
                .extend(line.mark.into_iter().flat_map(|it| circles(it, 0.0, 7.0)));
        }
        if let Some(tally) = line.tally {
            let left = self.width - tally.of as f32 * CIRCLE;
            let label_width = self
                .typesetter
                .width(style.face, &self.typesetter.render(&line.label))
                * style.size;
            match &mut strips[..] {
                [only] if line.value.is_empty() && indent + label_width + 4.0 < left => {
                    only.marks.extend(circles(tally, left, 7.0))
                }
                _ => strips.push(Strip {
                    marks: circles(tally, indent, 5.0).collect(),
                    ..Strip::gap(11.0)
                }),
            }
        }
        let heads = strips.len();
        strips.extend(self.wrapped(NOTE, &line.note, (indent, self.width - indent), 9.8));
        strips.extend(self.wrapped(PROSE, &line.prose, (indent, self.width - indent), 9.8));
        strips.extend((0..line.rulings).map(|_| self.ruling()));
        let last = strips.len().saturating_sub(1);
        strips
            .iter_mut()
            .take(last.min(heads + 1))
            .for_each(|it| it.leads_on = true);
        strips.extend(
            (last >= heads).then(|| Strip::gap(if line.prose.is_empty() { 1.0 } else { 3.5 })),
        );
        strips
    }

    fn wrapped(
        &self,
        style: Style,
        text: &Text,
        (left, width): (f32, f32),
        height: f32,
    ) -> Vec<Strip> {
        let mut strips = Vec::new();
        for paragraph in self.typesetter.render(text).lines() {
            let lines = self
                .typesetter
                .wrap(style.face, paragraph, width / style.size);
            strips.extend((!strips.is_empty() && !lines.is_empty()).then(|| Strip::gap(2.0)));
            strips.extend(lines.into_iter().map(|it| Strip {
                marks: vec![(left, height * 0.8, Mark::Words(style, it))],
                ..Strip::gap(height)
            }));
        }
        strips
    }

    /// One line, shrunk if need be. `alignment` is 0 for the left and 1 for the right.
    fn fitted(
        &self,
        style: Style,
        text: &Text,
        (left, room): (f32, f32),
        baseline: f32,
        alignment: f32,
    ) -> (f32, f32, Mark) {
        let text = self.typesetter.render(text);
        let ems = self.typesetter.width(style.face, &text);
        let size = style.size.min(room / ems.max(0.01));
        (
            left + (room - ems * size) * alignment,
            baseline,
            Mark::Words(Style { size, ..style }, text),
        )
    }
}

fn circles(tally: Tally, left: f32, middle: f32) -> impl Iterator<Item = (f32, f32, Mark)> {
    (0..tally.of).map(move |it| {
        (
            left + (it as f32 + 0.5) * CIRCLE,
            middle,
            Mark::Circle(it < tally.filled),
        )
    })
}
