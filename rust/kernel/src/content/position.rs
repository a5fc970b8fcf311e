//! Finds the line on which a field is written in JSON text.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

/// Yields each byte with its offset, and whether it is part of a string.
pub(crate) fn scan_bytes(json: &str) -> impl Iterator<Item = (usize, u8, bool)> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    json.bytes().enumerate().map(move |(offset, byte)| {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = is_quoted && byte == b'\\' && !is_escaped;
        (offset, byte, is_quoted)
    })
}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    let before = text.as_bytes().get(..offset).unwrap_or_default();
    1 + before.iter().filter(|&&byte| byte == b'\n').count()
}

/// The line of a field such as `[3].habits[0].name`, or of as much of that path as exists.
pub(super) fn line_of(json: &str, field: &str) -> usize {
    let mut found = json.trim_start();
    for step in path_segments(field) {
        match child(found, step) {
            Some(inner) => found = inner,
            None => break,
        }
    }
    line_at(json, found.as_ptr().addr() - json.as_ptr().addr())
}

/// Splits a field path into its keys and indices.
pub(super) fn path_segments(field: &str) -> impl Iterator<Item = &str> {
    field.split(['.', '[', ']']).filter(|step| !step.is_empty())
}

fn child<'a>(json: &'a str, step: &str) -> Option<&'a str> {
    let inner = if json.starts_with('[') {
        *serde_json::from_str::<Vec<&RawValue>>(json)
            .ok()?
            .get(step.parse::<usize>().ok()?)?
    } else {
        serde_json::from_str::<BTreeMap<String, &RawValue>>(json)
            .ok()?
            .remove(step)?
    };
    Some(inner.get())
}
