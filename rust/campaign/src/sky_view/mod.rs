//! What the sky screen shows: the planets, the ledger and the build menu.

pub mod build;
mod ledger;
mod planet;

pub use self::ledger::LedgerView;
pub use self::planet::{Fact, PlanetCard, PlanetView};
