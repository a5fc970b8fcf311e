use godot::prelude::*;

/// A landscape window smaller than this either way is compact.
const ROOMY: Vector2 = Vector2::new(1600.0, 900.0);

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
        for key in self
            .compact
            .keys_shared()
            .chain(self.portrait.keys_shared())
        {
            self.authored.set(&key, &parent.get(&key.to_string()));
        }
        viewport
            .signals()
            .size_changed()
            .connect_other(&self.to_gd(), Self::apply);
        self.apply();
    }
}

impl LayoutVariant {
    fn apply(&mut self) {
        let (Some(mut parent), Some(viewport)) =
            (self.base().get_parent(), self.base().get_viewport())
        else {
            return;
        };
        let size = viewport.get_visible_rect().size;
        let is_portrait = size.y > size.x;
        let is_compact = is_portrait || size.x < ROOMY.x || size.y < ROOMY.y;
        for (key, authored) in self.authored.iter_shared() {
            let portrait = self.portrait.get(&key).filter(|_| is_portrait);
            let compact = self.compact.get(&key).filter(|_| is_compact);
            parent.set(&key.to_string(), &portrait.or(compact).unwrap_or(authored));
        }
    }
}
