//! The list of characters, a character's versions, and its sources.

use kernel::content::SourceName;
use kernel::store::{Loaded, Reason, Snapshot, Store, StoreError, now};
use kernel::text;
use kernel::text::Text;

use super::App;
use crate::app_command::AppCommand;
use crate::character::Character;
use crate::command::WriteCommand;
use crate::loss;
use crate::sheet::Sheet;
use crate::view::{Button, Dialog, Entry, Intent, Page, Picker, Section, race_and_classes};

impl App {
    pub(super) fn manager(&self) -> Page {
        let app_command = |label, app_command| Button::new(label, Intent::App(app_command));
        let living = listed(&self.characters, |slot| {
            let entry = self.listing(&self.characters, &slot, AppCommand::Open(slot.clone()));
            let buttons = [
                app_command(text!("Copy"), AppCommand::Duplicate(slot.clone())),
                app_command(text!("Delete"), AppCommand::Delete(slot)),
            ]
            .map(|button| button.with_target_hint(&entry.main.label));
            entry.with_buttons(buttons)
        });
        let trash = self.characters.deleted();
        let deleted = listed(&trash, |slot| {
            self.listing(&trash, &slot, AppCommand::Undelete(slot.clone()))
                .value(text!("restore"))
        });
        let mut new = Entry::from(app_command(text!("New character"), AppCommand::New))
            .note(text!("Any class of the SRD 5.1, from level 1 to 20."));
        if self.source_store.read(&[]).0.classes.is_empty() {
            new = new.note(text!("The SRD could not be read, so there are no rules. Put a Tabletop source in the mods folder, and switch it on under Sources."));
        }
        let file = Entry::from(Button::new(text!("Import a file…"), Intent::ChooseFile)).note(text!("From Starmarch, D&D Beyond or Foundry, or a filled official or MPMB sheet. You can also drop it here."));
        let paste = Entry::from(Button::new(text!("Import what you copied"), Intent::Paste))
            .note(text!("A character's JSON or XFDF, from the clipboard."));
        let studio = Entry::from(app_command(
            text!("Homebrew studio"),
            AppCommand::OpenStudio,
        ))
        .note(text!(
            "Write your table's own items, spells, feats and more."
        ));
        let how = [
            (
                text!("Follow Next"),
                text!(
                    "The gold button leads through every decision that is still open, at each level."
                ),
            ),
            (
                text!("Choose to roll"),
                text!(
                    "Any check, save or attack rolls with one press. A ? shows how a number is worked out, and lets you override it."
                ),
            ),
            (
                text!("Nothing is lost"),
                text!(
                    "A character saves itself, and keeps a version from before each level and before anything is removed. A deleted one can be restored."
                ),
            ),
        ];
        let how = Section::new(
            text!("How it goes"),
            how.map(|(title, note)| Entry::new(title).note(note)),
        );
        [
            vec![Section::new(text!("Begin"), [new, file, paste, studio])],
            vec![Section::new(text!("Characters"), living)],
            vec![Section::new(text!("Deleted"), deleted), how],
        ]
    }

    pub(super) fn history(&self, slot: &str, now: &Sheet) -> Picker {
        let describe = |version: &Character, reason: Reason| {
            let lost = (reason == Reason::BeforeChange)
                .then(|| loss::since(&Sheet::of(now.compendium, version), now));
            let lost = Text::join(" · ", lost.into_iter().flatten()).brief(70);
            Text::join(" · ", [self.describe(version), lost])
        };
        let entry = |snapshot: Snapshot| {
            let title = match snapshot.reason {
                Reason::Automatic => text!("Autosave"),
                Reason::Created => text!("As it began"),
                Reason::BeforeChange => text!("Before something was removed"),
                Reason::Milestone => text!("Before a level-up"),
                Reason::Manual => text!("Kept by hand"),
                Reason::BeforeRestore => text!("Before going back"),
            };
            let about = self.characters.snapshot(slot, snapshot.number).map_or_else(
                |it| it.text(),
                |stored| describe(&stored.document, snapshot.reason),
            );
            Entry::from(Button::new(
                title,
                Intent::App(AppCommand::RestoreVersion(snapshot.number)),
            ))
            .value(age(snapshot.taken_at))
            .note(about)
        };
        let keep = Entry::from(Button::new(
            text!("Keep this version"),
            Intent::App(AppCommand::KeepVersion),
        ));
        let versions = match self.characters.history(slot) {
            Ok(snapshots) => snapshots.into_iter().map(entry).collect(),
            Err(error) => vec![unreadable(&error)],
        };
        Picker {
            title: text!("Versions"),
            subtitle: text!("Choose one to go back to it"),
            entries: [keep].into_iter().chain(versions).collect(),
        }
    }

    pub(super) fn report(&self) -> Dialog {
        let (matched, warnings) = &self.report;
        let text = if warnings.is_empty() {
            text!("Everything was found in the rules, and every number agrees.")
        } else {
            Text::join("\n", warnings.clone())
        };
        Dialog {
            title: text!("Imported"),
            subtitle: text!(
                "matched: {matched} · to look at: {kept}",
                matched = *matched,
                kept = warnings.len()
            ),
            text,
            ..Dialog::default()
        }
    }

    pub(super) fn sources(&self, character: &Character) -> Picker {
        let mut all = Vec::from_iter(self.source_store.installed().iter().map(|it| it.name()));
        let absent = Vec::from_iter(
            character
                .sources
                .iter()
                .filter(|own| all.iter().all(|it| it.id != own.id))
                .cloned(),
        );
        all.extend(absent);
        let entry = |source: SourceName| {
            let mut chosen = Vec::from_iter(
                character
                    .sources
                    .iter()
                    .filter(|it| it.id != source.id)
                    .cloned(),
            );
            let (name, is_on) = (
                Text::verbatim(&source.name),
                chosen.len() < character.sources.len(),
            );
            chosen.extend((!is_on).then_some(source));
            Entry::from(
                Button::new(name, Intent::Send(WriteCommand::Sources(chosen).into()))
                    .toggled(is_on),
            )
            .value(if is_on { text!("on") } else { text!("off") })
        };
        Picker {
            title: text!("Sources"),
            subtitle: text!("Tabletop sources in the mods folder"),
            entries: all.into_iter().map(entry).collect(),
        }
    }

    /// The slot stands in for a character that can't be opened.
    pub(super) fn name_in(&self, slot: &str) -> Text {
        let loaded = self.characters.load(slot);
        loaded.map_or_else(
            |_| Text::verbatim(slot),
            |loaded| loaded.stored.document.title(),
        )
    }

    fn listing(&self, store: &Store<Character>, slot: &str, app_command: AppCommand) -> Entry {
        let (name, about) = match store.load(slot) {
            Ok(Loaded {
                stored, recovered, ..
            }) => {
                let damage = recovered
                    .map(|_| text!("the last save is damaged, and this is the newest good copy"));
                let about = [self.describe(&stored.document), age(stored.saved_at)]
                    .into_iter()
                    .chain(damage);
                (stored.document.title(), Text::join(" · ", about))
            }
            Err(error) => (Text::verbatim(slot), error.text()),
        };
        Entry::from(Button::new(name, Intent::App(app_command))).note(about)
    }

    fn describe(&self, character: &Character) -> Text {
        let compendium = self.source_store.read(&character.sources).0;
        let sheet = Sheet::of(&compendium, character);
        Text::join(
            " · ",
            [
                race_and_classes(&sheet),
                text!(
                    "{current} / {most} hp",
                    current = sheet.hit_points(),
                    most = sheet.value("max_hp")
                ),
            ],
        )
    }
}

fn listed(store: &Store<Character>, entry: impl Fn(String) -> Entry) -> Vec<Entry> {
    match store.slots() {
        Ok(slots) => slots.into_iter().map(entry).collect(),
        Err(error) => vec![unreadable(&error)],
    }
}

fn unreadable(error: &StoreError) -> Entry {
    Entry::new(text!("These can't be listed")).note(error.text())
}

fn age(then: u64) -> Text {
    match now().saturating_sub(then) / 60 {
        0 => text!("just now"),
        minutes @ 1..120 => text!("{minutes} min ago", minutes = minutes),
        minutes @ 120..2880 => text!("{hours} h ago", hours = minutes / 60),
        minutes => text!("{days} days ago", days = minutes / 1440),
    }
}
