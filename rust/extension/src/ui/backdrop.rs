//! The scenery behind a battle or a story event.

use std::f32::consts::TAU;

use campaign::content::{BackdropDef, BackdropPaint, BackdropShape};
use godot::classes::ArrayMesh;
use godot::prelude::*;
use kernel::dice::Dice;
use kernel::style::Tone;

use crate::boundary::callbacks::Callbacks;
use crate::sources::media;
use crate::ui::figure::{deepened, tinted, vector};
use crate::ui::neon::{NeonDraw, NeonMesh, arc};

/// Half the width and the height that a backdrop is drawn to fill.
const VIEW: Vector2 = Vector2::new(960.0, 440.0);
/// How far the sky and the ground reach, so that they fill a window of any shape.
const FAR: f32 = 3000.0;
const STARS: usize = 260;

/// Draws a battle's sky, landscape and ground. The node's position is the middle of the horizon.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct BattleBackdrop {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base).exit_tree(Self::exit_tree).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    scenery: Option<BackdropDef>,
    /// It is built when it is first drawn.
    mesh: Option<Gd<ArrayMesh>>,
    /// What a mod's picture has to cover, in this node's own space.
    area: Rect2,
}

struct Paints {
    night: Color,
    sky: Color,
    glow: Color,
    white: Color,
}

impl BattleBackdrop {
    fn exit_tree(&mut self) {
        (self.scenery, self.mesh) = (None, None);
    }

    fn draw(&mut self) {
        let mut canvas = self.to_gd().upcast::<Node2D>();
        let picture = self
            .scenery
            .as_ref()
            .and_then(|scenery| media::texture(scenery.picture.as_ref()?));
        if let Some(picture) = &picture {
            let cover = self.area.size / picture.get_size();
            let size = picture.get_size() * cover.x.max(cover.y);
            canvas.draw_texture_rect(
                picture,
                Rect2::new(self.area.center() - size / 2.0, size),
                false,
            );
        }
        let Some((mut neon, scenery)) = NeonDraw::on(&mut canvas).zip(self.scenery.as_ref()) else {
            return;
        };
        self.mesh = self
            .mesh
            .take()
            .or_else(|| Paints::new(&neon, scenery).paint(scenery, picture.is_none()));
        self.mesh
            .iter()
            .for_each(|mesh| neon.mesh(mesh, Transform2D::IDENTITY, 1.0, 1.0));
    }

    pub fn show_scenery(&mut self, scenery: Option<&BackdropDef>) {
        if self.scenery.as_ref().map(|shown| &shown.id) != scenery.map(|scenery| &scenery.id) {
            (self.scenery, self.mesh) = (scenery.cloned(), None);
            self.base_mut().queue_redraw();
        }
    }

    /// Fills a parent of this size, and paints it all again in the present theme.
    pub fn fill(&mut self, size: Vector2) {
        self.mesh = None;
        let horizon = Vector2::new(size.x / 2.0, 0.75 * size.y);
        let scale = (horizon.x / VIEW.x).max(horizon.y / VIEW.y).max(0.1);
        self.area = Rect2::new(-horizon / scale, size / scale);
        let mut base = self.base_mut();
        base.set_position(horizon);
        base.set_scale(Vector2::splat(scale));
        base.queue_redraw();
    }

    /// Puts the horizon at `horizon` in the window, and paints it all again in the present theme.
    pub fn restyle(&mut self, horizon: Vector2) {
        self.mesh = None;
        let scale = (horizon.x / VIEW.x).max(0.8 * horizon.y / VIEW.y).max(0.1);
        self.area = Rect2::new(
            -horizon / scale,
            self.base().get_viewport_rect().size / scale,
        );
        let mut base = self.base_mut();
        base.set_global_position(horizon);
        base.set_scale(Vector2::splat(scale));
        base.queue_redraw();
    }
}

impl Paints {
    fn new(neon: &NeonDraw, scenery: &BackdropDef) -> Self {
        let colour = |token: &str, power| {
            deepened(
                neon.colour_of(token.parse().unwrap_or(Tone::TextDim)),
                power,
            )
        };
        Self {
            night: neon.colour_of(Tone::PageColor),
            sky: colour(&scenery.sky, 2.6),
            glow: colour(&scenery.horizon, 2.2),
            white: neon.colour_of(Tone::Text),
        }
    }

    fn paint(&self, scenery: &BackdropDef, has_sky: bool) -> Option<Gd<ArrayMesh>> {
        let mut mesh = NeonMesh::default();
        if has_sky {
            self.paint_sky_and_ground(&mut mesh);
        }
        scenery
            .shapes
            .iter()
            .for_each(|shape| self.paint_shape(&mut mesh, shape));
        mesh.build()
    }

    fn paint_sky_and_ground(&self, mesh: &mut NeonMesh) {
        let Self {
            night,
            sky,
            glow,
            white,
        } = *self;
        let dusk = tinted(night, sky, 0.24);
        bands(
            mesh,
            &[
                (-FAR, night),
                (-560.0, night),
                (-210.0, dusk),
                (-70.0, tinted(dusk, glow, 0.3)),
                (0.0, tinted(dusk, glow, 0.66)),
            ],
        );
        let mut dice = Dice::new(0, 0);
        for _ in 0..STARS {
            let [x, y, size] = [2400, 700, 100].map(|sides| dice.roll(sides) as f32);
            let centre = Vector2::new(x - 1200.0, -120.0 - y);
            let light = white.with_alpha((0.25 + size / 130.0) * (y / 160.0).min(1.0));
            mesh.radiate(
                centre,
                &arc(centre, 1.4 + (size / 70.0).powi(2), 0.0, TAU),
                light,
                light.with_alpha(0.0),
            );
        }
        let soil = tinted(night, sky, 0.07);
        bands(
            mesh,
            &[
                (0.0, tinted(soil, glow, 0.2)),
                (70.0, tinted(soil, glow, 0.08)),
                (330.0, soil),
                (620.0, night),
                (FAR, night),
            ],
        );
    }

    fn paint_shape(&self, mesh: &mut NeonMesh, shape: &BackdropShape) {
        let Self {
            night,
            sky,
            glow,
            white,
        } = *self;
        let points = Vec::from_iter(shape.points.0.iter().copied().map(vector));
        let distance = f32::from(shape.distance) / 100.0;
        let land = tinted(
            tinted(night, sky, 0.05 + 0.2 * distance),
            glow,
            0.02 + 0.12 * distance,
        );
        let edge = tinted(land, glow, 0.34);
        match (shape.paint, &points[..]) {
            (BackdropPaint::Land, _) => {
                // Mist gathers at the foot of each layer.
                mesh.shade(&points, |point| {
                    tinted(
                        land,
                        glow,
                        0.14 * distance * (1.0 + point.y / 140.0).clamp(0.0, 1.0),
                    )
                });
                mesh.line(&points, false, (0.4, 1.3), edge);
            }
            (BackdropPaint::Facet, _) => mesh.fill(&points, glow.with_alpha(0.1)),
            (BackdropPaint::Line, _) => mesh.line(&points, false, (0.6, 1.3), edge),
            (BackdropPaint::Haze, _) => {
                mesh.fill(&points, tinted(sky, white, 0.45).with_alpha(0.16))
            }
            (BackdropPaint::Light, _) => {
                mesh.line(&points, true, (0.0, 14.0), glow.with_alpha(0.35));
                mesh.fill(&points, tinted(glow, white, 0.4));
            }
            (BackdropPaint::Orb, &[centre, rim, ..]) => {
                let radius = centre.distance_to(rim);
                let (outline, lit) = (
                    arc(centre, radius, 0.0, TAU),
                    tinted(tinted(night, sky, 0.5), white, 0.22),
                );
                mesh.line(&outline, false, (0.0, 0.25 * radius), lit.with_alpha(0.25));
                mesh.radiate(
                    centre - Vector2::splat(0.55 * radius),
                    &outline,
                    lit,
                    tinted(night, sky, 0.13),
                );
                mesh.line(&outline, false, (0.4, 1.3), lit);
            }
            (BackdropPaint::Orb, _) => {}
        }
    }
}

/// Paints a gradient from top to bottom, through a colour at each height.
fn bands(mesh: &mut NeonMesh, stops: &[(f32, Color)]) {
    for (&(top, above), &(bottom, below)) in stops.iter().zip(&stops[1..]) {
        let corners = [(-FAR, top), (FAR, top), (FAR, bottom), (-FAR, bottom)]
            .map(|(x, y)| Vector2::new(x, y));
        mesh.shade(
            &corners,
            |corner| if corner.y == top { above } else { below },
        );
    }
}
