//! What the sky screen shows: the planets, the objective, the resources and the build menu.

mod build;
mod objective;
mod planet;
mod production;
mod resources;

pub use self::build::{BuildInfo, BuildOption, built_news, status};
pub use self::objective::ObjectiveView;
pub use self::planet::{PlanetCard, PlanetFact, PlanetView};
pub use self::resources::ResourcesView;
