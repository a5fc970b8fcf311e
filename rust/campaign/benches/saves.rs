//! Saving and loading a campaign of the usual length, and one ten times as long.

use std::error::Error;
use std::time::Instant;

use kernel::content::DiskFiles;
use kernel::store::SnapshotReason;
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::content::Content;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::save::{Run, Store};

/// About what a won campaign takes.
const USUAL_WORLDS: usize = 16;
const ROUNDS: usize = 31;
const TARGET: f64 = 12.0;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut content, _) = Content::load(&DiskFiles(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../content").into(),
    ));
    // With no strongholds and no being caught, the bot plays on for as long as it is asked to.
    content.saga.strongholds.clear();
    content
        .saga
        .difficulties
        .iter_mut()
        .for_each(|difficulty| difficulty.can_be_caught = false);
    let mut run = Run::new(trial::start(&content, 1, None, None).ok_or("no campaign")?);
    run.send(&content, &Command::SetDifficulty("gentle".into()))?;
    let (mut bot, mut sent) = (Bot::default(), 0);
    let mut step = |run: &mut Run| -> Result<(), Box<dyn Error>> {
        run.send(
            &content,
            &bot.next(&content, run.campaign())
                .ok_or("the campaign ended")?,
        )?;
        Ok(())
    };
    while run.campaign().worlds_held() < USUAL_WORLDS {
        step(&mut run)?;
        sent += 1;
    }
    let usual = run.clone();
    (0..9 * sent).try_for_each(|_| step(&mut run))?;

    let [short, long] = measure([&usual, &run])?;
    println!(
        "| Measure | {sent} commands | {} commands | Ratio |\n| --- | --- | --- | --- |",
        10 * sent
    );
    let mut is_met = true;
    for ((name, short), long) in ["Save, ms", "Load, ms", "Size, kB"]
        .into_iter()
        .zip(short)
        .zip(long)
    {
        println!("| {name} | {short:.1} | {long:.1} | {:.1} |", long / short);
        is_met &= long / short <= TARGET;
    }
    if is_met {
        Ok(())
    } else {
        Err(format!("a ratio is over {TARGET}").into())
    }
}

/// The two take turns, so that whatever else the machine is doing falls on both alike.
fn measure(runs: [&Run; 2]) -> Result<[[f64; 3]; 2], Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let (store, export) = (
        Store::open(folder.path()),
        folder.path().join("export.json"),
    );
    let mut readings: [[Vec<f64>; 3]; 2] = Default::default();
    for _ in 0..ROUNDS {
        for ((run, slot), [saves, loads, sizes]) in
            runs.iter().zip(["usual", "long"]).zip(&mut readings)
        {
            let began = Instant::now();
            store.save(slot, run, SnapshotReason::Automatic, 0)?;
            saves.push(began.elapsed().as_secs_f64() * 1000.0);
            let began = Instant::now();
            store.load(slot)?;
            loads.push(began.elapsed().as_secs_f64() * 1000.0);
            store.export(slot, &export)?;
            sizes.push(export.metadata()?.len() as f64 / 1000.0);
        }
    }
    Ok(readings.map(|measures| {
        measures.map(|mut all| {
            all.sort_by(f64::total_cmp);
            all[ROUNDS / 2]
        })
    }))
}
