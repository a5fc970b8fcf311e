//! Starmarch's GDExtension: the only crate that knows Godot.
//!
//! - `boundary` converts between engine values and plain Rust.
//! - `api` holds the classes that scripts call.
//! - `screens` bind views from the rules into authored scenes, with the help of `ui`.
//! - `sources` finds the content and the mods, `languages` the translations, and `editor` is what the editor addon calls.
//! - `theme` turns a style into a `Theme`, and `sound` synthesises everything that is heard.

#![deny(unsafe_code)]

mod api;
mod boundary;
#[cfg(feature = "editor-tools")]
mod editor;
mod entry_point;
mod languages;
#[cfg(feature = "panic-probe")]
mod panic_probe;
mod screens;
mod sound;
mod sources;
mod theme;
mod ui;
