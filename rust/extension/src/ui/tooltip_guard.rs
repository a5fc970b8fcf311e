use godot::classes::PopupPanel;
use godot::prelude::*;

/// Puts the engine's tooltips away before they are drawn: they don't wrap, and [HintLine] shows their text.
///
/// A long delay would do that too, but each move of the mouse starts a timer that lives as long as the delay.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct TooltipGuard {
    base: Base<Node>,
}

#[godot_api]
impl INode for TooltipGuard {
    fn ready(&mut self) {
        let guard = self.base().callable("dismiss");
        self.base().get_tree().connect("node_added", &guard);
    }
}

#[godot_api]
impl TooltipGuard {
    /// The engine dismisses a tooltip that the mouse enters.
    #[func]
    fn dismiss(&self, added: Gd<Node>) {
        if let Ok(popup) = added.try_cast::<PopupPanel>()
            && popup.get_theme_type_variation() == "TooltipPanel"
        {
            popup.signals().mouse_entered().emit();
        }
    }
}
