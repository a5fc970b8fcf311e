//! Measures what each system is worth, by the win rate of a bot that ignores it.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use starmarch_campaign::bot::{Policy, Style, System};
use starmarch_campaign::common::tables::{CampaignEnding, Table};

use crate::report::{Pace, Played, WinLengths};
use crate::stories::Stories;

/// The contents of `ablation.json`. Rates and shares are from 0 to 1.
#[derive(Serialize)]
pub struct Ablation {
    all: f64,
    without: BTreeMap<&'static str, f64>,
    strategies: BTreeMap<&'static str, f64>,
    /// Each cause of defeat, with its share of the whole bot's losses.
    losses: BTreeMap<&'static str, f64>,
    #[serde(flatten)]
    pace: Pace,
    #[serde(flatten)]
    lengths: WinLengths,
    #[serde(flatten)]
    stories: Stories,
}

impl Ablation {
    /// Compares the whole bot's campaigns with those that `play` gives for each other policy.
    pub fn measure(
        all: &[Played],
        mut play: impl FnMut(Policy) -> Result<Vec<Played>, String>,
    ) -> Result<Self, String> {
        let (mut without, mut strategies, mut losses) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for &system in System::ALL {
            let policy = Policy {
                ignored: [system].into(),
                ..Policy::default()
            };
            without.insert(system.id(), win_rate(&play(policy)?));
        }
        for &style in Style::ALL.iter().filter(|&&style| style != Style::Balanced) {
            strategies.insert(
                style.id(),
                win_rate(&play(Policy {
                    style,
                    ..Policy::default()
                })?),
            );
        }
        let fates = all.iter().filter_map(|game| game.trial.fate);
        let lost = Vec::from_iter(fates.filter(|&fate| fate != CampaignEnding::Victory));
        for fate in &lost {
            *losses.entry(fate.id()).or_default() += 1.0 / lost.len() as f64;
        }
        Ok(Self {
            all: win_rate(all),
            without,
            strategies,
            losses,
            pace: Pace::of(all),
            lengths: WinLengths::of(all.iter()),
            stories: Stories::of(all),
        })
    }

    /// Lists each bot with its win rate as a percentage.
    pub fn rows(&self) -> Vec<(String, usize)> {
        let without = self
            .without
            .iter()
            .map(|(system, &rate)| (format!("without {system}"), rate));
        let rates = [("all systems".to_owned(), self.all)]
            .into_iter()
            .chain(without)
            .chain(
                self.strategies
                    .iter()
                    .map(|(style, &rate)| (format!("as a {style}"), rate)),
            );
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
