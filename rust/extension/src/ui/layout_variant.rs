use godot::classes::Control;
use godot::prelude::*;

use crate::theme::text_scale_of;

/// A landscape window smaller than this either way is compact. Larger text needs more.
const ROOMY: Vector2 = Vector2::new(1600.0, 900.0);
/// The same for the shorter side of a cramped window.
const CRAMPED: f32 = 640.0;

/// Changes properties of its parent while the window is small or upright. The parent as
/// authored is the layout for a roomy landscape window.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct LayoutVariant {
    base: Base<Node>,
    /// Property values for any window that is not roomy, portrait ones included.
    #[export]
    compact: VarDictionary,
    /// Property values for a window taller than it is wide. They win over `compact`.
    #[export]
    portrait: VarDictionary,
    /// Property values for a window that is too small for the size of its text. They win over both.
    #[export]
    cramped: VarDictionary,
    /// As `cramped`, for portrait alone. They win over all.
    #[export]
    cramped_portrait: VarDictionary,
    authored: VarDictionary,
}

#[godot_api]
impl INode for LayoutVariant {
    fn ready(&mut self) {
        if super::editor::is_authored(&self.base()) {
            return;
        }
        let (Some(parent), Some(viewport)) = (self.base().get_parent(), self.base().get_viewport())
        else {
            return;
        };
        let variants = [
            &self.compact,
            &self.portrait,
            &self.cramped,
            &self.cramped_portrait,
        ];
        for key in variants.into_iter().flat_map(|it| it.keys_shared()) {
            self.authored.set(&key, &parent.get(&key.to_string()));
        }
        viewport
            .signals()
            .size_changed()
            .connect_other(&self.to_gd(), Self::apply);
        if parent.is_class("Control") {
            super::bind::later(&parent, "theme_changed", &self.to_gd(), "apply");
        }
        self.apply();
    }
}

#[godot_api]
impl LayoutVariant {
    #[func]
    fn apply(&mut self) {
        let (Some(mut parent), Some(viewport)) =
            (self.base().get_parent(), self.base().get_viewport())
        else {
            return;
        };
        let text_scale = parent
            .clone()
            .try_cast::<Control>()
            .map_or(1.0, |it| text_scale_of(&it));
        let size = viewport.get_visible_rect().size / text_scale;
        let is_portrait = size.y > size.x;
        let is_compact = is_portrait || size.x < ROOMY.x || size.y < ROOMY.y;
        let is_cramped = size.x.min(size.y) < CRAMPED;
        let variants = [
            (&self.cramped_portrait, is_cramped && is_portrait),
            (&self.cramped, is_cramped),
            (&self.portrait, is_portrait),
            (&self.compact, is_compact),
        ];
        for (key, authored) in self.authored.iter_shared() {
            let value = variants
                .iter()
                .find_map(|(values, holds)| values.get(&key).filter(|_| *holds));
            let (key, value) = (
                StringName::from(&key.to_string()),
                value.unwrap_or(authored),
            );
            // Setting a theme's property, even to the same value, would call this again.
            if parent.get(&key) != value {
                parent.set(&key, &value);
            }
        }
    }
}
