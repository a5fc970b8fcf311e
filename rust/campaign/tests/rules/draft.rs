//! Editing a draft character.

use proptest::prelude::*;
use proptest::sample::select;
use starmarch_campaign::common::tables::{Attribute, Skill, Table};
use starmarch_campaign::content::Origin;
use starmarch_campaign::person::creation::{
    CreationRefusal, Draft, Edit, construct, read, refusals,
};

use crate::{seeded, shipped};

fn human_sellsword() -> Draft {
    let mut draft = Draft::with_seed(4242);
    draft.set_name("Maren".into());
    for edit in [
        Edit::Race("human".into()),
        Edit::Calling("sellsword".into()),
        Edit::ToggleSkill(Skill::Athletics),
        Edit::ToggleSkill(Skill::Perception),
        Edit::ToggleBonus(Skill::Endurance),
        Edit::Raise(Attribute::Str),
    ] {
        draft.apply(shipped(), edit).unwrap();
    }
    draft
}

fn after(edit: Edit) -> Draft {
    human_sellsword().after(shipped(), edit).unwrap()
}

#[test]
fn a_new_race_drops_what_it_grants_and_the_bonus() {
    let elf = after(Edit::Race("elf".into()));
    assert_eq!(elf.choices().skills, [Skill::Athletics]);
    assert_eq!(elf.choices().bonus_skill, None);
}

#[test]
fn only_a_different_calling_clears_the_picks() {
    assert_eq!(after(Edit::Calling("sellsword".into())), human_sellsword());
    assert_eq!(after(Edit::Calling("reaver".into())).choices().skills, []);
}

#[test]
fn a_reroll_changes_the_seed_and_the_spend_alone() {
    let mut expected = after(Edit::Lower(Attribute::Str));
    expected.set_seed(7);
    assert_eq!(after(Edit::Reroll(7)), expected);
}

#[test]
fn the_same_bonus_again_clears_it() {
    assert_eq!(
        after(Edit::ToggleBonus(Skill::Endurance))
            .choices()
            .bonus_skill,
        None
    );
}

#[test]
fn refused_edits_say_why() {
    let refusal = |edit| human_sellsword().after(shipped(), edit).unwrap_err();
    assert_eq!(
        refusal(Edit::Lower(Attribute::Dex)),
        CreationRefusal::NothingSpent(Attribute::Dex)
    );
    assert_eq!(
        refusal(Edit::ToggleSkill(Skill::Intimidation)),
        CreationRefusal::TooManyPicks { needed: 2 }
    );
    assert_eq!(
        refusal(Edit::ToggleSkill(Skill::Endurance)),
        CreationRefusal::BonusAlreadyHeld(Skill::Endurance)
    );
    assert_eq!(
        refusal(Edit::ToggleBonus(Skill::Athletics)),
        CreationRefusal::BonusAlreadyHeld(Skill::Athletics)
    );
}

fn any_edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        1 => select(&shipped().races[..]).prop_map(|race| Edit::Race(race.id)),
        1 => select(&shipped().callings[..]).prop_map(|calling| Edit::Calling(calling.id)),
        3 => select(Attribute::ALL).prop_map(Edit::Raise),
        1 => select(Attribute::ALL).prop_map(Edit::Lower),
        6 => select(Skill::ALL).prop_map(Edit::ToggleSkill),
        2 => select(Skill::ALL).prop_map(Edit::ToggleBonus),
        1 => prop_oneof![any::<i64>(), 0..99_i64].prop_map(Edit::Reroll),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_edits_leave_a_draft_worse_than_unfinished(edits in prop::collection::vec(any_edit(), 0..80)) {
        let origin = Origin::default();
        let mut draft = Draft::default();
        draft.set_name("Maren".into());
        for edit in edits {
            let before = draft.clone();
            if draft.apply(shipped(), edit).is_err() {
                prop_assert_eq!(&draft, &before);
            }
            let refusals = refusals(shipped(), &origin, draft.choices());
            prop_assert!(refusals.iter().all(CreationRefusal::is_unfinished), "{refusals:?}");
            if refusals.is_empty() {
                let choices = read(shipped(), &origin, &draft.choices().to_json()).unwrap();
                prop_assert_eq!(construct(shipped(), &origin, &choices).unwrap().attributes(), draft.scores());
            }
        }
    }
}
