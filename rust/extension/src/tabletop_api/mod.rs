//! Tabletop for scripts and its screen.

mod dice;
mod sheet;
mod shelf;

pub use self::sheet::TabletopSheet;
pub use self::shelf::GameShelf;
