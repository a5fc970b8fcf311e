//! Brings a save of one format up to the next. Each leaves data that is up to date unchanged.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::common::board::Cell;
use crate::common::motion::MotionState;
use crate::content::{LEADER_ROLE, MERGED_STATUSES, Moment};
use crate::person::perks::FIRST_PERK_RANK;
use crate::state::{Hunt, MAX_RANK, Occasion, SkillProgress, Voyage};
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

/// Format 5 has perks, ties, rewards, casts, flags, sequels and the ship's wake. Everyone gets the
/// choices of perk that their ranks and breakthroughs have earned.
pub(super) fn add_the_stories(run: &mut Value) {
    let Some(campaign) = run.get_mut("campaign") else {
        return;
    };
    for person in items_at(campaign, "/company/people") {
        let choices = perks_earned(&person["skills"]);
        let new = json!({"perks": [], "perk_choices": choices, "want": null, "absence": null});
        add_missing(person, new);
    }
    for entry in items_at(campaign, "/saga/annals") {
        if let Some(met) = entry.pointer_mut("/1/met") {
            add_missing(met, json!({"cast": {}, "planet": ""}));
        }
    }
    for list in ["/battle/fighters", "/battle/replaced"] {
        for fighter in items_at(campaign, list) {
            let new = json!({"last_struck_by": null, "kills": 0, "acts": [], "reacted": []});
            add_missing(fighter, new);
        }
    }
    let occasion = Occasion::at(Moment::Sky);
    let additions = [
        ("/company", json!({"ties": [], "rewards": []})),
        ("/battle", json!({"annals_before": 0})),
        ("/voyage", json!({"wake": [], "ship": null})),
        (
            "/saga",
            json!({"last_encounter_at": null, "flags": [], "sequels": []}),
        ),
        (
            "/saga/encounter",
            json!({"occasion": occasion, "cast": {LEADER_ROLE: 0}, "planet": ""}),
        ),
    ];
    for (pointer, fields) in additions {
        if let Some(object) = campaign.pointer_mut(pointer) {
            add_missing(object, fields);
        }
    }
}

/// Lists the skill of each perk that these skills have earned.
fn perks_earned(skills: &Value) -> Vec<String> {
    let skills = skills.as_object().into_iter().flatten();
    let earned = skills.filter_map(|(skill, progress)| {
        let progress = SkillProgress::deserialize(progress).ok()?;
        let ranks = (progress.rank() + 1).saturating_sub(FIRST_PERK_RANK);
        let count = ranks + progress.lifts.min(MAX_RANK);
        Some(std::iter::repeat_n(skill.clone(), count as usize))
    });
    earned.flatten().collect()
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
