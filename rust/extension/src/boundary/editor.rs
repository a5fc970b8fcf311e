//! Screens run in the editor only as copies, in the addon's preview. The nodes that a designer edits
//! are never touched by code, so nothing of a preview can be saved.

use godot::classes::Engine;
use godot::prelude::*;

/// The addon's preview is in this group.
const PREVIEW_GROUP: &str = "starmarch_preview";

/// Returns whether this code is running inside the Godot editor.
pub fn is_running() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Returns whether `node` is being edited, as opposed to running in the game or in a preview.
pub fn is_authored(node: &Node) -> bool {
    is_running()
        && !std::iter::successors(node.get_parent(), |ancestor| ancestor.get_parent())
            .any(|ancestor| ancestor.is_in_group(PREVIEW_GROUP))
}
