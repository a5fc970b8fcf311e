//! Turning text into glyphs, and breaking it into lines.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use kernel::text::Text;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use rustybuzz::ttf_parser::Tag;
use rustybuzz::{Feature, UnicodeBuffer};

use crate::command::Translate;

/// The TrueType files of each typeface. A letter uses the first file that has it, or else the body
/// typeface.
#[derive(Clone, Default)]
pub struct Typefaces {
    pub body: Vec<Vec<u8>>,
    pub italic: Vec<Vec<u8>>,
    pub title: Vec<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum FontFace {
    Body,
    Italic,
    Title,
}

/// A stretch of text in one font. Its measures are in ems.
#[derive(Clone)]
pub(super) struct GlyphRun {
    pub font: Font,
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
}

type ShapeCache = HashMap<(FontFace, String), Rc<[GlyphRun]>>;

pub(super) struct Typesetter<'a> {
    fonts: Vec<(FontFace, rustybuzz::Face<'a>, Font)>,
    translate: Translate,
    /// Shaping is most of the work, and most words recur.
    words: RefCell<ShapeCache>,
    missing: RefCell<BTreeSet<char>>,
}

impl Typefaces {
    pub(super) fn files(&self) -> Vec<(FontFace, &[u8])> {
        let faces = [
            (FontFace::Body, &self.body),
            (FontFace::Italic, &self.italic),
            (FontFace::Title, &self.title),
        ];
        faces
            .into_iter()
            .flat_map(|(face, files)| files.iter().map(move |file| (face, file.as_slice())))
            .collect()
    }
}

impl GlyphRun {
    pub(super) fn width(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.x_advance).sum()
    }

    fn append(&mut self, next: &Self) {
        let shift = self.text.len();
        self.text.push_str(&next.text);
        self.glyphs
            .extend(next.glyphs.iter().map(|glyph| KrillaGlyph {
                text_range: glyph.text_range.start + shift..glyph.text_range.end + shift,
                ..glyph.clone()
            }));
    }
}

impl<'a> Typesetter<'a> {
    pub(super) fn new(
        files: &[(FontFace, &'a [u8])],
        translate: Translate,
    ) -> Result<Self, String> {
        let open = |&(face, file): &(FontFace, &'a [u8])| {
            Some((
                face,
                rustybuzz::Face::from_slice(file, 0)?,
                Font::new(file.to_vec().into(), 0)?,
            ))
        };
        let fonts = files
            .iter()
            .map(open)
            .collect::<Option<Vec<_>>>()
            .filter(|fonts| !fonts.is_empty());
        Ok(Self {
            fonts: fonts.ok_or("its fonts can't be read")?,
            translate,
            words: RefCell::default(),
            missing: RefCell::default(),
        })
    }

    pub(super) fn render(&self, text: &Text) -> String {
        text.render(&self.translate)
    }

    pub(super) fn missing_letters(&self) -> String {
        self.missing.borrow().iter().collect()
    }

    /// Shapes a line, as one run for each font that it needs.
    pub(crate) fn runs(&self, face: FontFace, line: &str) -> Vec<GlyphRun> {
        let mut runs = Vec::<GlyphRun>::new();
        for word in line.split_inclusive(' ').map(|word| self.word(face, word)) {
            for run in word.iter() {
                match runs.last_mut() {
                    Some(last) if last.font == run.font => last.append(run),
                    _ => runs.push(run.clone()),
                }
            }
        }
        runs
    }

    /// The width of a line, in ems.
    pub(super) fn width(&self, face: FontFace, line: &str) -> f32 {
        line.split_inclusive(' ')
            .map(|word| {
                self.word(face, word)
                    .iter()
                    .map(GlyphRun::width)
                    .sum::<f32>()
            })
            .sum()
    }

    /// Lines no wider than `room` ems. A word that is wider by itself is broken.
    pub(crate) fn wrap(&self, face: FontFace, paragraph: &str, room: f32) -> Vec<String> {
        let (mut lines, mut used) = (Vec::<String>::new(), f32::INFINITY);
        for word in paragraph.split_whitespace() {
            let pieces = if self.width(face, word) > room {
                word.chars().map(String::from).collect()
            } else {
                vec![word.to_owned()]
            };
            for piece in pieces {
                let width = self.width(face, &piece);
                match lines.last_mut().filter(|_| used + width <= room) {
                    Some(line) => line.push_str(&piece),
                    None => {
                        lines.push(piece);
                        used = 0.0;
                    }
                }
                used += width;
            }
            lines.last_mut().into_iter().for_each(|line| line.push(' '));
            used += self.width(face, " ");
        }
        lines
    }

    fn word(&self, face: FontFace, word: &str) -> Rc<[GlyphRun]> {
        let shape = || {
            let letters = Vec::from_iter(
                word.chars()
                    .filter(|letter| !letter.is_control())
                    .map(|letter| self.find(face, letter)),
            );
            letters
                .chunk_by(|a, b| a.0 == b.0)
                .map(|run| self.shape(run[0].0, run.iter().map(|&(_, letter)| letter).collect()))
                .collect()
        };
        Rc::clone(
            self.words
                .borrow_mut()
                .entry((face, word.to_owned()))
                .or_insert_with(shape),
        )
    }

    /// The font to set a letter in. One that no font has becomes a question mark.
    fn find(&self, face: FontFace, letter: char) -> (usize, char) {
        let within = |face| {
            self.fonts
                .iter()
                .position(|(own, font, _)| *own == face && font.glyph_index(letter).is_some())
        };
        within(face)
            .or_else(|| within(FontFace::Body))
            .map(|font| (font, letter))
            .unwrap_or_else(|| {
                self.missing.borrow_mut().insert(letter);
                (0, '?')
            })
    }

    fn shape(&self, font: usize, text: String) -> GlyphRun {
        let ((_, face, font), mut buffer) = (&self.fonts[font], UnicodeBuffer::new());
        buffer.push_str(&text);
        // Without ligatures a PDF can be searched, and lining figures read better in a table.
        let features = [(b"liga", 0), (b"calt", 0), (b"lnum", 1)]
            .map(|(tag, value)| Feature::new(Tag::from_bytes(tag), value, ..));
        let shaped = rustybuzz::shape(face, &features, buffer);
        let (starts, em) = (
            Vec::from_iter(
                shaped
                    .glyph_infos()
                    .iter()
                    .map(|info| info.cluster as usize),
            ),
            font.units_per_em(),
        );
        let glyphs = shaped
            .glyph_infos()
            .iter()
            .zip(shaped.glyph_positions())
            .map(|(info, place)| {
                let start = info.cluster as usize;
                let end = starts
                    .iter()
                    .copied()
                    .filter(|&other| other > start)
                    .min()
                    .unwrap_or(text.len());
                let [advance, x, y] = [place.x_advance, place.x_offset, place.y_offset]
                    .map(|units| units as f32 / em);
                KrillaGlyph::new(
                    GlyphId::new(info.glyph_id),
                    advance,
                    x,
                    y,
                    0.0,
                    start..end,
                    None,
                )
            });
        GlyphRun {
            font: font.clone(),
            glyphs: glyphs.collect(),
            text,
        }
    }
}
