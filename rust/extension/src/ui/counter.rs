use godot::classes::{ILabel, Label};
use godot::prelude::*;

use super::motion;

const SECONDS: f64 = 0.45;

/// A label whose number counts up or down to each new value.
#[derive(GodotClass)]
#[class(init, tool, base = Label)]
pub struct Counter {
    base: Base<Label>,
    from: u64,
    to: Option<u64>,
    seconds: f64,
}

#[godot_api]
impl ILabel for Counter {
    fn exit_tree(&mut self) {
        self.to = None;
    }

    fn process(&mut self, delta: f64) {
        if crate::boundary::editor::is_authored(&self.base()) {
            return;
        }
        self.seconds += delta;
        self.show();
    }
}

impl Counter {
    /// Counts from one value to another.
    pub fn count(&mut self, from: u64, to: u64) {
        (self.from, self.to) = (from, Some(to));
        self.seconds = if motion::is_reduced() { SECONDS } else { 0.0 };
        self.show();
    }

    /// Counts from the value that is showing. The first value is shown at once.
    pub fn count_to(&mut self, to: u64) {
        if self.to != Some(to) {
            self.count(self.shown().unwrap_or(to), to);
        }
    }

    fn shown(&self) -> Option<u64> {
        let left = (i128::from(self.from) - i128::from(self.to?)) as f64
            * (1.0 - self.seconds / SECONDS).max(0.0);
        Some(self.to?.saturating_add_signed(left as i64))
    }

    fn show(&mut self) {
        let (shown, to) = (self.shown(), self.to);
        let mut label = self.base_mut();
        label.set_process(shown != to);
        if let Some(shown) = shown {
            label.set_text(&shown.to_string());
        }
    }
}
