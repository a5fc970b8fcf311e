//! What a ruleset tells the kernel about its content, and the checking of sources against it.

use super::{ContentError, Files, Kind, Library, MANIFEST, Manifest, Source, SourceName};

pub struct Ruleset {
    /// What a source's manifest calls it.
    pub id: &'static str,
    /// The id and the name of its own source.
    pub base: (&'static str, &'static str),
    pub kinds: &'static [Kind],
    /// The folders below `assets` that content may name things in.
    pub asset_folders: &'static [&'static str],
    /// Reports whatever is wrong with entries that have the right shape.
    pub rules: fn(&mut Library),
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
}

impl Ruleset {
    pub fn base(&self, files: &dyn Files) -> Source {
        let manifest = Manifest {
            id: self.base.0.into(),
            name: self.base.1.into(),
            ruleset: self.id.into(),
            ..Manifest::default()
        };
        Source::base(manifest, files, self.kinds)
    }

    /// As [`Ruleset::base`], knowing the assets too, so that content that names one can be checked.
    pub fn base_with_assets(&self, files: &dyn Files, assets: &dyn Files) -> Source {
        let names = |folder: &str| {
            let files = assets.list(folder).unwrap_or_default();
            let mut names = Vec::from_iter(
                files
                    .iter()
                    .filter_map(|it| it.strip_suffix(".svg").or(it.strip_suffix(".tres")))
                    .map(String::from),
            );
            names.sort();
            (folder.to_owned(), names)
        };
        Source {
            assets: self.asset_folders.iter().map(|it| names(it)).collect(),
            ..self.base(files)
        }
    }

    /// Reads the sources together, and finds every error.
    pub fn check<'a>(&self, sources: &[&'a Source]) -> Library<'a> {
        let mut library = Library::read(self.kinds, sources);
        library.report_strays();
        for source in sources
            .iter()
            .filter(|it| !it.is_base() && it.manifest.id == self.base.0)
        {
            library.file_error(|| {
                source.error_at(MANIFEST, "id", "id", "is that of the game itself".into())
            });
        }
        for source in sources.iter().filter(|it| it.manifest.ruleset != self.id) {
            let problem = format!(
                "is `{}`, and this is being read as `{}`",
                source.manifest.ruleset, self.id
            );
            library.file_error(|| source.error_at(MANIFEST, "ruleset", "ruleset", problem));
        }
        (self.rules)(&mut library);
        library
    }

    /// Sets aside each of `added` that brings an error with it.
    pub fn sift<'a>(&self, base: &'a Source, added: &[&'a Source]) -> Sifted<'a> {
        let all = [&[base], added].concat();
        if added.is_empty() || self.check(&all).errors().is_empty() {
            return Sifted {
                sound: all,
                ..Sifted::default()
            };
        }
        let (own_errors, mut sound, mut waiting) =
            (self.check(&[base]).errors(), vec![base], added.to_vec());
        // One source may need another, so those that fail are tried again while any gets in.
        loop {
            let (mut set_aside, before) = (Vec::new(), waiting.len());
            waiting.retain(|&source| {
                let mut errors = self.check(&[&sound[..], &[source]].concat()).errors();
                errors.retain(|it| !own_errors.contains(it));
                if errors.is_empty() {
                    sound.push(source);
                    return false;
                }
                set_aside.push(SetAside {
                    source: source.name(),
                    errors,
                });
                true
            });
            if waiting.len() == before {
                return Sifted { sound, set_aside };
            }
        }
    }
}
