//! Brings a save of one format up to the next. Each leaves data that is up to date unchanged.

use serde_json::{Map, Value, json};

use crate::common::board::Cell;
use crate::common::motion::MotionState;
use crate::content::MERGED_STATUSES;
use crate::state::{Hunt, Voyage};
use crate::worldgen::terrain::LANDING_SPOT;

/// Format 2 remembers each known world's kind and name.
pub(super) fn add_charted_worlds(run: &mut Value) {
    if let Some(campaign) = run.get_mut("campaign") {
        add_missing(campaign, json!({"charted": {}}));
    }
}

/// Format 3 has the formation, the techniques that are brought, and a battle's board.
pub(super) fn add_the_board(run: &mut Value) {
    for person in items_at(run, "/campaign/company/people") {
        add_missing(person, json!({"loadout": null, "cell": null}));
    }
    let Some(battle) = run.pointer_mut("/campaign/battle") else {
        return;
    };
    let board = json!({"stepped_from": null, "features": [], "arena": null, "objective": null});
    add_missing(battle, board);
    let (mut party_cells, mut foe_cells) = (Cell::all(), Cell::all());
    for fighter in items_at(battle, "/fighters") {
        let is_foe = fighter.pointer("/who/foe").is_some();
        let cells = if is_foe {
            &mut foe_cells
        } else {
            &mut party_cells
        };
        put_on_the_board(fighter, cells.next());
    }
    for fighter in items_at(battle, "/replaced") {
        put_on_the_board(fighter, Some(Cell::CENTRE));
    }
}

/// Format 4 has the hunters, the ship's modules, routes, leads and sites. Surfaces are laid out anew,
/// so a party on the ground is put beside its ship.
pub(super) fn add_the_hunt(run: &mut Value) {
    let Some(campaign) = run
        .get_mut("campaign")
        .filter(|campaign| campaign.get("hunt").is_none())
    else {
        return;
    };
    let new = json!({"route": null, "hunt": Hunt::default(), "voyage": Voyage::default()});
    add_missing(campaign, new);
    if let Some(saga) = campaign.get_mut("saga") {
        add_missing(saga, json!({"leads": []}));
    }
    let holdings = campaign.get_mut("holdings").and_then(Value::as_object_mut);
    for progress in holdings.into_iter().flat_map(Map::values_mut) {
        add_missing(
            progress,
            json!({"alerted": [], "botched": [], "ally": null}),
        );
    }
    if let Some(Value::Object(landing)) = campaign.get_mut("landing") {
        landing.insert("leader".into(), json!(MotionState::at(LANDING_SPOT)));
        landing.insert("effort".into(), Value::Null);
    }
    if let Some(battle) = campaign.get_mut("battle") {
        add_missing(battle, json!({"reinforcements": null}));
        if let Some(cause) = battle.get_mut("cause").filter(|cause| *cause == "ambush") {
            *cause = json!("skirmish");
        }
    }
}

fn put_on_the_board(fighter: &mut Value, cell: Option<Cell>) {
    add_missing(fighter, json!({"cell": cell, "covers": [], "phases": 0}));
    // With no aim, a foe's blow follows the person whom it had chosen.
    if let Some(intent) = fighter.get_mut("intent") {
        add_missing(intent, json!({"aim": []}));
    }
    if let Some(Value::Object(statuses)) = fighter.get_mut("statuses") {
        for (old, new) in MERGED_STATUSES {
            if let Some(until) = statuses.shift_remove(old) {
                statuses.insert(new.into(), until);
            }
        }
    }
}

fn items_at<'a>(
    value: &'a mut Value,
    pointer: &str,
) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    let items = value.pointer_mut(pointer).and_then(Value::as_array_mut);
    items.into_iter().flatten()
}

/// Gives an object each of the fields that it lacks.
fn add_missing(object: &mut Value, fields: Value) {
    if let Value::Object(object) = object {
        for (key, value) in fields.as_object().into_iter().flat_map(Map::iter) {
            object.entry(key).or_insert_with(|| value.clone());
        }
    }
}
