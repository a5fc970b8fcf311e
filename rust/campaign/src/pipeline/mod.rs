//! The only way that a campaign changes:
//!
//! ```text
//! Command -> check (a typed Refusal) -> execute -> Events -> apply
//! ```
//!
//! `check` only reads, and `execute` can't fail, so a refused command changes nothing. A campaign's
//! fields are private to `state`, so nothing happens without an event.

mod check;
mod command;
mod execute;
mod occasions;
mod start;

pub use self::check::check;
pub use self::command::Command;
use crate::common::refusal::Refusal;
use crate::content::Content;
use crate::state::{Campaign, CommandContext, Event};

/// Carries out `command`, and returns the events that it caused.
///
/// # Errors
///
/// Fails with the reason from [`check()`], and then the campaign is unchanged.
pub fn run(
    content: &Content,
    campaign: &mut Campaign,
    command: &Command,
) -> Result<Vec<Event>, Refusal> {
    check(content, campaign, command)?;
    let mut context = CommandContext::new(content, campaign);
    execute::execute(&mut context, command);
    Ok(context.into_events())
}
