//! Downloads and restores the backup of everything.

use std::fs;
use std::path::Path;

use campaign::hall::HallFolder;
use godot::classes::Time;
use godot::prelude::*;
use kernel::platform::export_message;
use kernel::store::backup::{self, Restored};
use kernel::text::Text;

use super::save_everything;
use crate::api::PLAYERS_HALL;
use crate::boundary::page::{self, Choice};
use crate::boundary::{native_path, tr};

const STAGING: &str = "/tmp/backup";

pub fn download() {
    let today = Time::singleton().get_date_string_from_system();
    match backup::pack(&native_path("user://")) {
        Ok(zip) => {
            let name = format!("starmarch-backup-{today}.zip");
            page::download(&name, &zip);
            page::call("backupMade", vslice![tr(&export_message(name.as_ref()))]);
        }
        Err(error) => report(&Err(error.text())),
    }
}

pub fn choose_and_restore() {
    page::choose(Choice::File, ".zip", |paths| {
        for path in paths {
            let restored = restore(path.to_string().as_ref());
            _ = fs::remove_dir_all(STAGING);
            save_everything();
            report(&restored.map(|restored| restored.text()));
        }
    });
}

fn restore(zip: &Path) -> Result<Restored, Text> {
    let (staging, home) = (Path::new(STAGING), native_path("user://"));
    backup::unpack(zip, staging)?;
    // A player has one hall, so the two become one.
    let hall = native_path(PLAYERS_HALL);
    let staged_hall = staging.join(hall.file_name().unwrap_or_default());
    let (earlier, trouble) = HallFolder::at(&staged_hall).read();
    if staged_hall.is_dir() && trouble.is_none() {
        HallFolder::at(hall)
            .add(&earlier)
            .map_err(|error| error.text())?;
        _ = fs::remove_dir_all(staged_hall);
    }
    backup::merge(staging, &home).map_err(|error| error.text())
}

fn report(outcome: &Result<Text, Text>) {
    let (Ok(message) | Err(message)) = outcome;
    page::call("backupDone", vslice![outcome.is_ok(), tr(message)]);
}
