use std::hash::{DefaultHasher, Hash, Hasher};

use campaign::common::motion::Point;
use godot::prelude::*;

use crate::boundary::callbacks::Callbacks;
use crate::ui::neon::{NeonDraw, NeonMesh};

type Painter = Box<dyn FnMut(&mut NeonDraw)>;

/// One layer of the sky map or the surface. Its screen tells it what to draw.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct MapLayer {
    base: Base<Node2D>,
    #[init(val = Callbacks::of(&base).exit_tree(Self::exit_tree).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
    painter: Option<Painter>,
}

impl MapLayer {
    fn exit_tree(&mut self) {
        self.painter = None;
    }

    fn draw(&mut self) {
        let mut canvas = self.to_gd().upcast::<Node2D>();
        if let Some((painter, mut neon)) = self.painter.as_mut().zip(NeonDraw::on(&mut canvas)) {
            painter(&mut neon);
        }
    }

    /// Has `painter` draw the layer, now and whenever the engine asks. It must keep any mesh that it
    /// draws.
    pub fn paint(layer: &Gd<Self>, painter: impl FnMut(&mut NeonDraw) + 'static) {
        let mut layer = layer.clone();
        layer.bind_mut().painter = Some(Box::new(painter));
        layer.queue_redraw();
    }

    /// Draws one mesh, which `build` fills.
    pub fn paint_mesh(layer: &Gd<Self>, build: impl Fn(&mut NeonMesh, &NeonDraw) + 'static) {
        // The engine does not keep alive a mesh that it has been told to draw.
        let mut kept = Vec::new();
        Self::paint(layer, move |neon| {
            let mut mesh = NeonMesh::default();
            build(&mut mesh, neon);
            kept.clear();
            kept.extend(mesh.build());
            for mesh in &kept {
                neon.mesh(mesh, Transform2D::IDENTITY, 1.0, 1.0);
            }
        });
    }
}

/// Returns a number from 0 to 1 that depends only on a place and a count, to vary a drawing by.
pub fn scatter(place: Point, count: usize) -> f32 {
    let mut hasher = DefaultHasher::new();
    (place, count).hash(&mut hasher);
    f32::from(hasher.finish() as u16) / f32::from(u16::MAX)
}
