//! What each page of the saves screen says, and what its cards offer.

use std::path::{Path, PathBuf};

use campaign::save::{Run, Store};
use godot::classes::Time;
use godot::prelude::*;
use kernel::disk::list_folder;
use kernel::store::{Snapshot, SnapshotReason, StoreError, Stored};
use kernel::text;
use kernel::text::Text;

use crate::api::EXCHANGE_FOLDER;
use crate::boundary::native_path;
use crate::sources::shipped_content;

/// A page of the saves screen.
#[derive(Clone, Default, PartialEq)]
pub enum Page {
    #[default]
    Slots,
    Slot(String),
    /// Asks whether to delete this slot.
    Deleting(String),
    Deleted,
    Import,
}

/// What pressing a card does.
#[derive(Clone)]
pub enum CardAction {
    Open(Page),
    Restore(String, u64),
    Delete(String),
    Undelete(String),
    Import(PathBuf),
}

/// The text and action of one card.
pub struct CardView {
    pub title: Text,
    pub blurb: Text,
    pub action: CardAction,
}

/// Everything that one page shows.
pub struct PageView {
    pub title: Text,
    pub lead: Text,
    pub heading: Text,
    /// The page's cards, or why they can't be listed.
    pub cards: Result<Vec<CardView>, StoreError>,
}

impl Page {
    /// Reads the store and builds this page's view.
    pub fn view(&self, store: &Store) -> PageView {
        let (title, lead, cards) = match self {
            Self::Slots => {
                let cards = slots(store);
                let lead = match &cards {
                    Ok(cards) if cards.is_empty() => text!("There are none yet."),
                    _ => text!(
                        "A campaign saves itself as you play. A checkpoint stays as you saved it."
                    ),
                };
                (text!("Saved games"), lead, cards)
            }
            Self::Slot(slot) => (
                Text::verbatim(slot),
                describe_slot(store, slot),
                history(store, slot),
            ),
            Self::Deleting(slot) => {
                let cards = vec![
                    card(
                        text!("Keep it"),
                        Text::default(),
                        CardAction::Open(Self::Slot(slot.clone())),
                    ),
                    card(
                        text!("Delete it"),
                        text!("Its history goes with it. Both can be restored from Deleted games."),
                        CardAction::Delete(slot.clone()),
                    ),
                ];
                (
                    text!("Delete {slot}?", slot = Text::verbatim(slot)),
                    describe_slot(store, slot),
                    Ok(cards),
                )
            }
            Self::Deleted => {
                let cards = slot_cards(&store.deleted(), CardAction::Undelete);
                (
                    text!("Deleted games"),
                    text!("Choose one to restore it."),
                    cards,
                )
            }
            Self::Import => {
                let folder = native_path(EXCHANGE_FOLDER);
                let lead = text!(
                    "Put an exported save in {folder}, and it is listed here.",
                    folder = Text::plain(folder.display())
                );
                (text!("Import"), lead, files(&folder))
            }
        };
        let has_history =
            matches!(self, Self::Slot(_)) && cards.as_ref().is_ok_and(|cards| !cards.is_empty());
        let heading =
            has_history.then(|| text!("Or go back to an earlier point. The present is kept too."));
        PageView {
            title,
            lead,
            heading: heading.unwrap_or_default(),
            cards,
        }
    }
}

fn card(title: Text, blurb: Text, action: CardAction) -> CardView {
    CardView {
        title,
        blurb,
        action,
    }
}

fn slots(store: &Store) -> Result<Vec<CardView>, StoreError> {
    let mut cards = slot_cards(store, |slot| CardAction::Open(Page::Slot(slot)))?;
    let deleted = match store.deleted().slots().map(|slots| slots.len()) {
        Ok(0) => None,
        Ok(count) => Some(text!("{count} that can be restored", count = count)),
        Err(error) => Some(error.text()),
    };
    cards.extend(deleted.map(|blurb| {
        card(
            text!("Deleted games"),
            blurb,
            CardAction::Open(Page::Deleted),
        )
    }));
    Ok(cards)
}

fn slot_cards(
    store: &Store,
    action: fn(String) -> CardAction,
) -> Result<Vec<CardView>, StoreError> {
    let slot_card = |slot: String| {
        card(
            Text::verbatim(&slot),
            describe_slot(store, &slot),
            action(slot),
        )
    };
    Ok(store.slots()?.into_iter().map(slot_card).collect())
}

/// Describes a slot in a line or two, or says why it can't be opened.
fn describe_slot(store: &Store, slot: &str) -> Text {
    let loaded = match store.load(slot) {
        Ok(loaded) => loaded,
        Err(error) => return error.text(),
    };
    let checkpoint = store.is_checkpoint(slot).then(|| text!("Checkpoint"));
    let line = Text::join(
        " · ",
        checkpoint.into_iter().chain([summary(&loaded.stored)]),
    );
    let damage = loaded
        .recovered
        .map(|_| text!("The last save is damaged. This is the newest good copy."));
    Text::join("\n", [line].into_iter().chain(damage))
}

fn history(store: &Store, slot: &str) -> Result<Vec<CardView>, StoreError> {
    // A checkpoint's only snapshot is the checkpoint itself.
    if store.is_checkpoint(slot) {
        return Ok(Vec::new());
    }
    let snapshot_card = |snapshot: Snapshot| {
        let title = match snapshot.reason {
            SnapshotReason::Automatic => text!("Autosave"),
            SnapshotReason::Created => text!("As it began"),
            SnapshotReason::Milestone => text!("Milestone"),
            SnapshotReason::Manual => text!("Saved by hand"),
            SnapshotReason::BeforeChange | SnapshotReason::BeforeRestore => {
                text!("Before going back")
            }
        };
        let stored = store.snapshot(slot, snapshot.number);
        let blurb = stored.map_or_else(|error| error.text(), |stored| summary(&stored));
        card(
            title,
            blurb,
            CardAction::Restore(slot.to_owned(), snapshot.number),
        )
    };
    Ok(store
        .history(slot)?
        .into_iter()
        .map(snapshot_card)
        .collect())
}

fn files(folder: &Path) -> Result<Vec<CardView>, StoreError> {
    let is_json = |file: &PathBuf| {
        file.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("json"))
    };
    let file_card = |file: PathBuf| {
        let name = Text::verbatim(file.file_name().unwrap_or_default().to_string_lossy());
        card(name, Text::default(), CardAction::Import(file))
    };
    let files = list_folder(folder).map_err(StoreError::reading(folder))?;
    Ok(files.into_iter().filter(is_json).map(file_card).collect())
}

fn summary(stored: &Stored<Run>) -> Text {
    let time = Time::singleton();
    let zone = time.get_time_zone_from_system();
    let bias = zone
        .get("bias")
        .and_then(|minutes| minutes.try_to::<i64>().ok());
    let local = i64::from(u32::try_from(stored.saved_at).unwrap_or_default())
        + 60 * bias.unwrap_or_default();
    let when = time
        .get_datetime_string_from_unix_time_ex(local)
        .use_space(true)
        .done()
        .left(16);
    let mods = stored
        .document
        .sources()
        .iter()
        .map(|source| Text::verbatim(&source.name));
    let parts = [
        stored.document.summary(&shipped_content()),
        Text::plain(when),
        Text::join(", ", mods),
    ];
    Text::join(" · ", parts)
}
