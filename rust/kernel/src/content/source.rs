//! A source: the base game, a mod or a homebrew collection, held in memory as its files.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::normalise::{self, Conformer, Names};
use super::shape::Reference;
use super::{ContentError, Files, Kind, Layout, count_values, decode, parse_value, position};
use crate::text;
use crate::text::Text;

pub const MANIFEST: &str = "source.json";
/// What a manifest may say that it is for.
pub(super) const RULESETS: [&str; 2] = ["campaign", "tabletop"];
const LONGEST_ID: usize = 80;
/// In letters. A source's name is added to each of its entries that has a namesake.
const LONGEST_NAME: usize = 200;
/// In all of a source's files, which are read again at each check.
const MOST_VALUES_IN_A_SOURCE: usize = 500_000;

pub(super) static MANIFEST_KIND: Kind = Kind::of::<Manifest>("source", MANIFEST, Layout::Single);

/// The names of the game's own pictures and fonts, by folder. A folder that isn't here isn't checked.
pub type Assets = BTreeMap<String, Vec<String>>;

/// What a source says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// Letters, digits, `_` and `-`. Saves remember it, so never change it.
    #[schemars(extend("x-id" = true))]
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub blurb: String,
    /// Of two patches to one field, that of the higher priority wins.
    #[serde(default)]
    pub priority: i16,
    /// `campaign` or `tabletop`.
    #[serde(default = "first_ruleset")]
    #[schemars(extend("x-id" = true))]
    pub ruleset: String,
}

/// What a save remembers of a source, which is enough to ask for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceName {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, Default)]
pub struct Source {
    pub manifest: Manifest,
    /// The name of its folder or archive, which its errors begin with. Empty for a ruleset's own.
    pub location: String,
    /// By path, in lower case.
    pub files: BTreeMap<String, Arc<[u8]>>,
    pub assets: Assets,
    pub supplement: Option<Arc<Source>>,
    /// Where a source that comes with the game is, below the content folder.
    pub(super) prefix: String,
    /// The files that it should have and that could not be read.
    pub(super) errors: Vec<ContentError>,
}

fn first_ruleset() -> String {
    RULESETS[0].into()
}

/// An entry's id without its source's.
pub fn bare_id(id: &str) -> &str {
    id.rsplit(':').next().unwrap_or(id)
}

/// Why `id` can't be one.
pub(super) fn id_problem(id: &str) -> Option<Text> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_' || letter == '-';
    let is_sound = (1..=LONGEST_ID).contains(&id.len()) && id.chars().all(is_plain);
    (!is_sound).then(|| {
        text!(
            "must be 1 to {limit} letters, digits, `_` or `-`",
            limit = Text::plain(LONGEST_ID)
        )
    })
}

impl Source {
    /// A ruleset's own content, which has every kind.
    pub fn base(manifest: Manifest, files: &dyn Files, kinds: &[Kind]) -> Self {
        let mut source = Self {
            manifest,
            ..Self::default()
        };
        for kind in kinds {
            let paths = match kind.layout {
                Layout::List | Layout::Single => Ok(vec![kind.path.to_owned()]),
                Layout::Folder => files.list(kind.path).map(|names| {
                    Vec::from_iter(names.iter().map(|name| format!("{}/{name}", kind.path)))
                }),
            };
            let paths = paths.map_err(|cause| {
                source
                    .errors
                    .push(ContentError::unreadable(kind.path)(cause))
            });
            for path in paths.iter().flatten().filter(|path| is_data(path)) {
                match files.read(path) {
                    Ok(bytes) => _ = source.files.insert(path.to_lowercase(), bytes.into()),
                    Err(cause) => source.errors.push(ContentError::unreadable(path)(cause)),
                }
            }
        }
        source
    }

    /// A source that describes itself in a manifest among its files.
    pub fn described(
        location: String,
        files: BTreeMap<String, Arc<[u8]>>,
    ) -> Result<Self, Vec<ContentError>> {
        let mut source = Self {
            location,
            files,
            ..Self::default()
        };
        source.check_size()?;
        source.manifest = source.read_manifest()?;
        Ok(source)
    }

    pub fn name(&self) -> SourceName {
        SourceName {
            id: self.manifest.id.clone(),
            name: self.manifest.name.clone(),
        }
    }

    pub fn is_base(&self) -> bool {
        self.location.is_empty()
    }

    /// How errors name one of its files.
    pub(super) fn label(&self, path: &str) -> String {
        if self.is_base() || !self.prefix.is_empty() {
            format!("{}{path}", self.prefix)
        } else {
            format!("{}/{path}", self.location)
        }
    }

    /// An error in one of its files, with the line of `place`, a path from the top of the file.
    pub(super) fn error_at(
        &self,
        path: &str,
        place: &str,
        field: &str,
        problem: Text,
    ) -> ContentError {
        let text = self
            .files
            .get(path)
            .and_then(|bytes| decode(path, bytes).ok());
        ContentError {
            line: text.map(|text| position::line_of(&text, place)),
            ..self.error_in(path, field, problem)
        }
    }

    /// As [`Source::error_at`], without the cost of finding the line.
    pub(super) fn error_in(&self, path: &str, field: &str, problem: Text) -> ContentError {
        let field = field.trim_start_matches('.');
        ContentError {
            field: (!field.is_empty()).then(|| field.to_owned()),
            ..ContentError::new(self.label(path), problem)
        }
    }

    /// A file that is not text, or is past a limit by itself, is left for the check to name.
    fn check_size(&self) -> Result<(), Vec<ContentError>> {
        let mut values = 0;
        for (path, bytes) in &self.files {
            let count = decode(path, bytes).and_then(|text| count_values(path, &text));
            values += count.unwrap_or_default();
            if values > MOST_VALUES_IN_A_SOURCE {
                let problem = text!(
                    "brings its source to more than {limit} values",
                    limit = MOST_VALUES_IN_A_SOURCE
                );
                return Err(vec![self.error_in(path, "", problem)]);
            }
        }
        Ok(())
    }

    fn read_manifest(&self) -> Result<Manifest, Vec<ContentError>> {
        let file = self.label(MANIFEST);
        let missing = || {
            [ContentError::new(
                &file,
                text!("is missing; a source needs one, with an `id` and a `name`"),
            )]
        };
        let mut value = parse_value(&file, self.files.get(MANIFEST).ok_or_else(missing)?)
            .map_err(|error| [error])?;
        value
            .as_object_mut()
            .map(|object| object.shift_remove(super::kind::SCHEMA));
        let mut names = NoNames;
        let mut conformer = Conformer::new(&mut names);
        conformer.conform(MANIFEST_KIND.shape(), &mut value, false);
        let mut faults = conformer.faults;
        let mut manifest = Manifest::deserialize(value).unwrap_or_default();
        let letters = manifest.name.chars().filter(|letter| !letter.is_control());
        manifest.name = letters.take(LONGEST_NAME).collect();
        if faults.is_empty() {
            faults.extend(id_problem(&manifest.id).map(|problem| ("id".into(), problem)));
            faults.extend(
                normalise::name(&manifest.name)
                    .is_empty()
                    .then(|| ("name".into(), text!("is empty"))),
            );
        }
        if faults.is_empty() {
            return Ok(manifest);
        }
        let mut lines = LineFinder::default();
        Err(faults
            .into_iter()
            .map(|(field, problem)| lines.error_at(self, MANIFEST, &field, &field, problem))
            .collect())
    }
}

/// Sources hold data only. Anything else in one is never opened.
pub(super) fn is_data(path: &str) -> bool {
    path.to_lowercase().ends_with(".json")
        && !path
            .split('/')
            .any(|part| part.starts_with('.') || part == "__MACOSX")
}

/// Finding an error's line reads its file again, so in a huge file only the first errors get one.
#[derive(Default)]
pub(super) struct LineFinder {
    bytes_read: usize,
}

impl LineFinder {
    const MOST_BYTES: usize = 16 << 20;

    pub fn error_at(
        &mut self,
        source: &Source,
        path: &str,
        place: &str,
        field: &str,
        problem: Text,
    ) -> ContentError {
        if self.bytes_read > Self::MOST_BYTES {
            return source.error_in(path, field, problem);
        }
        self.bytes_read += source.files.get(path).map_or(0, |bytes| bytes.len());
        source.error_at(path, place, field, problem)
    }
}

struct NoNames;

impl Names for NoNames {
    fn entry(&mut self, _: &Reference, name: &str) -> Result<String, Text> {
        Ok(name.to_owned())
    }

    fn asset(&self, _: &str, _: &str) -> Result<(), Text> {
        Ok(())
    }
}
