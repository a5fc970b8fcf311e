//! Saving in the background.

use std::fs::{self, File};

use kernel::store::Store;
use kernel::text::Text;
use starmarch_tabletop::character::Character;
use starmarch_tabletop::command::Write;
use starmarch_tabletop::errand::Errand;

use crate::hero::Hero;
use crate::sitting::Sitting;

fn renamed(name: &str) -> Sitting {
    let mut sitting = Sitting::with(Hero::of(&[("monk", 1)]).0.character);
    sitting.send(Write::Name(name.into()));
    sitting
}

fn stored_name(sitting: &Sitting) -> String {
    let store = Store::<Character>::open(sitting.characters());
    store.load("character").unwrap().stored.document.name
}

/// As the screen's timer does.
fn save_until_done(Sitting(app, table, _): &mut Sitting) -> Result<(), Text> {
    app.save_in_background(table)?;
    while app.is_saving() {
        std::thread::yield_now();
        app.save_in_background(table)?;
    }
    Ok(())
}

#[test]
fn play_goes_on_while_the_disk_is_busy_and_the_last_change_is_kept() {
    let mut sitting = renamed("First");
    let lock = File::create(sitting.characters().join("lock")).unwrap();
    lock.lock().unwrap();
    sitting.0.save_in_background(&sitting.1).unwrap();
    sitting.send(Write::Name("Second".into()));
    sitting.0.save_in_background(&sitting.1).unwrap();
    assert!(sitting.0.is_saving());
    drop(lock);
    save_until_done(&mut sitting).unwrap();
    assert_eq!(stored_name(&sitting), "Second");
}

#[test]
fn leaving_waits_for_a_save_in_the_background() {
    let mut sitting = renamed("Oda");
    sitting.0.save_in_background(&sitting.1).unwrap();
    sitting.run(Errand::Leave);
    assert!(!sitting.0.is_saving());
    assert_eq!(stored_name(&sitting), "Oda");
}

#[test]
fn a_failure_in_the_background_is_told_and_loses_nothing() {
    let mut sitting = renamed("Oda");
    let lock = sitting.characters().join("lock");
    fs::remove_file(&lock).unwrap();
    fs::create_dir(&lock).unwrap();
    let why = save_until_done(&mut sitting).unwrap_err();
    assert_eq!(sitting.0.news, Err(why));
    sitting.run(Errand::Leave);
    assert!(!sitting.0.is_at_the_manager());

    fs::remove_dir(&lock).unwrap();
    sitting.run(Errand::Leave);
    assert_eq!(stored_name(&sitting), "Oda");
}
