//! Slots, snapshots and files to import, as cards.

use std::fs;
use std::path::{Path, PathBuf};

use campaign::save::{Run, Store};
use godot::classes::Time;
use godot::prelude::*;
use kernel::store::{Reason, Snapshot, Stored};
use kernel::text;
use kernel::text::Text;

use crate::sources::shipped_content;

/// A save that can't be opened says why.
pub fn slot(store: &Store, slot: &str) -> Text {
    match store.load(slot) {
        Ok(loaded) => Text::join(
            "\n",
            [summary(&loaded.stored)].into_iter().chain(
                loaded
                    .recovered
                    .map(|_| text!("The last save is damaged. This is the newest good copy.")),
            ),
        ),
        Err(error) => error.text(),
    }
}

pub fn snapshot(store: &Store, slot: &str, snapshot: &Snapshot) -> (Text, Text) {
    let title = match snapshot.reason {
        Reason::Automatic => text!("Autosave"),
        Reason::Milestone => text!("Milestone"),
        Reason::Manual => text!("Saved by hand"),
        Reason::BeforeRestore => text!("Before going back"),
    };
    (
        title,
        store
            .snapshot(slot, snapshot.number)
            .map_or_else(|it| it.text(), |it| summary(&it)),
    )
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path());
    let mut files = Vec::from_iter(files.filter(|it| {
        it.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("json"))
    }));
    files.sort();
    files
}

fn summary(stored: &Stored<Run>) -> Text {
    let time = Time::singleton();
    let bias = time
        .get_time_zone_from_system()
        .get("bias")
        .and_then(|it| it.try_to::<i64>().ok())
        .unwrap_or_default();
    let local = i64::from(u32::try_from(stored.saved_at).unwrap_or_default()) + 60 * bias;
    let when = time
        .get_datetime_string_from_unix_time_ex(local)
        .use_space(true)
        .done()
        .left(16);
    Text::join(
        " · ",
        [
            stored.document.summary(&shipped_content()),
            Text::verbatim(when.to_string()),
            Text::join(
                ", ",
                stored
                    .document
                    .sources()
                    .iter()
                    .map(|it| Text::verbatim(&it.name)),
            ),
        ],
    )
}
