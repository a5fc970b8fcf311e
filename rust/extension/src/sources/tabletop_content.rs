//! The SRD and its homebrew, read only when Tabletop first asks for them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::global::print_verbose;
use godot::prelude::*;
use kernel::content::{ContentSource, SourceName, install_source, update_source};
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
pub struct TabletopContent(RefCell<BTreeMap<Vec<String>, LoadedCompendium>>);

impl SourceStore for TabletopContent {
    fn srd(&self) -> ContentSource {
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

    fn installed(&self) -> Vec<ContentSource> {
        sources::installed(&RULESET)
            .into_iter()
            .filter_map(|found| found.source.ok())
            .collect()
    }

    fn install(&self, source: &ContentSource) -> Result<(), Text> {
        self.0.borrow_mut().clear();
        install_source(&sources::folder(), source).map_err(|error| error.text())
    }

    fn revise(&self, before: &ContentSource, after: &ContentSource) -> Result<(), Text> {
        self.0.borrow_mut().clear();
        update_source(&sources::folder(), before, after).map_err(|error| error.text())
    }
}

fn read(ids: &[String]) -> LoadedCompendium {
    print_verbose(&["Starmarch: reading the SRD".to_variant()]);
    sources::read_with_mods(&RULESET, ids, |sources| {
        Rc::new(sources::log_errors(Compendium::from_sources(sources)))
    })
}
