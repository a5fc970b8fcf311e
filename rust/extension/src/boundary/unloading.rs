//! Whether the library is being unloaded.
//!
//! On a hot reload, Godot drops each class's instances as it forgets the class. A `Drop` that then
//! touches a node of a class that is already gone panics, and takes the editor with it.

use std::cell::Cell;

thread_local! {
    static IS_UNLOADING: Cell<bool> = const { Cell::new(false) };
}

pub fn set(is_unloading: bool) {
    IS_UNLOADING.set(is_unloading);
}

/// Returns whether a `Drop` must leave other nodes alone.
pub fn has_begun() -> bool {
    IS_UNLOADING.get()
}
