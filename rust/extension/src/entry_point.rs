//! What Godot calls when it loads and unloads the library.

#![allow(
    unsafe_code,
    reason = "godot-rust makes the entry point an unsafe trait"
)]

use godot::prelude::*;

use crate::{boundary, languages, sources, ui};

struct Starmarch;

#[gdextension]
unsafe impl ExtensionLibrary for Starmarch {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::MainLoop && !boundary::editor::is_running() {
            languages::load();
        }
    }

    fn on_stage_deinit(_stage: InitStage) {
        boundary::parts::release_scenes();
        boundary::scene_pool::disable();
        ui::release_faces();
        sources::media::release();
    }
}
