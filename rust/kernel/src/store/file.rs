//! One stored file: readable JSON with its kind, its format's version and a checksum.

use std::fs::{self, File};

use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{StoreError, free_file};
use crate::content;
use crate::content::position::bytes_of;
use crate::text::Text;
use crate::{disk, text};

/// Something that can be stored.
pub trait Document: Serialize + DeserializeOwned {
    const KIND: &'static str;
    /// The first takes format 1 to format 2, and so on. Each must leave migrated data as it is.
    const MIGRATIONS: &'static [fn(&mut Value)];

    /// What is wrong with data that has the right shape, if anything is.
    fn fault(&self) -> Option<Text>;
}

#[derive(Debug)]
pub struct Stored<D> {
    pub document: D,
    /// Seconds since 1970.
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

/// SHA-256 of the JSON with its keys sorted and no spaces, so that layout doesn't matter.
pub fn digest(value: &impl Serialize) -> String {
    hash(sorted(value).to_string())
}

pub fn encode<D: Document>(document: &D, saved_at: u64) -> Vec<u8> {
    content::lay_out(&envelope(document, saved_at)).into_bytes()
}

/// What a file holds. Reading ignores any key that is added to it.
pub fn envelope<D: Document>(document: &D, saved_at: u64) -> Value {
    let data = sorted(document);
    let mut file = json!({"kind": D::KIND, "format_version": version::<D>(), "saved_at": saved_at, "checksum": hash(data.to_string())});
    file["data"] = data;
    file
}

pub fn read<D: Document>(path: &Path) -> Result<Stored<D>, StoreError> {
    let bytes = File::open(path)
        .and_then(content::read_to_the_limit)
        .map_err(StoreError::reading(path))?;
    decode(&path.display().to_string(), &bytes)
}

/// `file` is what errors call it.
pub fn decode<D: Document>(file: &str, bytes: &[u8]) -> Result<Stored<D>, StoreError> {
    let file = file.to_owned();
    let damaged = |cause: Text| StoreError::Damaged {
        file: file.clone(),
        cause,
    };
    let whole: Envelope = match content::parse("", bytes) {
        Err(_) if content::parse::<IgnoredAny>("", bytes).is_ok() => Envelope::default(),
        other => other.map_err(StoreError::unparsed(&file))?,
    };
    if whole.kind != D::KIND {
        return Err(StoreError::OtherKind { file });
    }
    let (written, known) = (whole.format_version.as_u64().unwrap_or(0), version::<D>());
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
    let document: D = unpack(&whole, &D::MIGRATIONS[done as usize..]).map_err(damaged)?;
    match document.fault() {
        Some(fault) => Err(damaged(fault)),
        None => Ok(Stored {
            document,
            saved_at: whole.saved_at.as_u64().unwrap_or_default(),
        }),
    }
}

/// A file that is as it was written needs no tree of values, which would cost more than all the rest.
fn unpack<D: Document>(whole: &Envelope, migrations: &[fn(&mut Value)]) -> Result<D, Text> {
    let text = whole.data.get();
    let unspaced =
        bytes_of(text).filter(|&(_, byte, is_quoted)| is_quoted || !byte.is_ascii_whitespace());
    if migrations.is_empty()
        && whole.checksum == hash(Vec::from_iter(unspaced.map(|(_, byte, _)| byte)))
        && let Ok(document) = serde_json::from_str(text)
    {
        return Ok(document);
    }
    let mut data: Value = serde_json::from_str(text).map_err(Text::plain)?;
    if whole.checksum != digest(&data) {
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

/// The file is replaced whole and synced, or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    disk::replace(path, bytes).map_err(StoreError::writing(path))
}

/// Copies a file that is about to be replaced to `<stem>-N.json` in `folder`.
pub(super) fn keep_damaged(path: &Path, folder: &Path, stem: &str) -> Result<(), StoreError> {
    let copy = free_file(folder, stem, "json");
    fs::copy(path, &copy)
        .map(drop)
        .map_err(StoreError::writing(&copy))
}

fn version<D: Document>() -> u64 {
    D::MIGRATIONS.len() as u64 + 1
}
