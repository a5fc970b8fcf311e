//! The template that translators start from: every text in the scenes, the Rust and the content.

mod content;
mod rust;
mod scenes;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use polib::catalog::Catalog;
use polib::message::Message;
use polib::metadata::CatalogMetadata;
use walkdir::WalkDir;

use crate::workspace;

const TEMPLATE: &str = "godot-project/locale/starmarch.pot";

/// Finds the texts in a file, given its path and its contents.
type Reader = fn(&str, &str) -> Result<Vec<String>>;

/// Folders, each with the extension of the files to read there. The template keeps this order, so
/// that the long prose of the SRD comes last.
const SOURCES: [(&str, &str, Reader); 6] = [
    ("godot-project/scenes", "tscn", scenes::texts),
    ("rust/extension/src", "rs", rust::texts),
    ("rust/kernel/src", "rs", rust::texts),
    ("rust/campaign/src", "rs", rust::texts),
    ("rust/tabletop/src", "rs", rust::texts),
    ("content", "json", content::texts),
];

/// Regenerates the template. Fails if a file can't be read or understood, or the template can't be
/// written.
pub fn run() -> Result<()> {
    let (root, catalog) = (workspace::root(), gather(&workspace::root())?);
    fs::write(root.join(TEMPLATE), serialise(&catalog)?)?;
    println!("Wrote {} texts to {TEMPLATE}", catalog.count());
    Ok(())
}

/// Collects every text. References name no line, and a file's texts are sorted, so moving code
/// within a file changes nothing.
fn gather(root: &Path) -> Result<Catalog> {
    let (mut order, mut files_by_text) = (Vec::new(), BTreeMap::<String, Vec<String>>::new());
    for (folder, extension, read) in SOURCES {
        for path in files(root, folder, extension)? {
            let texts = read(&path, &fs::read_to_string(root.join(&path))?)
                .with_context(|| format!("could not read {path}"))?;
            for text in BTreeSet::from_iter(texts.into_iter().filter(|text| has_letters(text))) {
                let known = files_by_text.entry(text.clone()).or_default();
                order.extend(known.is_empty().then_some(text));
                known.push(path.clone());
            }
        }
    }
    let mut catalog = Catalog::new(CatalogMetadata {
        project_id_version: "Starmarch".into(),
        mime_version: "1.0".into(),
        content_type: "text/plain; charset=UTF-8".into(),
        content_transfer_encoding: "8bit".into(),
        ..CatalogMetadata::default()
    });
    for text in order {
        let mut message = Message::build_singular();
        message.with_source(files_by_text[&text].join("\n"));
        catalog.append_or_update(message.with_msgid(text).done());
    }
    Ok(catalog)
}

fn files(root: &Path, folder: &str, extension: &str) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(root.join(folder)).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|found| found == extension) {
            paths.push(
                path.strip_prefix(root)?
                    .to_string_lossy()
                    .replace('\\', "/"),
            );
        }
    }
    Ok(paths)
}

/// Whether the text has a letter. Numbers and signs are the same in every language.
fn has_letters(text: &str) -> bool {
    text.chars().any(char::is_alphabetic)
}

/// An id as the game shows it.
fn id_to_words(id: &str) -> String {
    id.replace('_', " ")
}

fn serialise(catalog: &Catalog) -> Result<Vec<u8>> {
    let mut file = std::io::BufWriter::new(Vec::new());
    polib::po_file::write(catalog, &mut file)?;
    Ok(file.into_inner()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_the_committed_translation_template_is_current() {
        let root = workspace::root();
        let fresh = serialise(&gather(&root).unwrap()).unwrap();
        assert!(
            fresh == fs::read(root.join(TEMPLATE)).unwrap(),
            "{TEMPLATE} is stale: run `cargo xtask translations`"
        );
    }
}
