use std::f32::consts::TAU;

use godot::classes::Control;
use godot::prelude::*;
use kernel::style::Tone;

use crate::boundary::callbacks::Callbacks;
use crate::theme::colour_of;

/// Below this the marks collapse into polygons that the engine refuses to draw.
const SMALLEST_RADIUS: f32 = 8.0;
const TICKS: u16 = 72;
const TICKS_PER_STAR: u16 = 9;

/// The round, gilded ground of a portrait, marked like a navigator's dial.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct Medallion {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    /// A plain crimson seal, for a small badge, instead of the dial.
    #[export]
    seal: bool,
}

impl Medallion {
    fn draw(&mut self) {
        let is_seal = self.seal;
        let mut canvas = self.base_mut();
        let size = canvas.get_size();
        let mut dial = DialPainter {
            centre: size / 2.0,
            radius: size.x.min(size.y) / 2.0,
            canvas: &mut canvas,
        };
        if dial.radius < SMALLEST_RADIUS {
            return;
        }
        if is_seal {
            dial.disc(1.0, Tone::PageColor, 1.0);
            dial.disc(0.92, Tone::Chosen, 1.0);
            dial.ring(0.92, 2.0, Tone::Accent);
        } else {
            dial.face();
            dial.ticks();
        }
    }
}

/// Draws a medallion. Its distances are fractions of the radius.
struct DialPainter<'a> {
    canvas: &'a mut Control,
    centre: Vector2,
    radius: f32,
}

impl DialPainter<'_> {
    fn face(&mut self) {
        self.disc(0.98, Tone::PageColor, 0.85);
        self.disc(0.82, Tone::WindowColor, 1.0);
        for step in 0..24_u8 {
            self.disc(0.8 - f32::from(step) * 0.028, Tone::Select, 0.07);
        }
        self.ring(0.98, 1.0, Tone::BarFrameTop);
        self.ring(0.82, 2.5, Tone::Accent);
        self.ring(0.785, 1.0, Tone::BarFrame);
    }

    fn ticks(&mut self) {
        for tick in 0..TICKS {
            let angle = f32::from(tick) * TAU / f32::from(TICKS);
            let at = |turn: f32, reach: f32| {
                self.centre + Vector2::from_angle(angle + turn) * self.radius * reach
            };
            if tick % TICKS_PER_STAR == 0 {
                let star = [
                    at(0.0, 0.84),
                    at(0.028, 0.9),
                    at(0.0, 0.96),
                    at(-0.028, 0.9),
                    at(0.0, 0.84),
                ];
                let colour = colour_of(self.canvas, Tone::Accent);
                self.canvas.draw_colored_polygon(&star[..4].into(), colour);
                self.canvas
                    .draw_polyline_ex(&star.into(), colour)
                    .width(0.6)
                    .antialiased(true)
                    .done();
            } else {
                let (from, to) = (at(0.0, 0.88), at(0.0, 0.92));
                let colour = colour_of(self.canvas, Tone::BarFrameTop);
                self.canvas
                    .draw_line_ex(from, to, colour)
                    .width(1.0)
                    .antialiased(true)
                    .done();
            }
        }
    }

    fn disc(&mut self, reach: f32, tone: Tone, alpha: f32) {
        let colour = colour_of(self.canvas, tone).with_alpha(alpha);
        self.canvas
            .draw_circle(self.centre, self.radius * reach, colour);
    }

    fn ring(&mut self, reach: f32, width: f32, tone: Tone) {
        let colour = colour_of(self.canvas, tone);
        self.canvas
            .draw_arc_ex(self.centre, self.radius * reach, 0.0, TAU, 128, colour)
            .width(width)
            .antialiased(true)
            .done();
    }
}
