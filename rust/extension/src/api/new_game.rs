use campaign::content::Origin;
use campaign::creation::roll::Roll;
use campaign::creation::{self, Refusal};
use campaign::state::Campaign;
use godot::builtin::AnyDictionary;
use godot::prelude::*;

use super::{ContentDB, GameState};
use crate::boundary::{self, Scripted};

/// Turns a creation dictionary into a campaign.
///
/// A creation has exactly the keys `name`, `race_id`, `calling_id`, `seed`, `spend`, `skills` and
/// `bonus_skill`. It never carries scores.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct NewGame;

#[godot_api]
impl NewGame {
    /// The five scores that a seed rolls, in order.
    #[func]
    fn roll_attributes(character_seed: i64) -> VarDictionary {
        boundary::scores(&Roll::new(character_seed).scores())
    }

    /// Everything wrong with `creation`, as messages for a player. Empty when it is legal.
    #[func]
    pub fn validate(
        origin: AnyDictionary,
        world: Option<Gd<ContentDB>>,
        creation: Variant,
    ) -> VarArray {
        // Legality comes from the tables and the origin; the world only adds prose.
        let _ = world;
        let refusals = match Origin::constraints_of(Scripted(origin.to_variant())) {
            Ok(origin) => creation::read(&origin, Scripted(creation)).err(),
            Err(refusal) => Some(vec![refusal]),
        };
        messages(&refusals.unwrap_or_default())
    }

    /// Validates, rolls from the seed, and returns `{ok, errors, state}`. `state` is a
    /// [GameState], or null when there are errors.
    #[func]
    fn construct(
        origin: AnyDictionary,
        world: Option<Gd<ContentDB>>,
        creation: Variant,
    ) -> VarDictionary {
        let (state, refusals) = match Self::begin(&origin, world.as_ref(), &creation) {
            Ok(state) => (Some(state), Vec::new()),
            Err(refusals) => (None, refusals),
        };
        boundary::dictionary([
            ("ok", state.is_some().to_variant()),
            ("errors", messages(&refusals).to_variant()),
            ("state", state.to_variant()),
        ])
    }
}

impl NewGame {
    /// `construct`, for Rust callers.
    pub fn begin(
        origin: &AnyDictionary,
        world: Option<&Gd<ContentDB>>,
        creation: &Variant,
    ) -> Result<Gd<GameState>, Vec<Refusal>> {
        let origin = read_origin(origin).map_err(|refusal| [refusal])?;
        let choices = creation::read(&origin, Scripted(creation.clone()))?;
        let leader = creation::construct(&origin, &choices)?;
        let content = ContentDB::content_of(world);
        Ok(GameState::begin(
            Campaign::begin(&content, &origin, leader),
            content,
        ))
    }
}

pub fn read_origin(origin: &AnyDictionary) -> Result<Origin, Refusal> {
    Origin::from_dictionary(Scripted(origin.to_variant()))
}

fn messages(refusals: &[Refusal]) -> VarArray {
    boundary::messages(refusals.iter().map(Refusal::text))
}
