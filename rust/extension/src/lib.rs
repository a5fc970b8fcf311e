//! Starmarch's GDExtension: the only crate that knows Godot.
//!
//! - `boundary` converts between engine values and plain Rust.
//! - `tables`, `content_db`, `creation`, `state`, `tabletop_api`, `world_gen` and `build_controller` are the
//!   classes that scripts call.
//! - `screens` bind views from the rules into authored scenes, with the help of `ui`.
//! - `sources` finds the content and the mods, `languages` the translations, and `editor` is what the editor addon calls.
//! - `theme` turns a style into a `Theme`, and `sound` synthesises everything that is heard.

mod boundary;
mod build_controller;
mod content_db;
mod creation;
#[cfg(feature = "editor-tools")]
mod editor;
mod languages;
#[cfg(feature = "panic-probe")]
mod panic_probe;
mod screens;
mod settings;
mod sound;
mod sources;
mod state;
mod tables;
mod tabletop_api;
mod theme;
mod ui;
mod world_gen;

use godot::prelude::*;

struct Starmarch;

#[gdextension]
unsafe impl ExtensionLibrary for Starmarch {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::MainLoop && !boundary::editor::is_running() {
            languages::load();
        }
    }

    fn on_stage_deinit(_stage: InitStage) {
        boundary::release_keys();
        boundary::parts::release_scenes();
        boundary::spares::stop_keeping();
    }
}
