//! The translations that come with the game, and those that a player has dropped in.

use godot::classes::{DirAccess, ResourceLoader, Translation, TranslationServer};
use godot::prelude::*;

use crate::boundary::load_if_present;

const FOLDERS: [&str; 2] = ["res://locale", "user://locale"];

/// Registers every translation. Godot then uses the one for the system's language, or for
/// `--language`.
pub fn load() {
    for folder in FOLDERS
        .into_iter()
        .filter(|folder| DirAccess::open(*folder).is_some())
    {
        for name in ResourceLoader::singleton()
            .list_directory(folder)
            .as_slice()
        {
            if let Some(translation) = load_if_present::<Translation>(&format!("{folder}/{name}")) {
                TranslationServer::singleton().add_translation(&translation);
            }
        }
    }
}
