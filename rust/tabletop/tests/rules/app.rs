//! The screen without an engine: the manager, versions, and pressing everything.

use kernel::dice::Dice;
use kernel::store::{Reason, Store};
use kernel::text::Text;
use starmarch_tabletop::app_command::{Errand, Format};
use starmarch_tabletop::character::Character;
use starmarch_tabletop::command::{Care, Write};
use starmarch_tabletop::view::{self, Button, Entry, Intent, Overlay, Tab, Topic, ViewContext};

use crate::test_app::Sitting;
use crate::test_character::{Hero, level_up};

#[test]
fn a_character_is_copied_deleted_and_restored_with_its_history() {
    let mut sitting = Sitting::with(Hero::of(&[("monk", 1)]).0.character);
    sitting.send(Write::Name("[b]Oda {name}".into()));
    sitting.send(level_up("monk"));
    for it in [
        Errand::Leave,
        Errand::Duplicate("character".into()),
        Errand::Delete("character".into()),
    ] {
        sitting.run(it);
    }
    assert_eq!(
        sitting.titles()[..6],
        [
            "New character",
            "Import a file…",
            "Import what you copied",
            "Homebrew studio",
            "[b]Oda {name} (copy)",
            "[b]Oda {name} restore"
        ]
    );
    sitting.run(Errand::Undelete("character".into()));
    let store = Store::<Character>::open(sitting.characters());
    assert_eq!(
        store
            .load("character")
            .unwrap()
            .stored
            .document
            .levels
            .len(),
        2
    );
    assert!(
        store
            .history("character")
            .unwrap()
            .iter()
            .any(|it| it.reason == Reason::Milestone)
    );
}

#[test]
fn the_last_state_before_each_level_is_kept_for_good() {
    let mut sitting = Sitting::with(Hero::of(&[("monk", 1)]).0.character);
    let mut before = Vec::new();
    for harm in 1..4 {
        sitting.send(Care::Damage(harm));
        before.insert(0, sitting.1.character.clone());
        sitting.send(level_up("monk"));
    }
    let store = Store::<Character>::open(sitting.characters());
    let kept = Vec::from_iter(
        store
            .history("character")
            .unwrap()
            .into_iter()
            .filter(|it| it.reason == Reason::Milestone),
    );
    assert_eq!(
        Vec::from_iter(
            kept.iter()
                .map(|it| store.snapshot("character", it.number).unwrap().document)
        ),
        before
    );
    sitting.run(Errand::Restore(kept[2].number));
    assert_eq!(sitting.1.character, before[2]);
    assert_eq!(
        store
            .snapshot("character", store.history("character").unwrap()[0].number)
            .unwrap()
            .document
            .levels
            .len(),
        4
    );
}

#[test]
fn an_edited_card_survives_a_level_and_search_finds_it_from_any_page() {
    let mut sitting = Sitting::with(Hero::of(&[("bard", 4)]).0.character);
    sitting.send(Write::Card(
        "bardic_inspiration_d6".into(),
        Some(("Pep Talk".into(), "Mind the zeugma.".into())),
    ));
    sitting.send(level_up("bard"));
    sitting.0.search = "ZEUGMA".into();
    assert_eq!(sitting.titles(), ["Pep Talk"]);
}

#[test]
fn an_import_lands_in_a_new_slot_and_a_refused_one_changes_nothing() {
    let mut sitting = Sitting::with(Hero::of(&[("monk", 1)]).0.character);
    let (store, before) = (
        Store::<Character>::open(sitting.characters()),
        sitting.1.character.clone(),
    );
    sitting.run(Errand::Import(b"{\"name\": ".into()));
    assert!(
        sitting.0.news.is_err()
            && store.slots().unwrap().len() == 1
            && sitting.1.character == before
    );
    sitting.run(Errand::Export(Format::Own));
    sitting.run(Errand::Import(sitting.exported("character-1.json")));
    assert_eq!(
        Vec::from_iter(
            store
                .slots()
                .unwrap()
                .iter()
                .map(|it| store.load(it).unwrap().stored.document)
        ),
        [before.clone(), before]
    );
}

#[test]
fn whatever_can_be_pressed_is_carried_out_and_leaves_a_sound_character() {
    for seed in 0..4 {
        let (mut sitting, mut dice) = (
            Sitting::with(
                Hero::of(&[(["wizard", "paladin", "monk", "warlock"][seed], 5)])
                    .0
                    .character,
            ),
            Dice::new(seed as i64, 0),
        );
        for _ in 0..500 {
            let sheet = sitting.1.sheet();
            let context = ViewContext {
                sheet: &sheet,
                edge: None,
            };
            let of_entries = |entries: Vec<Entry>| {
                Vec::from_iter(
                    entries
                        .into_iter()
                        .flat_map(|it| [vec![it.main], it.buttons].concat()),
                )
            };
            let frame = Tab::ALL.map(Intent::Turn).into_iter().chain(
                [Topic::HitPoints, Topic::Rest, Topic::Log, Topic::Options].map(Intent::Open),
            );
            let buttons = match sitting.0.overlay(&context) {
                Some(Overlay::Dialog(dialog)) => dialog.buttons,
                Some(Overlay::Picker(picker)) => of_entries(picker.entries),
                None => of_entries(sitting.entries())
                    .into_iter()
                    .chain(view::next_step_button(&context))
                    .chain(frame.map(|it| Button::new(Text::default(), it)))
                    .collect(),
            };
            let typed = [(); 5].map(|()| {
                dice.pick(&["", "3", "-1", "4294967295", "1d6", "é{0}", "999999999"])
                    .unwrap()
                    .to_string()
            });
            match dice
                .pick(&buttons)
                .filter(|it| it.refusal.is_none())
                .and_then(|it| it.intent.clone())
                .filter(|_| dice.chance(80))
            {
                Some(intent) => {
                    let must_work = matches!(intent, Intent::Do(_) | Intent::Finish(_));
                    sitting.0.follow(&mut sitting.1, intent, &typed);
                    assert!(!must_work || sitting.0.news.is_ok(), "{:?}", sitting.0.news);
                }
                None => _ = sitting.0.close(),
            }
            assert_eq!(kernel::store::Document::fault(&sitting.1.character), None);
        }
    }
}

#[test]
fn an_entry_looks_like_another_until_anything_shown_differs() {
    let button = Button::opens(Text::verbatim("a"), Topic::Rest);
    let entry = Entry::from(button.clone()).with([button]);
    let after = |change: fn(&mut Entry)| {
        let mut changed = entry.clone();
        change(&mut changed);
        entry.looks_like(&changed)
    };
    assert!(after(|it| it.main.intent = None));
    let changes: [fn(&mut Entry); 9] = [
        |it| it.main.label = 1.into(),
        |it| it.main.purpose = 1.into(),
        |it| it.main.refusal = Some(1.into()),
        |it| it.main.is_on = true,
        |it| it.value = 1.into(),
        |it| it.note = 1.into(),
        |it| it.badge = Some(kernel::effects::Edge::Advantage),
        |it| it.buttons[0].is_on = true,
        |it| it.buttons.clear(),
    ];
    assert_eq!(changes.map(after), [false; 9]);
}
