//! Two windows, a disk that fails, and the questions that come before a loss.

use std::fs;

use kernel::store::{Reason, Store};
use starmarch_tabletop::app::App;
use starmarch_tabletop::app_command::{Errand, Format};
use starmarch_tabletop::character::{Character, Detail, Method, Writing, Written};
use starmarch_tabletop::command::{Build, Command, Gear, Throwing, Write};
use starmarch_tabletop::preferences::{Layout, Preference, Preferences};
use starmarch_tabletop::sheet::RACE;
use starmarch_tabletop::table::Table;
use starmarch_tabletop::view::{Intent, Tab};

use crate::test_app::Sitting;
use crate::test_character::{Cupboard, Hero};

fn renamed(name: &str) -> Sitting {
    let mut sitting = Sitting::with(Hero::of(&[("monk", 1)]).0.character);
    sitting.send(Write::Name(name.into()));
    sitting
}

fn stored_names(sitting: &Sitting) -> Vec<String> {
    let store = Store::<Character>::open(sitting.characters());
    let name = |slot: &String| store.load(slot).unwrap().stored.document.name;
    let mut names = Vec::from_iter(store.slots().unwrap().iter().map(name));
    names.sort();
    names
}

fn second_window(sitting: &Sitting) -> (App, Table) {
    let app = App::new(
        &sitting.characters(),
        Box::new(Cupboard::default()),
        str::to_owned,
    );
    (app, Table::default())
}

fn follow((app, table): &mut (App, Table), intent: Intent) {
    app.follow(table, intent, &[]);
    assert!(app.news.is_ok(), "{:?}", app.news);
}

#[test]
fn leaving_waits_for_a_save_in_the_background() {
    let mut sitting = renamed("Oda");
    sitting.0.save_in_background(&sitting.1);
    sitting.run(Errand::Leave);
    assert_eq!(stored_names(&sitting), ["Oda"]);
}

#[test]
fn a_roll_in_a_stale_window_replaces_no_one_and_the_player_is_told() {
    let mut stale = renamed("Oda");
    stale.0.save(&stale.1).unwrap();
    let mut other = second_window(&stale);
    follow(
        &mut other,
        Intent::Errand(Errand::Delete("character".into())),
    );
    follow(&mut other, Intent::Errand(Errand::New));
    follow(&mut other, Write::Name("New".into()).into());
    follow(&mut other, Intent::Errand(Errand::Leave));
    stale.send(Throwing::Dice("1d20".into()));
    stale.0.save(&stale.1).unwrap();
    assert_eq!(stored_names(&stale), ["New", "Oda"]);
    assert!(
        stale
            .dialog()
            .contains("Oda was changed or deleted somewhere else")
    );
    assert!(stale.0.close() && stale.dialog().is_empty());
}

#[test]
fn each_window_keeps_the_options_that_it_changed() {
    let mut first = renamed("Oda");
    let mut second = second_window(&first);
    let set = |preferences| Intent::Prefer(Preference::Set(preferences));
    let paper = Preferences {
        layout: Some(Layout::Paper),
        ..Preferences::default()
    };
    first.0.follow(&mut first.1, set(paper.clone()), &[]);
    follow(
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
    let mut sitting = renamed("Oda");
    let lock = sitting.characters().join("lock");
    fs::remove_file(&lock).unwrap();
    fs::create_dir(&lock).unwrap();
    while !sitting.0.save_in_background(&sitting.1) {
        std::thread::yield_now();
    }
    assert!(sitting.dialog().contains("could not be written"));
    sitting.run(Errand::Export(Format::Own));
    sitting.run(Errand::Leave);
    assert!(
        !sitting.0.is_at_the_manager() && sitting.refusal().contains("rescued-character-1.json")
    );
    for file in ["Oda-1.json", "rescued-character-1.json"] {
        let mut elsewhere = Sitting::with(Character::default());
        elsewhere.run(Errand::Import(sitting.exported(file)));
        assert_eq!(elsewhere.1.character, sitting.1.character);
    }

    fs::remove_dir(&lock).unwrap();
    sitting.run(Errand::Leave);
    assert_eq!(stored_names(&sitting), ["Oda"]);
}

#[test]
fn copying_a_damaged_character_says_that_an_older_one_was_used() {
    let mut sitting = renamed("Oda");
    sitting.run(Errand::Leave);
    fs::write(sitting.characters().join("slot-character/save.json"), "{").unwrap();
    sitting.run(Errand::Duplicate("character".into()));
    assert!(
        sitting
            .0
            .news
            .unwrap()
            .to_string()
            .contains("newest good copy was used instead")
    );
}

#[test]
fn whatever_takes_something_away_names_it_first_and_can_be_taken_back() {
    let mut hero = Hero::new("dwarf", [15, 14, 13, 12, 10, 9], &[("fighter", 6)]);
    let mail = hero.wear("chain_mail");
    hero.send(Build::Pick {
        decision: "dwarf/subrace".into(),
        option: "hill_dwarf".into(),
    });
    hero.send(Write::Portrait(Some("AAAA".into())));
    hero.send(Write::Entry(Written {
        kind: Writing::Note,
        name: "The map".into(),
        ..Written::default()
    }));
    let note = hero.0.character.last_serial;
    let cases: [(Command, &str); 6] = [
        (
            Build::UseScores(Method::Rolled).into(),
            "Your six scores: 15, 14, 13, 12, 10, 9",
        ),
        (Build::UndoLevel.into(), "Level 6 (Fighter)"),
        (
            Gear::Remove(mail).into(),
            "Chain Mail\nArmour class goes from 16 to 12",
        ),
        (Write::Erase(note).into(), "The map"),
        (Write::Portrait(None).into(), "portrait"),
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
        let mut sitting = Sitting::with(hero.0.character.clone());
        for answer in ["Leave it as it is", "Go ahead"] {
            sitting
                .0
                .follow(&mut sitting.1, command.clone().into(), &[]);
            assert!(sitting.dialog().contains(named), "{}", sitting.dialog());
            assert_eq!(sitting.1.character, hero.0.character);
            sitting.press(&[answer]);
        }
        assert!(sitting.1.character != hero.0.character && sitting.dialog().is_empty());
        let kept = Store::<Character>::open(sitting.characters())
            .history("character")
            .unwrap()
            .remove(0);
        assert_eq!(kept.reason, Reason::BeforeChange);
        sitting.run(Errand::Restore(kept.number));
        assert_eq!(sitting.1.character, hero.0.character);
    }
}

#[test]
fn trying_each_way_to_get_scores_asks_nothing_until_there_are_some_to_lose() {
    let mut sitting = Sitting::with(Character::default());
    sitting.press(&["Standard array", "Point buy", "Roll them"]);
    assert_eq!(
        (sitting.1.character.scores.method, sitting.dialog()),
        (Some(Method::Rolled), "".into())
    );
    sitting.press(&["Roll them"]);
    assert!(sitting.dialog().contains("Your six scores"));
}

#[test]
fn deleting_homebrew_names_its_owners_who_then_name_it_and_it_can_be_restored_later() {
    let mut sitting = renamed("Oda");
    sitting.press(&[
        "<",
        "Homebrew studio",
        "New source…",
        "=Marsh",
        "New item…",
        "=Reed Coat",
        "Add: bonus",
        "<",
    ]);
    let open = |sitting: &mut Sitting| {
        sitting.run(Errand::Open("character".into()));
        sitting.1.sheet().value("armor_class")
    };
    let bare = open(&mut sitting);
    sitting.0.tab = Tab::Build;
    sitting.press(&["Sources", "Marsh", "<"]);
    let mut hero = Hero(sitting.1.clone());
    hero.wear("marsh:reed_coat");
    sitting.1 = hero.0;
    sitting.press(&["<", "Homebrew studio", "Marsh", "Reed Coat", "Delete it"]);
    let warning = format!(
        "Oda loses Reed Coat. Armour class goes from {} to {bare}.",
        bare + 1
    );
    assert!(sitting.dialog().contains(&warning), "{}", sitting.dialog());
    sitting.press(&["Go ahead"]);

    assert_eq!(open(&mut sitting), bare);
    assert!(
        sitting
            .0
            .news
            .clone()
            .unwrap()
            .to_string()
            .contains("Missing: Reed coat (Marsh)")
    );
    assert_eq!(sitting.titles()[0], "Reed coat (Marsh)");
    sitting.press(&["<", "Homebrew studio", "Marsh"]);
    assert!(sitting.titles().contains(&"Reed Coat restore".into()));
    sitting.press(&["Reed Coat"]);
    assert_eq!(open(&mut sitting), bare + 1);
    assert!(sitting.1.sheet().missing().is_empty());
}

#[test]
fn imported_names_lose_their_control_characters() {
    let mut character = Hero::of(&[("monk", 1)]).0.character;
    character.name = "O\u{7}da\r\nof\u{0} Mumm".into();
    character.details.insert(Detail::Player, "Kim\u{1b}".into());
    character
        .details
        .insert(Detail::Story, "One\u{0}\nTwo".into());
    let mut sitting = Sitting::with(character);
    for format in [Format::Own, Format::Foundry] {
        sitting.run(Errand::Export(format));
    }
    let mut names = Vec::new();
    for file in fs::read_dir(sitting.0.exchange()).unwrap() {
        sitting.run(Errand::Import(fs::read(file.unwrap().path()).unwrap()));
        let Character { name, details, .. } = &sitting.1.character;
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
    let mut sitting = renamed("Oda");
    sitting.run(Errand::Leave);
    let buttons = sitting.buttons();
    let names = Vec::from_iter(
        buttons
            .iter()
            .map(|button| button.spoken_name(&str::to_owned).to_string()),
    );
    assert!(names.contains(&"Delete: Oda".into()), "{names:?}");
}
