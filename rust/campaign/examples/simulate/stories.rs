//! Measures how soon stories begin, how much they differ between runs, and which perks are taken.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use starmarch_campaign::content::PerkId;

use crate::report::Played;

/// What the campaigns' events and perks were like.
#[derive(Serialize)]
pub struct Stories {
    /// The median estimate of a person's minutes until the first event.
    first_event_minute: f64,
    /// The mean number of different events in a campaign.
    events: f64,
    /// The mean share of a campaign's events that the next seed's campaign also has.
    event_overlap: f64,
    /// For each perk, the share of its offers in which it was taken.
    perk_take_rates: BTreeMap<PerkId, f64>,
}

impl Stories {
    /// `played` must be in the order of its seeds.
    pub fn of(played: &[Played]) -> Self {
        let first_event =
            |game: &Played| game.trial.first_event_seconds.unwrap_or(game.trial.seconds);
        let mut firsts = Vec::from_iter(played.iter().map(first_event));
        firsts.sort_unstable();
        let events = Vec::from_iter(played.iter().map(|game| {
            BTreeSet::from_iter(
                game.trial
                    .met
                    .iter()
                    .filter(|key| key.starts_with("event:")),
            )
        }));
        let overlaps = events.windows(2).map(|pair| {
            pair[0].intersection(&pair[1]).count() as f64 / pair[0].len().max(1) as f64
        });
        let mut counts = BTreeMap::<_, (u32, u32)>::new();
        for (offer, taken) in played.iter().flat_map(|game| &game.trial.perk_offers) {
            for perk in offer {
                let (times_offered, times_taken) = counts.entry(perk.clone()).or_default();
                *times_offered += 1;
                *times_taken += u32::from(perk == taken);
            }
        }
        let rate = |(perk, (offered, taken))| (perk, f64::from(taken) / f64::from(offered));
        Self {
            first_event_minute: firsts
                .get(firsts.len() / 2)
                .map_or(0.0, |&seconds| seconds as f64 / 60.0),
            events: mean(events.iter().map(|events| events.len() as f64)),
            event_overlap: mean(overlaps),
            perk_take_rates: counts.into_iter().map(rate).collect(),
        }
    }
}

impl fmt::Display for Stories {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "The first event came after {:.1} minutes. A campaign had {:.0} events, and the next had {:.0}% of the same.",
            self.first_event_minute,
            self.events,
            100.0 * self.event_overlap
        )?;
        let mut rates = Vec::from_iter(&self.perk_take_rates);
        rates.sort_by(|first, second| first.1.total_cmp(second.1));
        let Some(((least, lowest), (most, highest))) = rates.first().zip(rates.last()) else {
            return Ok(());
        };
        write!(
            out,
            " Perks were taken in from {:.0}% ({least}) to {:.0}% ({most}) of their offers.",
            100.0 * **lowest,
            100.0 * **highest
        )
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1) as f64;
    values.sum::<f64>() / count
}
