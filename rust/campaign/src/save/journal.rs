//! The log of a run's commands, with checksums that let a replay find where it diverges.

use std::io;

use serde::{Deserialize, Serialize};
use yafnv::Fnv;

use crate::common::refusal::Refusal;
use crate::common::tables::MAX_ADVANCE_TICKS;
use crate::content::{Content, Origin};
use crate::pipeline;
use crate::pipeline::Command;
use crate::state::{Campaign, Event};

/// Recording stops here, so that a save stays far below the largest file that can be read.
pub const MAX_JOURNAL_LENGTH: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Journal(Vec<(Command, Checksum)>);

/// FNV-1a over the JSON of every event so far. It carries on from one command to the next, so two
/// advances that are merged keep the checksum of the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Checksum(u32);

/// How a replay differs from the run that was saved.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Divergence {
    /// A recorded command is now refused.
    #[error("command {number}, {command}, is now refused: {refusal}")]
    Refused {
        number: usize,
        command: String,
        refusal: String,
    },
    /// A recorded command now causes different events.
    #[error("command {number}, {command}, is the first to turn out differently")]
    Differs { number: usize, command: String },
    /// Every command matches, but the final state does not.
    #[error(
        "every command turns out the same, but the state does not: it began differently, or was edited"
    )]
    State,
    /// Every recorded command matches, but the journal was full before the run ended.
    #[error(
        "the first {MAX_JOURNAL_LENGTH} commands turn out the same, and a save records no more"
    )]
    Unrecorded,
}

impl Journal {
    pub(crate) fn record(&mut self, command: &Command, events: &[Event]) {
        if events.is_empty() || self.is_full() {
            return;
        }
        let check = self
            .0
            .last()
            .map_or(Checksum::START, |&(_, check)| check)
            .after(events);
        match (self.0.last_mut(), command) {
            (Some((Command::Advance { ticks }, last)), Command::Advance { ticks: more })
                if ticks.saturating_add(*more) <= MAX_ADVANCE_TICKS =>
            {
                (*ticks, *last) = (*ticks + more, check);
            }
            _ => self.0.push((command.clone(), check)),
        }
    }

    pub(crate) fn replay(&self, content: &Content, end: &Campaign) -> Result<usize, Divergence> {
        let origin = Origin {
            id: end.origin_id().to_owned(),
            ..Origin::default()
        };
        let mut campaign = end
            .leader()
            .map(|leader| {
                Campaign::begin_in_sky(content, &origin, leader.clone(), end.world_seed())
            })
            .unwrap_or_default();
        let mut check = Checksum::START;
        for (number, (command, recorded)) in (1..).zip(&self.0) {
            let named = || serde_json::json!(command).to_string();
            let refused = |refusal: Refusal| Divergence::Refused {
                number,
                command: named(),
                refusal: refusal.to_string(),
            };
            check = check.after(&pipeline::run(content, &mut campaign, command).map_err(refused)?);
            if check != *recorded {
                return Err(Divergence::Differs {
                    number,
                    command: named(),
                });
            }
        }
        let mut end = end.clone();
        super::chart_known_worlds(content, &mut end);
        (campaign == end)
            .then_some(self.0.len())
            .ok_or(if self.is_full() {
                Divergence::Unrecorded
            } else {
                Divergence::State
            })
    }

    fn is_full(&self) -> bool {
        self.0.len() >= MAX_JOURNAL_LENGTH
    }
}

impl Checksum {
    const START: Self = Self(u32::OFFSET_BASIS);

    fn after(mut self, events: &[Event]) -> Self {
        // Journals of the first format were checked before worlds were charted.
        let checked = events
            .iter()
            .filter(|event| !matches!(event, Event::Charted(..)));
        checked.for_each(|event| _ = serde_json::to_writer(&mut self, event));
        self
    }
}

impl io::Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.fnv1a(bytes.iter().copied());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
