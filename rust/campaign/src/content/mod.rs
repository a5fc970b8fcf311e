//! The world's prose and definitions, read from `content/`.

mod check;
mod origin;
mod prose;

use std::collections::BTreeMap;

use kernel::content::{self, ContentError, Files, Reader};
use serde::Deserialize;

pub use self::check::check;
pub use self::origin::{DEFAULT_ORIGIN, Origin, Passage};
pub use self::prose::{Lexicon, Prose};
use crate::tables::{Attribute, Calling, Race, Skill};

const RACES: &str = "world/races";
const CALLINGS: &str = "world/callings";
const GLOSSARY: &str = "world/glossary.json";
const NAMES: &str = "world/names.json";
const ORIGINS: &str = "origins";

/// Whatever is missing reads as shorter text, so even the default, empty content can be played.
#[derive(Clone, Debug, Default)]
pub struct Content {
    pub races: Lexicon<Race>,
    pub callings: Lexicon<Calling>,
    pub glossary: Glossary,
    names: BTreeMap<Race, Names>,
    origins: Vec<Origin>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glossary {
    pub attributes: Lexicon<Attribute>,
    pub skills: Lexicon<Skill>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Names {
    pub given: Vec<String>,
    pub family: Vec<String>,
}

impl Content {
    /// All that could be read, and an error for each file that could not.
    pub fn load(files: &dyn Files) -> (Self, Vec<ContentError>) {
        let mut reader = Reader::new(files);
        let content = Self {
            races: Lexicon::read_folder(&mut reader, RACES),
            callings: Lexicon::read_folder(&mut reader, CALLINGS),
            glossary: reader.file(GLOSSARY).unwrap_or_default(),
            names: reader.file(NAMES).unwrap_or_default(),
            origins: reader.folder(ORIGINS),
        };
        (content, reader.into_errors())
    }

    /// Where the origin `id` is stored, below the content root.
    pub fn origin_path(id: &str) -> String {
        content::entry_path(ORIGINS, id)
    }

    pub fn origin(&self, id: &str) -> Option<&Origin> {
        self.origins.iter().find(|origin| origin.id == id)
    }

    pub fn names(&self, race: Race) -> Option<&Names> {
        self.names.get(&race)
    }
}
