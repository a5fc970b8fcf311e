//! What the script classes' methods have in common.

use godot::prelude::*;
use kernel::text;
use kernel::text::Text;
use serde::de::DeserializeOwned;

use super::{dictionary, messages, to_json};

/// A command that a script has written as its JSON.
pub fn command<Command: DeserializeOwned>(written: &Variant) -> Result<Command, Text> {
    serde_json::from_value(to_json(written)).map_err(|cause| {
        text!(
            "That is not a command: {cause}.",
            cause = Text::verbatim(cause.to_string())
        )
    })
}

/// `{ok, errors}`. A failure is returned as data, since a script goes on after a panic.
pub fn outcome(error: Option<Text>) -> VarDictionary {
    outcome_with(error, [])
}

/// `{ok, errors}`, and then `more`.
pub fn outcome_with(
    error: Option<Text>,
    more: impl IntoIterator<Item = (&'static str, Variant)>,
) -> VarDictionary {
    let status = [
        ("ok", error.is_none().to_variant()),
        ("errors", messages(error).to_variant()),
    ];
    dictionary(status.into_iter().chain(more))
}
