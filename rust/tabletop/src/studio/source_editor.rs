//! The source that is being edited. Each change is checked as any source is, before it is written.

use kernel::content::{ContentError, MANIFEST, Source, bare_id, form, lay_out, parse_value};
use kernel::store::{Store, now};
use kernel::text;
use kernel::text::Text;
use serde_json::{Value, json};

use super::{Craft, DeletedEntry, Step, checked_name, free_id};
use crate::content::{Compendium, RULESET, Shelf};

const MOST_UNDONE: usize = 100;

type Place = (Craft, String);

pub struct Bench {
    pub source: Source,
    /// The SRD and the other sound sources, which this one may name things from.
    others: Vec<Source>,
    pub compendium: Compendium,
    /// Only a source that was written by hand has any.
    pub faults: Vec<ContentError>,
    pub earlier: Vec<(Source, Option<Place>)>,
    /// The entry whose form is shown.
    pub place: Option<Place>,
    bin: Store<DeletedEntry>,
    /// This source's part of the bin, newest first.
    deleted: Vec<DeletedEntry>,
}

pub fn problems(errors: &[ContentError]) -> Text {
    Text::join(
        " ",
        errors.iter().take(2).map(|it| {
            text!(
                "That doesn't work: {problem}.",
                problem = it.problem.clone().brief(200)
            )
        }),
    )
}

impl Bench {
    pub fn open(id: &str, shelf: &dyn Shelf, bin: Store<DeletedEntry>) -> Result<Self, Text> {
        let (own, others): (Vec<_>, Vec<_>) = shelf
            .installed()
            .into_iter()
            .partition(|it| it.manifest.id == id);
        let source = own
            .into_iter()
            .next()
            .ok_or_else(|| text!("That source is no longer in the mods folder."))?;
        let others = Vec::from_iter(
            RULESET
                .sift(&shelf.srd(), &Vec::from_iter(&others))
                .sound
                .into_iter()
                .cloned(),
        );
        let all = Vec::from_iter(others.iter().chain([&source]));
        let (compendium, faults) = (
            Compendium::from_sources(&all).0,
            RULESET.check(&all).errors(),
        );
        Ok(Self {
            source,
            others,
            compendium,
            faults,
            earlier: Vec::new(),
            place: None,
            deleted: DeletedEntry::all_of(id, &bin).map_err(|error| error.text())?,
            bin,
        })
    }

    pub fn entries(&self, craft: Craft) -> Vec<Value> {
        list(&self.source, craft).unwrap_or_default()
    }

    /// What the form shows: the open entry, or else the manifest.
    pub fn subject(&self) -> Value {
        match &self.place {
            Some((craft, id)) => self
                .entries(*craft)
                .into_iter()
                .find(|it| it["id"] == **id)
                .unwrap_or_default(),
            None => file(&self.source, MANIFEST).unwrap_or_default(),
        }
    }

    /// A subclass's feature goes back to its subclass. False if no entry was open.
    pub fn close_entry(&mut self) -> bool {
        let owner = self.subject()["with"]
            .as_str()
            .map(|it| (Craft::Subclass, bare_id(it).to_owned()));
        let owner =
            owner.filter(|(craft, id)| self.entries(*craft).iter().any(|it| it["id"] == **id));
        let owner = owner.filter(|_| matches!(self.place, Some((Craft::Feature, _))));
        std::mem::replace(&mut self.place, owner).is_some()
    }

    /// The deleted entries that have not been put back.
    pub fn restorable(&self) -> impl Iterator<Item = &DeletedEntry> {
        let is_back = |deleted: &DeletedEntry| {
            self.entries(deleted.craft)
                .iter()
                .any(|entry| entry["id"] == deleted.id())
        };
        self.deleted.iter().filter(move |deleted| !is_back(deleted))
    }

    /// The rules as they would be if the open entry were deleted.
    pub fn compendium_without_entry(&self) -> Result<Compendium, Text> {
        let mut next = self.source.clone();
        self.place
            .iter()
            .try_for_each(|place| remove(&mut next, place))?;
        Ok(Compendium::from_sources(&Vec::from_iter(self.others.iter().chain([&next]))).0)
    }

    /// Returns what the player should know of it.
    pub fn take(&mut self, step: Step, shelf: &dyn Shelf) -> Result<Text, Text> {
        let news = self.catch_up(&step, shelf)?;
        self.apply(step, shelf).map(|()| news)
    }

    /// Takes in what another window has written. If that changed the open entry too, ours goes on as a copy.
    fn catch_up(&mut self, step: &Step, shelf: &dyn Shelf) -> Result<Text, Text> {
        let id = self.source.manifest.id.clone();
        let is_current =
            |source: &Source| source.manifest.id == id && source.files == self.source.files;
        if shelf.installed().iter().any(is_current) {
            return Ok(Text::default());
        }
        let (ours, place) = (self.subject(), self.place.clone());
        *self = Self {
            place: place.clone(),
            ..Self::open(&id, shelf, self.bin.clone())?
        };
        let changed = text!("This source was changed somewhere else, and is shown as it is now.");
        match (step, place.filter(|_| self.subject() != ours)) {
            (Step::Put(..) | Step::Copy, Some((craft, _))) => {
                let mut next = self.source.clone();
                let place = self.add(&mut next, craft, ours.clone(), &copy_name(&ours))?;
                self.adopt(next, true, shelf)?;
                self.place = Some(place);
                Ok(text!(
                    "This entry was changed somewhere else. Both are kept, and yours is now this copy."
                ))
            }
            (Step::Undo, _) | (Step::Remove, Some(_)) => {
                if self.subject().is_null() {
                    self.place = None;
                }
                Err(changed)
            }
            _ => Ok(changed),
        }
    }

    fn apply(&mut self, step: Step, shelf: &dyn Shelf) -> Result<(), Text> {
        let (mut subject, mut next) = (self.subject(), self.source.clone());
        let place = match (step, self.place.clone()) {
            (Step::Edit(craft, id), _) => {
                self.place = Some((craft, id));
                return Ok(());
            }
            (Step::Undo, _) => return self.undo(shelf),
            (Step::Add(craft, name), _) => Some(self.add(
                &mut next,
                craft,
                craft.model(&subject, &self.compendium),
                &name,
            )?),
            (Step::Copy, Some((craft, _))) => {
                let name = copy_name(&subject);
                Some(self.add(&mut next, craft, subject, &name)?)
            }
            (Step::Remove, Some(place)) => {
                let (craft, id) = &place;
                let mut features = self.entries(Craft::Feature);
                features.retain(|feature| *craft == Craft::Subclass && belongs_to(feature, id));
                let source = self.source.manifest.id.clone();
                let deleted = DeletedEntry {
                    source,
                    craft: *craft,
                    entry: subject,
                    features,
                };
                self.bin
                    .add(id, &deleted, now())
                    .map_err(|error| error.text())?;
                self.deleted.retain(|earlier| earlier.id() != id);
                self.deleted.insert(0, deleted);
                remove(&mut next, &place)?;
                None
            }
            (Step::Restore(id), _) => {
                let deleted = self
                    .restorable()
                    .find(|deleted| deleted.id() == id)
                    .cloned();
                let DeletedEntry {
                    craft,
                    entry,
                    features,
                    ..
                } = deleted.ok_or_else(|| text!("It has been restored already."))?;
                amend(&mut next, craft, |entries| entries.push(entry))?;
                amend(&mut next, Craft::Feature, |entries| {
                    entries.extend(features)
                })?;
                None
            }
            (Step::Put(pointer, value), place) => {
                put(&mut subject, &pointer, value)
                    .ok_or_else(|| text!("There is no such field."))?;
                checked_name(subject["name"].as_str().unwrap_or_default())?;
                replace(&mut next, place.as_ref(), subject)?;
                place
            }
            _ => return Err(text!("No entry is open.")),
        };
        let before = (self.source.clone(), self.place.clone());
        self.adopt(next, true, shelf)?;
        self.earlier
            .drain(..self.earlier.len().saturating_sub(MOST_UNDONE));
        self.earlier.push(before);
        self.place = place;
        Ok(())
    }

    fn undo(&mut self, shelf: &dyn Shelf) -> Result<(), Text> {
        let (source, place) = self
            .earlier
            .last()
            .cloned()
            .ok_or_else(|| text!("There is nothing to undo."))?;
        self.adopt(source, false, shelf)?;
        self.earlier.pop();
        self.place = place;
        Ok(())
    }

    /// Its id is none of the SRD's either, since the source's own would then hide that. Nor is it
    /// that of a deleted entry, which characters may still name.
    fn add(
        &self,
        next: &mut Source,
        craft: Craft,
        mut entry: Value,
        name: &str,
    ) -> Result<Place, Text> {
        let (name, known) = (checked_name(name)?, &self.compendium);
        let ids = known
            .features
            .keys()
            .chain(known.spells.keys())
            .chain(known.items.keys())
            .chain(known.creatures.keys());
        let was_deleted = |id: &str| self.deleted.iter().any(|deleted| deleted.id() == id);
        let id = free_id(name, |id| {
            was_deleted(id) || ids.clone().any(|known| bare_id(known) == id)
        });
        if let Some(fields) = entry.as_object_mut() {
            fields.shift_insert(0, "id".into(), json!(id));
            fields.shift_insert(1.min(fields.len() - 1), "name".into(), json!(name));
        }
        amend(next, craft, |entries| entries.push(entry)).map(|()| (craft, id))
    }

    fn adopt(&mut self, next: Source, must_be_sound: bool, shelf: &dyn Shelf) -> Result<(), Text> {
        let next = Source::described(next.location, next.files).map_err(|it| problems(&it))?;
        let all = Vec::from_iter(self.others.iter().chain([&next]));
        let faults = RULESET.check(&all).errors();
        let is_new = |new: &&ContentError| {
            self.faults
                .iter()
                .all(|it| (&it.field, &it.problem) != (&new.field, &new.problem))
        };
        let new = Vec::from_iter(faults.iter().filter(is_new).cloned());
        if must_be_sound && !new.is_empty() {
            return Err(problems(&new));
        }
        shelf.revise(&self.source, &next)?;
        (self.compendium, self.faults) = (Compendium::from_sources(&all).0, faults);
        self.source = next;
        Ok(())
    }
}

pub fn belongs_to(feature: &Value, subclass: &str) -> bool {
    feature["with"].as_str().map(bare_id) == Some(subclass)
}

fn copy_name(entry: &Value) -> String {
    let name = Text::clipped(entry["name"].as_str().unwrap_or_default(), 70);
    text!("{name} (copy)", name = name).to_string()
}

/// A subclass takes its features with it.
fn remove(source: &mut Source, (craft, id): &Place) -> Result<(), Text> {
    amend(source, *craft, |entries| {
        entries.retain(|entry| entry["id"] != **id)
    })?;
    if *craft == Craft::Subclass {
        amend(source, Craft::Feature, |features| {
            features.retain(|feature| !belongs_to(feature, id))
        })?;
    }
    Ok(())
}

fn file(source: &Source, path: &str) -> Option<Value> {
    parse_value(path, source.files.get(path)?).ok()
}

/// Nothing if its file is there and is not a list.
fn list(source: &Source, craft: Craft) -> Option<Vec<Value>> {
    if !source.files.contains_key(craft.path()) {
        return Some(Vec::new());
    }
    file(source, craft.path())?.as_array().cloned()
}

fn amend(
    source: &mut Source,
    craft: Craft,
    change: impl FnOnce(&mut Vec<Value>),
) -> Result<(), Text> {
    let unreadable = || {
        text!(
            "{file} is not a list that can be read. Mend it by hand first.",
            file = Text::verbatim(craft.path())
        )
    };
    let before = list(source, craft).ok_or_else(unreadable)?;
    let mut entries = before.clone();
    change(&mut entries);
    if entries != before {
        source.files.insert(
            craft.path().into(),
            lay_out(&entries.into()).into_bytes().into(),
        );
    }
    Ok(())
}

fn replace(source: &mut Source, place: Option<&Place>, mut subject: Value) -> Result<(), Text> {
    let Some((craft, id)) = place else {
        source
            .files
            .insert(MANIFEST.into(), lay_out(&subject).into_bytes().into());
        return Ok(());
    };
    forget_lost_uses(&mut subject, &format!("{}_{id}_", source.manifest.id));
    if *craft == Craft::Subclass {
        let follow = |it: &mut Value| it["class"] = subject["class"].clone();
        amend(source, Craft::Feature, |entries| {
            entries
                .iter_mut()
                .filter(|it| belongs_to(it, id))
                .for_each(follow)
        })?;
    }
    amend(source, *craft, |entries| {
        entries
            .iter_mut()
            .filter(|it| it["id"] == **id)
            .for_each(|it| *it = subject.clone())
    })
}

/// Whatever spent one of the entry's own limited uses, whose ids begin with `prefix`, is free once that is gone.
fn forget_lost_uses(entry: &mut Value, prefix: &str) {
    let kept = entry["rules"]["resources"]
        .as_array()
        .cloned()
        .unwrap_or_default();
    let is_lost = |id: &str| id.starts_with(prefix) && kept.iter().all(|it| it["id"] != id);
    for (list, field) in [
        ("/rules/actions", "/spends"),
        ("/rules/spells", "/cast/spends"),
    ] {
        let spenders = entry
            .pointer_mut(list)
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten();
        spenders
            .filter(|it| {
                it.pointer(field)
                    .and_then(Value::as_str)
                    .is_some_and(is_lost)
            })
            .for_each(|it| _ = form::put(it, field, None));
    }
}

/// As [`form::put`], making any record on the way that isn't there yet. Removing what is absent is no fault.
fn put(entry: &mut Value, pointer: &str, value: Option<Value>) -> Option<()> {
    if value.is_none() && entry.pointer(pointer).is_none() {
        return Some(());
    }
    for (end, _) in pointer.match_indices('/').skip(1) {
        if entry.pointer(&pointer[..end]).is_none() {
            form::put(entry, &pointer[..end], Some(json!({})))?;
        }
    }
    form::put(entry, pointer, value)
}
