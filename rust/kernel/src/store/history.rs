//! A slot's snapshots. Each is a file named `<number>-<time>-<reason>.json`.

use std::fs;
use std::path::{Path, PathBuf};

use super::{StoreError, file};
use crate::disk;

const FOLDER: &str = "history";
const MAX_AUTOMATIC: usize = 40;
const MIN_SECONDS_APART: u64 = 3 * 60;

/// Why a snapshot was taken. Only automatic ones are ever pruned. When several saves are combined
/// into one, the reason that is listed last wins.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::EnumString,
)]
#[strum(serialize_all = "snake_case")]
pub enum SnapshotReason {
    Automatic,
    /// The first save of a slot that was copied, imported or split from another.
    Created,
    Milestone,
    Manual,
    /// Before a change that takes something away.
    BeforeChange,
    BeforeRestore,
}

/// One earlier save in a slot's history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// This counts up within a slot, even if the clock goes back.
    pub number: u64,
    /// When it was taken, in seconds since 1970.
    pub taken_at: u64,
    pub reason: SnapshotReason,
    pub(super) path: PathBuf,
}

/// Lists a slot's snapshots, newest first.
pub(super) fn list(slot: &Path) -> Result<Vec<Snapshot>, StoreError> {
    let parse = |path: PathBuf| {
        let mut parts = path
            .file_name()?
            .to_str()?
            .strip_suffix(".json")?
            .splitn(3, '-');
        let (number, taken_at, reason) = (
            parts.next()?.parse().ok()?,
            parts.next()?.parse().ok()?,
            parts.next()?.parse().ok()?,
        );
        Some(Snapshot {
            number,
            taken_at,
            reason,
            path,
        })
    };
    let folder = slot.join(FOLDER);
    let files = disk::list_folder(&folder).map_err(StoreError::reading(&folder))?;
    let mut snapshots = Vec::from_iter(files.into_iter().filter_map(parse));
    snapshots.sort_by_key(|snapshot| std::cmp::Reverse(snapshot.number));
    Ok(snapshots)
}

/// Adds a snapshot and prunes old automatic ones. An automatic one is skipped if the last is
/// recent.
pub(super) fn record(
    slot: &Path,
    bytes: &[u8],
    reason: SnapshotReason,
    now: u64,
) -> Result<(), StoreError> {
    let snapshots = list(slot)?;
    let mut automatic = snapshots
        .iter()
        .filter(|snapshot| snapshot.reason == SnapshotReason::Automatic)
        .peekable();
    if reason == SnapshotReason::Automatic
        && automatic
            .peek()
            .is_some_and(|latest| latest.taken_at.abs_diff(now) < MIN_SECONDS_APART)
    {
        return Ok(());
    }
    let number = snapshots
        .first()
        .map_or(1, |latest| latest.number.saturating_add(1));
    file::write(
        &slot
            .join(FOLDER)
            .join(format!("{number:05}-{now}-{}.json", <&str>::from(reason))),
        bytes,
    )?;
    let mut pruned =
        automatic.skip(MAX_AUTOMATIC - usize::from(reason == SnapshotReason::Automatic));
    pruned.try_for_each(|snapshot| {
        fs::remove_file(&snapshot.path).map_err(StoreError::writing(&snapshot.path))
    })
}
