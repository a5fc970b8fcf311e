use campaign::common::tables::{Calling, Race, Table};
use godot::classes::Control;
use godot::prelude::*;

use super::{Emblem, bind, motion};
use crate::boundary::parts::parts;

parts! {
    /// The nodes of `Portrait.tscn`, which shows a race's face with a calling's badge.
    pub struct Portrait {
        face: Gd<Emblem> = "Face",
        badge: Gd<Control> = "Badge",
        tool: Gd<Emblem> = "Tool",
    }
}

impl Portrait {
    /// Shows a race and a calling, fading in whichever has changed.
    pub fn bind(&self, race: Option<Race>, calling: Option<Calling>) {
        fade_to_picture(&self.face, &format!("races/{}", race.map_or("", Race::id)));
        fade_to_picture(
            &self.tool,
            &format!("callings/{}", calling.map_or("", Calling::id)),
        );
        bind::visible(&self.badge, calling.is_some());
    }
}

fn fade_to_picture(emblem: &Gd<Emblem>, name: &str) {
    if emblem.clone().bind_mut().show(name) {
        motion::fade_in(emblem);
    }
}
