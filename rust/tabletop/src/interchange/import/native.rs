//! Imports a character in Starmarch's own format, and installs the homebrew that comes with it.

use kernel::store::Document;
use kernel::text::Text;
use kernel::{store, text};
use serde_json::Value;

use super::ImportResult;
use super::error::ImportError;
use crate::character::Character;
use crate::content::SourceStore;
use crate::interchange::bundle;
use crate::interchange::bundle::HOMEBREW_KEY;

/// Whether the file is a Starmarch character.
pub(crate) fn is_native_file(file: &Value) -> bool {
    file["kind"] == Character::KIND
}

/// Reads the character, and installs its homebrew unless that is installed already. Fails if the
/// character is invalid.
pub(super) fn import(
    file: &Value,
    bytes: &[u8],
    source_store: &dyn SourceStore,
) -> Result<ImportResult, ImportError> {
    let character: Character = store::decode("The file", bytes)
        .map_err(|error| ImportError::Native(error.text()))?
        .document;
    let (installed, mut warnings) = (source_store.installed(), Vec::new());
    for wanted in &character.sources {
        let name = Text::verbatim(&wanted.name);
        let source = bundle::unpack(&wanted.id, &file[HOMEBREW_KEY][&wanted.id])
            .ok()
            .filter(|source| source.manifest.id == wanted.id);
        let is_installed = installed
            .iter()
            .any(|source| source.manifest.id == wanted.id);
        warnings.push(
            match source
                .filter(|_| !is_installed)
                .map(|source| source_store.install(&source))
            {
                Some(Ok(())) => text!(
                    "The source {name} was added to your mods folder.",
                    name = name
                ),
                Some(Err(why)) => text!(
                    "The source {name} could not be added. {why}",
                    name = name,
                    why = why
                ),
                None if !is_installed => text!(
                    "The source {name} is in neither the file nor your mods folder.",
                    name = name
                ),
                None => text!(
                    "It uses the source {name} as your mods folder has it.",
                    name = name
                ),
            },
        );
    }
    Ok(ImportResult {
        matched: character.picks.values().flatten().count() + character.inventory.len(),
        character,
        warnings,
    })
}
