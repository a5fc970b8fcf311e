use campaign::save::{Run, Store};
use godot::prelude::*;
use kernel::store::{Reason, Snapshot, StoreError, now};
use kernel::text;
use kernel::text::Text;

use super::GameState;
use crate::boundary::{self, dictionary, native_path, outcome};

/// Exports go here, and a save that is put here can be imported.
pub const EXCHANGE: &str = "user://exchange";

/// A folder of saved campaigns, each in a named slot with its own history. The game's own is
/// `user://saves`. Every result has `ok` and `errors`.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct SaveStore {
    store: Store,
}

#[godot_api]
impl SaveStore {
    #[func]
    fn open(dir: GString) -> Gd<Self> {
        Gd::from_object(Self {
            store: Store::open(native_path(&dir)),
        })
    }

    /// The slots' names, the last saved first.
    #[func]
    fn slots(&self) -> VarArray {
        boundary::strings(self.store.slots())
    }

    /// Also takes an automatic snapshot, if the last was at least three minutes ago.
    #[func]
    fn save(&self, slot: GString, state: Option<Gd<GameState>>) -> VarDictionary {
        self.write(&slot, state, Reason::Automatic)
    }

    /// Saves, and takes a snapshot that is never pruned.
    #[func]
    fn snapshot(&self, slot: GString, state: Option<Gd<GameState>>) -> VarDictionary {
        self.write(&slot, state, Reason::Manual)
    }

    /// `{ok, errors, state, recovered}`. When an older copy stood in for a damaged save, `recovered`
    /// is true and `errors` says why. `errors` also names any mod that the save had to open without.
    #[func]
    fn load(&self, slot: GString) -> VarDictionary {
        opened(
            self.store
                .load(&slot.to_string())
                .map(|it| (it.stored.document, it.recovered)),
        )
    }

    /// `{id, taken_at, reason}` for each snapshot, newest first.
    #[func]
    fn history(&self, slot: GString) -> VarArray {
        let entry = |it: Snapshot| {
            dictionary([
                ("id", (it.number as i64).to_variant()),
                ("taken_at", (it.taken_at as i64).to_variant()),
                ("reason", <&str>::from(it.reason).to_variant()),
            ])
            .to_variant()
        };
        self.store
            .history(&slot.to_string())
            .into_iter()
            .map(entry)
            .collect()
    }

    /// Makes a snapshot the slot's save, after taking one of the present. Returns what [method load] does.
    #[func]
    fn restore(&self, slot: GString, id: i64) -> VarDictionary {
        opened(
            self.store
                .restore(&slot.to_string(), id.try_into().unwrap_or_default(), now())
                .map(|it| (it, None)),
        )
    }

    /// Neither this nor [method import_from] writes over a slot that exists.
    #[func]
    fn duplicate(&self, slot: GString, copy: GString) -> VarDictionary {
        outcome(
            self.store
                .duplicate(&slot.to_string(), &copy.to_string(), now())
                .err()
                .map(|it| it.text()),
        )
    }

    #[func]
    fn export_to(&self, slot: GString, path: GString) -> VarDictionary {
        outcome(
            self.store
                .export(&slot.to_string(), &native_path(&path))
                .err()
                .map(|it| it.text()),
        )
    }

    #[func]
    fn import_from(&self, path: GString, slot: GString) -> VarDictionary {
        outcome(
            self.store
                .import(&native_path(&path), &slot.to_string(), now())
                .err()
                .map(|it| it.text()),
        )
    }
}

impl SaveStore {
    fn write(&self, slot: &GString, state: Option<Gd<GameState>>, reason: Reason) -> VarDictionary {
        let Some(state) = state else {
            return outcome(Some(text!("There is no campaign to save.")));
        };
        outcome(
            self.store
                .save(&slot.to_string(), state.bind().as_run(), reason, now())
                .err()
                .map(|it| it.text()),
        )
    }
}

pub fn recovery_text(trouble: &StoreError) -> Text {
    text!(
        "{trouble} The newest good copy was opened instead, and nothing was deleted.",
        trouble = trouble.text()
    )
}

fn opened(result: Result<(Run, Option<StoreError>), StoreError>) -> VarDictionary {
    let (state, recovered, message) = match result {
        Ok((run, recovered)) => (
            Some(GameState::reopen(run)),
            recovered.is_some(),
            recovered.as_ref().map(recovery_text),
        ),
        Err(error) => (None, false, Some(error.text())),
    };
    let missing = state.as_ref().and_then(|it| it.bind().missing_sources());
    dictionary([
        ("ok", state.is_some().to_variant()),
        (
            "errors",
            boundary::messages(message.into_iter().chain(missing)).to_variant(),
        ),
        ("state", state.to_variant()),
        ("recovered", recovered.to_variant()),
    ])
}
