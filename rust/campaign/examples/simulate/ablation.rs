//! Measures what each system is worth, by the win rate of a bot that ignores it.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use starmarch_campaign::battle::tactics::Attention;
use starmarch_campaign::common::tables::CampaignEnding;

use crate::report::{Pace, Played};

/// Each system, with the attention of a bot that ignores only that one.
pub const SYSTEMS: [(&str, Attention); 2] = [
    (
        "position",
        Attention {
            position: false,
            ..Attention::FULL
        },
    ),
    (
        "intents",
        Attention {
            intents: false,
            ..Attention::FULL
        },
    ),
];

/// The contents of `ablation.json`. Rates are from 0 to 1.
#[derive(Serialize)]
pub struct Ablation {
    all: f64,
    without: BTreeMap<&'static str, f64>,
    #[serde(flatten)]
    pace: Pace,
}

impl Ablation {
    /// Compares the whole bot's campaigns with those of the bots that ignore a system.
    pub fn new(all: &[Played], without: &[(&'static str, Vec<Played>)]) -> Self {
        Self {
            all: win_rate(all),
            without: without
                .iter()
                .map(|(system, played)| (*system, win_rate(played)))
                .collect(),
            pace: Pace::of(all),
        }
    }

    /// Lists each bot with its win rate as a percentage.
    pub fn rows(&self) -> Vec<(String, usize)> {
        let without = self
            .without
            .iter()
            .map(|(system, &rate)| (format!("without {system}"), rate));
        let rates = [("all systems".to_owned(), self.all)]
            .into_iter()
            .chain(without);
        rates
            .map(|(name, rate)| (name, (100.0 * rate).round() as usize))
            .collect()
    }
}

impl fmt::Display for Ablation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "| Bot | Won |\n| --- | --- |")?;
        self.rows()
            .iter()
            .try_for_each(|(name, percent)| writeln!(out, "| {name} | {percent}% |"))
    }
}

fn win_rate(played: &[Played]) -> f64 {
    let wins = played
        .iter()
        .filter(|game| game.trial.fate == Some(CampaignEnding::Victory));
    wins.count() as f64 / played.len().max(1) as f64
}
