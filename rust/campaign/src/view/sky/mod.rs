//! What the sky screen shows: the planets and the ships, the objective, the resources, and the menus
//! for building, sailing, resting and the ship.

mod build;
mod course;
mod hunt;
mod objective;
mod planet;
mod production;
mod resources;
mod rest;
mod ship;
mod ships;

pub use self::build::{BuildInfo, BuildOption, built_news, status};
pub(crate) use self::course::leagues_text;
pub use self::course::{destinations_menu, passage_menu};
pub use self::hunt::HuntView;
pub use self::objective::ObjectiveView;
pub use self::planet::{PlanetCard, PlanetFact, PlanetView};
pub use self::resources::ResourcesView;
pub use self::rest::rest_menu;
pub(crate) use self::ship::ability_text;
pub use self::ship::{ship_looks, ship_menu};
pub use self::ships::{ShipView, ships};
