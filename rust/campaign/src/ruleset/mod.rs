//! The campaign as the kernel's content tools see it: its kinds of entry, its base source and its
//! check. It stands above `content` because the check asks the rules, such as what a name may be.

mod check;

use kernel::content::{BuiltInSource, ContentError, Files, Ruleset};

use crate::content::{Content, KINDS};

/// Describes the campaign's content to the kernel, which uses it to load and check mods.
pub static RULESET: Ruleset = Ruleset {
    id: "campaign",
    base: BuiltInSource {
        id: "starmarch",
        name: "Starmarch",
        folder: "",
    },
    supplement: None,
    kinds: &KINDS,
    asset_folders: &[
        "emblems/callings",
        "emblems/foes",
        "emblems/rewards",
        "emblems/story",
        "emblems/structures",
        "faces",
        "fonts",
        "cursors",
    ],
    rules: check::rules,
};

/// Checks the base content, and returns every error, whether or not it stops a file from loading.
pub fn check(files: &dyn Files) -> Vec<ContentError> {
    RULESET.check(&[&RULESET.base(files)]).errors()
}

impl Content {
    /// Loads the base content. It returns all that could be read, and an error for each entry that
    /// could not.
    pub fn load(files: &dyn Files) -> (Self, Vec<ContentError>) {
        Self::from_sources(&[&RULESET.base(files)])
    }
}
