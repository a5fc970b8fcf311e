//! Writing laid-out pages as a PDF.

use base64::prelude::{BASE64_STANDARD, Engine};
use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Size, Transform};
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, Stroke};
use krilla::surface::Surface;

use super::blocks::{DrawOp, DrawOps, InkColour};
use super::typeface::Typesetter;

const CIRCLE_RADIUS: f32 = 2.9;
const CORNER_RADIUS: f32 = 5.0;

pub(super) fn write(
    pages: &[DrawOps],
    typesetter: &Typesetter,
    (width, height): (f32, f32),
    title: String,
) -> Result<Vec<u8>, String> {
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title).creator("Starmarch".into()));
    for ops in pages {
        let mut page =
            document.start_page_with(PageSettings::from_wh(width, height).unwrap_or_default());
        let mut surface = page.surface();
        for (x, y, mark) in ops {
            draw(&mut surface, typesetter, (*x, *y), mark);
        }
    }
    document.finish().map_err(|error| error.to_string())
}

fn draw(
    surface: &mut Surface,
    typesetter: &Typesetter,
    (mut x, y): (f32, f32),
    mark: &DrawOp,
) -> Option<()> {
    let mut path = PathBuilder::new();
    match *mark {
        DrawOp::Text(style, ref text) => {
            paint(surface, Some(style.shade), None);
            for run in typesetter.runs(style.face, text) {
                surface.draw_glyphs(
                    Point::from_xy(x, y),
                    &run.glyphs,
                    run.font.clone(),
                    &run.text,
                    style.size,
                    false,
                );
                x += run.width() * style.size;
            }
        }
        DrawOp::Rule(length, shade) => {
            paint(surface, None, Some(shade));
            path.move_to(x, y);
            path.line_to(x + length, y);
        }
        DrawOp::Frame(width, height) => {
            paint(surface, None, Some(InkColour::Soft));
            rounded_rectangle(&mut path, [x, y, x + width, y + height], CORNER_RADIUS);
        }
        DrawOp::Circle(is_filled) => {
            paint(
                surface,
                is_filled.then_some(InkColour::Ink),
                Some(InkColour::Ink),
            );
            rounded_rectangle(
                &mut path,
                [
                    x - CIRCLE_RADIUS,
                    y - CIRCLE_RADIUS,
                    x + CIRCLE_RADIUS,
                    y + CIRCLE_RADIUS,
                ],
                CIRCLE_RADIUS,
            );
        }
        DrawOp::Picture(side, ref stored) => {
            let data = krilla::Data::from(BASE64_STANDARD.decode(stored).ok()?);
            let image = Image::from_png(data.clone(), true)
                .or_else(|_| Image::from_jpeg(data, true))
                .ok()?;
            let (width, height) = (image.size().0 as f32, image.size().1 as f32);
            let scale = side / width.max(height);
            let size = Size::from_wh(width * scale, height * scale)?;
            surface.push_transform(&Transform::from_translate(
                x + (side - size.width()) / 2.0,
                y + (side - size.height()) / 2.0,
            ));
            surface.draw_image(image, size);
            surface.pop();
        }
    }
    surface.draw_path(&path.finish()?);
    Some(())
}

/// Paper is always white, so these are not the screen's style.
fn paint(surface: &mut Surface, fill: Option<InkColour>, stroke: Option<InkColour>) {
    let colour = |shade| match shade {
        InkColour::Ink => rgb::Color::new(20, 16, 12),
        InkColour::Soft => rgb::Color::new(84, 74, 62),
        InkColour::Faint => rgb::Color::new(200, 194, 184),
        InkColour::Accent => rgb::Color::new(128, 24, 28),
    };
    surface.set_fill(fill.map(|ink| Fill {
        paint: colour(ink).into(),
        ..Fill::default()
    }));
    surface.set_stroke(stroke.map(|ink| Stroke {
        paint: colour(ink).into(),
        width: 0.6,
        ..Stroke::default()
    }));
}

/// A rectangle with round corners.
fn rounded_rectangle(path: &mut PathBuilder, [left, top, right, bottom]: [f32; 4], radius: f32) {
    // Control points this far from the corner make a quarter circle.
    let pull = radius * 0.448;
    path.move_to(left, top + radius);
    path.cubic_to(left, top + pull, left + pull, top, left + radius, top);
    path.line_to(right - radius, top);
    path.cubic_to(right - pull, top, right, top + pull, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(
        right,
        bottom - pull,
        right - pull,
        bottom,
        right - radius,
        bottom,
    );
    path.line_to(left + radius, bottom);
    path.cubic_to(
        left + pull,
        bottom,
        left,
        bottom - pull,
        left,
        bottom - radius,
    );
    path.close();
}
