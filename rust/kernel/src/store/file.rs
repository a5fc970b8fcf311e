//! One stored file: readable JSON with its kind, its format's version and a checksum.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::StoreError;
use crate::content;

const LARGEST_FILE: u64 = 64 << 20;
/// A value that fits in this many characters is written on one line.
const LINE: usize = 120;

/// Something that can be stored.
pub trait Document: Serialize + DeserializeOwned {
    const KIND: &'static str;
    /// The first takes format 1 to format 2, and so on. Each must leave migrated data as it is.
    const MIGRATIONS: &'static [fn(&mut Value)];

    /// What is wrong with data that has the right shape, if anything is.
    fn fault(&self) -> Option<String>;
}

#[derive(Debug)]
pub struct Stored<D> {
    pub document: D,
    /// Seconds since 1970.
    pub saved_at: u64,
}

/// SHA-256 of the JSON with its keys sorted and no spaces, so that layout doesn't matter.
pub fn digest(value: &Value) -> String {
    Sha256::digest(serde_json::to_vec(&Sorted(value)).unwrap_or_default())
        .iter()
        .fold(String::new(), |mut hex, byte| {
            _ = write!(hex, "{byte:02x}");
            hex
        })
}

/// Writes a value with its keys in order, without copying it.
struct Sorted<'a>(&'a Value);

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Array(items) => serializer.collect_seq(items.iter().map(Sorted)),
            Value::Object(map) => {
                let mut entries = Vec::from_iter(map);
                entries.sort_unstable_by_key(|&(key, _)| key);
                serializer.collect_map(entries.into_iter().map(|(key, it)| (key, Sorted(it))))
            }
            plain => plain.serialize(serializer),
        }
    }
}

pub fn encode<D: Document>(document: &D, saved_at: u64) -> Vec<u8> {
    let data = json!(document);
    let mut file = json!({"kind": D::KIND, "format_version": version::<D>(), "saved_at": saved_at, "checksum": digest(&data)});
    file["data"] = data;
    let mut text = String::new();
    lay_out(&file, 0, &mut text);
    (text + "\n").into_bytes()
}

pub fn read<D: Document>(path: &Path) -> Result<Stored<D>, StoreError> {
    let file = path.display().to_string();
    let damaged = |cause: String| StoreError::Damaged {
        file: file.clone(),
        cause,
    };
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|it| it.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(StoreError::reading(path))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(damaged(format!(
            "it is larger than {} MB",
            LARGEST_FILE >> 20
        )));
    }
    let mut whole: Value = content::parse("", &bytes).map_err(|error| {
        damaged(format!(
            "line {}: {}",
            error.line.unwrap_or(1),
            error.problem
        ))
    })?;
    if whole["kind"] != D::KIND {
        return Err(StoreError::OtherKind { file });
    }
    let (written, known) = (
        whole["format_version"].as_u64().unwrap_or(0),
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
        .ok_or_else(|| damaged("it has no format version".into()))?;
    let mut data = whole["data"].take();
    if whole["checksum"] != digest(&data) {
        return Err(damaged("its contents don't match its checksum".into()));
    }
    D::MIGRATIONS
        .iter()
        .skip(done as usize)
        .for_each(|migrate| migrate(&mut data));
    let document: D =
        serde_path_to_error::deserialize(data).map_err(|error| damaged(error.to_string()))?;
    match document.fault() {
        Some(fault) => Err(damaged(fault)),
        None => Ok(Stored {
            document,
            saved_at: whole["saved_at"].as_u64().unwrap_or_default(),
        }),
    }
}

/// The file is replaced whole and synced, or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let attempt = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    attempt().map_err(StoreError::writing(path))
}

fn version<D: Document>() -> u64 {
    D::MIGRATIONS.len() as u64 + 1
}

/// Indented, but without a line for every number: a long list of small things gets a line for each.
fn lay_out(value: &Value, depth: usize, text: &mut String) {
    let (entries, brackets): (Vec<_>, _) = match value {
        Value::Array(items) if room_after(value, LINE).is_none() => {
            (items.iter().map(|it| (None, it)).collect(), ['[', ']'])
        }
        Value::Object(map) if room_after(value, LINE).is_none() => (
            map.iter().map(|(key, it)| (Some(key), it)).collect(),
            ['{', '}'],
        ),
        _ => return text.push_str(&value.to_string()),
    };
    text.push(brackets[0]);
    for (index, (key, item)) in entries.into_iter().enumerate() {
        _ = write!(
            text,
            "{}\n{}",
            if index == 0 { "" } else { "," },
            "\t".repeat(depth + 1)
        );
        key.into_iter()
            .for_each(|key| _ = write!(text, "{}: ", json!(key)));
        lay_out(item, depth + 1, text);
    }
    _ = write!(text, "\n{}{}", "\t".repeat(depth), brackets[1]);
}

/// About what is left of `room` after the value, if it fits.
fn room_after(value: &Value, room: usize) -> Option<usize> {
    match value {
        Value::Array(items) => items
            .iter()
            .try_fold(room, |room, it| room_after(it, room.checked_sub(1)?)),
        Value::Object(map) => map.iter().try_fold(room, |room, (key, it)| {
            room_after(it, room.checked_sub(key.len() + 5)?)
        }),
        Value::String(text) => room.checked_sub(text.len() + 2),
        _ => room.checked_sub(5),
    }
}
