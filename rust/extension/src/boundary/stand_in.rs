//! Stands in for a node that a designer has deleted.
//!
//! A stand-in is a node of the right class that never enters the tree. Code fills it in like any
//! other, and the player never sees it, so a screen needs no special case for each missing control.

use godot::classes::ClassDb;
use godot::prelude::*;

/// On a stand-in, the id of the scene that lacks the real node.
const SCENE_META: &str = "starmarch_stands_in";

/// Frees a stand-in along with the scene that holds this.
#[derive(GodotClass)]
#[class(no_init, tool, internal)]
struct StandInKeeper {
    node: Gd<Node>,
}

impl Drop for StandInKeeper {
    fn drop(&mut self) {
        if !super::unloading::has_begun() && self.node.is_instance_valid() {
            self.node.clone().free();
        }
    }
}

/// Returns the stand-in for the node `name` of `scene`, and makes it if there is none yet.
pub fn of<T: Inherits<Node>>(scene: &Gd<Node>, name: &str) -> Option<Gd<T>> {
    let class = T::class_id().to_string_name();
    let key = format!("starmarch_{class}_{}", name.replace('.', "root"));
    if !scene.has_meta(&key) {
        let mut node: Gd<Node> = ClassDb::singleton().instantiate(&class).try_to().ok()?;
        node.set("visible", &false.to_variant());
        let keeper = Gd::from_object(StandInKeeper { node });
        scene.clone().set_meta(&key, &keeper.to_variant());
    }
    let keeper = scene.get_meta(&key).try_to::<Gd<StandInKeeper>>().ok()?;
    let mut node = keeper.bind().node.clone();
    let real_scene = scene_lacking(scene).unwrap_or_else(|| scene.clone());
    node.set_meta(SCENE_META, &real_scene.instance_id().to_variant());
    node.try_cast().ok()
}

/// Returns the scene that `node` stands in for a part of, or `None` if it is a real node.
pub fn scene_lacking(node: &Node) -> Option<Gd<Node>> {
    let id = node.has_meta(SCENE_META).then(|| node.get_meta(SCENE_META));
    Gd::try_from_instance_id(id?.try_to().ok()?).ok()
}
