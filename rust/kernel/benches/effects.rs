//! Ten times the effects must cost at most twelve times the time to resolve.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use starmarch_kernel::dice::Dice;
use starmarch_kernel::effects::{Channels, Effect, EffectSource, Formula, Op, resolve};

const ALLOWED_RATIO: f64 = 12.0;
const CHANNELS: u32 = 60;
const EFFECTS_PER_SOURCE: usize = 5;
const LARGE_BLOCK: usize = 8 << 20;
const ROUNDS: usize = 2001;
const SIZES: [usize; 3] = [100, 1000, 10_000];

fn main() -> ExitCode {
    let channels = Channels::new((1..=CHANNELS).map(|index| (name(index), Formula::Number(100))));
    let sets = SIZES.map(effects);
    println!("| Heap | Effects | Median time, µs | Ratio to a tenth as many |");
    println!("| --- | --- | --- | --- |");
    let is_met_when_fresh = report("Fresh", medians(&channels, &sets));
    // Once it has freed a large block, glibc stops handing smaller ones back to the system.
    drop(black_box(vec![0_u8; LARGE_BLOCK]));
    let is_met_when_used = report("Used", medians(&channels, &sets));
    if is_met_when_fresh && is_met_when_used {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// In seconds. The sizes take turns, so that a slow moment of the machine falls on all of them.
fn medians(channels: &Channels, sets: &[Vec<Effect>; SIZES.len()]) -> [f64; SIZES.len()] {
    let mut times = sets.each_ref().map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (effects, times) in sets.iter().zip(&mut times) {
            times.push(time(channels, effects));
        }
    }
    times.map(|mut times| times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64())
}

/// Prints a row for each size, and says whether the target is met.
fn report(heap: &str, medians: [f64; SIZES.len()]) -> bool {
    let mut is_met = true;
    for (index, size) in SIZES.into_iter().enumerate() {
        let ratio = index
            .checked_sub(1)
            .map(|smaller| medians[index] / medians[smaller]);
        is_met &= ratio.is_none_or(|ratio| ratio <= ALLOWED_RATIO);
        let ratio = ratio.map(|ratio| format!("{ratio:.1}")).unwrap_or_default();
        let time = medians[index] * 1e6;
        println!("| {heap} | {size} | {time:.1} | {ratio} |");
    }
    is_met
}

fn name(index: u32) -> String {
    format!("channel_{index}")
}

/// A mix of ops, a third of which read an earlier channel.
fn effects(count: usize) -> Vec<Effect> {
    let mut dice = Dice::new(1, 0);
    let mut effect = || {
        let channel = 1 + dice.roll(CHANNELS - 1);
        let op = dice
            .pick(&[Op::Add, Op::Add, Op::Add, Op::Multiply, Op::Base, Op::Floor])
            .copied();
        let amount = match dice.roll(3) {
            1 => Formula::Name(name(dice.roll(channel - 1))),
            _ => Formula::Number(dice.between(90, 110)),
        };
        Effect::change(op.unwrap_or(Op::Add), &name(channel), amount)
    };
    (0..count).map(|_| effect()).collect()
}

/// The sources come in no order, so sorting them is part of the cost.
fn time(channels: &Channels, effects: &[Effect]) -> Duration {
    let mut dice = Dice::new(2, 0);
    let source =
        |effects| EffectSource::new(dice.roll(u32::MAX).to_string(), Default::default(), effects);
    let sources: Vec<_> = effects.chunks(EFFECTS_PER_SOURCE).map(source).collect();
    let started = Instant::now();
    black_box(resolve(channels, sources));
    started.elapsed()
}
