//! One stored file: readable JSON with its kind, its format's version and a checksum.

use std::fs::{self, File};

use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{StoreError, unused_file_path};
use crate::content::{self, scan_bytes};
use crate::text::Text;
use crate::{disk, text};

/// Something that can be saved, such as a campaign or a character.
pub trait Document: Serialize + DeserializeOwned {
    /// The name that its files carry, so that one kind of save is never loaded as another.
    const KIND: &'static str;
    /// The steps that upgrade old saves. The first takes format 1 to format 2, and so on. Each must
    /// leave data that is already upgraded as it is.
    const MIGRATIONS: &'static [fn(&mut Value)];

    /// Returns what is wrong with a document that deserialised, or `None` if it is valid.
    fn validation_error(&self) -> Option<Text>;
}

/// A document that was read from a file.
#[derive(Debug)]
pub struct Stored<D> {
    pub document: D,
    /// When it was saved, in seconds since 1970.
    pub saved_at: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Envelope {
    kind: Value,
    format_version: Value,
    saved_at: Value,
    checksum: Value,
    data: Box<RawValue>,
}

/// Returns the SHA-256 of a value's JSON, in hexadecimal. Keys are sorted and spaces left out, so
/// layout doesn't matter.
pub fn digest(value: &impl Serialize) -> String {
    hash(sorted(value).to_string())
}

/// Returns the bytes of a save file that holds `document`.
pub fn encode<D: Document>(document: &D, saved_at: u64) -> Vec<u8> {
    content::pretty_json(&envelope(document, saved_at)).into_bytes()
}

/// Returns the JSON of a save file. A caller may add keys to it, which reading ignores.
pub fn envelope<D: Document>(document: &D, saved_at: u64) -> Value {
    let data = sorted(document);
    let mut file = json!({"kind": D::KIND, "format_version": version::<D>(), "saved_at": saved_at, "checksum": hash(data.to_string())});
    file["data"] = data;
    file
}

/// Reads a save file. Fails if it can't be read, or if [`decode`] fails.
pub fn read<D: Document>(path: &Path) -> Result<Stored<D>, StoreError> {
    let bytes = File::open(path)
        .and_then(content::read_capped)
        .map_err(StoreError::reading(path))?;
    decode(&path.display().to_string(), &bytes)
}

/// Parses a save file, and upgrades it if it is old. `file` is the name that errors use.
///
/// Fails if it holds another kind of document, is from a newer version, or is damaged: it doesn't
/// parse, doesn't match its checksum, or holds an invalid document.
pub fn decode<D: Document>(file: &str, bytes: &[u8]) -> Result<Stored<D>, StoreError> {
    let file = file.to_owned();
    let damaged = |cause: Text| StoreError::Damaged {
        file: file.clone(),
        cause,
    };
    let envelope: Envelope = match content::parse("", bytes) {
        Err(_) if content::parse::<IgnoredAny>("", bytes).is_ok() => Envelope::default(),
        other => other.map_err(StoreError::unparsed(&file))?,
    };
    if envelope.kind != D::KIND {
        return Err(StoreError::OtherKind { file });
    }
    let (written, known) = (
        envelope.format_version.as_u64().unwrap_or(0),
        version::<D>(),
    );
    if written > known {
        return Err(StoreError::Newer {
            file,
            version: written,
            known,
        });
    }
    let done = written
        .checked_sub(1)
        .ok_or_else(|| damaged(text!("it has no format version")))?;
    let document: D = read_document(&envelope, &D::MIGRATIONS[done as usize..]).map_err(damaged)?;
    match document.validation_error() {
        Some(fault) => Err(damaged(fault)),
        None => Ok(Stored {
            document,
            saved_at: envelope.saved_at.as_u64().unwrap_or_default(),
        }),
    }
}

/// Checks the checksum, migrates and deserialises. An unedited file of the current format skips
/// building a `Value`, which would take longer than all the rest.
fn read_document<D: Document>(
    envelope: &Envelope,
    migrations: &[fn(&mut Value)],
) -> Result<D, Text> {
    let text = envelope.data.get();
    let unspaced =
        scan_bytes(text).filter(|&(_, byte, is_quoted)| is_quoted || !byte.is_ascii_whitespace());
    if migrations.is_empty()
        && envelope.checksum == hash(Vec::from_iter(unspaced.map(|(_, byte, _)| byte)))
        && let Ok(document) = serde_json::from_str(text)
    {
        return Ok(document);
    }
    let mut data: Value = serde_json::from_str(text).map_err(Text::plain)?;
    data.sort_all_objects();
    if envelope.checksum != hash(data.to_string()) {
        return Err(text!("its contents don't match its checksum"));
    }
    migrations.iter().for_each(|migrate| migrate(&mut data));
    serde_path_to_error::deserialize(data).map_err(Text::plain)
}

fn sorted(value: &impl Serialize) -> Value {
    let mut value = json!(value);
    value.sort_all_objects();
    value
}

pub(super) fn hash(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Replaces a file whole and syncs it. Fails if it can't be written, and then leaves the old file
/// as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    disk::replace(path, bytes).map_err(StoreError::writing(path))
}

/// Copies a file that is about to be replaced to `<stem>-N.json` in `folder`.
pub(super) fn back_up_damaged(path: &Path, folder: &Path, stem: &str) -> Result<(), StoreError> {
    let copy = unused_file_path(folder, stem, "json");
    fs::copy(path, &copy)
        .map(drop)
        .map_err(StoreError::writing(&copy))
}

fn version<D: Document>() -> u64 {
    D::MIGRATIONS.len() as u64 + 1
}
