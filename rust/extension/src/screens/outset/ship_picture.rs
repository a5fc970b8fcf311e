//! The chosen ship, drawn as the sky map draws it.

use campaign::content::Content;
use campaign::view::battle::Look;
use godot::classes::Control;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use crate::boundary::parts::parts;
use crate::screens::map_common::MapLayer;
use crate::ui::bind;
use crate::ui::figure::FigureCache;

/// The room that a ship's figures take, and how far its keel lies below the middle of that.
const EXTENT: Vector2 = Vector2::new(660.0, 540.0);
const KEEL: f32 = 235.0;
/// About the scale that it is drawn at, which sets the weight of its lines.
const USUAL_SCALE: f32 = 0.6;

parts! {
    /// The area that the ship fits into, and the layer in it that draws.
    pub struct ShipPicture {
        berth: Gd<Control> = "Berth",
        layer: Gd<MapLayer> = "ShipLayer",
    }
}

impl ShipPicture {
    /// Draws these looks, one over another.
    pub fn show(&self, content: &Content, looks: &[Look]) {
        let (mut figures, berth) = (FigureCache::default(), self.berth.clone());
        let sprites = Vec::from_iter(
            looks
                .iter()
                .map(|look| figures.sprite(content, look, USUAL_SCALE)),
        );
        bind::connect(
            &berth,
            "resized",
            &self.layer,
            "queue_redraw",
            ConnectFlags::DEFERRED,
        );
        MapLayer::paint(&self.layer, move |neon| {
            let size = berth.get_size();
            let scale = (size.x / EXTENT.x).min(size.y / EXTENT.y);
            let feet = size / 2.0 + Vector2::new(0.0, KEEL * scale);
            for sprite in &sprites {
                sprite.draw(neon, feet, Vector2::splat(scale / USUAL_SCALE), None);
            }
        });
    }
}
