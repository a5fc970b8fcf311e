//! The wording of the creation screen.

use starmarch_campaign::common::tables::{Attribute, Skill};
use starmarch_campaign::person::creation::{Draft, Edit};
use starmarch_campaign::view::creation::CreationView;
use starmarch_campaign::view::text::character;

use crate::{deserter, shipped};

#[test]
fn every_calling_reads_as_its_table_row() {
    let rows: Vec<_> = shipped()
        .callings
        .iter()
        .map(|calling| character::calling_detail(shipped(), calling).to_string())
        .collect();
    assert_eq!(
        rows,
        [
            "d10 · heavy armour · cooldowns · saves STR + CON · picks 2 skills · talent rally",
            "d12 · medium armour · cooldowns · saves STR + DEX · picks 2 skills · talent frenzy",
            "d8 · light armour · cooldowns · saves DEX + MAG · picks 4 skills · talent backstab",
            "d10 · medium armour · cooldowns · saves DEX + CON · picks 3 skills · talent snare",
            "d6 · light armour · MP (MAG) · saves MAG + FTH · picks 2 skills · talent hex",
            "d8 · medium armour · MP (FTH) · saves FTH + CON · picks 2 skills · talent mend",
            "d8 · light armour · MP (MAG) · saves MAG + CON · picks 2 skills · talent tithe",
        ]
    );
}

#[test]
fn every_race_reads_as_its_table_row() {
    let rows: Vec<_> = shipped()
        .races
        .iter()
        .map(|race| character::race_traits_line(shipped(), race).to_string())
        .collect();
    assert_eq!(
        rows,
        [
            "+1 to every save · +1 skill of choice",
            "Perception · Nightsight",
            "Poison resist · Nightsight",
            "Claws · Keen scent",
        ]
    );
}

#[test]
fn the_story_joins_race_and_calling() {
    let content = shipped();
    let expected = format!(
        "{} Now you carry a hedge mage's work — {}",
        content.races[2].fragment, content.callings[4].fragment
    );
    let story = character::story(content, Some(&"dwarf".into()), Some(&"hedge_mage".into()));
    assert_eq!(story.to_string(), expected);
}

#[test]
fn each_choice_previews_what_it_changes() {
    let mut draft = Draft::with_seed(4242);
    for edit in [
        Edit::Race("elf".into()),
        Edit::Calling("sellsword".into()),
        Edit::ToggleSkill(Skill::Athletics),
        Edit::Raise(Attribute::Dex),
    ] {
        draft.apply(shipped(), edit).unwrap();
    }
    let view = CreationView::new(shipped(), &deserter(), &draft);
    assert_eq!(
        view.races[2].choice.hint.to_string(),
        "Gain Poison resist. Lose Perception. Resource fidelity −4 · Poison resist +2 · Seamanship −2."
    );
    assert_eq!(
        view.callings[1].choice.hint.to_string(),
        "Your talent is frenzy: you hit harder, and stop caring what hits you. \
 Maximum health +4 · Move speed −1 · Carry −2. Drops athletics."
    );
    assert_eq!(
        view.pool[3].hint.to_string(),
        "The skill perception is already granted by your race."
    );
    let dex = &view.abilities[1];
    assert_eq!(dex.rolled.to_string(), "rolled 17 +1");
    assert_eq!(
        dex.plus.hint.to_string(),
        "Dexterity goes from 18 to 19. Move speed +1 · Craft quality +2 · Repair quality +2."
    );
    assert!(
        dex.score
            .explanation
            .to_string()
            .contains(", 1 more spent.")
    );
}
