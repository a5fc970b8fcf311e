//! Tabletop as a library: a first-level fighter, made by commands.

use std::error::Error;

use starmarch_tabletop::ability::Ability;
use starmarch_tabletop::command::Build;
use starmarch_tabletop::content::{Compendium, RULESET};
use starmarch_tabletop::table::Table;

fn main() -> Result<(), Box<dyn Error>> {
    let (compendium, errors) = Compendium::from_sources(&[&RULESET.base_beside_the_crate()]);
    if let Some(error) = errors.into_iter().next() {
        return Err(error.into());
    }
    let mut table = Table::new(compendium.into());
    table.send(Build::SetScore(Ability::Con, 14))?;
    table.send(Build::LevelUp {
        class: "fighter".into(),
        rolls_hit_points: false,
    })?;
    println!("Hit points: {}", table.sheet().value("max_hp"));
    Ok(())
}
