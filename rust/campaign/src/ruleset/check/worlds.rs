//! The check of hand-laid worlds.

use kernel::text;

use super::Report;
use crate::content::{Content, WORLDS};
use crate::worldgen::terrain::flaws;

/// Each one is looked for whenever a planet is, so there can't be very many.
const MAX_WORLDS: usize = 32;

impl Report {
    pub(super) fn worlds(&mut self, content: &Content) {
        self.definitions(&content.worlds, WORLDS);
        for (index, world) in content.worlds.iter().enumerate() {
            if index == MAX_WORLDS {
                let problem = text!(
                    "is one too many: a campaign can have {most} hand-laid worlds",
                    most = MAX_WORLDS
                );
                return self.require(false, WORLDS, world.id.as_str(), problem);
            }
            for flaw in flaws(content, world) {
                let field = format!("{}.{}", world.id, flaw.field);
                self.require(false, WORLDS, &field, flaw.problem);
            }
        }
    }
}
