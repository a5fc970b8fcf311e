//! The whole screen without an engine, on a folder of its own.

use std::path::PathBuf;

use starmarch_tabletop::app::App;
use starmarch_tabletop::app_command::AppCommand;
use starmarch_tabletop::character::Character;
use starmarch_tabletop::command::{Command, Translate};
use starmarch_tabletop::table::Table;
use starmarch_tabletop::view::{Button, Entry, Intent, Overlay, ViewContext};

use crate::test_character::MemorySourceStore;

pub struct TestApp {
    pub app: App,
    pub table: Table,
    pub folder: tempfile::TempDir,
}

impl TestApp {
    pub fn with(character: Character) -> Self {
        Self::in_language(character, str::to_owned)
    }

    pub fn in_language(character: Character, translate: Translate) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut screen = Self {
            app: App::new(
                &folder.path().join("characters"),
                Box::new(MemorySourceStore::default()),
                translate,
            ),
            table: Table::default(),
            folder,
        };
        screen.run(AppCommand::Add(character.into()));
        screen
    }

    pub fn run(&mut self, app_command: AppCommand) {
        self.app
            .handle(&mut self.table, Intent::App(app_command), &[]);
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.app.send(&mut self.table, command.into()).unwrap();
    }

    pub fn entries(&self) -> Vec<Entry> {
        self.app
            .page(&ViewContext {
                sheet: &self.table.sheet(),
                edge: None,
            })
            .into_iter()
            .flatten()
            .flat_map(|section| section.entries)
            .collect()
    }

    pub fn titles(&self) -> Vec<String> {
        self.entries()
            .iter()
            .map(|entry| {
                format!("{} {}", entry.main.label, entry.value)
                    .trim()
                    .to_owned()
            })
            .collect()
    }

    /// Those of whatever is on top.
    pub fn buttons(&mut self) -> Vec<Button> {
        let overlay = self.app.overlay(&ViewContext {
            sheet: &self.table.sheet(),
            edge: None,
        });
        let entries = match overlay {
            Some(Overlay::Dialog(dialog)) => return dialog.buttons,
            Some(Overlay::Picker(picker)) => picker.entries,
            None => self.entries(),
        };
        entries
            .into_iter()
            .flat_map(|entry| [vec![entry.main], entry.buttons].concat())
            .collect()
    }

    /// The text of the dialog that is on top, or nothing.
    pub fn dialog(&mut self) -> String {
        match self.app.overlay(&ViewContext {
            sheet: &self.table.sheet(),
            edge: None,
        }) {
            Some(Overlay::Dialog(dialog)) => dialog.text.to_string(),
            _ => String::new(),
        }
    }

    /// Presses each in turn, the last of that name. `=text` is typed into a dialog and submitted, and `<` goes back.
    #[track_caller]
    pub fn press(&mut self, steps: &[&str]) {
        for step in steps {
            assert!(
                self.app.message.is_ok(),
                "before {step}: {:?}",
                self.app.message
            );
            if *step == "<" {
                _ = self.app.close_overlay() || {
                    self.run(AppCommand::Leave);
                    true
                };
                continue;
            }
            let (buttons, typed) = (self.buttons(), step.strip_prefix('='));
            let button = buttons.iter().rfind(|button| {
                typed.map_or(button.label.to_string() == *step, |_| button.is_primary)
            });
            assert!(
                button.is_some(),
                "no {step} among {:?}",
                Vec::from_iter(buttons.iter().map(|button| button.label.to_string()))
            );
            self.app.handle(
                &mut self.table,
                button.unwrap().intent.clone().unwrap(),
                &[typed.unwrap_or_default().into()],
            );
        }
    }

    /// Why the last press was refused.
    #[track_caller]
    pub fn refusal(&mut self) -> String {
        std::mem::replace(&mut self.app.message, Ok(Default::default()))
            .unwrap_err()
            .to_string()
    }

    pub fn characters(&self) -> PathBuf {
        self.folder.path().join("characters")
    }

    pub fn exported(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.app.export_folder().join(name)).unwrap()
    }
}
