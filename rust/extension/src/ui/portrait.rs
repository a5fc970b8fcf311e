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
    /// Shows a face and a calling's emblem, fading the emblem in if it has changed.
    pub fn bind(&self, face: Option<&Face>, emblem: Option<&str>) {
        FaceView::show(&self.face, face);
        if self
            .tool
            .clone()
            .bind_mut()
            .show(emblem.unwrap_or_default())
        {
            motion::fade_in(&self.tool);
        }
        bind::visible(&self.badge, emblem.is_some());
    }
}
