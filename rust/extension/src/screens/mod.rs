//! One class for each screen. A screen sends choices and shows views; `game` strings them together.

mod battle;
mod character_and_camp;
mod chronicle;
pub(crate) mod creation;
mod encounter;
mod game;
mod hall;
mod map_common;
mod mods;
mod offer;
mod opening;
mod outset;
mod saves;
mod settings;
mod sky;
mod surface;
mod tabletop;
mod title;

#[cfg(feature = "editor-tools")]
pub use self::{battle::BoardLayout, surface::SurfacePicture};
