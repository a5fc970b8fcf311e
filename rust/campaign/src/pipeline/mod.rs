//! The only way that a campaign changes:
//!
//! ```text
//! Command -> check (a typed Refusal) -> execute -> Events -> apply
//! ```
//!
//! `check` only reads, and `execute` can't fail, so a refused command changes nothing. The state's
//! fields are private to `apply`, so nothing happens without an event.

mod check;
mod command;
pub(crate) mod conquest;
mod event;
mod execute;
mod refusal;

pub use self::check::check;
pub use self::command::Command;
pub use self::event::Event;
pub use self::refusal::Refusal;
use crate::build::works::Works;
use crate::content::Content;
use crate::state::Campaign;

/// Carries out `command`, and returns what happened.
pub fn run(
    content: &Content,
    campaign: &mut Campaign,
    command: &Command,
) -> Result<Vec<Event>, Refusal> {
    check(content, campaign, command)?;
    let mut turn = Turn {
        content,
        campaign,
        events: Vec::new(),
    };
    execute::execute(&mut turn, command);
    Ok(turn.events)
}

/// One command being carried out. Each event is applied at once, so later steps see it.
pub(crate) struct Turn<'a> {
    pub content: &'a Content,
    campaign: &'a mut Campaign,
    events: Vec<Event>,
}

impl Turn<'_> {
    pub fn campaign(&self) -> &Campaign {
        self.campaign
    }

    pub fn emit(&mut self, event: Event) {
        self.campaign.apply(&event);
        self.events.push(event);
    }

    /// Moves the clock on by an hour at most, and does the work of an hour that ends.
    pub fn pass_time(&mut self, ticks: u32) {
        let before = self.campaign.clock();
        self.emit(Event::TimePassed { ticks });
        if self.campaign.clock().hours() == before.hours() {
            return;
        }
        let yields = Works::of(self.content, self.campaign).yields();
        let shares = yields.iter().map(|each| {
            (
                each.planet.as_ref().map(|it| it.chunk),
                each.in_hour(before.hour_of_day()),
            )
        });
        for (site, ore) in Vec::from_iter(shares.filter(|&(_, ore)| ore > 0)) {
            self.emit(Event::OreProduced { site, ore });
        }
    }
}
