//! The check of the table that faces are drawn from.

use kernel::text;

use super::Report;
use crate::common::tables::{Race, Table};
use crate::content::{FACES, FaceTable};

impl Report {
    pub(super) fn faces(&mut self, faces: &FaceTable) {
        for &race in Race::ALL {
            let builds = faces.builds(race);
            self.require(
                !builds.is_empty() && builds.iter().all(|build| !build.draws.is_empty()),
                FACES,
                &format!("races.{}", race.id()),
                text!("needs at least one build, and each build needs draws"),
            );
        }
    }
}
