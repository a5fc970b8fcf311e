//! The bot's campaigns on one core and on two, spread as `cargo xtask simulate` spreads them.

#[path = "../examples/checkout/mod.rs"]
mod checkout;

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use kernel::dice::Dice;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::content::Content;

/// The simulator's own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const CAMPAIGNS: u32 = 56;
const ROLLS: u32 = 1_000_000;
const ROUNDS: usize = 3;
const TARGET: f64 = 1.8;

fn main() -> Result<(), Box<dyn Error>> {
    let content = checkout::content(&[])?;
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let pools = [pool(1)?, pool(2)?];
    let (seconds, battles) = time_pools(&pools, |seed| play(&content, seed))?;
    // Dice share nothing, so their ratio is the most that this machine's second core can give.
    let (dice_seconds, _) = time_pools(&pools, |seed| {
        let mut dice = Dice::new(seed, 0);
        Some((0..ROLLS).map(|_| dice.roll(6)).sum())
    })?;

    println!("| A second | One core | Two cores | Ratio |\n| --- | --- | --- | --- |");
    let millions = CAMPAIGNS * ROLLS / 1_000_000;
    for (name, count, [one, two]) in [
        ("Campaigns", CAMPAIGNS, seconds),
        ("Battles", battles, seconds),
        ("Control: dice, millions", millions, dice_seconds),
    ] {
        let (count, ratio) = (f64::from(count), one / two);
        println!(
            "| {name} | {:.1} | {:.1} | {ratio:.2} |",
            count / one,
            count / two
        );
    }
    if seconds[0] / seconds[1] < TARGET {
        return Err(format!("the ratio is under {TARGET}").into());
    }
    Ok(())
}

/// Its battles, or nothing if it did not come to an end.
fn play(content: &Content, seed: i64) -> Option<u32> {
    let (mut campaign, mut bot) = (trial::start(content, seed, None, None)?, Bot::default());
    let trial = trial::play(content, &mut campaign, |campaign| {
        bot.next(content, campaign)
    });
    trial.fate.map(|_| trial.battles)
}

/// Each pool's least time for a job on every seed, and the sum of what the jobs give.
fn time_pools(
    pools: &[ThreadPool; 2],
    job: impl Fn(i64) -> Option<u32> + Sync,
) -> Result<([f64; 2], u32), &'static str> {
    let (mut least, mut sum) = ([f64::INFINITY; 2], 0);
    for _ in 0..ROUNDS {
        for (pool, least) in pools.iter().zip(&mut least) {
            let seeds = (0..CAMPAIGNS).into_par_iter().with_max_len(1);
            let began = Instant::now();
            let all: Option<u32> =
                pool.install(|| seeds.map(|seed| job(i64::from(seed) + 1)).sum());
            sum = black_box(all).ok_or("a campaign got stuck")?;
            *least = began.elapsed().as_secs_f64().min(*least);
        }
    }
    Ok((least, sum))
}
