//! One class for each screen. A screen sends choices and shows views; `game` strings them together.

mod battle;
mod creation;
mod folio;
mod game;
mod opening;
mod settings;
mod sky;
mod surface;
mod title;
mod voyage;
