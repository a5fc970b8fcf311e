//! A homebrew source as one file, to hand to the rest of a table.

use std::collections::BTreeMap;
use std::sync::Arc;

use kernel::content::{ContentError, Source, lay_out, parse, parse_value, source_in_archive};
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

pub fn export_bundle(source: &Source) -> String {
    lay_out(&json!({"kind": KIND, "format_version": FORMAT_VERSION, "files": pack(source)}))
}

/// One of ours, or a zipped folder. Nothing if it is neither.
pub fn import_bundle(bytes: &[u8]) -> Option<Result<Source, Text>> {
    let source = if bytes.starts_with(b"PK") {
        source_in_archive(FILE, bytes)
    } else {
        // Looking at the kind alone spares building a large character's file twice.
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
            errors.iter().take(1).map(|error| error.text().brief(220)),
        )),
    })
}

/// As it will be once it is installed.
fn relocated(mut source: Source) -> Source {
    source.location = source.manifest.id.clone();
    source
}

/// Each file by its path. One that is not sound JSON goes as its text, so that none is left out.
pub(crate) fn pack(source: &Source) -> Value {
    let packed = |(path, bytes): (&String, &Arc<[u8]>)| {
        let as_text = |_| String::from_utf8_lossy(bytes).into();
        (
            path.clone(),
            parse_value(path, bytes).unwrap_or_else(as_text),
        )
    };
    source.files.iter().map(packed).collect()
}

pub(crate) fn unpack(location: &str, files: &Value) -> Result<Source, Vec<ContentError>> {
    let files = files.as_object().into_iter().flatten();
    let text = |file: &Value| file.as_str().map_or_else(|| lay_out(file), String::from);
    Source::described(
        location.into(),
        BTreeMap::from_iter(
            files.map(|(path, file)| (path.to_lowercase(), text(file).into_bytes().into())),
        ),
    )
}

/// Each source's files, by its id and their paths.
pub(crate) const HOMEBREW_KEY: &str = "homebrew";
