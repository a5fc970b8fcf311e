//! Our own format: a stored character, with a copy of the homebrew that it uses.

use kernel::content::lay_out;
use kernel::store::{self, Document};
use kernel::text;
use kernel::text::Text;
use serde_json::Value;

use super::{ImportError, Imported, bundle};
use crate::character::Character;
use crate::content::Shelf;

/// Each source's files, by its id and their paths.
const HOMEBREW: &str = "homebrew";

pub fn export(character: &Character, shelf: &dyn Shelf) -> String {
    let used = shelf.installed().into_iter().filter(|source| {
        character
            .sources
            .iter()
            .any(|it| it.id == source.manifest.id)
    });
    let mut file = store::envelope(character, store::now());
    file[HOMEBREW] = used
        .map(|it| (it.manifest.id.clone(), bundle::pack(&it)))
        .collect();
    lay_out(&file)
}

pub(super) fn is_ours(file: &Value) -> bool {
    file["kind"] == Character::KIND
}

/// Homebrew that is installed already is left as it is.
pub(super) fn import(
    file: &Value,
    bytes: &[u8],
    shelf: &dyn Shelf,
) -> Result<Imported, ImportError> {
    let character: Character = store::decode("The file", bytes)
        .map_err(|it| ImportError::Own(it.text()))?
        .document;
    let (installed, mut warnings) = (shelf.installed(), Vec::new());
    for wanted in &character.sources {
        let name = Text::verbatim(&wanted.name);
        let source = bundle::unpack(&wanted.id, &file[HOMEBREW][&wanted.id])
            .ok()
            .filter(|it| it.manifest.id == wanted.id);
        let is_installed = installed.iter().any(|it| it.manifest.id == wanted.id);
        warnings.push(
            match source
                .filter(|_| !is_installed)
                .map(|it| shelf.install(&it))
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
    Ok(Imported {
        matched: character.picks.values().flatten().count() + character.inventory.len(),
        character,
        warnings,
    })
}
