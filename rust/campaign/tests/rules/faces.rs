//! Faces: what a seed gives, what life adds, and the leader's choice.

use std::collections::BTreeSet;

use serde_json::json;
use starmarch_campaign::content::{FaceDef, FacePart};
use starmarch_campaign::person::creation::{
    CreationRefusal, Draft, Edit, construct, random_draft, read,
};
use starmarch_campaign::state::{Ailment, Campaign, Item, Person};
use starmarch_campaign::view::character::roster;
use starmarch_campaign::view::creation::CreationView;
use starmarch_campaign::view::face::Face;
use starmarch_campaign::view::opening::OpeningView;

use crate::game::Game;
use crate::mods::{BASE, errors, with};
use crate::{deserter, shipped};

fn written(race: &str, seed: u32, parts: &[&str]) -> Face {
    let parts = parts.iter().map(|&part| FacePart(part.into())).collect();
    Face::written(
        shipped(),
        &FaceDef {
            race: race.into(),
            seed,
            parts,
        },
    )
}

fn has(face: &Face, start: &str) -> bool {
    face.parts.iter().any(|part| part.0.starts_with(start))
}

fn shows(person: &Person, part: &str) -> bool {
    let face = Face::of(shipped(), person);
    face.parts.contains(&FacePart(part.into()))
}

fn view(draft: &Draft) -> CreationView {
    CreationView::new(shipped(), &deserter(), draft)
}

fn step(draft: &Draft, button: usize) -> Draft {
    draft
        .after(shipped(), view(draft).face_steps[button].edit.clone())
        .unwrap()
}

#[test]
fn a_seed_always_gives_the_same_face_and_no_two_seeds_share_one() {
    for race in shipped().races.iter().map(|race| race.id.as_str()) {
        assert_eq!(written(race, 12, &[]), written(race, 12, &[]));
        let faces = (0..100).map(|seed| json!(written(race, seed, &[])).to_string());
        assert_eq!(BTreeSet::from_iter(faces).len(), 100, "{race:?}");
    }
    let leaders = (0..40).map(|seed| Face::of(shipped(), Game::new(seed).leader()));
    let leaders = BTreeSet::from_iter(leaders.map(|face| json!(face).to_string()));
    assert_eq!(leaders.len(), 40);
}

#[test]
fn race_shows_on_every_face() {
    for seed in 0..100 {
        for race in shipped().races.iter().map(|race| race.id.as_str()) {
            let face = written(race, seed, &[]);
            let is_dwarven = ["spade", "forked", "plaited", "bush"]
                .iter()
                .any(|beard| has(&face, &format!("beard_{beard}")));
            assert_eq!(has(&face, "ear_elf"), race == "elf");
            assert_eq!(has(&face, "muzzle"), race == "beastfolk");
            assert_eq!(is_dwarven || has(&face, "side_plaits"), race == "dwarf");
        }
    }
}

#[test]
fn a_written_part_replaces_only_what_shares_its_slot() {
    let (plain, crowned) = (
        written("human", 3, &[]),
        written("human", 3, &["crown", "scar_cheek"]),
    );
    let only_in = |these: &Face, those: &Face| -> Vec<String> {
        let parts = these
            .parts
            .iter()
            .filter(|part| !those.parts.contains(part));
        parts.map(|part| part.0.clone()).collect()
    };
    assert_eq!(only_in(&plain, &crowned), ["kettle_hat"]);
    assert_eq!(only_in(&crowned, &plain), ["crown", "scar_cheek"]);
}

#[test]
fn scars_headgear_and_injuries_show_for_as_long_as_they_last() {
    let mut person = Game::new(1).leader().clone();
    person.gear = vec![Item::new(&"rebel_cuirass".into(), 100)];
    assert!(!shows(&person, "scar_cheek") && !shows(&person, "tricorn"));

    person.traits.insert("old_hand".into());
    person.gear[0].is_worn = true;
    assert!(shows(&person, "scar_cheek") && shows(&person, "tricorn"));

    let injury = Ailment {
        left: 100,
        is_tended: false,
    };
    person.ailments.insert("concussion".into(), injury);
    assert!(shows(&person, "bandage") && !shows(&person, "tricorn"));
    person.ailments.clear();
    assert!(!shows(&person, "bandage") && shows(&person, "tricorn"));
}

#[test]
fn an_unchosen_face_suits_the_given_name() {
    for seed in 0..40 {
        let mut draft = random_draft(shipped(), &deserter(), seed);
        draft.apply(shipped(), Edit::Race("dwarf".into())).unwrap();
        for (name, is_bearded) in [
            ("Hákon Slagg", true),
            ("Gudrun Slagg", false),
            ("Maren", false),
        ] {
            draft.set_name(name.into());
            assert_eq!(has(&view(&draft).face.unwrap(), "beard"), is_bearded);
        }
    }
}

#[test]
fn changing_the_face_changes_nothing_else_about_the_campaign() {
    let first = random_draft(shipped(), &deserter(), 7);
    let next = step(&first, 1);
    assert_ne!(view(&next).face, view(&first).face);
    assert_eq!(view(&step(&next, 0)).face, view(&first).face);
    assert_eq!(next.rolled(), first.rolled());

    let begin = |draft: &Draft| {
        let leader = construct(shipped(), &deserter(), draft.choices()).unwrap();
        json!(Campaign::begin(shipped(), &deserter(), leader))
    };
    let mut changed = begin(&next);
    let leader = changed.pointer_mut("/company/people/0/character").unwrap();
    assert!(leader.as_object_mut().unwrap().remove("face").is_some());
    assert_eq!(changed, begin(&first));
}

#[test]
fn the_chosen_face_survives_a_reroll_and_a_save_and_is_the_one_in_play() {
    let chosen = step(&random_draft(shipped(), &deserter(), 7), 1);
    let draft = chosen.after(shipped(), Edit::Reroll(8)).unwrap();
    assert_eq!(draft.choices().face, chosen.choices().face);

    let choices = read(shipped(), &deserter(), &draft.choices().to_json()).unwrap();
    let leader = construct(shipped(), &deserter(), &choices).unwrap();
    let saved = json!(Campaign::begin(shipped(), &deserter(), leader));
    let campaign: Campaign = serde_json::from_value(saved).unwrap();
    let face = view(&draft).face.unwrap();
    assert_eq!(roster(shipped(), &campaign)[0].face, face);
    assert_eq!(OpeningView::new(shipped(), &campaign).face, Some(face));
}

#[test]
fn a_face_that_is_not_a_seed_is_refused() {
    let mut creation = random_draft(shipped(), &deserter(), 7).choices().to_json();
    for face in [json!(-1), json!(0.5), json!("3"), json!(1_u64 << 32)] {
        creation["face"] = face;
        let refusals = read(shipped(), &deserter(), &creation).unwrap_err();
        assert_eq!(refusals, [CreationRefusal::BadFace]);
    }
}

#[test]
fn the_check_names_a_missing_part_and_a_race_without_faces() {
    for (path, pointer, value, expected) in [
        (
            "people/ailments.json",
            "/0/face",
            json!(["bandaje"]),
            "is not in assets/faces; the nearest is `bandage`",
        ),
        (
            "world/races/elf.json",
            "/faces",
            json!([]),
            "faces: needs at least one build",
        ),
    ] {
        let errors = errors(&[&with(&BASE, path, pointer, Some(value))]);
        assert!(errors.concat().contains(expected), "{errors:?}");
    }
}
