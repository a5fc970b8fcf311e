//! Editing a figure as a whole, and getting its entry back.

use kernel::style::Tone;
use serde_json::json;
use starmarch_campaign::content::{Catalogue, Figure, FigureDef, FigureDraft, Points};
use starmarch_campaign::view::battle::Look;

use crate::mods::{BASE, errors, scenario, with};
use crate::shipped;

fn open(id: &str) -> (FigureDraft, Figure) {
    let draft = FigureDraft::open(&shipped().battle.figures, &id.into()).unwrap();
    let size = draft.entry.size.unwrap_or(100).into();
    let whole = Figure {
        size,
        ..draft.whole()
    };
    (draft, whole)
}

#[test]
fn every_figure_comes_back_as_it_was_and_its_copy_looks_the_same() {
    for figure in &shipped().battle.figures {
        let (draft, whole) = open(figure.id.as_str());
        assert_eq!(draft.entry_for(&whole).as_ref(), Ok(figure));
        let copy = Figure::compose(&[draft.copy("copy".into())], &["copy".into()]);
        assert_eq!(copy, draft.whole().sorted(), "{}", figure.id);
    }
}

#[test]
fn a_change_to_what_is_inherited_is_written_and_nothing_else_is() {
    let (draft, mut whole) = open("race_human");
    whole.joints.get_mut("near_arm").unwrap().turn += 10;
    whole.parts.retain(|part| part.slot != "near_foot");
    let torso = whole.parts.iter_mut().find(|part| part.slot == "torso");
    torso.unwrap().points.0[0].0 += 5;
    let strike = whole.poses.get_mut("strike").unwrap();
    strike.turns.insert("head".into(), 77);
    let entry = draft.entry_for(&whole).unwrap();
    assert_eq!(Vec::from_iter(entry.joints.keys()), ["near_arm"]);
    assert_eq!(entry.hides, ["near_foot"]);
    assert_eq!(
        json!(entry.poses),
        json!({"strike": {"turns": {"head": 77}}})
    );
    assert!(
        entry
            .parts
            .iter()
            .all(|part| part.slot == "torso" || part.slot == "whiskers")
    );
    assert_eq!(draft.with_entry(&entry).sorted(), whole.sorted());
}

#[test]
fn a_piece_is_shown_on_a_person_and_a_loop_of_joints_is_cut() {
    assert!(
        open("weapon_sword")
            .1
            .parts
            .iter()
            .any(|part| part.slot == "torso")
    );
    let knot: FigureDef = serde_json::from_value(json!({"id": "knot", "joints": {
        "a": {"parent": "b", "at": [0, 0]}, "b": {"parent": "a", "at": [0, 0]},
        "c": {"parent": "lost", "at": [0, 0]}
    }}))
    .unwrap();
    let whole = FigureDraft::open(&[knot], &"knot".into()).unwrap().whole();
    let depths = whole
        .joints
        .keys()
        .map(|joint| whole.chain_of(joint).count());
    assert_eq!(Vec::from_iter(depths), [1, 2, 2, 1]);
}

#[test]
fn a_figure_over_a_limit_is_refused_with_the_limit() {
    let (draft, mut whole) = open("keg");
    whole.parts.resize(200, whole.parts[0].clone());
    assert!(draft.entry_for(&whole).is_ok());
    whole.parts.push(whole.parts[0].clone());
    let problem = draft.entry_for(&whole).unwrap_err().to_string();
    assert!(problem.contains("at most 200 parts") && problem.contains("201"));
    let problem = |points: &str| Points::try_from(points.to_owned()).unwrap_err();
    assert!(problem(&"1,1 ".repeat(65)).contains("2 to 64 points"));
    assert!(problem("0,0 40000,1").contains("from -32768 to 32767"));
    let source = with(&BASE, "figures/keg.json", "/tone", Some(json!("puce")));
    assert!(errors(&[&source])[0].contains("is not a colour token"));
}

#[test]
fn a_scenario_shows_any_figure_and_a_foes_own_tone_comes_first() {
    let mut content = shipped().clone();
    let mut figures = content.battle.figures.iter_mut();
    figures.find(|figure| figure.id == "keg").unwrap().tone = Some("hue_tide".into());
    let staged = scenario(json!({"foes": ["levy"], "figure": "keg"}));
    staged.dress(&mut content);
    staged.start(&content).unwrap();
    let mut levy = content.battle.foes.by_id(&"levy".into()).unwrap().clone();
    let look = Look::of_foe(&content, Some(&levy), None);
    let drawn = Figure::compose(&content.battle.figures, &look.figures);
    assert_eq!(
        (drawn, look.tone),
        (open("keg").0.whole().sorted(), Tone::HueTide)
    );
    levy.tone = Some("loot".into());
    assert_eq!(Look::of_foe(&content, Some(&levy), None).tone, Tone::Loot);
    let unknown = scenario(json!({"figure": "kegg"}))
        .start(&content)
        .unwrap_err();
    assert!(unknown.to_string().contains("kegg"));
}
