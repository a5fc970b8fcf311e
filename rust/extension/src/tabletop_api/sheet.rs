use godot::prelude::*;
use kernel::store::Reason;
use serde_json::json;
use tabletop::character::{Character, Roll};
use tabletop::command::Command;
use tabletop::content::SourceStore;
use tabletop::interchange::{self, ImportResult};
use tabletop::table::Table;

use super::GameShelf;
use crate::boundary;

/// A fifth-edition character. `TabletopSheet.new()` is a blank one, which is not stored.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct TabletopSheet {
    base: Base<RefCounted>,
    #[init(val = Table::new(GameShelf::default().read(&[]).0))]
    pub table: Table,
    /// While a screen shows it: the character as it was before each command of a script's that calls for a version.
    pub versions_to_keep: Option<Vec<(Character, Reason)>>,
}

#[godot_api]
impl TabletopSheet {
    /// Every roll leaves through this: `{label, expression, total, working, is_critical, faces}`, each
    /// face `{sides, value, counts}`.
    #[signal]
    pub fn rolled(roll: VarDictionary);

    /// `{name, level, abilities, armor_class, max_hp, proficiency_bonus, spell_slots}`. The slots are an
    /// array of nine, without pact slots.
    #[func]
    fn summary(&self) -> VarDictionary {
        boundary::to_dictionary(&json!(self.table.sheet().summary()))
    }

    /// Reads a character from any format that Tabletop knows, and returns `{ok, errors, warnings, sheet}`.
    /// The warnings list what was kept as a custom entry or an override. `sheet` is null with an error.
    #[func]
    fn import_file(path: GString) -> VarDictionary {
        let shelf = GameShelf::default();
        let (sheet, warnings, error) = match boundary::read_file(&path)
            .and_then(|it| interchange::import(&it, &shelf).map_err(|it| it.text()))
        {
            Ok(ImportResult {
                character,
                warnings,
                ..
            }) => {
                let table = Table {
                    compendium: shelf.read(&character.sources).0,
                    character,
                };
                (
                    Some(Gd::from_init_fn(|base| Self {
                        base,
                        table,
                        versions_to_keep: None,
                    })),
                    warnings,
                    None,
                )
            }
            Err(why) => (None, Vec::new(), Some(why)),
        };
        boundary::outcome_with(
            error,
            [
                ("warnings", boundary::messages(warnings).to_variant()),
                ("sheet", sheet.to_variant()),
            ],
        )
    }

    /// Any number of the sheet by its channel, such as `stealth`. An unknown one is 0.
    #[func]
    fn value(&self, channel: GString) -> i64 {
        self.table.sheet().value(&channel.to_string())
    }

    #[func]
    fn hit_points(&self) -> i64 {
        self.table.sheet().hit_points()
    }

    /// `{key, label, count, picked, options}` for each decision that is still open.
    #[func]
    fn open_decisions(&self) -> VarArray {
        let sheet = self.table.sheet();
        let open = sheet.decisions().into_iter().filter(|it| it.is_open()).map(|it| {
            let options = Vec::from_iter(sheet.options_for(&it).into_iter().filter(|option| it.can_take(option).is_ok()).map(|it| it.id));
            json!({"key": it.key, "label": it.choice.label, "count": it.count, "picked": it.picked, "options": options})
        });
        open.map(|it| boundary::to_dictionary(&it).to_variant())
            .collect()
    }

    /// Carries out any command, written as its JSON. Returns `{ok, errors}`.
    #[func]
    fn send(&mut self, command: Variant) -> VarDictionary {
        let command = boundary::command::<Command>(&command);
        let sources = self.table.character.sources.clone();
        if let Some((versions, command)) = self.versions_to_keep.as_mut().zip(command.as_ref().ok())
        {
            let reason = self.table.version_reason(command, &GameShelf::default());
            versions.extend(reason.map(|reason| (self.table.character.clone(), reason)));
        }
        let outcome = command.and_then(|it| self.table.send(it).map_err(|it| it.text()));
        if self.table.character.sources != sources {
            self.table.compendium = GameShelf::default().read(&self.table.character.sources).0;
        }
        boundary::outcome(outcome.map(|it| self.announce(&it.rolls)).err())
    }
}

impl TabletopSheet {
    pub fn announce(&mut self, rolls: &[Roll]) {
        for Roll {
            label,
            expression,
            throw,
            is_critical,
        } in rolls
        {
            let roll = json!({"label": label, "expression": expression, "total": throw.total, "working": throw.working, "is_critical": is_critical, "faces": throw.faces});
            self.signals()
                .rolled()
                .emit(&boundary::to_dictionary(&roll));
        }
    }
}
