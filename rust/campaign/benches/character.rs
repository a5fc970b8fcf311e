//! Rust's half of `bench/character.gd`: prints its times as JSON, with the inputs that the
//! GDScript baselines are then given.

#[path = "../examples/checkout/mod.rs"]
mod checkout;

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use serde_json::{Map, json};
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::content::{Content, DEFAULT_ORIGIN};
use starmarch_campaign::person::creation::{random_draft_of, read};
use starmarch_campaign::state::{Person, PersonId, Roll, Stats};

const BATCHES: usize = 200;
const CALLS: u32 = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let content = checkout::content(&[])?;
    let origin = content.origin(DEFAULT_ORIGIN).ok_or("no default origin")?;
    let pairs = content.races.iter().flat_map(|race| {
        content
            .callings
            .iter()
            .map(move |calling| (&race.id, &calling.id))
    });
    let creations = Vec::from_iter((1..).zip(pairs).map(|(seed, (race, calling))| {
        let draft = random_draft_of(&content, origin, seed, Some(race), Some(calling));
        draft.choices().to_json()
    }));
    let creating = least_microseconds(|| {
        for creation in black_box(&creations) {
            let choices = read(&content, origin, creation);
            black_box(&choices.map(|choices| (Roll::new(choices.seed).scores(), choices)));
        }
    });

    let veteran = veteran(&content).ok_or("no campaign")?;
    let resolving = least_microseconds(|| _ = black_box(Stats::of(&content, black_box(&veteran))));
    let resolved = Stats::of(&content, &veteran).resolved;
    let channels = content.people.channels.iter();
    let values = Map::from_iter(
        channels.map(|channel| (channel.id.clone(), resolved.value(&channel.id).into())),
    );

    let readings = json!({
        "creating": creating / creations.len() as f64,
        "creations": creations,
        "resolving": resolving,
        "veteran": veteran,
        "values": values,
    });
    println!("{readings}");
    Ok(())
}

/// The leader at the end of a campaign.
fn veteran(content: &Content) -> Option<Person> {
    let (mut campaign, mut bot) = (trial::start(content, 1, None, None)?, Bot::default());
    trial::play(content, &mut campaign, |campaign| {
        bot.next(content, campaign)
    });
    campaign.company().person(PersonId::LEADER).cloned()
}

/// For one call, in the quickest batch: the one that the rest of the machine disturbed least.
fn least_microseconds(work: impl Fn()) -> f64 {
    let batch = |_| {
        let began = Instant::now();
        (0..CALLS).for_each(|_| work());
        began.elapsed().as_secs_f64() * 1e6 / f64::from(CALLS)
    };
    (0..BATCHES).map(batch).fold(f64::INFINITY, f64::min)
}
