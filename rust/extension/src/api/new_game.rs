use campaign::bot::Scenario;
use campaign::common::tables::Table;
use campaign::content::Origin;
use campaign::person::creation;
use campaign::person::creation::{CreationKey, CreationRefusal, FACE_KEY};
use campaign::state::{Campaign, Roll};
use godot::builtin::AnyDictionary;
use godot::prelude::*;
use kernel::content::parse;
use serde_json::Value;

use super::{ContentDB, GameState};
use crate::boundary::{self, to_json, to_json_with};

const CONSTRAINTS_KEY: &str = "build_constraints";

/// Turns a creation dictionary into a campaign.
///
/// A creation has exactly the keys `name`, `race_id`, `calling_id`, `seed`, `spend`, `skills` and
/// `bonus_skill`, and may have `face`, the seed of a chosen face. It never carries scores.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct NewGame;

#[godot_api]
impl NewGame {
    /// Returns the five scores that a seed rolls, in order.
    #[func]
    fn roll_attributes(character_seed: i64) -> VarDictionary {
        boundary::scores(&Roll::new(character_seed).scores())
    }

    /// Returns everything that is wrong with `creation`, as messages for a player. The list is
    /// empty when the creation is legal.
    #[func]
    pub fn validate(
        origin: AnyDictionary,
        world: Option<Gd<ContentDB>>,
        creation: Variant,
    ) -> VarArray {
        let content = ContentDB::content_of(world.as_ref());
        let refusals = match Origin::constraints_of(&origin_to_json(&origin, &[CONSTRAINTS_KEY])) {
            Ok(origin) => creation::read(&content, &origin, &creation_to_json(&creation)).err(),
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
        let (state, refusals) = match Self::begin(&origin, world.as_ref(), &creation, None) {
            Ok(state) => (Some(state), Vec::new()),
            Err(refusals) => (None, refusals),
        };
        boundary::dictionary([
            ("ok", state.is_some().to_variant()),
            ("errors", messages(&refusals).to_variant()),
            ("state", state.to_variant()),
        ])
    }

    /// Starts a campaign in the situation that `scenario` describes, and returns
    /// `{ok, errors, state}` as `construct` does.
    #[func]
    fn from_scenario(scenario: AnyDictionary, world: Option<Gd<ContentDB>>) -> VarDictionary {
        let (mut content, written) = (
            ContentDB::content_of(world.as_ref()),
            to_json(&scenario.to_variant()).to_string(),
        );
        let scenario =
            parse::<Scenario>("scenario", written.as_bytes()).map_err(|error| error.text());
        if let Ok(
            scenario @ Scenario {
                figure: Some(_), ..
            },
        ) = &scenario
        {
            scenario.dress(std::rc::Rc::make_mut(&mut content));
        }
        let (state, problem) = match scenario.and_then(|scenario| scenario.start(&content)) {
            Ok(campaign) => (Some(GameState::staged(campaign, content)), None),
            Err(problem) => (None, Some(problem)),
        };
        boundary::dictionary([
            ("ok", state.is_some().to_variant()),
            ("errors", boundary::messages(problem).to_variant()),
            ("state", state.to_variant()),
        ])
    }
}

impl NewGame {
    /// Does what `construct` does, for Rust callers. It fails with everything that is wrong with
    /// the origin or the creation. Without a `world_seed`, the sky comes from the leader's seed.
    pub fn begin(
        origin: &AnyDictionary,
        world: Option<&Gd<ContentDB>>,
        creation: &Variant,
        world_seed: Option<i64>,
    ) -> Result<Gd<GameState>, Vec<CreationRefusal>> {
        let origin = read_origin(origin).map_err(|refusal| [refusal])?;
        let content = ContentDB::content_of(world);
        let choices = creation::read(&content, &origin, &creation_to_json(creation))?;
        let leader = creation::construct(&content, &origin, &choices)?;
        let world_seed = world_seed.unwrap_or(leader.seed());
        Ok(GameState::begin(
            Campaign::begin_in_sky(&content, &origin, leader, world_seed),
            content,
        ))
    }
}

/// Reads a script's origin dictionary. It fails if the `build_constraints` are malformed.
pub fn read_origin(origin: &AnyDictionary) -> Result<Origin, CreationRefusal> {
    Origin::from_dictionary(&origin_to_json(origin, &["id", "name", CONSTRAINTS_KEY]))
}

/// The rules only name an unknown key, so its value is not converted.
fn creation_to_json(creation: &Variant) -> Value {
    to_json_with(creation, |key, value| match CreationKey::from_id(key) {
        Some(_) => to_json(value),
        None if key == FACE_KEY => to_json(value),
        None => Value::Null,
    })
}

/// Converts only these entries, since most of an origin is prose.
fn origin_to_json(origin: &AnyDictionary, keys: &[&str]) -> Value {
    let mut read = serde_json::Map::new();
    for &key in keys {
        let convert = |value: Variant| match key {
            CONSTRAINTS_KEY => to_json_with(&value, |key, value| match key {
                "allowed_callings" => to_json(value),
                _ => Value::Null,
            }),
            _ => to_json(&value),
        };
        read.extend(
            origin
                .get(&key.to_variant())
                .map(|value| (key.into(), convert(value))),
        );
    }
    read.into()
}

fn messages(refusals: &[CreationRefusal]) -> VarArray {
    boundary::messages(refusals.iter().map(CreationRefusal::text))
}
