//! A campaign as it is stored: its state, and the commands that led there.

mod journal;
mod migrations;
mod soundness;

use kernel::content::SourceName;
use kernel::store::{self, Document, StoreError};
use kernel::text;
use kernel::text::Text;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::journal::Journal;
pub use self::journal::{Divergence, MAX_JOURNAL_LENGTH};
use crate::common::refusal::Refusal;
use crate::common::tables::Table;
use crate::company::Order;
use crate::content::{Catalogue, Content};
use crate::pipeline;
use crate::pipeline::Command;
use crate::state::{Campaign, ChronicleEntry, CommandContext, Event, SagaEvent};
use crate::view::text::{DOT, character};
use crate::worldgen::PlanetId;

/// The save slots for campaigns.
pub type Store = store::Store<Run>;

/// A campaign together with the commands that led to it. Loading uses only the state, so retuning
/// the rules never breaks a save.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    campaign: Campaign,
    journal: Journal,
    /// The mods that are switched on for this run, whether or not they are installed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sources: Vec<SourceName>,
    /// Whether it began as a scenario. The hall ignores such a run, even from a checkpoint.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_staged: bool,
}

impl Document for Run {
    const KIND: &'static str = "starmarch-campaign";
    const MIGRATIONS: &'static [fn(&mut Value)] = &[
        migrations::add_charted_worlds,
        migrations::add_the_board,
        migrations::add_the_hunt,
        migrations::add_the_stories,
    ];

    fn validation_error(&self) -> Option<Text> {
        soundness::find_problem(&self.campaign)
    }
}

impl Run {
    /// Starts recording a campaign, which must not have had any command yet.
    pub fn new(campaign: Campaign) -> Self {
        Self {
            campaign,
            ..Self::default()
        }
    }

    /// Returns the current state.
    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    /// Lists the mods that are switched on for this run.
    pub fn sources(&self) -> &[SourceName] {
        &self.sources
    }

    /// Upgrades a format 1 save, which does not record the kinds and names of its planets, by
    /// taking them from `content`. Call it after loading and before switching mods. It does nothing
    /// if `content` lacks one of the run's mods.
    pub fn chart_known_worlds(&mut self, content: &Content) {
        if self.missing_sources(content).is_none() {
            chart_known_worlds(content, &mut self.campaign);
        }
    }

    /// Fits the campaign to any ground that a mod has changed, so that the party is never stranded.
    /// Call it after loading and after switching mods.
    pub fn adapt_to(&mut self, content: &Content) {
        crate::surface::changes::adapt(&mut CommandContext::new(content, &mut self.campaign));
    }

    /// Sets which mods are on. Whatever came from a mod that is now off stays in the save, and
    /// works again when the mod returns.
    pub fn set_sources(&mut self, sources: Vec<SourceName>) {
        self.sources = sources;
        self.campaign.clear_cache();
    }

    /// Returns a warning that names the run's mods that `content` lacks, or `None` if it has them
    /// all.
    pub fn missing_sources(&self, content: &Content) -> Option<Text> {
        let missing = self
            .sources
            .iter()
            .filter(|source| content.sources.iter().all(|had| had.id != source.id));
        let names = Text::join(", ", missing.map(|source| Text::verbatim(&source.name)));
        (!names.is_empty()).then(|| text!("Missing or set aside: {names}. What came from there is kept, but does nothing until it is back.", names = names))
    }

    /// Carries out a command, records it, and returns the events that it caused.
    ///
    /// # Errors
    ///
    /// Fails as [`pipeline::run`] does, and then records nothing.
    pub fn send(&mut self, content: &Content, command: &Command) -> Result<Vec<Event>, Refusal> {
        let events = pipeline::run(content, &mut self.campaign, command)?;
        self.journal.record(command, &events);
        Ok(events)
    }

    /// Plays the recorded commands again from the start, and returns how many there were.
    ///
    /// # Errors
    ///
    /// Fails with the first difference from the saved run.
    pub fn replay(&self, content: &Content) -> Result<usize, Divergence> {
        self.journal.replay(content, &self.campaign)
    }

    /// Returns a line that describes the run in a list of saves.
    pub fn summary(&self, content: &Content) -> Text {
        let (campaign, leader) = (&self.campaign, self.campaign.leader());
        let ending = campaign
            .saga()
            .fate
            .map(|ending| content.saga.endings.name_of(ending.id()));
        let parts = [
            character::race_and_calling(
                content,
                leader.map(|leader| leader.race()),
                leader.map(|leader| leader.calling()),
            ),
            campaign.clock().day_text(),
            text!("worlds: {worlds}", worlds = campaign.worlds_held()),
            ending.unwrap_or_else(|| {
                content
                    .saga
                    .difficulties
                    .name_of(&campaign.saga().difficulty)
            }),
        ];
        Text::join(DOT, parts)
    }
}

/// Returns the slot that Continue opens: the latest unfinished campaign, or else the latest
/// unfinished checkpoint, or `None` if there is neither. A slot that can't be loaded counts as
/// unfinished, so that the player learns what is wrong with it.
///
/// # Errors
///
/// Fails if the slots can't be listed.
pub fn slot_to_continue(store: &Store) -> Result<Option<String>, StoreError> {
    let is_unfinished = |slot: &str| {
        !store
            .load(slot)
            .is_ok_and(|loaded| loaded.stored.document.campaign.saga().fate.is_some())
    };
    let mut checkpoints = Vec::new();
    for slot in store.slots()? {
        if store.is_checkpoint(&slot) {
            checkpoints.push(slot);
        } else if is_unfinished(&slot) {
            return Ok(Some(slot));
        }
    }
    Ok(checkpoints.into_iter().find(|slot| is_unfinished(slot)))
}

fn chart_known_worlds(content: &Content, campaign: &mut Campaign) {
    let visited = campaign
        .visited_planets()
        .keys()
        .filter_map(PlanetId::chunk);
    let found = campaign.saga().strongholds.iter().map(|&(_, chunk)| chunk);
    let planets = Vec::from_iter(
        visited
            .chain(found)
            .filter_map(|chunk| campaign.sky(content).planet(chunk)),
    );
    let mut context = CommandContext::new(content, campaign);
    planets.iter().for_each(|planet| context.chart(planet));
}

impl Campaign {
    /// Returns a stable hash of the whole state.
    pub fn digest(&self) -> String {
        store::digest(self)
    }
}

/// Returns the kind of autosave that a command calls for, or `None` if it calls for none.
pub fn autosave_reason(command: &Command, events: &[Event]) -> Option<store::SnapshotReason> {
    let is_milestone = |event: &Event| {
        matches!(
            event,
            Event::Saga(SagaEvent::Written(
                _,
                ChronicleEntry::Stormed { .. } | ChronicleEntry::Found { .. }
            ))
        )
    };
    let is_worth_keeping = |event: &Event| {
        matches!(
            event,
            Event::Landed(_)
                | Event::BattleLeft
                | Event::StructureBuilt { .. }
                | Event::PlanetConquered(_)
                | Event::Saga(SagaEvent::Ended(_))
        )
    };
    let is_pause = matches!(command, Command::Order(Order::Rest(_)) | Command::MoveOn);
    if events.iter().any(is_milestone) {
        Some(store::SnapshotReason::Milestone)
    } else {
        (is_pause || events.iter().any(is_worth_keeping))
            .then_some(store::SnapshotReason::Automatic)
    }
}
