//! The campaign as the kernel's content tools see it: its kinds of entry, its base source and its
//! check. It stands above `content` because the check asks the rules, such as what a name may be.

mod check;

use kernel::content::{ContentError, Files, Ruleset, Shipped};

use crate::content::{Content, KINDS};

pub static RULESET: Ruleset = Ruleset {
    id: "campaign",
    base: Shipped {
        id: "starmarch",
        name: "Starmarch",
        folder: "",
    },
    supplement: None,
    kinds: &KINDS,
    asset_folders: &[
        "emblems/foes",
        "emblems/story",
        "emblems/structures",
        "fonts",
        "cursors",
    ],
    rules: check::rules,
};

/// Every error in the content, whether or not it stops a file from loading.
pub fn check(files: &dyn Files) -> Vec<ContentError> {
    RULESET.check(&[&RULESET.base(files)]).errors()
}

impl Content {
    /// The game's own content: all that could be read, and an error for each entry that could not.
    pub fn load(files: &dyn Files) -> (Self, Vec<ContentError>) {
        Self::from_sources(&[&RULESET.base(files)])
    }
}
