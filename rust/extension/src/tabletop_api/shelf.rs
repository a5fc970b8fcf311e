//! The SRD and its homebrew, read only when Tabletop first asks for them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::global::print_verbose;
use godot::prelude::*;
use kernel::content::{Source, SourceName, install_source, revise_source};
use kernel::text::Text;
use tabletop::content::SourceStore;
use tabletop::content::{Compendium, RULESET};

use crate::sources;

type Reading = (Rc<Compendium>, Vec<Text>);

thread_local! {
    static SRD: Reading = read(&[]);
}

/// It reads each set of homebrew once, so a new shelf sees files that have changed.
#[derive(Default)]
pub struct GameShelf(RefCell<BTreeMap<Vec<String>, Reading>>);

impl SourceStore for GameShelf {
    fn srd(&self) -> Source {
        sources::base(&RULESET)
    }

    fn read(&self, sources: &[SourceName]) -> Reading {
        if sources.is_empty() {
            return SRD.with(Reading::clone);
        }
        self.0
            .borrow_mut()
            .entry(sources.iter().map(|it| it.id.clone()).collect())
            .or_insert_with_key(|ids| read(ids))
            .clone()
    }

    fn installed(&self) -> Vec<Source> {
        sources::installed(&RULESET)
            .into_iter()
            .filter_map(|it| it.source.ok())
            .collect()
    }

    fn install(&self, source: &Source) -> Result<(), Text> {
        self.0.borrow_mut().clear();
        install_source(&sources::folder(), source).map_err(|it| it.text())
    }

    fn revise(&self, before: &Source, after: &Source) -> Result<(), Text> {
        self.0.borrow_mut().clear();
        revise_source(&sources::folder(), before, after).map_err(|it| it.text())
    }
}

fn read(ids: &[String]) -> Reading {
    print_verbose(&["Starmarch: reading the SRD".to_variant()]);
    sources::read_with(&RULESET, ids, |sources| {
        Rc::new(sources::logging_errors(Compendium::from_sources(sources)))
    })
}
