//! Access to the SRD and the installed homebrew, wherever the caller keeps them.

use std::rc::Rc;

use kernel::content::{ContentSource, SourceName};
use kernel::text::Text;

use super::Compendium;

/// Reads and writes content sources. The game implements it with the mods folder.
pub trait SourceStore {
    /// The base source, which holds the SRD.
    fn srd(&self) -> ContentSource;

    /// Builds a compendium from the SRD and these sources, with a message for each source that had
    /// to be left out.
    fn read(&self, sources: &[SourceName]) -> (Rc<Compendium>, Vec<Text>);

    /// Every homebrew source that a character could switch on.
    fn installed(&self) -> Vec<ContentSource>;

    /// Adds a new homebrew source.
    ///
    /// # Errors
    /// Fails if the source can't be written.
    fn install(&self, source: &ContentSource) -> Result<(), Text>;

    /// Replaces an installed source with `after`. `before` is that source as it was last read.
    ///
    /// # Errors
    /// Fails if the source can't be written.
    fn revise(&self, before: &ContentSource, after: &ContentSource) -> Result<(), Text>;
}
