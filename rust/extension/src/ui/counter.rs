use godot::classes::Label;
use godot::prelude::*;

use super::motion;
use crate::boundary::callbacks::Callbacks;

const SECONDS: f32 = 0.45;

/// A label whose number counts up or down to each new value.
#[derive(GodotClass)]
#[class(init, tool, base = Label)]
pub struct Counter {
    base: Base<Label>,
    #[init(val = Callbacks::of(&base).exit_tree(Self::exit_tree).process(Self::process))]
    callbacks: Callbacks<Self>,
    from: u64,
    to: Option<u64>,
    seconds: f32,
}

impl Counter {
    fn exit_tree(&mut self) {
        self.to = None;
    }

    fn process(&mut self, delta: f32) {
        if crate::boundary::editor::is_authored(&self.base()) {
            return;
        }
        self.seconds += delta;
        self.show();
    }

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
        let left = (i128::from(self.from) - i128::from(self.to?)) as f32
            * (1.0 - self.seconds / SECONDS).max(0.0);
        Some(self.to?.saturating_add_signed(left as i64))
    }

    fn show(&mut self) {
        let (shown, to) = (self.shown(), self.to);
        self.callbacks.set_process(shown != to);
        if let Some(shown) = shown {
            self.base_mut().set_text(&shown.to_string());
        }
    }
}
