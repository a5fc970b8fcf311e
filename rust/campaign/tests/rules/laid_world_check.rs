//! What the check says of a hand-laid world.

use proptest::prelude::*;
use serde_json::{Value, json};
use starmarch_campaign::content::WorldDef;
use starmarch_campaign::view::surface::SurfaceView;
use starmarch_campaign::worldgen::terrain::flaws;

use crate::game::content_with;
use crate::laid_support::{harrow_with, landed, mod_with};
use crate::mods::{BASE, errors};
use crate::{seeded, shipped};

fn world_with(changes: Value) -> WorldDef {
    let mut world: WorldDef = serde_json::from_value(harrow_with(changes)).unwrap();
    world.put_the_keep_last(&shipped().sites);
    world
}

fn said_of(changes: Value) -> String {
    let found = flaws(shipped(), &world_with(changes)).into_iter();
    Vec::from_iter(found.map(|flaw| flaw.problem.to_string())).join("\n")
}

#[test]
fn each_mistake_is_named_with_its_place() {
    assert_eq!(said_of(json!({})), "");
    let height = json!({"kind": "height", "at": [1000, 300], "radius": 20});
    for (changes, words) in [
        (
            json!({"/sites/1/at": [1400, 0]}),
            "The Watchtower at (1400, 0) hangs over the void",
        ),
        (
            json!({"/crossings": []}),
            "can't walk from the ship to the Keep at (1500, 750)",
        ),
        (
            json!({"/crossings": []}),
            "can't walk from the ship to the ore at (700, 800)",
        ),
        (
            json!({"/ore/0/at": [500, 900]}),
            "The ore at (500, 900) hangs over the void",
        ),
        (
            json!({"/landing": [500, -100]}),
            "can't land at (500, -100)",
        ),
        (
            json!({"/sites/1/at": [1450, 750]}),
            "Keep at (1500, 750) overlaps that of the Watchtower",
        ),
        (json!({"/sites/0/site": "mine"}), "has no keep"),
        (
            json!({"/sites/1/site": "keep"}),
            "(900, -50) is a second one",
        ),
        (
            json!({"/sites/1/foes": vec!["levy"; 6]}),
            "has 7 foes with its patrols",
        ),
        (
            json!({"/patrols/0/path/2": [1300, 200]}),
            "A patrol of the Watchtower leaves the ground at (11",
        ),
        (
            json!({"/patches/-": height}),
            "walks into a building or a height at (1000, 2",
        ),
        (
            json!({"/patrols/0/path": [[5, 5], [5, 5]]}),
            "at (5, 5) needs 2 to 64 points",
        ),
        (json!({"/islands/0/0": [500, 300]}), "crosses itself"),
        (
            json!({"/ore/0/at": [i32::MIN, 0]}),
            "is too far out. Keep within 3500",
        ),
        (
            json!({"/ore": vec![json!({"at": [0, 0]}); 5000]}),
            "rocks and seams, and a world can have 64",
        ),
    ] {
        let said = said_of(changes);
        assert!(said.contains(words), "{words:?} is not in {said:?}");
    }
}

#[test]
fn a_rift_counts_as_a_way_across_only_on_a_world_that_has_rifts() {
    let rifts =
        [[300, 300], [1300, 750]].map(|at| json!({"kind": "hazard", "at": at, "radius": 40}));
    let on = |planet| said_of(json!({"/planet": planet, "/crossings": [], "/patches": rifts}));
    assert_eq!(on("hollow"), "");
    assert!(on("barrens").contains("can't walk"));
}

#[test]
fn a_mod_with_a_flawed_world_is_refused_with_its_file() {
    let flawed = mod_with(harrow_with(json!({"/sites/1/at": [1400, 0]})), json!([]));
    let said = errors(&[&BASE, &flawed]).join("\n");
    assert!(said.starts_with("m/world/worlds.json"), "{said}");
    assert!(
        said.contains("harrow.sites: The Watchtower at (1400, 0)"),
        "{said}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..seeded() })]

    /// The editor draws a world whatever state it is in.
    #[test]
    fn any_layout_can_be_checked_and_viewed(
        lines in prop::collection::vec(prop::collection::vec([-4..4, -4..4], 0..6), 0..5),
        scale in prop::sample::select(vec![0, 1, 150, i32::MAX / 4]),
    ) {
        let lines = Vec::from_iter(lines.iter().map(|line| {
            Vec::from_iter(line.iter().map(|spot| spot.map(|side| side * scale)))
        }));
        let each = |make: &dyn Fn(&Vec<[i32; 2]>) -> Value| Vec::from_iter(lines.iter().map(make));
        let world = world_with(json!({
            "/id": "m:harrow", "/planet": "hollow", "/islands": lines, "/roads": lines,
            "/crossings": each(&|line| json!({"kind": "stones", "path": line})),
            "/patrols": each(&|line| json!({"path": line})),
        }));
        let is_sound = flaws(shipped(), &world).is_empty();
        prop_assert!(!is_sound, "no such scribble has ground under both sites");
        let game = landed(content_with(|content| content.worlds = vec![world]));
        let view = SurfaceView::new(game.content, &game.campaign, &game.ground());
        prop_assert_eq!(view.patrols.len(), lines.iter().filter(|line| !line.is_empty()).count());
    }
}
