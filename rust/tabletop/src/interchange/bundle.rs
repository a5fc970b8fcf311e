//! Packs a homebrew source into one file that can be shared, and unpacks it again.

use std::collections::BTreeMap;
use std::sync::Arc;

use kernel::content::{
    ContentError, ContentSource, parse, parse_value, pretty_json, source_in_archive,
};
use kernel::text;
use kernel::text::Text;
use serde::Deserialize;
use serde_json::{Value, json};

use super::lenient::number;
use crate::content::RULESET;

const KIND: &str = "starmarch-source";

const FORMAT_VERSION: i64 = 1;

const FILE: &str = "The file";

#[derive(Deserialize)]
struct Header {
    kind: String,
}

/// Writes a homebrew source as a single JSON file.
pub fn export_bundle(source: &ContentSource) -> String {
    pretty_json(&json!({"kind": KIND, "format_version": FORMAT_VERSION, "files": pack(source)}))
}

/// Reads a homebrew source from an exported bundle or a zipped folder. Returns `None` if the bytes
/// are neither.
///
/// # Errors
/// Fails if the source is damaged, is from a later version, or is a mod for the campaign.
pub fn import_bundle(bytes: &[u8]) -> Option<Result<ContentSource, Text>> {
    let source = if bytes.starts_with(b"PK") {
        source_in_archive(FILE, bytes)
    } else {
        // Reading only the kind avoids parsing a large character file twice.
        parse::<Header>(FILE, bytes)
            .ok()
            .filter(|header| header.kind.trim().eq_ignore_ascii_case(KIND))?;
        let file = parse_value(FILE, bytes).ok()?;
        if number(&file["format_version"]) > Some(FORMAT_VERSION) {
            return Some(Err(text!(
                "That source is from a later version of Starmarch."
            )));
        }
        unpack(FILE, &file["files"])
    };
    Some(match source {
        Ok(source) if source.manifest.ruleset == RULESET.id => Ok(relocated(source)),
        Ok(_) => Err(text!(
            "That is a mod for the campaign. Put it in the mods folder."
        )),
        Err(errors) => Err(Text::join(
            " ",
            errors
                .iter()
                .take(1)
                .map(|error| error.text().truncated(220)),
        )),
    })
}

/// Gives the source the location that it will have once it is installed.
fn relocated(mut source: ContentSource) -> ContentSource {
    source.location = source.manifest.id.clone();
    source
}

/// Maps each file's path to its JSON. A file that is not valid JSON is stored as text, so that none
/// is lost.
pub(crate) fn pack(source: &ContentSource) -> Value {
    let packed = |(path, bytes): (&String, &Arc<[u8]>)| {
        let as_text = |_| String::from_utf8_lossy(bytes).into();
        (
            path.clone(),
            parse_value(path, bytes).unwrap_or_else(as_text),
        )
    };
    source.files.iter().map(packed).collect()
}

/// Rebuilds a source from the result of [`pack`]. Fails if its manifest is missing or invalid.
pub(crate) fn unpack(location: &str, files: &Value) -> Result<ContentSource, Vec<ContentError>> {
    let files = files.as_object().into_iter().flatten();
    let text = |file: &Value| {
        file.as_str()
            .map_or_else(|| pretty_json(file), String::from)
    };
    ContentSource::from_files(
        location.into(),
        BTreeMap::from_iter(
            files.map(|(path, file)| (path.to_lowercase(), text(file).into_bytes().into())),
        ),
    )
}

/// The key in an exported character that holds its homebrew sources, by id.
pub(crate) const HOMEBREW_KEY: &str = "homebrew";
