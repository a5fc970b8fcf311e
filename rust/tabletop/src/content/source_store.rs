//! Where the rules and the homebrew are kept, which only the caller knows.

use std::rc::Rc;

use kernel::content::{Source, SourceName};
use kernel::text::Text;

use super::Compendium;

pub trait SourceStore {
    fn srd(&self) -> Source;

    /// The SRD with these sources, and a message for each that had to be left out.
    fn read(&self, sources: &[SourceName]) -> (Rc<Compendium>, Vec<Text>);

    /// Each source that could be switched on.
    fn installed(&self) -> Vec<Source>;

    fn install(&self, source: &Source) -> Result<(), Text>;

    /// `before` is an installed source, as it was last read.
    fn revise(&self, before: &Source, after: &Source) -> Result<(), Text>;
}
