use godot::classes::PopupPanel;
use godot::prelude::*;

use crate::boundary::callbacks::Callbacks;

/// Hides the engine's tooltips before they are drawn, because they don't wrap and [HintLine]
/// already shows their text.
///
/// A long tooltip delay would also hide them, but each mouse move starts a timer that lives as long
/// as the delay.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct TooltipGuard {
    base: Base<Node>,
    #[init(val = Callbacks::of(&base).ready(Self::ready))]
    _callbacks: Callbacks<Self>,
}

impl TooltipGuard {
    fn ready(&mut self) {
        let guard = self.base().callable("dismiss");
        self.base().get_tree().connect("node_added", &guard);
    }
}

#[godot_api]
impl TooltipGuard {
    /// Hides a new tooltip by telling the engine that the mouse has entered it.
    #[func]
    fn dismiss(&self, added: Gd<Node>) {
        if let Ok(popup) = added.try_cast::<PopupPanel>()
            && popup.get_theme_type_variation() == "TooltipPanel"
        {
            popup.signals().mouse_entered().emit();
        }
    }
}
