//! The node that shows one figure at rest.

use std::f32::consts::TAU;

use campaign::content::{Content, Figure};
use campaign::view::battle::Look;
use godot::classes::Control;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use kernel::style::Tone;

use super::{FigureArt, POSES};
use crate::boundary::callbacks::Callbacks;
use crate::ui::bind;
use crate::ui::neon::{NeonDraw, arc};

/// The room that a person needs with a weapon raised, in a figure's own units.
const ROOM: Vector2 = Vector2::new(230.0, 265.0);
/// The half-width and half-depth of the ring under its feet.
const RING: Vector2 = Vector2::new(78.0, 11.0);

/// A figure as the battle board draws it, standing in the middle of the [Control] that is its parent.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct FigureView {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base)
        .ready(Self::ready)
        .exit_tree(Self::exit_tree)
        .draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    figure: Option<(Figure, Tone)>,
    /// The engine does not keep alive a mesh that it has been told to draw.
    art: Option<FigureArt>,
}

impl FigureView {
    fn ready(&mut self) {
        if let Some(frame) = self.frame() {
            bind::connect(
                &frame,
                "resized",
                &self.to_gd(),
                "queue_redraw",
                ConnectFlags::DEFERRED,
            );
        }
    }

    fn exit_tree(&mut self) {
        self.figure = None;
    }

    fn draw(&mut self) {
        let mut canvas = self.to_gd().upcast::<Node2D>();
        let size = self
            .frame()
            .map(|frame| frame.get_size())
            .unwrap_or_default();
        let Some(((figure, tone), mut neon)) = self.figure.as_ref().zip(NeonDraw::on(&mut canvas))
        else {
            return;
        };
        let scale = (size.x / ROOM.x).min(size.y / ROOM.y);
        if scale <= 0.0 {
            return;
        }
        let feet = Vector2::new(
            size.x / 2.0,
            (size.y + ROOM.y * scale) / 2.0 - 1.5 * RING.y * scale,
        );
        let ring = arc(Vector2::ZERO, 100.0, 0.0, TAU).into_iter();
        let ring = Vec::from_iter(ring.map(|point| feet + point * RING * scale / 100.0));
        neon.tone(*tone, 0.4).stroke(&ring, 0.7);
        let art = FigureArt::new(figure, *tone, scale, &neon);
        let ground =
            Transform2D::from_angle_scale_skew_origin(0.0, Vector2::splat(scale), 0.0, feet);
        art.draw(&mut neon, ground, (&[0.0; POSES], 0.0), 1.0, 1.0);
        self.art = Some(art);
    }

    /// Shows a figure, or hides the control that it stands in.
    pub fn show(view: &Gd<Self>, content: &Content, look: Option<&Look>) {
        let mut view = view.clone();
        let figure = |look: &Look| {
            (
                Figure::compose(&content.battle.figures, &look.figures),
                look.tone,
            )
        };
        view.bind_mut().figure = look.map(figure);
        view.queue_redraw();
        let frame = view.bind().frame();
        frame
            .iter()
            .for_each(|frame| bind::visible(frame, look.is_some()));
    }

    fn frame(&self) -> Option<Gd<Control>> {
        self.base().get_parent()?.try_cast().ok()
    }
}
