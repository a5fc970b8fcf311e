//! The attack clock.

use campaign::battle::view::{AttackClock, Urgency};
use godot::classes::{Control, Label, ProgressBar, Tween};
use godot::prelude::*;
use kernel::style::Tone;

use crate::boundary::parts::parts;
use crate::theme::is_monochrome;
use crate::ui::{Emblem, bind, motion};

const BLINK_SECONDS: f64 = 0.5;
const BLINK_OPACITY: f32 = 0.25;

parts! {
    pub struct AttackClockParts {
        root: Gd<Control> = ".",
        face: Gd<Emblem> = "Face",
        caption: Gd<Label> = "Caption",
        bar: Gd<ProgressBar> = "Bar",
    }
}

pub struct AttackClockPanel {
    parts: AttackClockParts,
    blink: Option<Gd<Tween>>,
}

impl AttackClockPanel {
    pub fn new(parts: AttackClockParts) -> Self {
        Self { parts, blink: None }
    }

    pub fn bind(&mut self, clock: &AttackClock) {
        let AttackClockParts {
            root,
            face,
            caption,
            bar,
        } = &self.parts;
        let (tone, meter) = match clock.urgency {
            Urgency::Calm => (Tone::Good, "GoodMeter"),
            Urgency::Near => (Tone::Accent, ""),
            Urgency::Close => (Tone::Danger, "DangerMeter"),
        };
        Emblem::tint(face, tone);
        bind::variation(bar, meter);
        motion::fill(bar, clock.reading);
        bind::label(caption, &clock.caption);
        bind::hint(root, &clock.hint);

        if let Some(mut blink) = self.blink.take() {
            blink.kill();
            bind::opacity(root, 1.0);
        }
        // Where danger has no colour of its own it blinks, and if it may not blink it changes shape.
        if clock.is_critical && is_monochrome(root) {
            self.blink = motion::blink(root, BLINK_OPACITY, BLINK_SECONDS);
        }
        let is_alarm = clock.is_critical && self.blink.is_none();
        face.clone()
            .bind_mut()
            .show(if is_alarm { "ui/alarm" } else { "ui/clock" });
        bind::variation(
            root,
            if is_alarm {
                "DarkTileAlarm"
            } else {
                "DarkTile"
            },
        );
    }
}
