//! `--scenario JSON`: the game starts part way through a campaign, which is never saved.

use campaign::bot::Scenario;
use godot::prelude::*;
use kernel::content::parse;
use kernel::text::Text;

use crate::api::GameState;
use crate::boundary::argument;
use crate::sources;

const FLAG: &str = "--scenario";

/// Starts the campaign that `--scenario` describes, if the flag is there. It fails if the scenario
/// is invalid or one of its mods can't be loaded.
pub fn from_command_line() -> Result<Option<Gd<GameState>>, Text> {
    let Some(written) = argument(FLAG) else {
        return Ok(None);
    };
    let scenario: Scenario = parse(FLAG, written.as_bytes()).map_err(|error| error.text())?;
    let (content, warnings) = sources::content_with_mods(&scenario.sources);
    warnings.into_iter().next().map_or(Ok(()), Err)?;
    Ok(Some(GameState::staged(scenario.start(&content)?, content)))
}
