//! What outlasts a run: the finished runs, the deeds that they did, and all that has been met.
//!
//! A hall only ever grows, so two copies of it can always be merged with nothing lost.

mod date;
mod keeper;
pub mod met;
mod record;
pub mod view;

use std::collections::{BTreeMap, BTreeSet};

use kernel::store::Document;
use kernel::text::Text;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::date::Date;
pub use self::keeper::{HallFolder, Keeper};
pub use self::record::{FinishedRun, Remembered, Tally};
use crate::content::{Content, DeedDef, DeedId, Unlock};
use crate::state::Campaign;
use crate::story::facts::Facts;

/// All that is kept from one run to the next. It keeps the ids of a mod that is switched off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hall {
    /// The finished runs, oldest first.
    pub runs: Vec<FinishedRun>,
    /// Each deed that is done, with the id of the run that first did it.
    pub deeds: BTreeMap<DeedId, String>,
    /// The deeds that the player has been told of.
    pub announced: BTreeSet<DeedId>,
    /// The keys of all that has been [`met`].
    pub met: BTreeSet<String>,
}

impl Document for Hall {
    const KIND: &'static str = "starmarch-hall";
    const MIGRATIONS: &'static [fn(&mut Value)] = &[];

    /// No rule computes with what a hall holds, so any that can be read is sound.
    fn validation_error(&self) -> Option<Text> {
        None
    }
}

impl Hall {
    /// Adds a campaign that is over, with the deeds that it did, and returns whether it was new. Its
    /// prose is kept as `translate` gives it.
    pub fn record(
        &mut self,
        content: &Content,
        campaign: &Campaign,
        now: u64,
        translate: &dyn Fn(&str) -> String,
    ) -> bool {
        let id = record::id_of(campaign).filter(|id| self.run(id).is_none());
        let Some(id) = id else { return false };
        let facts = Facts {
            content,
            campaign,
            occasion: None,
        };
        for deed in &content.deeds {
            if facts.allow(&deed.when, &deed.unless) {
                self.deeds.entry(deed.id.clone()).or_insert(id.clone());
            }
        }
        self.runs
            .push(FinishedRun::new(content, campaign, id, now, translate));
        true
    }

    /// Returns the run with this id, or `None` if there is none.
    pub fn run(&self, id: &str) -> Option<&FinishedRun> {
        self.runs.iter().find(|run| run.id == id)
    }

    /// Returns a deed that would open `thing`, or `None` if it is open.
    pub fn lock_on<'a>(&self, content: &'a Content, thing: &Unlock) -> Option<&'a DeedDef> {
        let mut keys = content
            .deeds
            .iter()
            .filter(|deed| deed.opens.contains(thing));
        let is_open = keys.clone().any(|deed| self.deeds.contains_key(&deed.id));
        keys.next().filter(|_| !is_open)
    }

    /// Adds all that `other` has and this lacks.
    fn merge(&mut self, other: &Self) {
        let known = BTreeSet::from_iter(self.runs.iter().map(|run| &run.id));
        let new = other.runs.iter().filter(|run| !known.contains(&run.id));
        let new = Vec::from_iter(new.cloned());
        self.runs.extend(new);
        self.runs.sort_by_key(|run| run.ended_at);
        for (deed, run) in &other.deeds {
            self.deeds.entry(deed.clone()).or_insert(run.clone());
        }
        self.announced.extend(other.announced.iter().cloned());
        self.met.extend(other.met.iter().cloned());
    }
}
