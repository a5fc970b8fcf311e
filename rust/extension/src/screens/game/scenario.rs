//! `--scenario JSON`: the game starts part way through a campaign, which is never saved.

use std::rc::Rc;

use campaign::bot::Scenario;
use campaign::hall::view::Outset;
use campaign::person::creation::{Draft, random_draft_of};
use godot::prelude::*;
use kernel::content::parse;
use kernel::text::Text;

use crate::api::{ContentDB, GameSession, GameState};
use crate::boundary::argument;
use crate::sources;

const FLAG: &str = "--scenario";

/// Where a scenario starts the game.
pub enum Start {
    Campaign(Gd<GameState>),
    /// The creation screen, with the scenario's leader as its draft.
    Creation {
        world: Gd<ContentDB>,
        outset: Outset,
        draft: Box<Draft>,
    },
}

/// Returns the start that `--scenario` describes, if the flag is there. It fails if the scenario is
/// invalid or one of its mods can't be loaded.
pub fn from_command_line() -> Result<Option<Start>, Text> {
    let Some(written) = argument(FLAG) else {
        return Ok(None);
    };
    let scenario: Scenario = parse(FLAG, written.as_bytes()).map_err(|error| error.text())?;
    let (mut content, warnings) = sources::content_with_mods(&scenario.sources);
    warnings.into_iter().next().map_or(Ok(()), Err)?;
    if scenario.figure.is_some() {
        scenario.dress(Rc::make_mut(&mut content));
    }
    let campaign = scenario.start(&content)?;
    if let Some(style) = &scenario.style {
        let mut settings = GameSession::settings();
        settings.bind_mut().try_style(&content.styles, style);
    }
    if !scenario.creation {
        return Ok(Some(Start::Campaign(GameState::staged(campaign, content))));
    }
    let outset = Outset {
        ship: campaign.voyage().ship_id(),
        ..Outset::with_seed(scenario.seed)
    };
    let origin = content.origin(&outset.origin).cloned().unwrap_or_default();
    let (race, calling) = (scenario.race.as_ref(), scenario.calling.as_ref());
    Ok(Some(Start::Creation {
        draft: random_draft_of(&content, &origin, scenario.seed, race, calling).into(),
        world: ContentDB::holding(content),
        outset,
    }))
}
