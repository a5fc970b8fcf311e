//! The control that draws a face.

mod cache;
mod palette;
mod picture;

use std::f32::consts::TAU;

use campaign::content::FaceDef;
use campaign::view::face::Face;
use godot::classes::object::ConnectFlags;
use godot::classes::{Control, Engine, ImageTexture};
use godot::prelude::*;

pub use self::cache::release as release_faces;
use self::palette::Palette;
use self::picture::Picture;
use crate::boundary::callbacks::Callbacks;
use crate::sources;

/// Below this the round outline collapses into a polygon that the engine refuses to draw.
const SMALLEST_SIDE: f32 = 8.0;
/// A face up to this wide is shown without its shoulders.
const CLOSE_SIDE: f32 = 100.0;
const MAX_TEXTURE_SIDE: f32 = 1024.0;
const OUTLINE_POINTS: u8 = 64;
const OUTLINE_WIDTH: f32 = 1.0;

/// A face in ink on a ground of its own, as the largest square that fits in the middle of its
/// rectangle. In the editor it shows a sample.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct FaceView {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base).exit_tree(Self::exit_tree).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    /// Whether the square is cut to a circle.
    #[export]
    #[var(set)]
    round: bool,
    /// The face as it was last drawn, or null if there is none.
    #[var(no_set)]
    texture: Option<Gd<ImageTexture>>,
    face: Option<Face>,
}

impl FaceView {
    fn exit_tree(&mut self) {
        (self.face, self.texture) = (None, None);
    }

    fn draw(&mut self) {
        let size = self.base().get_size();
        let side = size.x.min(size.y);
        let face = self.face.clone().or_else(editor_sample);
        let Some(face) = face.filter(|_| side >= SMALLEST_SIDE) else {
            self.texture = None;
            return;
        };
        let picture = Picture {
            palette: Palette::new(&self.base(), &face),
            face,
            side: self.texture_side(side),
            is_close: side <= CLOSE_SIDE,
        };
        match cache::texture(&picture) {
            Ok(texture) => self.texture = texture,
            Err(cache::Busy) => self.redraw_next_frame(),
        }
        let square = Rect2::new((size - Vector2::splat(side)) / 2.0, Vector2::splat(side));
        self.draw_plate(square, picture.palette.ink);
    }
}

#[godot_api]
impl FaceView {
    #[func]
    fn set_round(&mut self, round: bool) {
        self.round = round;
        self.base_mut().queue_redraw();
    }
}

impl FaceView {
    /// Shows a face, or nothing.
    pub fn show(view: &Gd<Self>, face: Option<&Face>) {
        let mut view = view.clone();
        if view.bind().face.as_ref() != face {
            view.bind_mut().face = face.cloned();
            view.queue_redraw();
        }
    }

    /// It asks the tree, since a screen under a hint or the pause menu doesn't process.
    fn redraw_next_frame(&self) {
        let redraw = self.base().callable("queue_redraw");
        let mut tree = self.base().get_tree();
        if !tree.is_connected("process_frame", &redraw) {
            tree.connect_flags("process_frame", &redraw, ConnectFlags::ONE_SHOT);
        }
    }

    /// Returns the side in window pixels, rounded up so that a resize seldom paints the face again.
    fn texture_side(&self, side: f32) -> u16 {
        let viewport = self.base().get_viewport();
        let scale = viewport.map_or(1.0, |viewport| viewport.get_final_transform().scale().x);
        let step = if side <= CLOSE_SIDE { 8.0 } else { 64.0 };
        ((side * scale / step).ceil() * step).clamp(step, MAX_TEXTURE_SIDE) as u16
    }

    fn draw_plate(&mut self, square: Rect2, ink: Color) {
        let Some(texture) = self.texture.clone() else {
            return;
        };
        let mut outline = if self.round {
            let angle = |point| f32::from(point) * TAU / f32::from(OUTLINE_POINTS);
            let at = |point| (Vector2::ONE + Vector2::from_angle(angle(point))) / 2.0;
            (0..OUTLINE_POINTS).map(at).collect()
        } else {
            vec![Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN]
        };
        let placed = |outline: &[Vector2]| -> PackedVector2Array {
            let place = |&point| square.position + square.size * point;
            outline.iter().map(place).collect()
        };
        let is_round = self.round;
        let mut canvas = self.base_mut();
        canvas
            .draw_polygon_ex(&placed(&outline), &PackedColorArray::new())
            .uvs(&outline.as_slice().into())
            .texture(&texture)
            .done();
        outline.extend_from_within(..2);
        canvas
            .draw_polyline_ex(&placed(&outline), ink)
            .width(OUTLINE_WIDTH)
            .antialiased(is_round)
            .done();
    }
}

fn editor_sample() -> Option<Face> {
    let content = Engine::singleton()
        .is_editor_hint()
        .then(sources::shipped_content)?;
    let sample = FaceDef {
        race: content.races.first()?.id.clone(),
        seed: 0,
        parts: Vec::new(),
    };
    Some(Face::written(&content, &sample))
}
