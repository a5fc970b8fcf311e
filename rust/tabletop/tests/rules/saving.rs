//! Two windows, a disk that fails, and the questions that come before a loss.

use std::fs;

use kernel::store::{SnapshotReason, Store};
use starmarch_tabletop::app::App;
use starmarch_tabletop::app_command::{AppCommand, ExportFormat};
use starmarch_tabletop::character::{Character, CustomEntry, CustomEntryKind, Detail, ScoreMethod};
use starmarch_tabletop::command::{Build, Command, GearCommand, RollCommand, WriteCommand};
use starmarch_tabletop::preferences::{Layout, PreferenceChange, Preferences};
use starmarch_tabletop::sheet::RACE;
use starmarch_tabletop::table::Table;
use starmarch_tabletop::view::{Intent, Tab};

use crate::test_app::TestApp;
use crate::test_character::{MemorySourceStore, TestCharacter};

fn renamed(name: &str) -> TestApp {
    let mut screen = TestApp::with(TestCharacter::of(&[("monk", 1)]).table.character);
    screen.send(WriteCommand::Name(name.into()));
    screen
}

fn stored_names(screen: &TestApp) -> Vec<String> {
    let store = Store::<Character>::open(screen.characters());
    let name = |slot: &String| store.load(slot).unwrap().stored.document.name;
    let mut names = Vec::from_iter(store.slots().unwrap().iter().map(name));
    names.sort();
    names
}

fn second_window(screen: &TestApp) -> (App, Table) {
    let app = App::new(
        &screen.characters(),
        Box::new(MemorySourceStore::default()),
        str::to_owned,
    );
    (app, Table::default())
}

fn handle((app, table): &mut (App, Table), intent: Intent) {
    app.handle(table, intent, &[]);
    assert!(app.message.is_ok(), "{:?}", app.message);
}

#[test]
fn leaving_waits_for_a_save_in_the_background() {
    let mut screen = renamed("Oda");
    screen.app.save_in_background(&screen.table);
    screen.run(AppCommand::Leave);
    assert_eq!(stored_names(&screen), ["Oda"]);
}

#[test]
fn a_roll_in_a_stale_window_replaces_no_one_and_the_player_is_told() {
    let mut stale = renamed("Oda");
    stale.app.save(&stale.table).unwrap();
    let mut other = second_window(&stale);
    handle(
        &mut other,
        Intent::App(AppCommand::Delete("character".into())),
    );
    handle(&mut other, Intent::App(AppCommand::New));
    handle(&mut other, WriteCommand::Name("New".into()).into());
    handle(&mut other, Intent::App(AppCommand::Leave));
    stale.send(RollCommand::Dice("1d20".into()));
    stale.app.save(&stale.table).unwrap();
    assert_eq!(stored_names(&stale), ["New", "Oda"]);
    assert!(
        stale
            .dialog()
            .contains("Oda was changed or deleted somewhere else")
    );
    assert!(stale.app.close_overlay() && stale.dialog().is_empty());
}

#[test]
fn each_window_keeps_the_options_that_it_changed() {
    let mut first = renamed("Oda");
    let mut second = second_window(&first);
    let set = |preferences| Intent::SetPreference(PreferenceChange::Set(preferences));
    let paper = Preferences {
        layout: Some(Layout::Paper),
        ..Preferences::default()
    };
    first.app.handle(&mut first.table, set(paper.clone()), &[]);
    handle(
        &mut second,
        set(Preferences {
            are_dice_still: true,
            ..Preferences::default()
        }),
    );
    assert_eq!(
        *second_window(&first).0.preferences(),
        Preferences {
            are_dice_still: true,
            ..paper
        }
    );
}

#[test]
fn when_saving_fails_it_is_told_export_still_works_and_leaving_writes_a_copy() {
    let mut screen = renamed("Oda");
    let lock = screen.characters().join("lock");
    fs::remove_file(&lock).unwrap();
    fs::create_dir(&lock).unwrap();
    while !screen.app.save_in_background(&screen.table) {
        std::thread::yield_now();
    }
    assert!(screen.dialog().contains("could not be written"));
    screen.run(AppCommand::Export(ExportFormat::Native));
    screen.run(AppCommand::Leave);
    assert!(
        !screen.app.is_on_character_list() && screen.refusal().contains("rescued-character-1.json")
    );
    for file in ["Oda-1.json", "rescued-character-1.json"] {
        let mut elsewhere = TestApp::with(Character::default());
        elsewhere.run(AppCommand::Import(screen.exported(file)));
        assert_eq!(elsewhere.table.character, screen.table.character);
    }

    fs::remove_dir(&lock).unwrap();
    screen.run(AppCommand::Leave);
    assert_eq!(stored_names(&screen), ["Oda"]);
}

#[test]
fn copying_a_damaged_character_says_that_an_older_one_was_used() {
    let mut screen = renamed("Oda");
    screen.run(AppCommand::Leave);
    fs::write(screen.characters().join("slot-character/save.json"), "{").unwrap();
    screen.run(AppCommand::Duplicate("character".into()));
    assert!(
        screen
            .app
            .message
            .unwrap()
            .to_string()
            .contains("newest good copy was used instead")
    );
}

#[test]
fn whatever_takes_something_away_names_it_first_and_can_be_taken_back() {
    let mut hero = TestCharacter::new("dwarf", [15, 14, 13, 12, 10, 9], &[("fighter", 6)]);
    let mail = hero.wear("chain_mail");
    hero.send(Build::Pick {
        decision: "dwarf/subrace".into(),
        option: "hill_dwarf".into(),
    });
    hero.send(WriteCommand::Portrait(Some("AAAA".into())));
    hero.send(WriteCommand::Entry(CustomEntry {
        kind: CustomEntryKind::Note,
        name: "The map".into(),
        ..CustomEntry::default()
    }));
    let note = hero.table.character.last_serial;
    let cases: [(Command, &str); 6] = [
        (
            Build::UseScores(ScoreMethod::Rolled).into(),
            "Your six scores: 15, 14, 13, 12, 10, 9",
        ),
        (Build::UndoLevel.into(), "Level 6 (Fighter)"),
        (
            GearCommand::Remove(mail).into(),
            "Chain Mail\nArmour class goes from 16 to 12",
        ),
        (WriteCommand::Erase(note).into(), "The map"),
        (WriteCommand::Portrait(None).into(), "portrait"),
        (
            Build::Pick {
                decision: RACE.into(),
                option: "human".into(),
            }
            .into(),
            "Hill Dwarf",
        ),
    ];
    for (command, named) in cases {
        let mut screen = TestApp::with(hero.table.character.clone());
        for answer in ["Leave it as it is", "Go ahead"] {
            screen
                .app
                .handle(&mut screen.table, command.clone().into(), &[]);
            assert!(screen.dialog().contains(named), "{}", screen.dialog());
            assert_eq!(screen.table.character, hero.table.character);
            screen.press(&[answer]);
        }
        assert!(screen.table.character != hero.table.character && screen.dialog().is_empty());
        let kept = Store::<Character>::open(screen.characters())
            .history("character")
            .unwrap()
            .remove(0);
        assert_eq!(kept.reason, SnapshotReason::BeforeChange);
        screen.run(AppCommand::RestoreVersion(kept.number));
        assert_eq!(screen.table.character, hero.table.character);
    }
}

#[test]
fn trying_each_way_to_get_scores_asks_nothing_until_there_are_some_to_lose() {
    let mut screen = TestApp::with(Character::default());
    screen.press(&["Standard array", "Point buy", "Roll them"]);
    assert_eq!(
        (screen.table.character.scores.method, screen.dialog()),
        (Some(ScoreMethod::Rolled), "".into())
    );
    screen.press(&["Roll them"]);
    assert!(screen.dialog().contains("Your six scores"));
}

#[test]
fn slow_deleting_homebrew_names_its_owners_who_then_name_it_and_it_can_be_restored_later() {
    let mut screen = renamed("Oda");
    screen.press(&[
        "<",
        "Homebrew studio",
        "New source…",
        "=Marsh",
        "New item…",
        "=Reed Coat",
        "Add: bonus",
        "<",
    ]);
    let open = |screen: &mut TestApp| {
        screen.run(AppCommand::Open("character".into()));
        screen.table.sheet().value("armor_class")
    };
    let bare = open(&mut screen);
    screen.app.navigation.tab = Tab::Build;
    screen.press(&["Sources", "Marsh", "<"]);
    let mut hero = TestCharacter {
        table: screen.table.clone(),
    };
    hero.wear("marsh:reed_coat");
    screen.table = hero.table;
    screen.press(&["<", "Homebrew studio", "Marsh", "Reed Coat", "Delete it"]);
    let warning = format!(
        "Oda loses Reed Coat. Armour class goes from {} to {bare}.",
        bare + 1
    );
    assert!(screen.dialog().contains(&warning), "{}", screen.dialog());
    screen.press(&["Go ahead"]);

    assert_eq!(open(&mut screen), bare);
    assert!(
        screen
            .app
            .message
            .clone()
            .unwrap()
            .to_string()
            .contains("Missing: Reed coat (Marsh)")
    );
    assert_eq!(screen.titles()[0], "Reed coat (Marsh)");
    screen.press(&["<", "Homebrew studio", "Marsh"]);
    assert!(screen.titles().contains(&"Reed Coat restore".into()));
    screen.press(&["Reed Coat"]);
    assert_eq!(open(&mut screen), bare + 1);
    assert!(screen.table.sheet().missing_ids().is_empty());
}

#[test]
fn imported_names_lose_their_control_characters() {
    let mut character = TestCharacter::of(&[("monk", 1)]).table.character;
    character.name = "O\u{7}da\r\nof\u{0} Mumm".into();
    character.details.insert(Detail::Player, "Kim\u{1b}".into());
    character
        .details
        .insert(Detail::Story, "One\u{0}\nTwo".into());
    let mut screen = TestApp::with(character);
    for format in [ExportFormat::Native, ExportFormat::Foundry] {
        screen.run(AppCommand::Export(format));
    }
    let mut names = Vec::new();
    for file in fs::read_dir(screen.app.export_folder()).unwrap() {
        screen.run(AppCommand::Import(fs::read(file.unwrap().path()).unwrap()));
        let Character { name, details, .. } = &screen.table.character;
        assert!(
            details
                .values()
                .all(|text| !text.contains(['\u{0}', '\u{1b}']))
        );
        names.push(name.clone());
    }
    assert_eq!(names, ["Oda of Mumm"; 2]);
}

#[test]
fn no_button_repeats_its_verb_to_a_screen_reader() {
    let mut screen = renamed("Oda");
    screen.run(AppCommand::Leave);
    let buttons = screen.buttons();
    let names = Vec::from_iter(
        buttons
            .iter()
            .map(|button| button.accessible_name(&str::to_owned).to_string()),
    );
    assert!(names.contains(&"Delete: Oda".into()), "{names:?}");
}
