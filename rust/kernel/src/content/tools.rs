//! The `cargo xtask content` command line, which checks content and writes its JSON Schemas.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use super::source::MANIFEST_KIND;
use super::{ContentError, ContentSource, Kind, Ruleset, open_source, pretty_json};

impl Ruleset {
    /// Returns the path, from the top of the checkout, and the text of each JSON Schema file.
    pub fn schemas(&self) -> Vec<(String, String)> {
        let schema = |kind: &Kind, folder: &str| {
            (
                format!("content/schemas/{folder}{}.schema.json", kind.id),
                pretty_json(&kind.file_schema()),
            )
        };
        let own = self
            .kinds
            .iter()
            .map(|kind| schema(kind, &format!("{}/", self.id)));
        own.chain([schema(&MANIFEST_KIND, "")]).collect()
    }

    /// Runs `schemas`, or `check` followed by the paths of any sources to check on top of the base.
    /// It prints each error, and returns a failure code if there was one.
    pub fn run_command(
        &self,
        root: &Path,
        mut arguments: impl Iterator<Item = OsString>,
    ) -> ExitCode {
        let errors = if arguments.next().is_some_and(|command| command == "schemas") {
            self.write_schemas(root)
                .err()
                .map(ContentError::unwritable("content/schemas"))
                .into_iter()
                .collect()
        } else {
            self.print_counts(
                &self.base_in_checkout(root),
                &Vec::from_iter(arguments.map(PathBuf::from)),
            )
        };
        errors.iter().for_each(|error| eprintln!("error: {error}"));
        if errors.is_empty() {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        }
    }

    fn write_schemas(&self, root: &Path) -> io::Result<()> {
        fs::create_dir_all(root.join("content/schemas").join(self.id))?;
        self.schemas()
            .iter()
            .try_for_each(|(path, text)| fs::write(root.join(path), text))
    }

    /// Checks the sources at `paths`, or the base if there are none, and prints how many entries
    /// each has.
    fn print_counts(&self, base: &ContentSource, paths: &[PathBuf]) -> Vec<ContentError> {
        let (mut added, mut errors) = (Vec::new(), Vec::new());
        for path in paths {
            match open_source(path) {
                Ok(source) if self.handles_ruleset(&source.manifest.ruleset) => added.push(source),
                Err(found) if self.handles_ruleset("") => errors.extend(found),
                _ => {}
            }
        }
        if added.is_empty() && !paths.is_empty() {
            return errors;
        }
        let library = self.check(&Vec::from_iter([base].into_iter().chain(&added)));
        for source in [base]
            .into_iter()
            .filter(|_| paths.is_empty())
            .chain(&added)
        {
            println!("{}", source.manifest.name);
            library
                .counts(&source.manifest.id)
                .iter()
                .for_each(|(kind, count)| println!("{count:>6} {kind}"));
        }
        [errors, library.errors()].concat()
    }
}
