//! Where a mod's own music plays.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{FoeId, PlanetKindId, StoryEventId, WorldId};

pub(crate) const MUSIC: &str = "saga/music.json";

/// Plays a track in place of the game's own music. Each list that is given must have a match. Where
/// several entries fit, the one that gives the most lists wins, and then the last.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MusicDef {
    pub id: String,
    /// A file in the mod's `music` folder. It loops.
    #[schemars(extend("x-asset" = "music"))]
    pub track: String,
    /// Its loudness, as a percentage of the file's own.
    #[serde(default = "full_volume")]
    #[schemars(range(min = 1, max = 100))]
    pub volume: u8,
    /// What the player must be doing.
    #[serde(default)]
    pub during: Vec<Mood>,
    /// The company must have landed on a planet of one of these kinds.
    #[serde(default)]
    #[schemars(extend("x-reads" = "planets"))]
    pub planets: Vec<PlanetKindId>,
    /// The company must have landed on one of these hand-laid worlds.
    #[serde(default)]
    #[schemars(extend("x-reads" = "worlds"))]
    pub worlds: Vec<WorldId>,
    /// One of these must be in the battle.
    #[serde(default)]
    #[schemars(extend("x-reads" = "foes"))]
    pub foes: Vec<FoeId>,
    /// One of these story events must be open.
    #[serde(default)]
    #[schemars(extend("x-reads" = "events"))]
    pub events: Vec<StoryEventId>,
}

/// What the music is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    Title,
    Sky,
    Ground,
    Camp,
    Battle,
    Boss,
    Victory,
    Defeat,
}

fn full_volume() -> u8 {
    100
}
