//! Saving and loading a campaign of the usual length, and one ten times as long.

use std::error::Error;
use std::time::{Duration, Instant};

use kernel::content::DiskFiles;
use kernel::store::Reason;
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::content::Content;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::save::{Run, Store};

/// About what a won campaign takes.
const USUAL_WORLDS: usize = 16;
const ROUNDS: usize = 15;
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
        .for_each(|it| it.can_be_caught = false);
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

    let (short, long) = (measure(&usual)?, measure(&run)?);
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

fn measure(run: &Run) -> Result<[f64; 3], Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let store = Store::open(folder.path());
    let median =
        |work: &dyn Fn() -> Result<(), kernel::store::StoreError>| -> Result<f64, Box<dyn Error>> {
            let mut times: Vec<Duration> = Vec::new();
            for _ in 0..ROUNDS {
                let began = Instant::now();
                work()?;
                times.push(began.elapsed());
            }
            times.sort();
            Ok(times[ROUNDS / 2].as_secs_f64() * 1000.0)
        };
    let save = median(&|| store.save("bench", run, Reason::Automatic, 0).map(drop))?;
    let load = median(&|| store.load("bench").map(drop))?;
    let file = folder.path().join("export.json");
    store.export("bench", &file)?;
    Ok([save, load, file.metadata()?.len() as f64 / 1000.0])
}
