//! What the game does for the web page that it runs in. `docs/browser.md` describes the whole.

mod backup;
mod fields;
mod storage;

use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, SceneTree, Window};
use godot::prelude::*;

use crate::api::GameSession;
use crate::boundary::page;
use crate::sound;

/// Brings back the player's files, and starts to answer the page. Nothing may read `user://` sooner.
pub fn start() {
    // A panic stops the game for good, but what it had written still reaches the browser's storage.
    std::panic::set_hook(Box::new(|panic| {
        storage::store_changes();
        page::call("crashed", vslice![panic.to_string()]);
        // This comes last, since it panics too at anything that was being changed, and so is not whole.
        _ = GameSession::save();
        storage::store_changes();
    }));
    storage::restore();
    if let Some(tree) = tree() {
        tree.signals()
            .process_frame()
            .connect(storage::store_if_written);
    }
    let listener = Callable::from_fn("page_event", |arguments| {
        let words = arguments
            .first()
            .and_then(|words| words.try_to::<VarArray>().ok());
        let word = |index| words.as_ref()?.get(index)?.try_to::<String>().ok();
        handle(&word(0).unwrap_or_default(), word(1));
    });
    let listener = page::bridge("create_callback", vslice![listener]);
    page::call("listen", std::slice::from_ref(&listener));
    // The callback stops working once nothing refers to it, and the page lasts as long as the game.
    std::mem::forget(listener);
}

fn handle(event: &str, detail: Option<String>) {
    match event {
        "answer" => page::answer(detail),
        "save" => save_everything(),
        "paste" => fields::paste(&detail.unwrap_or_default()),
        "keyboard" => fields::report_place(),
        "backup" => {
            save_everything();
            backup::download();
        }
        "instruments" => sound::play_waiting_music(),
        "restore" => backup::choose_and_restore(),
        _ => godot_warn!("The page sent an unknown event, {event}."),
    }
}

/// Saves the campaign and the open character, as when a phone pauses the game.
fn save_everything() {
    if let Some(mut root) = root() {
        root.propagate_notification(NodeNotification::APPLICATION_PAUSED.into());
    }
    storage::store_changes();
}

fn tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

fn root() -> Option<Gd<Window>> {
    tree()?.get_root()
}
