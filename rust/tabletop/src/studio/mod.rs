//! The homebrew studio. It edits a source's own JSON, so that what it makes is an ordinary source.
//!
//! ```text
//! view::studio (the forms) -> Step -> bench (check, then write)
//! ```

mod deleted;
mod entry_kind;
mod source_editor;

use kernel::content::{MANIFEST, Source, id_for, lay_out};
use kernel::store::Store;
use kernel::text;
use kernel::text::Text;
use serde_json::{Value, json};

pub use self::deleted::DeletedEntry;
pub use self::entry_kind::Craft;
pub(crate) use self::source_editor::{Bench, belongs_to};
use crate::character::LONGEST_NAME;
use crate::content::{RULESET, Shelf};

pub struct Studio {
    pub(crate) sources: Vec<Source>,
    /// Nothing while the sources are listed.
    pub(crate) bench: Option<Bench>,
    bin: Store<DeletedEntry>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A new source, by its name.
    Found(String),
    /// A source, by its id.
    Open(String),
    Undo,
    /// A new entry, by its name.
    Add(Craft, String),
    /// An entry, by its id.
    Edit(Craft, String),
    Copy,
    Remove,
    /// A deleted entry, by its id.
    Restore(String),
    /// At a JSON Pointer into the open entry, or else into the manifest. Nothing removes what is there.
    Put(String, Option<Value>),
}

impl Studio {
    /// Deleted entries are kept in `bin`.
    pub fn new(shelf: &dyn Shelf, bin: Store<DeletedEntry>) -> Self {
        Self {
            sources: shelf.installed(),
            bench: None,
            bin,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        self.bench.as_ref().map(|it| &it.source)
    }

    pub fn page_key(&self) -> String {
        format!(
            "{:?}",
            self.bench
                .as_ref()
                .map(|it| (&it.source.manifest.id, &it.place))
        )
    }

    /// False if the sources were listed already.
    pub fn back(&mut self, shelf: &dyn Shelf) -> bool {
        if self.bench.as_mut().is_some_and(Bench::close_entry) {
            return true;
        }
        self.sources = shelf.installed();
        self.bench.take().is_some()
    }

    /// A refused step changes nothing. Any other is on disk when this returns, with what the
    /// player should know of it.
    pub fn take(&mut self, step: Step, shelf: &dyn Shelf) -> Result<Text, Text> {
        match (step, &mut self.bench) {
            (Step::Found(name), _) => {
                let name = checked_name(&name)?;
                let own = [RULESET.base]
                    .into_iter()
                    .chain(RULESET.supplement)
                    .map(|it| it.id.to_owned());
                let taken = Vec::from_iter(
                    shelf
                        .installed()
                        .into_iter()
                        .flat_map(|it| [it.manifest.id, it.location])
                        .chain(own),
                );
                let id = free_id(name, |id| taken.iter().any(|it| it == id));
                let manifest = lay_out(&json!({"id": id, "name": name, "ruleset": RULESET.id}));
                let source = Source::described(
                    id.clone(),
                    [(MANIFEST.into(), manifest.into_bytes().into())].into(),
                );
                shelf.install(&source.map_err(|it| source_editor::problems(&it))?)?;
                self.take(Step::Open(id), shelf)
            }
            (Step::Open(id), _) => {
                self.bench = Some(Bench::open(&id, shelf, self.bin.clone())?);
                Ok(Text::default())
            }
            (step, Some(bench)) => bench.take(step, shelf),
            (_, None) => Err(text!("No source is open.")),
        }
    }
}

fn checked_name(typed: &str) -> Result<&str, Text> {
    let name = Some(typed.trim()).filter(|it| (1..=LONGEST_NAME).contains(&it.chars().count()));
    name.ok_or_else(|| {
        text!(
            "It needs a name, of at most {most} characters.",
            most = LONGEST_NAME
        )
    })
}

/// Characters remember an id, so it stays the same when its entry is renamed.
fn free_id(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = Some(String::from_iter(id_for(name).chars().take(40)))
        .filter(|it| !it.is_empty())
        .unwrap_or("homebrew".into());
    let numbered = (2_u64..).map(|it| format!("{stem}_{it}"));
    [stem.clone()]
        .into_iter()
        .chain(numbered)
        .find(|it| !is_taken(it))
        .unwrap_or_default()
}
