//! Sums up simulated campaigns by race and calling.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use starmarch_campaign::bot::trial;
use starmarch_campaign::bot::trial::TrialResult;
use starmarch_campaign::common::tables::{CampaignEnding, Table};
use starmarch_campaign::content::{CallingDef, CallingId, Content, Definition, RaceDef, RaceId};

use crate::stories::Stories;

/// One simulated campaign, and how it went.
#[derive(Serialize)]
pub struct Played {
    pub seed: i64,
    pub race: RaceId,
    pub calling: CallingId,
    #[serde(flatten)]
    pub trial: TrialResult,
}

/// The results of a whole simulation.
#[derive(Serialize)]
pub struct Report {
    pub pairs: Vec<Row>,
    pub all: Row,
    #[serde(flatten)]
    pace: Pace,
    #[serde(flatten)]
    stories: Stories,
    /// What never turned up in any campaign.
    unmet: BTreeSet<String>,
}

/// The results of one group of campaigns.
#[derive(Serialize)]
pub struct Row {
    pub name: String,
    campaigns: usize,
    pub win_percent: usize,
    losses: BTreeMap<&'static str, usize>,
    #[serde(flatten)]
    lengths: WinLengths,
}

/// The medians of the campaigns that were won.
#[derive(Serialize)]
pub struct WinLengths {
    days: u64,
    worlds: u64,
    battles: u64,
    minutes: u64,
    /// The share of those minutes that goes on battles.
    battle_share: f64,
    /// The share of all the ore that came in which is left at the end.
    ore_unspent_share: f64,
}

impl WinLengths {
    pub fn of<'a>(played: impl Iterator<Item = &'a Played>) -> Self {
        let trials = played.map(|game| &game.trial);
        let wins =
            Vec::from_iter(trials.filter(|trial| trial.fate == Some(CampaignEnding::Victory)));
        let median = |of: fn(&TrialResult) -> u64| {
            let mut values = Vec::from_iter(wins.iter().copied().map(of));
            values.sort_unstable();
            values.get(values.len() / 2).copied().unwrap_or_default()
        };
        Self {
            days: median(|trial| trial.days),
            worlds: median(|trial| trial.worlds as u64),
            battles: median(|trial| trial.battles.into()),
            minutes: median(|trial| trial.seconds / 60),
            battle_share: median(|trial| 1000 * trial.battle_seconds / trial.seconds.max(1)) as f64
                / 1000.0,
            ore_unspent_share: median(|trial| 1000 * trial.ore_left / trial.ore_gained.max(1))
                as f64
                / 1000.0,
        }
    }
}

/// How battles go, over every campaign.
#[derive(Serialize)]
pub struct Pace {
    /// The party's turns in a battle, on average.
    turns_per_battle: f64,
    /// The share of those turns that are Tackles, from 0 to 1.
    tackle_share: f64,
}

impl Pace {
    pub fn of(played: &[Played]) -> Self {
        let total = |of: fn(&TrialResult) -> u64| {
            played.iter().map(|game| of(&game.trial)).sum::<u64>() as f64
        };
        let turns = total(|trial| trial.turns);
        Self {
            turns_per_battle: turns / total(|trial| trial.battles.into()).max(1.0),
            tackle_share: total(|trial| trial.tackles) / turns.max(1.0),
        }
    }
}

impl Report {
    pub fn new(content: &Content, played: &[Played]) -> Self {
        let pair = |race: &RaceDef, calling: &CallingDef| {
            let own = played
                .iter()
                .filter(|game| game.race == race.id && game.calling == calling.id);
            Row::new(
                format!("{} {}", race.name().lower(), calling.name().lower()),
                own.collect(),
            )
        };
        let mut unmet = trial::all_content_keys(content);
        unmet.retain(|key| played.iter().all(|played| !played.trial.met.contains(key)));
        Self {
            pairs: content
                .callings
                .iter()
                .flat_map(|calling| content.races.iter().map(move |race| pair(race, calling)))
                .filter(|row| row.campaigns > 0)
                .collect(),
            all: Row::new("all".into(), played.iter().collect()),
            pace: Pace::of(played),
            stories: Stories::of(played),
            unmet,
        }
    }
}

impl Row {
    fn new(name: String, played: Vec<&Played>) -> Self {
        let (wins, lost): (Vec<_>, Vec<_>) = played
            .iter()
            .map(|game| &game.trial)
            .partition(|trial| trial.fate == Some(CampaignEnding::Victory));
        let mut losses = BTreeMap::new();
        lost.iter().for_each(|trial| {
            *losses
                .entry(trial.fate.map_or("stuck", CampaignEnding::id))
                .or_default() += 1
        });
        Self {
            campaigns: played.len(),
            win_percent: (100 * wins.len() + played.len() / 2) / played.len().max(1),
            lengths: WinLengths::of(played.iter().copied()),
            losses,
            name,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "| Leader | Won | Days | Worlds | Battles | Minutes | Losses |\n| --- | --- | --- | --- | --- | --- | --- |"
        )?;
        for Row {
            name,
            win_percent,
            lengths:
                WinLengths {
                    days,
                    worlds,
                    battles,
                    minutes,
                    ..
                },
            losses,
            ..
        } in self.pairs.iter().chain([&self.all])
        {
            let losses = Vec::from_iter(
                losses
                    .iter()
                    .map(|(cause, count)| format!("{count} {cause}")),
            )
            .join(", ");
            writeln!(
                out,
                "| {name} | {win_percent}% | {days} | {worlds} | {battles} | {minutes} | {losses} |"
            )?;
        }
        let Pace {
            turns_per_battle,
            tackle_share,
        } = self.pace;
        writeln!(
            out,
            "\nA battle took {turns_per_battle:.1} turns, and {:.0}% of them were Tackles.",
            100.0 * tackle_share
        )?;
        writeln!(out, "\n{}", self.stories)?;
        match Vec::from_iter(self.unmet.iter().map(String::as_str)).join(", ") {
            unmet if unmet.is_empty() => writeln!(
                out,
                "\nEvery foe, technique, item, good, trait, event and ending turned up."
            ),
            unmet => writeln!(out, "\nNever turned up: {unmet}."),
        }
    }
}
