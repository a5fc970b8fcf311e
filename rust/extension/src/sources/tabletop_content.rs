//! The SRD and its homebrew, read only when Tabletop first asks for them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::global::print_verbose;
use godot::prelude::*;
use kernel::content::{Source, SourceName, install_source, revise_source};
use kernel::text::Text;
use tabletop::content::{Compendium, RULESET, SourceStore};

use crate::sources;

type LoadedCompendium = (Rc<Compendium>, Vec<Text>);

thread_local! {
    static SRD: LoadedCompendium = read(&[]);
}

/// Gives Tabletop its content. It caches each set of homebrew, so make a new one to see changed
/// files.
#[derive(Default)]
pub struct GameShelf(RefCell<BTreeMap<Vec<String>, LoadedCompendium>>);

impl SourceStore for GameShelf {
    fn srd(&self) -> Source {
        sources::base(&RULESET)
    }

    fn read(&self, sources: &[SourceName]) -> LoadedCompendium {
        if sources.is_empty() {
            return SRD.with(LoadedCompendium::clone);
        }
        self.0
            .borrow_mut()
            .entry(sources.iter().map(|source| source.id.clone()).collect())
            .or_insert_with_key(|ids| read(ids))
            .clone()
    }

    fn installed(&self) -> Vec<Source> {
        sources::installed(&RULESET)
            .into_iter()
            .filter_map(|found| found.source.ok())
            .collect()
    }

    fn install(&self, source: &Source) -> Result<(), Text> {
        self.0.borrow_mut().clear();
        install_source(&sources::folder(), source).map_err(|error| error.text())
    }

    fn revise(&self, before: &Source, after: &Source) -> Result<(), Text> {
        self.0.borrow_mut().clear();
        revise_source(&sources::folder(), before, after).map_err(|error| error.text())
    }
}

fn read(ids: &[String]) -> LoadedCompendium {
    print_verbose(&["Starmarch: reading the SRD".to_variant()]);
    sources::read_with_mods(&RULESET, ids, |sources| {
        Rc::new(sources::log_errors(Compendium::from_sources(sources)))
    })
}
