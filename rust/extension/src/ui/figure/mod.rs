//! Draws the jointed figures that content defines.

mod art;
mod cache;
mod palette;
mod view;

pub use self::art::{FigureArt, POSES};
pub use self::cache::{FigureCache, Sprite};
pub use self::palette::{deepened, tinted, vector};
pub use self::view::FigureView;
