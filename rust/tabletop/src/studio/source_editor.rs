//! Edits one homebrew source. Each change is checked like any other content before it is written.

use kernel::content::{ContentError, ContentSource, MANIFEST, bare_id};
use kernel::store::{Store, now};
use kernel::text;
use kernel::text::Text;
use serde_json::{Value, json};

use super::source_files::{
    EntryKey, belongs_to, edit_entries, read_entries, read_json, remove_entry, replace_entry,
    set_field,
};
use super::{DeletedEntry, EntryKind, StudioCommand, checked_name, free_id};
use crate::content::{Compendium, RULESET, SourceStore};

const MAX_UNDO_STEPS: usize = 100;

/// The source that is being edited, with its undo history.
pub(crate) struct SourceEditor {
    pub source: ContentSource,
    /// The SRD and the other valid sources, whose entries this one may refer to.
    others: Vec<ContentSource>,
    pub compendium: Compendium,
    /// The source's errors. Only a source that was edited by hand has any.
    pub errors: Vec<ContentError>,
    pub undo_history: Vec<(ContentSource, Option<EntryKey>)>,
    /// The entry whose form is shown.
    pub open_entry: Option<EntryKey>,
    trash: Store<DeletedEntry>,
    /// This source's entries in the trash, newest first.
    deleted: Vec<DeletedEntry>,
}

/// The first few errors, in words for the player.
pub(crate) fn describe_errors(errors: &[ContentError]) -> Text {
    Text::join(
        " ",
        errors.iter().take(2).map(|error| {
            text!(
                "That doesn't work: {problem}.",
                problem = error.problem.clone().truncated(200)
            )
        }),
    )
}

impl SourceEditor {
    /// Opens an installed source. Fails if it is gone, or the trash can't be read.
    pub(crate) fn open(
        id: &str,
        source_store: &dyn SourceStore,
        trash: Store<DeletedEntry>,
    ) -> Result<Self, Text> {
        let (own, others): (Vec<_>, Vec<_>) = source_store
            .installed()
            .into_iter()
            .partition(|source| source.manifest.id == id);
        let source = own
            .into_iter()
            .next()
            .ok_or_else(|| text!("That source is no longer in the mods folder."))?;
        let others = Vec::from_iter(
            RULESET
                .select_sources(&source_store.srd(), &Vec::from_iter(&others))
                .sound
                .into_iter()
                .cloned(),
        );
        let all = Vec::from_iter(others.iter().chain([&source]));
        let (compendium, errors) = (
            Compendium::from_sources(&all).0,
            RULESET.check(&all).errors(),
        );
        Ok(Self {
            source,
            others,
            compendium,
            errors,
            undo_history: Vec::new(),
            open_entry: None,
            deleted: DeletedEntry::all_of(id, &trash).map_err(|error| error.text())?,
            trash,
        })
    }

    /// The JSON of the source's entries of one kind.
    pub(crate) fn entries(&self, entry_kind: EntryKind) -> Vec<Value> {
        read_entries(&self.source, entry_kind).unwrap_or_default()
    }

    /// What the form shows: the open entry, or else the manifest.
    pub(crate) fn edited_json(&self) -> Value {
        match &self.open_entry {
            Some((entry_kind, id)) => self
                .entries(*entry_kind)
                .into_iter()
                .find(|entry| entry["id"] == **id)
                .unwrap_or_default(),
            None => read_json(&self.source, MANIFEST).unwrap_or_default(),
        }
    }

    /// Closes the open entry, or goes from a subclass's feature to its subclass. Returns false if
    /// no entry was open.
    pub(crate) fn close_entry(&mut self) -> bool {
        let owner = self.edited_json()["with"]
            .as_str()
            .map(|id| (EntryKind::Subclass, bare_id(id).to_owned()));
        let owner = owner.filter(|(entry_kind, id)| {
            self.entries(*entry_kind)
                .iter()
                .any(|entry| entry["id"] == **id)
        });
        let owner = owner.filter(|_| matches!(self.open_entry, Some((EntryKind::Feature, _))));
        std::mem::replace(&mut self.open_entry, owner).is_some()
    }

    /// The deleted entries that have not been put back.
    pub(crate) fn restorable_entries(&self) -> impl Iterator<Item = &DeletedEntry> {
        let is_back = |deleted: &DeletedEntry| {
            self.entries(deleted.entry_kind)
                .iter()
                .any(|entry| entry["id"] == deleted.id())
        };
        self.deleted.iter().filter(move |deleted| !is_back(deleted))
    }

    /// The rules as they would be if the open entry were deleted. Fails if its file can't be read.
    pub(crate) fn compendium_without_entry(&self) -> Result<Compendium, Text> {
        let mut next = self.source.clone();
        self.open_entry
            .iter()
            .try_for_each(|open_entry| remove_entry(&mut next, open_entry))?;
        Ok(Compendium::from_sources(&Vec::from_iter(self.others.iter().chain([&next]))).0)
    }

    /// Runs a command, and returns a message for the player. Fails if the result is invalid or
    /// can't be written.
    pub(crate) fn run(
        &mut self,
        command: StudioCommand,
        source_store: &dyn SourceStore,
    ) -> Result<Text, Text> {
        let message = self.reload_if_changed(&command, source_store)?;
        self.apply(command, source_store).map(|()| message)
    }

    /// Reloads the source if another window has changed it. If that changed the open entry too, our
    /// version continues as a copy.
    fn reload_if_changed(
        &mut self,
        command: &StudioCommand,
        source_store: &dyn SourceStore,
    ) -> Result<Text, Text> {
        let id = self.source.manifest.id.clone();
        let is_current =
            |source: &ContentSource| source.manifest.id == id && source.files == self.source.files;
        if source_store.installed().iter().any(is_current) {
            return Ok(Text::default());
        }
        let (ours, open_entry) = (self.edited_json(), self.open_entry.clone());
        *self = Self {
            open_entry: open_entry.clone(),
            ..Self::open(&id, source_store, self.trash.clone())?
        };
        let changed = text!("This source was changed somewhere else, and is shown as it is now.");
        match (command, open_entry.filter(|_| self.edited_json() != ours)) {
            (StudioCommand::SetField(..) | StudioCommand::Copy, Some((entry_kind, _))) => {
                let mut next = self.source.clone();
                let open_entry =
                    self.add(&mut next, entry_kind, ours.clone(), &copy_name(&ours))?;
                self.commit(next, true, source_store)?;
                self.open_entry = Some(open_entry);
                Ok(text!(
                    "This entry was changed somewhere else. Both are kept, and yours is now this copy."
                ))
            }
            (StudioCommand::Undo, _) | (StudioCommand::Remove, Some(_)) => {
                if self.edited_json().is_null() {
                    self.open_entry = None;
                }
                Err(changed)
            }
            _ => Ok(changed),
        }
    }

    fn apply(
        &mut self,
        command: StudioCommand,
        source_store: &dyn SourceStore,
    ) -> Result<(), Text> {
        let (mut edited_json, mut next) = (self.edited_json(), self.source.clone());
        let open_entry = match (command, self.open_entry.clone()) {
            (StudioCommand::Edit(entry_kind, id), _) => {
                self.open_entry = Some((entry_kind, id));
                return Ok(());
            }
            (StudioCommand::Undo, _) => return self.undo(source_store),
            (StudioCommand::Add(entry_kind, name), _) => Some(self.add(
                &mut next,
                entry_kind,
                entry_kind.template(&edited_json, &self.compendium),
                &name,
            )?),
            (StudioCommand::Copy, Some((entry_kind, _))) => {
                let name = copy_name(&edited_json);
                Some(self.add(&mut next, entry_kind, edited_json, &name)?)
            }
            (StudioCommand::Remove, Some(open_entry)) => {
                let (entry_kind, id) = &open_entry;
                let mut features = self.entries(EntryKind::Feature);
                features.retain(|feature| {
                    *entry_kind == EntryKind::Subclass && belongs_to(feature, id)
                });
                let source = self.source.manifest.id.clone();
                let deleted = DeletedEntry {
                    source,
                    entry_kind: *entry_kind,
                    entry: edited_json,
                    features,
                };
                self.trash
                    .add(id, &deleted, now())
                    .map_err(|error| error.text())?;
                self.deleted.retain(|undo_history| undo_history.id() != id);
                self.deleted.insert(0, deleted);
                remove_entry(&mut next, &open_entry)?;
                None
            }
            (StudioCommand::Restore(id), _) => {
                let deleted = self
                    .restorable_entries()
                    .find(|deleted| deleted.id() == id)
                    .cloned();
                let DeletedEntry {
                    entry_kind,
                    entry,
                    features,
                    ..
                } = deleted.ok_or_else(|| text!("It has been restored already."))?;
                edit_entries(&mut next, entry_kind, |entries| entries.push(entry))?;
                edit_entries(&mut next, EntryKind::Feature, |entries| {
                    entries.extend(features)
                })?;
                None
            }
            (StudioCommand::SetField(pointer, value), open_entry) => {
                set_field(&mut edited_json, &pointer, value)
                    .ok_or_else(|| text!("There is no such field."))?;
                checked_name(edited_json["name"].as_str().unwrap_or_default())?;
                replace_entry(&mut next, open_entry.as_ref(), edited_json)?;
                open_entry
            }
            _ => return Err(text!("No entry is open.")),
        };
        let before = (self.source.clone(), self.open_entry.clone());
        self.commit(next, true, source_store)?;
        self.undo_history
            .drain(..self.undo_history.len().saturating_sub(MAX_UNDO_STEPS));
        self.undo_history.push(before);
        self.open_entry = open_entry;
        Ok(())
    }

    fn undo(&mut self, source_store: &dyn SourceStore) -> Result<(), Text> {
        let (source, open_entry) = self
            .undo_history
            .last()
            .cloned()
            .ok_or_else(|| text!("There is nothing to undo."))?;
        self.commit(source, false, source_store)?;
        self.undo_history.pop();
        self.open_entry = open_entry;
        Ok(())
    }

    /// Adds an entry. Its id differs from the SRD's, which it would otherwise hide, and from
    /// deleted entries, which characters may still use.
    fn add(
        &self,
        next: &mut ContentSource,
        entry_kind: EntryKind,
        mut entry: Value,
        name: &str,
    ) -> Result<EntryKey, Text> {
        let (name, compendium) = (checked_name(name)?, &self.compendium);
        let ids = compendium
            .features
            .keys()
            .chain(compendium.spells.keys())
            .chain(compendium.items.keys())
            .chain(compendium.creatures.keys());
        let was_deleted = |id: &str| self.deleted.iter().any(|deleted| deleted.id() == id);
        let id = free_id(name, |id| {
            was_deleted(id) || ids.clone().any(|known| bare_id(known) == id)
        });
        if let Some(fields) = entry.as_object_mut() {
            fields.shift_insert(0, "id".into(), json!(id));
            fields.shift_insert(1.min(fields.len() - 1), "name".into(), json!(name));
        }
        edit_entries(next, entry_kind, |entries| entries.push(entry)).map(|()| (entry_kind, id))
    }

    fn commit(
        &mut self,
        next: ContentSource,
        must_be_valid: bool,
        source_store: &dyn SourceStore,
    ) -> Result<(), Text> {
        let next = ContentSource::from_files(next.location, next.files)
            .map_err(|errors| describe_errors(&errors))?;
        let all = Vec::from_iter(self.others.iter().chain([&next]));
        let errors = RULESET.check(&all).errors();
        let is_new = |new: &&ContentError| {
            self.errors
                .iter()
                .all(|old| (&old.field, &old.problem) != (&new.field, &new.problem))
        };
        let new = Vec::from_iter(errors.iter().filter(is_new).cloned());
        if must_be_valid && !new.is_empty() {
            return Err(describe_errors(&new));
        }
        source_store.revise(&self.source, &next)?;
        (self.compendium, self.errors) = (Compendium::from_sources(&all).0, errors);
        self.source = next;
        Ok(())
    }
}

fn copy_name(entry: &Value) -> String {
    let name = Text::clipped(entry["name"].as_str().unwrap_or_default(), 70);
    text!("{name} (copy)", name = name).to_string()
}
