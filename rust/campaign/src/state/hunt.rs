//! The hunters, and what they know.

use serde::{Deserialize, Serialize};

use crate::common::route::{Route, Stop};
use crate::content::HunterId;
use crate::worldgen::Chunk;

/// The state of the ships that hunt the company.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunt {
    /// Every hunter that has set out.
    pub hunters: Vec<Hunter>,
    /// Where and when the company was last seen, or `None` if not since it cast off.
    pub last_seen: Option<Stop>,
    /// Until this tick, the hunters follow a decoy and heed nothing else.
    pub fooled_until: u64,
    /// How many decoys have been sent.
    pub decoys: u32,
    /// The hunter that has just come alongside. Time stops until its battle begins.
    pub caught_by: Option<HunterId>,
}

/// One hunter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunter {
    pub id: HunterId,
    /// Where it is going. A task that keeps it in one place lasts as long as this does.
    pub route: Route,
    pub task: HunterTask,
    /// The tick at which it was given the task. It heeds only what has been seen since.
    pub since: u64,
}

/// What a hunter is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HunterTask {
    /// It makes for where the company was last seen.
    Chasing,
    /// It has found nobody there, and waits.
    Searching,
    /// It has lost the trail, and tries somewhere else.
    Prowling,
    /// It makes for this world, to burn what stands there.
    Raiding(Chunk),
    /// It makes for this world, which has been given up to it, and stays to loot it.
    Looting(Chunk),
    /// It can't move.
    Crippled,
    /// It has been beaten or paid, and is off the map.
    Refitting,
}

/// Something that happened in the hunt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HuntEvent {
    /// A hunter set out, or took up a new task.
    Tasked(Hunter),
    /// The company was seen.
    Seen(Stop),
    /// A decoy was sent, which fools the hunters until this tick.
    Fooled(u64),
    /// A hunter came alongside, or for `None` its battle began.
    Caught(Option<HunterId>),
}

impl HunterTask {
    /// Whether a hunter with this task looks out for the company, and turns to chase it.
    pub fn is_hunting(self) -> bool {
        match self {
            Self::Chasing | Self::Searching | Self::Prowling | Self::Raiding(_) => true,
            Self::Looting(_) | Self::Crippled | Self::Refitting => false,
        }
    }
}

impl Hunt {
    /// Lists the hunters that are on the map and looking for the company.
    pub fn hunting(&self) -> impl Iterator<Item = &Hunter> {
        self.hunters
            .iter()
            .filter(|hunter| hunter.task.is_hunting())
    }

    pub(super) fn apply(&mut self, event: &HuntEvent) {
        match event.clone() {
            HuntEvent::Tasked(hunter) => {
                match self.hunters.iter_mut().find(|old| old.id == hunter.id) {
                    Some(old) => *old = hunter,
                    None => self.hunters.push(hunter),
                }
            }
            HuntEvent::Seen(sighting) => self.last_seen = Some(sighting),
            HuntEvent::Fooled(until) => (self.fooled_until, self.decoys) = (until, self.decoys + 1),
            HuntEvent::Caught(hunter) => self.caught_by = hunter,
        }
    }
}
