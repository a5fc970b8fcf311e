//! Reading a ruleset's own content from a checkout of the project.

use std::path::Path;

use super::{ContentSource, DiskFiles, Ruleset};

impl Ruleset {
    /// Reads the ruleset's own content from the checkout that this crate was compiled in. For a git
    /// dependency, that is Cargo's checkout. Unreadable files are reported by [`Ruleset::check`].
    pub fn base_beside_the_crate(&self) -> ContentSource {
        self.base_in_checkout(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")))
    }

    /// Reads the ruleset's own content, and the names of its assets, from the checkout at `root`.
    /// Unreadable files are reported by [`Ruleset::check`].
    pub fn base_in_checkout(&self, root: &Path) -> ContentSource {
        self.base_with_assets(
            &DiskFiles(root.join("content")),
            &DiskFiles(root.join("godot-project/assets")),
        )
    }
}
