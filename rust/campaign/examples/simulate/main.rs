//! `cargo xtask simulate`: seeded campaigns on all cores, reported as a table, JSON and a chart.

mod ablation;
mod chart;
#[path = "../checkout/mod.rs"]
mod checkout;
mod random_bot;
mod report;
mod stories;

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use indicatif::ProgressBar;
use rayon::prelude::*;
use starmarch_campaign::bot::{Bot, Policy, Style, System, trial};
use starmarch_campaign::common::tables::Table;
use starmarch_campaign::content::{
    CallingId, Content, DEFAULT_DIFFICULTY, DEFAULT_ORIGIN, DifficultyId, RaceId,
};
use starmarch_campaign::pipeline;
use starmarch_campaign::pipeline::Command;

use self::ablation::Ablation;
use self::checkout::ROOT;
use self::random_bot::RandomBot;
use self::report::{Played, Report};

/// Most of a campaign's time goes on small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(bin_name = "cargo xtask simulate")]
struct Arguments {
    /// Campaigns for each pair of race and calling. With --ablate, it is the campaigns in all.
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    #[arg(long, default_value_t = 1)]
    first_seed: u32,
    #[arg(long, default_value_t = DEFAULT_DIFFICULTY)]
    difficulty: DifficultyId,
    /// The origin to start from. Leaders whose calling it bars are left out.
    #[arg(long, default_value = DEFAULT_ORIGIN)]
    origin: String,
    /// A mod to play with: a folder or a zip archive. May be given more than once.
    #[arg(long)]
    source: Vec<PathBuf>,
    /// Play at random instead of by the bot's rules.
    #[arg(long)]
    random: bool,
    /// Play the same seeds again with a bot that ignores each system, and in each style. Also write
    /// ablation.json and ablation.svg.
    #[arg(long, conflicts_with = "random")]
    ablate: bool,
    /// Systems for the bot to ignore, such as stealth,trade.
    #[arg(long, value_delimiter = ',', value_parser = row::<System>, conflicts_with_all = ["random", "ablate"])]
    ignore: Vec<System>,
    /// How the bot plays: balanced, raider, builder or ghost.
    #[arg(long, default_value = "balanced", value_parser = row::<Style>, conflicts_with_all = ["random", "ablate"])]
    style: Style,
    /// Where to write report.md, report.json and chart.svg [default: target/simulation].
    #[arg(long)]
    out: Option<PathBuf>,
}

fn row<T: Table>(id: &str) -> Result<T, String> {
    let ids = || Vec::from_iter(T::ALL.iter().map(|row| row.id())).join(", ");
    T::from_id(id).ok_or_else(|| format!("it must be one of {}", ids()))
}

fn main() -> ExitCode {
    let outcome = simulate(&Arguments::parse()).inspect_err(|error| eprintln!("error: {error}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn simulate(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let content = checkout::content(&arguments.source)?;
    let began = Instant::now();
    let (mut count, mut stuck) = (0, None);
    let mut play = |policy: Policy| {
        let played = play_all(&content, arguments, &policy)?;
        count += played.len();
        let describe = |game: &Played| {
            Some(format!(
                "seed {} got stuck on {} with {policy:?}",
                game.seed,
                game.trial.stuck_on.as_ref()?
            ))
        };
        stuck = stuck.take().or_else(|| played.iter().find_map(describe));
        Ok(played)
    };
    let played = play(Policy {
        style: arguments.style,
        ignored: arguments.ignore.iter().copied().collect(),
    })?;

    let report = Report::new(&content, &played);
    let out = arguments
        .out
        .clone()
        .unwrap_or_else(|| format!("{ROOT}/target/simulation").into());
    fs::create_dir_all(&out)?;
    fs::write(out.join("report.md"), report.to_string())?;
    fs::write(
        out.join("report.json"),
        serde_json::to_string_pretty(&serde_json::json!({"summary": report, "campaigns": played}))?,
    )?;
    let rows = Vec::from_iter(
        report
            .pairs
            .iter()
            .map(|row| (row.name.clone(), row.win_percent)),
    );
    let title = format!(
        "Campaigns won, by leader ({}% in all)",
        report.all.win_percent
    );
    fs::write(out.join("chart.svg"), chart::draw(&title, &rows))?;
    println!("{report}");
    if arguments.ablate {
        let ablation = Ablation::measure(&played, play)?;
        fs::write(
            out.join("ablation.json"),
            serde_json::to_string_pretty(&ablation)?,
        )?;
        fs::write(
            out.join("ablation.svg"),
            chart::draw("Campaigns won, by what the bot ignores", &ablation.rows()),
        )?;
        println!("{ablation}");
    }
    println!(
        "{count} campaigns in {:.0?}. Written to {}",
        began.elapsed(),
        out.canonicalize()?.display()
    );
    stuck.map_or(Ok(()), |stuck| Err(stuck.into()))
}

/// Plays every campaign, taking the leaders in turn.
fn play_all(
    content: &Content,
    arguments: &Arguments,
    policy: &Policy,
) -> Result<Vec<Played>, String> {
    let origin = content.origin(&arguments.origin);
    let origin = origin.ok_or_else(|| format!("there is no origin {}", arguments.origin))?;
    let pairs = Vec::from_iter(content.races.iter().flat_map(|race| {
        origin
            .callings(content)
            .into_iter()
            .map(move |calling| (&race.id, &calling.id))
    }));
    let count = arguments.seeds as usize * if arguments.ablate { 1 } else { pairs.len() };
    // Each campaign has a seed of its own, so that the pairs don't all share one run of skies.
    let jobs = Vec::from_iter(
        (i64::from(arguments.first_seed)..)
            .zip(pairs.iter().cycle())
            .take(count),
    );
    let progress = ProgressBar::new(jobs.len() as u64);
    let played = jobs
        .into_par_iter()
        .map(|(seed, &(race, calling))| play(content, arguments, policy, seed, race, calling))
        .inspect(|_| progress.inc(1))
        .collect();
    progress.finish_and_clear();
    played
}

fn play(
    content: &Content,
    arguments: &Arguments,
    policy: &Policy,
    seed: i64,
    race: &RaceId,
    calling: &CallingId,
) -> Result<Played, String> {
    let mut campaign = content
        .origin(&arguments.origin)
        .and_then(|origin| trial::start_from(content, origin, seed, Some(race), Some(calling)))
        .ok_or("the origin does not allow this leader")?;
    pipeline::run(
        content,
        &mut campaign,
        &Command::SetDifficulty(arguments.difficulty.clone()),
    )
    .map_err(|refusal| refusal.to_string())?;
    let (mut bot, mut random_bot) = (Bot::new(policy.clone()), RandomBot::new(seed));
    let trial = trial::play(content, &mut campaign, |campaign| {
        if arguments.random {
            random_bot.next(content, campaign)
        } else {
            bot.next(content, campaign)
        }
    });
    Ok(Played {
        seed,
        race: race.clone(),
        calling: calling.clone(),
        trial,
    })
}
