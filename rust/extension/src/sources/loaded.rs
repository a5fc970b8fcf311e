//! Remembers the content that has been loaded with mods, for lookups that are given only an id.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use campaign::content::Content;

use super::{content_with_mods, shipped_content};

thread_local! {
    static SWITCHED_ON: RefCell<Option<Rc<Content>>> = RefCell::default();
    static LOADED: RefCell<Vec<Weak<Content>>> = RefCell::default();
}

/// Loads the content with the mods that the player has switched on, and keeps it.
pub fn switch_on(ids: &[String]) -> Rc<Content> {
    let (content, _) = content_with_mods(ids);
    SWITCHED_ON.set((!ids.is_empty()).then(|| Rc::clone(&content)));
    content
}

/// Returns the content with the mods that are switched on.
pub fn switched_on() -> Rc<Content> {
    SWITCHED_ON
        .with_borrow(Clone::clone)
        .unwrap_or_else(shipped_content)
}

/// Wraps newly loaded content, which [`still_loaded`] lists for as long as anything holds it.
pub fn share(content: Content) -> Rc<Content> {
    let content = Rc::new(content);
    LOADED.with_borrow_mut(|loaded| {
        loaded.retain(|earlier| earlier.strong_count() > 0);
        loaded.push(Rc::downgrade(&content));
    });
    content
}

/// Lists the shared content that something still holds, oldest first.
pub fn still_loaded() -> Vec<Rc<Content>> {
    LOADED.with_borrow(|loaded| loaded.iter().filter_map(Weak::upgrade).collect())
}
