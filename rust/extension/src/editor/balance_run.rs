use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use campaign::bot::Scenario;
use campaign::content::{CallingId, Definition};
use godot::prelude::*;
use kernel::text::Text;
use serde_json::json;

use super::content_editing::ContentWorkshop;
use crate::boundary;

type PlayResult = Result<(CallingId, bool), Text>;

/// Has the bot play a scenario with each calling, on another thread. Freeing this object stops it.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct BalanceRun {
    outcomes: Receiver<PlayResult>,
    seen: Vec<PlayResult>,
    /// The id and the name of each calling.
    callings: Vec<(CallingId, Text)>,
    total: usize,
    should_stop: Arc<AtomicBool>,
    worker: Option<JoinHandle<()>>,
}

#[godot_api]
impl BalanceRun {
    /// Starts playing `scenario` `seeds` times for each calling. The scenario is written as for
    /// `--scenario`.
    #[func]
    fn start(workshop: Gd<ContentWorkshop>, scenario: Variant, seeds: i64) -> Gd<Self> {
        let ((sender, outcomes), should_stop) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let (content, stop) = (workshop.bind().content(), Arc::clone(&should_stop));
        let callings = Vec::from_iter(
            content
                .callings
                .iter()
                .map(|calling| (calling.id.clone(), calling.name())),
        );
        let total = seeds.clamp(1, 10_000) as usize * callings.len();
        let scenario = workshop.bind().scenario(&scenario);
        let work = move || {
            let is_stopped = || stop.load(Ordering::Relaxed);
            for (seed, calling) in (1..)
                .zip(content.callings.iter().cycle().take(total))
                .take_while(|_| !is_stopped())
            {
                let outcome = scenario.clone().and_then(|scenario| {
                    Scenario {
                        seed,
                        calling: Some(calling.id.clone()),
                        ..scenario
                    }
                    .is_won_by_the_bot(&content, is_stopped)
                });
                _ = sender.send(outcome.map(|is_won| (calling.id.clone(), is_won)));
            }
        };
        Gd::from_object(Self {
            outcomes,
            seen: Vec::new(),
            callings,
            total,
            should_stop,
            worker: thread::Builder::new().spawn(work).ok(),
        })
    }

    /// Returns `{done, total, error, callings}`. `callings` has `{name, played, won}` for each calling's
    /// id.
    #[func]
    fn progress(&mut self) -> VarDictionary {
        self.seen.extend(self.outcomes.try_iter());
        let tally = |(calling, name): &(CallingId, Text)| {
            let own = self
                .seen
                .iter()
                .flatten()
                .filter(|(played_as, _)| played_as == calling);
            (
                calling.as_str().to_owned(),
                json!({"name": name.to_string(), "played": own.clone().count(), "won": own.filter(|(_, is_won)| *is_won).count()}),
            )
        };
        let error = self
            .seen
            .iter()
            .find_map(|outcome| outcome.as_ref().err())
            .map(Text::to_string)
            .unwrap_or_default();
        let callings = serde_json::Value::from_iter(self.callings.iter().map(tally));
        boundary::to_dictionary(
            &json!({"done": self.seen.len(), "total": self.total, "error": error, "callings": callings}),
        )
    }
}

/// The thread must be gone before a hot reload unloads its code.
impl Drop for BalanceRun {
    fn drop(&mut self) {
        self.should_stop.store(true, Ordering::Relaxed);
        self.worker.take().map(JoinHandle::join);
    }
}
