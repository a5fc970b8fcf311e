//! What a ruleset tells the kernel about its content, and the checking of sources against it.

use std::collections::BTreeMap;

use super::files::Below;
use super::source::RULESETS;
use super::{ContentError, Files, Kind, Library, MANIFEST, Manifest, Source, SourceName};
use crate::text;
use crate::text::Text;

pub struct Ruleset {
    /// What a source's manifest calls it.
    pub id: &'static str,
    pub base: Shipped,
    /// A source that always goes with the base, and patches it.
    pub supplement: Option<Shipped>,
    pub kinds: &'static [Kind],
    /// The folders below `assets` that content may name things in.
    pub asset_folders: &'static [&'static str],
    /// Reports whatever is wrong with entries that have the right shape.
    pub rules: fn(&mut Library),
}

/// A source that comes with the game.
#[derive(Clone, Copy)]
pub struct Shipped {
    pub id: &'static str,
    pub name: &'static str,
    /// Below the content folder: empty, or ending in `/`.
    pub folder: &'static str,
}

#[derive(Clone, Debug)]
pub struct SetAside {
    pub source: SourceName,
    pub errors: Vec<ContentError>,
}

#[derive(Default)]
pub struct Sifted<'a> {
    /// The base first.
    pub sound: Vec<&'a Source>,
    pub set_aside: Vec<SetAside>,
    /// How many entries each added source has of each kind, by its id.
    pub counts: BTreeMap<String, Vec<(&'static str, usize)>>,
}

impl Ruleset {
    pub fn base(&self, files: &dyn Files) -> Source {
        let read = |Shipped { id, name, folder }| {
            let manifest = Manifest {
                id: id.into(),
                name: name.into(),
                ruleset: self.id.into(),
                priority: i16::MIN,
                ..Manifest::default()
            };
            Source {
                prefix: folder.into(),
                ..Source::base(manifest, &Below(files, folder), self.kinds)
            }
        };
        // Like any added source, it has only the kinds that it needs.
        let supplement = self.supplement.map(|supplement| {
            Source {
                location: supplement.id.into(),
                errors: Vec::new(),
                ..read(supplement)
            }
            .into()
        });
        Source {
            supplement,
            ..read(self.base)
        }
    }

    /// As [`Ruleset::base`], knowing the assets too, so that content that names one can be checked.
    pub fn base_with_assets(&self, files: &dyn Files, assets: &dyn Files) -> Source {
        let names = |folder: &str| {
            let files = assets.list(folder).unwrap_or_default();
            let mut names = Vec::from_iter(
                files
                    .iter()
                    .filter_map(|file| file.strip_suffix(".svg").or(file.strip_suffix(".tres")))
                    .map(String::from),
            );
            names.sort();
            (folder.to_owned(), names)
        };
        Source {
            assets: self
                .asset_folders
                .iter()
                .map(|folder| names(folder))
                .collect(),
            ..self.base(files)
        }
    }

    /// Whether a source that names this ruleset is for this one to read. One that names none that there
    /// is falls to the first, which then refuses it.
    pub fn answers_for(&self, ruleset: &str) -> bool {
        self.id
            == RULESETS
                .into_iter()
                .find(|known| *known == ruleset)
                .unwrap_or(RULESETS[0])
    }

    /// Reads the sources together, and finds every error.
    pub fn check<'a>(&self, sources: &[&'a Source]) -> Library<'a> {
        let mut library = Library::read(self.kinds, sources);
        library.report_strays();
        for source in sources.iter().filter(|source| {
            !source.is_base()
                && [self.base]
                    .iter()
                    .chain(&self.supplement)
                    .any(|own| own.id == source.manifest.id)
        }) {
            library.file_error(|| {
                source.error_at(MANIFEST, "id", "id", text!("is that of the game itself"))
            });
        }
        for source in sources
            .iter()
            .filter(|source| source.manifest.ruleset != self.id)
        {
            let problem = text!(
                "is `{given}`, but only a source for `{wanted}` can be used here",
                given = Text::plain(&source.manifest.ruleset),
                wanted = Text::plain(self.id)
            );
            library.file_error(|| source.error_at(MANIFEST, "ruleset", "ruleset", problem));
        }
        if !library.has_too_many_errors() {
            (self.rules)(&mut library);
        }
        library
    }

    /// Sets aside each of `added` that brings an error with it.
    pub fn sift<'a>(&self, base: &'a Source, added: &[&'a Source]) -> Sifted<'a> {
        let mut sifted = Sifted {
            sound: vec![base],
            ..Sifted::default()
        };
        if added.is_empty() {
            return sifted;
        }
        let library = self.check(&[&[base], added].concat());
        let count = |source: &&Source| {
            (
                source.manifest.id.clone(),
                library.counts(&source.manifest.id),
            )
        };
        sifted.counts = added.iter().map(count).collect();
        let together = library.errors();
        drop(library);
        if together.is_empty() {
            sifted.sound.extend(added);
            return sifted;
        }
        let (own_errors, mut waiting) = (self.check(&[base]).errors(), added.to_vec());
        // One source may need another, so those that fail are tried again while any gets in.
        loop {
            let before = waiting.len();
            sifted.set_aside.clear();
            waiting.retain(|&source| {
                let mut errors = if sifted.sound.len() == added.len() {
                    together.clone()
                } else {
                    self.check(&[&sifted.sound[..], &[source]].concat())
                        .errors()
                };
                errors.retain(|error| !own_errors.contains(error));
                if errors.is_empty() {
                    sifted.sound.push(source);
                    return false;
                }
                sifted.set_aside.push(SetAside {
                    source: source.name(),
                    errors,
                });
                true
            });
            if waiting.len() == before {
                return sifted;
            }
        }
    }
}
