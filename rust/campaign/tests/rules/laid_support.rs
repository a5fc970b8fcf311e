//! A small hand-laid world, and mods that hold it.

use kernel::content::ContentSource;
use serde_json::{Value, json};
use starmarch_campaign::bot::Scenario;
use starmarch_campaign::content::Content;

use crate::game::Game;
use crate::mod_safety::{accepted, mod_of};
use crate::mods::scenario;

/// A square island with the ship, and a bridge to an L-shaped one with a tower and the keep.
pub fn harrow() -> Value {
    json!({
        "id": "harrow", "name": "Harrow", "blurb": "Two rocks and a rope.", "planet": "barrens", "danger": 2,
        "landing": [100, 100],
        "islands": [
            [[-200, -200], [400, -200], [400, 400], [-200, 400]],
            [[600, -300], [600, 900], [1700, 900], [1700, 400], [1100, 400], [1100, -300]]
        ],
        "crossings": [{"kind": "bridge", "path": [[370, 100], [630, 100]]}],
        "patches": [{"kind": "wood", "at": [700, 400], "radius": 60}],
        "ore": [{"at": [-100, 300]}, {"at": [700, 800], "is_seam": true}],
        "sites": [
            {"site": "keep", "at": [1500, 750], "foes": ["sergeant"]},
            {"site": "watchtower", "at": [900, -50], "foes": ["levy", "levy"]}
        ],
        "patrols": [{"path": [[1000, 50], [1000, 200], [1000, 350]], "foes": ["camp_hound"]}]
    })
}

/// Returns [`harrow`] with the values at these JSON pointers replaced.
pub fn harrow_with(changes: Value) -> Value {
    let mut world = harrow();
    for (pointer, value) in changes.as_object().unwrap() {
        kernel::content::form::put(&mut world, pointer, Some(value.clone())).unwrap();
    }
    world
}

pub fn mod_with(world: Value, arenas: Value) -> ContentSource {
    mod_of(json!({"world/worlds.json": [world], "battle/arenas.json": arenas}))
}

/// Loads a mod that must pass the check. Stories are left out, as they would interrupt.
#[track_caller]
pub fn content_of(world: Value, arenas: Value) -> &'static Content {
    let mut content = accepted(&mod_with(world, arenas));
    content.saga.events.clear();
    Box::leak(content.into())
}

pub fn landing(seed: i64) -> Scenario {
    scenario(json!({"world": "m:harrow", "companions": 3, "seed": seed}))
}

pub fn landed(content: &'static Content) -> Game {
    let campaign = landing(1).start(content).unwrap();
    Game { content, campaign }
}
