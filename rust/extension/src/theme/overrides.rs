//! Keeps a designer's own variations and overrides, which are laid over every generated theme.
//!
//! They live in theme files of their own. A designer may also edit a generated theme, so each of
//! those records a fingerprint of every item, and an item that has none is known to be an edit.

use std::collections::HashSet;

use godot::classes::resource_loader::CacheMode;
use godot::classes::{DirAccess, FileAccess, ResourceLoader, ResourceSaver, Theme};
use godot::global::Error;
use godot::prelude::*;
use kernel::style::DEFAULT_STYLE;

use super::items::ThemeItem;
use super::theme_path;
use crate::boundary::{editor, load_if_present};

const FOLDER: &str = "res://assets/theme_overrides";
const ALL_STYLES: &str = "all_styles";
const NOTICE_META: &str = "generated";
/// The Inspector hides metadata whose name begins with an underscore.
const FINGERPRINTS_META: &str = "_fingerprints";

/// Returns the file of the overrides for one style, or with `None` for all of them.
pub fn overrides_path(style_id: Option<&str>) -> String {
    let name = style_id.unwrap_or(ALL_STYLES).replace(':', "_");
    format!("{FOLDER}/{name}.tres")
}

/// Lays the overrides for all styles over `theme`, and then those for this one.
pub fn apply(theme: &mut Gd<Theme>, style_id: &str) {
    copy_all(&items_in(&overrides_path(None)), theme);
    copy_all(&of_one_style(style_id), theme);
}

/// Returns the overrides that only this style has.
pub fn of_one_style(style_id: &str) -> Vec<ThemeItem> {
    items_in(&overrides_path(Some(style_id)))
}

fn items_in(path: &str) -> Vec<ThemeItem> {
    let overrides = load_if_present(path);
    overrides.iter().flat_map(ThemeItem::all_of).collect()
}

/// Sets each of the items in `theme`.
pub fn copy_all(items: &[ThemeItem], theme: &mut Gd<Theme>) {
    items.iter().for_each(|item| item.copy_to(theme));
}

/// Makes a theme say that it is generated, and records what it holds.
pub fn mark_as_generated(theme: &mut Gd<Theme>, style_id: &str) {
    let name = format!("{} (generated)", theme.get_name());
    theme.set_name(&name);
    let notice = format!(
        "This theme is generated from content/styles/{style_id}.json. What you change here is kept: \
         the next rebuild moves it to {}.",
        overrides_path(own_overrides(style_id))
    );
    theme.set_meta(NOTICE_META, &notice.to_variant());
    let mut fingerprints = Vec::from_iter(fingerprints_of(theme));
    fingerprints.sort_unstable();
    let fingerprints = PackedInt64Array::from(fingerprints);
    theme.set_meta(FINGERPRINTS_META, &fingerprints.to_variant());
}

/// Returns what has been added to a style's generated theme by hand, or changed in it.
pub fn hand_edits(generated: &Gd<Theme>, style_id: &str) -> Vec<ThemeItem> {
    let known = recorded_fingerprints(generated).unwrap_or_else(|| {
        let fresh = super::build(style_id).ok();
        fresh.as_ref().map(fingerprints_of).unwrap_or_default()
    });
    let mut items = ThemeItem::all_of(generated);
    items.retain(|item| !known.contains(&item.fingerprint()));
    items
}

/// Moves the hand edits of a style's generated file to the overrides, so that the file can be
/// written again. Returns a line about each thing that the designer should know of. It fails if
/// writing the file now would lose something.
pub fn rescue_hand_edits(style_id: &str) -> Result<Vec<String>, String> {
    let mut for_all = open_overrides(None)?;
    let mut for_this_style = open_overrides(Some(style_id))?;
    let path = theme_path(style_id);
    if !FileAccess::file_exists(&path) {
        return Ok(Vec::new());
    }
    let Some(on_disk) = load_from_disk(&path) else {
        return keep_unreadable(&path).map(|note| vec![note]);
    };
    let mut notes = Vec::from_iter(removal_note(&on_disk, style_id));
    let mut edits = hand_edits(&on_disk, style_id);
    // The editor's copy may have changes that are not saved yet.
    if editor::is_running() && ResourceLoader::singleton().has_cached(&path) {
        let open = load_if_present(&path);
        edits.extend(open.iter().flat_map(|open| hand_edits(open, style_id)));
    }
    let overridden = paths_of(&ThemeItem::all_of(&for_this_style));
    let (own, shared): (Vec<_>, Vec<_>) = edits
        .into_iter()
        .partition(|edit| own_overrides(style_id).is_some() || overridden.contains(&edit.path));
    for (edits, overrides, scope) in [
        (shared, &mut for_all, None),
        (own, &mut for_this_style, Some(style_id)),
    ] {
        if !edits.is_empty() {
            let target = overrides_path(scope);
            copy_all(&edits, overrides);
            save(overrides, &target)?;
            let moved = listed(paths_of(&edits));
            notes.push(format!("Moved from {path} to {target}: {moved}."));
        }
    }
    Ok(notes)
}

/// Reads a theme as its file has it, whatever has become of the loaded copy.
pub fn load_from_disk(path: &str) -> Option<Gd<Theme>> {
    let mut loader = ResourceLoader::singleton();
    let loaded = loader.load_ex(path).cache_mode(CacheMode::IGNORE).done();
    loaded?.try_cast().ok()
}

/// Every scene uses the default style's file, so an edit to that one is meant for all styles.
fn own_overrides(style_id: &str) -> Option<&str> {
    (style_id != DEFAULT_STYLE).then_some(style_id)
}

fn open_overrides(style_id: Option<&str>) -> Result<Gd<Theme>, String> {
    let path = overrides_path(style_id);
    if !FileAccess::file_exists(&path) {
        return Ok(Theme::new_gd());
    }
    load_if_present(&path).ok_or_else(|| format!("{path} can't be read as a Theme."))
}

fn save(overrides: &Gd<Theme>, path: &str) -> Result<(), String> {
    DirAccess::make_dir_recursive_absolute(FOLDER);
    let mut saver = ResourceSaver::singleton();
    match saver.save_ex(overrides).path(path).done() {
        Error::OK => Ok(()),
        error => Err(format!("{path} can't be written: {error:?}.")),
    }
}

fn keep_unreadable(path: &str) -> Result<String, String> {
    let copy = format!("{path}.unreadable");
    match DirAccess::copy_absolute(path, &copy) {
        Error::OK => Ok(format!("{path} could not be read. It is kept as {copy}.")),
        error => Err(format!("{path} can't be read or copied: {error:?}.")),
    }
}

/// An override can't take an item away, so one that was deleted by hand comes back.
fn removal_note(generated: &Gd<Theme>, style_id: &str) -> Option<String> {
    let recorded = recorded_fingerprints(generated)?;
    let present = paths_of(&ThemeItem::all_of(generated));
    let mut removed = ThemeItem::all_of(&super::build(style_id).ok()?);
    removed.retain(|item| !present.contains(&item.path) && recorded.contains(&item.fingerprint()));
    (!removed.is_empty()).then(|| {
        format!(
            "Deleted from {}, and now back: {}. Delete an item of your own in {FOLDER}.",
            theme_path(style_id),
            listed(paths_of(&removed))
        )
    })
}

fn recorded_fingerprints(theme: &Gd<Theme>) -> Option<HashSet<i64>> {
    let recorded = theme
        .has_meta(FINGERPRINTS_META)
        .then(|| theme.get_meta(FINGERPRINTS_META))?;
    let recorded = recorded.try_to::<PackedInt64Array>().ok()?;
    Some(recorded.as_slice().iter().copied().collect())
}

fn fingerprints_of(theme: &Gd<Theme>) -> HashSet<i64> {
    let items = ThemeItem::all_of(theme);
    items.iter().map(ThemeItem::fingerprint).collect()
}

fn paths_of(items: &[ThemeItem]) -> HashSet<String> {
    items.iter().map(|item| item.path.clone()).collect()
}

fn listed(paths: HashSet<String>) -> String {
    let mut paths = Vec::from_iter(paths);
    paths.sort();
    paths.join(", ")
}
