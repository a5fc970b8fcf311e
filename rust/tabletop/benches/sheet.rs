//! Working out a level-20 character who has 200 items equipped.

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use starmarch_tabletop::ability::Ability;
use starmarch_tabletop::command::{Build, GearCommand};
use starmarch_tabletop::content::{Compendium, RULESET};
use starmarch_tabletop::table::Table;

const ITEMS: usize = 200;
const ROUNDS: usize = 501;
const FRAME_MICROSECONDS: f64 = 1e6 / 60.0;
const TARGET: f64 = 0.1;

fn main() -> Result<(), Box<dyn Error>> {
    let base = RULESET.base_in_checkout(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")));
    let mut table = Table::new(Compendium::from_sources(&[&base]).0.into());
    for ability in Ability::ALL {
        table.send(Build::SetScore(ability, 14))?;
    }
    for class in [["paladin"; 6].as_slice(), &["wizard"; 11], &["warlock"; 3]].concat() {
        table.send(Build::LevelUp {
            class: class.into(),
            rolls_hit_points: false,
        })?;
    }
    while let Some(pick) = next_pick(&table) {
        table.send(pick)?;
    }
    let compendium = table.compendium.clone();
    for item in compendium
        .items
        .values()
        .filter(|item| item.rules.is_automated() && !item.is_heading)
        .take(ITEMS)
    {
        table.send(GearCommand::Add {
            item: item.id.clone(),
            base: item.fits.first().cloned(),
        })?;
        // All that the rules allow.
        let serial = table.character.last_serial;
        _ = [
            GearCommand::Equip(serial, true),
            GearCommand::Attune(serial, true),
        ]
        .map(|command| table.send(command));
    }

    let mut times = Vec::from_iter((0..ROUNDS).map(|_| {
        let began = Instant::now();
        let sheet = table.sheet();
        let strikes = Vec::from_iter(
            sheet
                .attack_sources()
                .iter()
                .map(|source| sheet.attack(source)),
        );
        black_box((
            sheet.summary(),
            strikes,
            sheet.pools(),
            sheet.castable_spells(),
            sheet.decisions(),
            sheet.weight_carried(),
        ));
        began.elapsed().as_secs_f64() * 1e6
    }));
    times.sort_by(f64::total_cmp);
    let (median, sheet) = (times[ROUNDS / 2], table.sheet());
    let share = median / FRAME_MICROSECONDS;
    println!(
        "| Items | Attacks | Median time, µs | Share of a 60 Hz frame |\n| --- | --- | --- | --- |"
    );
    println!(
        "| {} | {} | {median:.0} | {share:.3} |",
        sheet.items().count(),
        sheet.attack_sources().len()
    );
    (share < TARGET)
        .then_some(())
        .ok_or(format!("the share is not under {TARGET}").into())
}

fn next_pick(table: &Table) -> Option<Build> {
    let sheet = table.sheet();
    sheet
        .decisions()
        .iter()
        .filter(|decision| decision.is_open())
        .find_map(|decision| {
            let option = sheet
                .options_for(decision)
                .into_iter()
                .find(|option| decision.can_take(option).is_ok())?
                .id;
            Some(Build::Pick {
                decision: decision.key.clone(),
                option,
            })
        })
}
