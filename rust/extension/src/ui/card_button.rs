use godot::classes::{Button, Control, IButton};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

/// A button that grows to hold its first child, which a plain [Button] does not.
#[derive(GodotClass)]
#[class(init, tool, base = Button)]
pub struct CardButton {
    base: Base<Button>,
}

#[godot_api]
impl IButton for CardButton {
    fn ready(&mut self) {
        let card = self.to_gd().upcast::<Control>();
        let Some(mut content) = card
            .get_children()
            .iter_shared()
            .find_map(|child| child.try_cast::<Control>().ok())
        else {
            return;
        };
        self.base_mut()
            .set_custom_minimum_size(content.get_combined_minimum_size());
        // Connected by name, which survives a hot reload in the editor.
        let fit = card.callable("fit").bind(vslice![content]);
        content.connect("minimum_size_changed", &fit);
    }

    /// The size is worked out, so it isn't saved into scenes.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "custom_minimum_size" {
            property.usage = PropertyUsageFlags::NONE;
        }
    }
}

#[godot_api]
impl CardButton {
    #[func]
    fn fit(&mut self, content: Gd<Control>) {
        self.base_mut()
            .set_custom_minimum_size(content.get_combined_minimum_size());
    }
}
