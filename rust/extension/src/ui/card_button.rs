use godot::classes::object::ConnectFlags;
use godot::classes::{Button, Control, IButton};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::{first_control_in, fit_to_anchors};

/// A button that grows to hold its first child, which a plain [Button] does not.
#[derive(GodotClass)]
#[class(init, tool, base = Button)]
pub struct CardButton {
    base: Base<Button>,
    #[init(val = Callbacks::of(&base).ready(Self::ready).draw(Self::draw))]
    _callbacks: Callbacks<Self>,
}

#[godot_api]
impl IButton for CardButton {
    /// The size is worked out, so it isn't saved into scenes.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "custom_minimum_size" {
            property.usage = PropertyUsageFlags::NONE;
        }
    }
}

impl CardButton {
    fn ready(&mut self) {
        // Connected by name, which survives a hot reload in the editor.
        let fit = self.base().callable("fit");
        if let Some(mut content) = self.content() {
            content.connect("minimum_size_changed", &fit);
            // That signal is skipped when a size changes and changes back within a frame.
            if content.has_signal("sort_children") {
                content.connect_flags("sort_children", &fit, ConnectFlags::DEFERRED);
            }
        }
        self.fit();
    }

    /// Text that wrapped while the card was hidden changes its size with no signal.
    fn draw(&mut self) {
        self.base_mut().call_deferred("fit", &[]);
    }
}

#[godot_api]
impl CardButton {
    /// Resizes the button to fit its content.
    #[func]
    fn fit(&mut self) {
        let size = self
            .content()
            .map(|content| content.get_combined_minimum_size());
        self.base_mut()
            .set_custom_minimum_size(size.unwrap_or_default());
        self.content().into_iter().for_each(fit_to_anchors);
    }
}

impl CardButton {
    fn content(&self) -> Option<Gd<Control>> {
        first_control_in(&self.base())
    }
}
