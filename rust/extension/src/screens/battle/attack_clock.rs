//! The panel that shows the battle's attack clock.

use campaign::view::battle::{AttackClock, Urgency};
use godot::classes::{Control, Label, ProgressBar, Tween};
use godot::prelude::*;
use kernel::style::Tone;

use crate::boundary::parts::parts;
use crate::theme::is_monochrome;
use crate::ui::{Emblem, bind, motion};

const BLINK_SECONDS: f64 = 0.5;
const BLINK_OPACITY: f32 = 0.25;

parts! {
    /// The nodes of the attack clock.
    pub struct AttackClockParts {
        root: Gd<Control> = ".",
        face: Gd<Emblem> = "Face",
        caption: Gd<Label> = "Caption",
        bar: Gd<ProgressBar> = "Bar",
    }
}

/// Shows the attack clock, and draws attention to it when it is critical.
pub struct AttackClockPanel {
    parts: AttackClockParts,
    blink: Option<Gd<Tween>>,
}

impl AttackClockPanel {
    /// Wraps the clock's nodes.
    pub fn new(parts: AttackClockParts) -> Self {
        Self { parts, blink: None }
    }

    /// Shows the clock's current reading.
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
        // In a monochrome style danger has no colour, so the clock blinks. Under reduced motion it
        // changes its icon instead.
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
