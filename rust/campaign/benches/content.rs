//! Checking and loading the shipped content, and ten times as much.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use kernel::content::{ContentSource, Layout, parse_value};
use peak_alloc::PeakAlloc;
use starmarch_campaign::content::Content;
use starmarch_campaign::ruleset::RULESET;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const ROUNDS: usize = 31;
const TARGET: f64 = 12.0;

fn main() -> Result<(), Box<dyn Error>> {
    let base = RULESET.base_in_checkout(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")));
    let copies = (1..10)
        .map(|number| copy_of(&base, number))
        .collect::<Result<Vec<_>, _>>()?;
    let sets = [vec![&base], [&base].into_iter().chain(&copies).collect()];
    let mut readings: [[Vec<f64>; 3]; 2] = Default::default();
    for _ in 0..ROUNDS {
        for (sources, [times, peaks, sizes]) in sets.iter().zip(&mut readings) {
            MEMORY.reset_peak_usage();
            let (began, before) = (Instant::now(), MEMORY.current_usage());
            RULESET
                .check(sources)
                .errors()
                .into_iter()
                .next()
                .map_or(Ok(()), Err)?;
            std::hint::black_box(Content::from_sources(sources));
            times.push(began.elapsed().as_secs_f64() * 1000.0);
            peaks.push((MEMORY.peak_usage() - before) as f64 / 1000.0);
            sizes.push(
                sources
                    .iter()
                    .flat_map(|source| source.files.values())
                    .map(|bytes| bytes.len() as f64 / 1000.0)
                    .sum(),
            );
        }
    }
    let [once, tenfold] = readings.map(|measures| {
        measures.map(|mut all| {
            all.sort_by(f64::total_cmp);
            all[ROUNDS / 2]
        })
    });
    println!("| Measure | Shipped | With nine copies | Ratio |\n| --- | --- | --- | --- |");
    for ((name, once), tenfold) in ["Check and load, ms", "Peak memory, kB", "Files, kB"]
        .into_iter()
        .zip(once)
        .zip(tenfold)
    {
        println!(
            "| {name} | {once:.1} | {tenfold:.1} | {:.1} |",
            tenfold / once
        );
    }
    let is_met = once
        .iter()
        .zip(tenfold)
        .all(|(once, tenfold)| tenfold / once <= TARGET);
    is_met
        .then_some(())
        .ok_or(format!("a ratio is over {TARGET}").into())
}

/// A mod with its own copy of every entry that a mod can add, and a patch that repeats each of the rest.
fn copy_of(base: &ContentSource, number: usize) -> Result<ContentSource, Box<dyn Error>> {
    let mut copy = base.clone();
    copy.location = format!("copy{number}");
    copy.manifest.id.clone_from(&copy.location);
    for kind in RULESET
        .kinds
        .iter()
        .filter(|kind| kind.has_shared_ids && kind.layout != Layout::Single)
    {
        for (_, bytes) in copy
            .files
            .iter_mut()
            .filter(|(path, _)| path.starts_with(kind.path))
        {
            *bytes = str::from_utf8(bytes)?
                .replace("\"id\":", "\"patch\":")
                .into_bytes()
                .into();
        }
    }
    // Only the game's own ailments are given by the rules, so a copy of one needs something to bring it.
    let brings = Vec::from_iter(
        starmarch_campaign::content::BUILT_IN_AILMENTS.map(|id| serde_json::json!({"ailment": id})),
    );
    let origin = copy
        .files
        .get_mut("origins/deserter.json")
        .ok_or("no default origin")?;
    let mut deserter = parse_value("", origin)?;
    deserter["begins_with"] = brings.into();
    *origin = deserter.to_string().into_bytes().into();
    Ok(copy)
}
