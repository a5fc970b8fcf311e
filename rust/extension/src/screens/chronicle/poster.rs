//! Lays the whole chronicle out off screen, and saves that as a picture.

use campaign::view::chronicle::ChronicleView;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Control, DisplayServer, Label, SubViewport};
use godot::prelude::*;
use kernel::text;
use kernel::text::Text;

use super::route_map::RouteMap;
use super::tale::Tale;
use crate::boundary::parts::{Part, parts};
use crate::ui::{Emblem, bind};

const SCENE: &str = "res://scenes/saga/Poster.tscn";
/// The tallest picture that every graphics card can draw. A longer chronicle is shrunk to it.
const MAX_HEIGHT: f32 = 8192.0;
/// Wrapped text takes some frames to find its height, and the picture one more to be drawn.
const FRAMES_TO_SETTLE: u32 = 8;

parts! {
    struct Parts {
        root: Gd<Control> = ".",
        emblem: Gd<Emblem> = "Emblem",
        route: Gd<RouteMap> = "Route",
        tally: Gd<Label> = "Tally",
        tale: Tale = ".",
    }
}

/// A picture of the chronicle that is being made.
pub struct Poster {
    viewport: Gd<SubViewport>,
    root: Gd<Control>,
    frames: u32,
}

impl Poster {
    /// Begins to lay the chronicle out in `viewport`.
    pub fn begin(viewport: &Gd<SubViewport>, view: &ChronicleView) -> Option<Self> {
        let mut parts = Parts::spawn(SCENE, viewport)?;
        parts.emblem.bind_mut().show(&view.emblem);
        parts.route.bind_mut().show_route(view.route.clone());
        bind::label(&parts.tally, &view.tally);
        parts.tale.fill(view);
        Some(Self {
            viewport: viewport.clone(),
            root: parts.root,
            frames: 0,
        })
    }

    /// Call it once a frame. It returns `None` until the picture is ready, and then its PNG bytes or
    /// why there are none.
    pub fn develop(&mut self) -> Option<Result<Vec<u8>, Text>> {
        self.frames += 1;
        if !self.root.is_instance_valid() || !self.viewport.is_instance_valid() {
            return Some(Err(text!("It was interrupted.")));
        }
        if self.frames < FRAMES_TO_SETTLE {
            self.root.reset_size();
            let size = self.root.get_size();
            let scale = (MAX_HEIGHT / size.y).min(1.0);
            self.root.set_scale(Vector2::splat(scale));
            if self.frames + 2 >= FRAMES_TO_SETTLE {
                self.viewport.set_size((size * scale).to_vector2i());
                self.viewport.set_update_mode(UpdateMode::ONCE);
            }
            return None;
        }
        let can_draw = DisplayServer::singleton().get_name() != "headless";
        let texture = self.viewport.get_texture().filter(|_| can_draw);
        let image = texture.and_then(|texture| texture.get_image());
        self.root.queue_free();
        self.viewport.set_size(Vector2i::splat(2));
        let bytes = image.map(|image| image.save_png_to_buffer().to_vec());
        Some(bytes.ok_or(text!("There is no display to draw it with.")))
    }
}
