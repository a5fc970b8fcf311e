//! The ready captains, and what creation says of each calling.

use std::collections::BTreeSet;

use serde_json::json;
use starmarch_campaign::person::creation::{Draft, Edit, construct, ready_captains};
use starmarch_campaign::view::creation::CreationView;

use crate::mods::{BASE, errors, with};
use crate::{deserter, origin_allowing, shipped};

#[test]
fn every_origin_offers_three_finished_captains_of_different_callings() {
    let narrow = origin_allowing(&["reaver", "cutpurse", "bloodsworn"]);
    for origin in shipped().origins().iter().chain([&narrow]) {
        let captains = ready_captains(shipped(), origin);
        let callings = BTreeSet::from_iter(captains.iter().map(|(captain, _)| &captain.calling));
        assert_eq!((captains.len(), callings.len()), (3, 3), "{}", origin.id);
        for (captain, draft) in captains {
            assert!(
                construct(shipped(), origin, draft.choices()).is_ok(),
                "{}",
                captain.id
            );
            assert_eq!(draft.choices().points_left(), 0);
            assert!(draft.scores()[shipped().callings.or_stand_in(&captain.calling).primary] >= 16);
        }
    }
}

#[test]
fn a_captain_is_chosen_until_the_draft_changes() {
    let view = |draft: &Draft| CreationView::new(shipped(), &deserter(), draft);
    let chosen =
        |draft: &Draft| Vec::from_iter(view(draft).captains.iter().map(|card| card.chosen));
    let card = view(&Draft::default()).captains.remove(1);
    assert_eq!(chosen(&card.draft), [false, true, false]);
    assert_eq!(view(&card.draft).face, card.face);
    let rerolled = card.draft.after(shipped(), Edit::Reroll(1)).unwrap();
    assert_eq!(chosen(&rerolled), [false; 3]);
}

#[test]
fn the_check_names_a_captain_who_breaks_a_rule() {
    let overspent = with(
        &BASE,
        "people/captains.json",
        "/0/spend/str",
        Some(json!(9)),
    );
    let errors = errors(&[&overspent]).concat();
    assert!(
        errors.contains("maren_pike") && errors.contains("only 3 points"),
        "{errors}"
    );
}

#[test]
fn every_calling_says_how_it_plays_and_names_its_talent() {
    for calling in shipped().callings.iter() {
        let draft = Draft::default()
            .after(shipped(), Edit::Calling(calling.id.clone()))
            .unwrap();
        let plays = CreationView::new(shipped(), &deserter(), &draft).calling_plays;
        let talent = calling.talent.as_str();
        assert!(plays.to_string().to_lowercase().contains(talent), "{plays}");
    }
}
