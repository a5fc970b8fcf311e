use godot::classes::notify::NodeNotification;
use godot::classes::{ITimer, Timer};
use godot::prelude::*;

/// Says when to save: at each `timeout`, and at once when the game may be about to be stopped.
#[derive(GodotClass)]
#[class(init, tool, base = Timer)]
pub struct SaveClock {
    base: Base<Timer>,
}

#[godot_api]
impl ITimer for SaveClock {
    fn on_notification(&mut self, what: NodeNotification) {
        // Not the window's own loss of focus: that also comes from inside a handler that opens a pop-up.
        if matches!(
            what,
            NodeNotification::APPLICATION_FOCUS_OUT | NodeNotification::APPLICATION_PAUSED
        ) {
            self.signals().interrupted().emit();
        }
    }
}

#[godot_api]
impl SaveClock {
    /// Emitted when the game loses the focus, or the system pauses it.
    #[signal]
    pub fn interrupted();
}
