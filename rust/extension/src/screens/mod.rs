//! One class for each screen. A screen sends choices and shows views; `game` strings them together.

mod battle;
mod chronicle;
mod creation;
mod encounter;
mod folio;
mod game;
mod mods;
mod opening;
mod outset;
mod saves;
mod settings;
mod sky;
mod surface;
mod tabletop;
mod title;
mod voyage;
