//! The content of this checkout, for the programs beside this folder.

use std::path::{Path, PathBuf};

use kernel::content::open_source;
use starmarch_campaign::content::Content;
use starmarch_campaign::ruleset::RULESET;

/// The root folder of the checkout.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Loads the base content with the mods at `paths`.
///
/// # Errors
///
/// Fails with every error in them, if there is any.
pub fn content(paths: &[PathBuf]) -> Result<Content, String> {
    let lines = |errors: Vec<_>| Vec::from_iter(errors.iter().map(ToString::to_string)).join("\n");
    let base = RULESET.base_in_checkout(Path::new(ROOT));
    let mods = paths
        .iter()
        .map(|path| open_source(path))
        .collect::<Result<Vec<_>, _>>()
        .map_err(lines)?;
    let sources = Vec::from_iter([&base].into_iter().chain(&mods));
    match RULESET.check(&sources).errors() {
        errors if errors.is_empty() => Ok(Content::from_sources(&sources).0),
        errors => Err(lines(errors)),
    }
}
