//! Reads the commands that scripts send, and builds the results that they get back.

use godot::prelude::*;
use kernel::text;
use kernel::text::Text;
use serde::de::DeserializeOwned;

use super::{dictionary, messages, to_json};

/// Reads a command that a script wrote in its JSON form. It fails with a message if the value is
/// not a command.
pub fn command<Command: DeserializeOwned>(written: &Variant) -> Result<Command, Text> {
    serde_json::from_value(to_json(written)).map_err(|cause| {
        text!(
            "That is not a command: {cause}.",
            cause = Text::verbatim(cause.to_string())
        )
    })
}

/// Builds an `{ok, errors}` result. Failures are returned as data, because a panic would not stop
/// the script.
pub fn outcome(error: Option<Text>) -> VarDictionary {
    outcome_with(error, [])
}

/// Builds an `{ok, errors}` result that also holds the entries in `more`.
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
