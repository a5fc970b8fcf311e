//! The `cargo xtask content` command line, which checks content and writes its JSON Schemas.
//! Only examples and tests use this crate, so none of it is compiled into the game.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use kernel::content::{
    ContentError, ContentSource, Kind, Layout, MANIFEST_KIND, PATCH_KEY, Ruleset, SCHEMA_KEY,
    open_source, pretty_json,
};
use serde_json::{Value, json};

/// Lists what is amiss in sources that load.
pub type Warnings = fn(&[&ContentSource]) -> Vec<String>;

/// Returns the path, from the top of the checkout, and the text of each JSON Schema file.
pub fn schemas(ruleset: &Ruleset) -> Vec<(String, String)> {
    let schema = |kind: &Kind, folder: &str| {
        (
            format!("content/schemas/{folder}{}.schema.json", kind.id),
            pretty_json(&file_schema(kind)),
        )
    };
    let own = ruleset
        .kinds
        .iter()
        .map(|kind| schema(kind, &format!("{}/", ruleset.id)));
    own.chain([schema(&MANIFEST_KIND, "")]).collect()
}

/// Runs `schemas`, or `check` followed by the paths of any sources to check on top of the base.
/// It prints each error, and returns a failure code if there was one. If there was none, it prints
/// what `warnings` finds in the sources.
pub fn run_command(
    ruleset: &Ruleset,
    root: &Path,
    mut arguments: impl Iterator<Item = OsString>,
    warnings: Warnings,
) -> ExitCode {
    let errors = if arguments.next().is_some_and(|command| command == "schemas") {
        write_schemas(ruleset, root)
            .err()
            .map(ContentError::unwritable("content/schemas"))
            .into_iter()
            .collect()
    } else {
        print_counts(
            ruleset,
            &ruleset.base_in_checkout(root),
            &Vec::from_iter(arguments.map(PathBuf::from)),
            warnings,
        )
    };
    errors.iter().for_each(|error| eprintln!("error: {error}"));
    if errors.is_empty() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn write_schemas(ruleset: &Ruleset, root: &Path) -> io::Result<()> {
    fs::create_dir_all(root.join("content/schemas").join(ruleset.id))?;
    schemas(ruleset)
        .iter()
        .try_for_each(|(path, text)| fs::write(root.join(path), text))
}

/// Checks the sources at `paths`, or the base if there are none, and prints how many entries
/// each has.
fn print_counts(
    ruleset: &Ruleset,
    base: &ContentSource,
    paths: &[PathBuf],
    warnings: Warnings,
) -> Vec<ContentError> {
    let (mut added, mut errors) = (Vec::new(), Vec::new());
    for path in paths {
        match open_source(path) {
            Ok(source) if ruleset.handles_ruleset(&source.manifest.ruleset) => added.push(source),
            Err(found) if ruleset.handles_ruleset("") => errors.extend(found),
            _ => {}
        }
    }
    if added.is_empty() && !paths.is_empty() {
        return errors;
    }
    let sources = Vec::from_iter([base].into_iter().chain(&added));
    let library = ruleset.check(&sources);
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
    errors.extend(library.errors());
    if errors.is_empty() {
        warnings(&sources)
            .iter()
            .for_each(|warning| eprintln!("warning: {warning}"));
    }
    errors
}

/// Returns the JSON Schema of a whole file of one kind.
fn file_schema(kind: &Kind) -> Value {
    let mut entry = kind.entry_schema();
    let mut take = |key| {
        entry
            .as_object_mut()
            .and_then(|object| object.shift_remove(key))
    };
    let (dialect, definitions, required) =
        (take(SCHEMA_KEY), take("definitions"), take("required"));
    if kind.layout != Layout::Single {
        entry["properties"][PATCH_KEY] = json!({
            "description": "The id of another source's entry, of which this changes only the fields given.",
            "type": "string",
        });
        entry["if"] = json!({"not": {"required": [PATCH_KEY]}});
        entry["then"] = json!({"required": required.unwrap_or(json!([]))});
    }
    let mut file = if kind.layout == Layout::List {
        json!({"type": "array", "items": entry})
    } else {
        entry["properties"][SCHEMA_KEY] = json!({"type": "string"});
        entry
    };
    file[SCHEMA_KEY] = json!(dialect);
    file["definitions"] = definitions.unwrap_or(json!({}));
    file
}
