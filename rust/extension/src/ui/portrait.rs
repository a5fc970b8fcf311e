use campaign::common::tables::{Calling, Table};
use campaign::view::face::Face;
use godot::classes::Control;
use godot::prelude::*;

use super::{Emblem, FaceView, bind, motion};
use crate::boundary::parts::parts;

parts! {
    /// The nodes of `Portrait.tscn`, which shows a face with a calling's badge.
    pub struct Portrait {
        face: Gd<FaceView> = "Face",
        badge: Gd<Control> = "Badge",
        tool: Gd<Emblem> = "Tool",
    }
}

impl Portrait {
    /// Shows a face and a calling, fading the calling in if it has changed.
    pub fn bind(&self, face: Option<&Face>, calling: Option<Calling>) {
        FaceView::show(&self.face, face);
        let picture = format!("callings/{}", calling.map_or("", Calling::id));
        if self.tool.clone().bind_mut().show(&picture) {
            motion::fade_in(&self.tool);
        }
        bind::visible(&self.badge, calling.is_some());
    }
}
