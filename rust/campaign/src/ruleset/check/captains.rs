//! The check of the ready captains.

use super::Report;
use crate::content::{CAPTAINS, CaptainDef, Origin};
use crate::person::creation::captain_draft;

impl Report {
    pub(super) fn captains(&mut self, captains: &[CaptainDef]) {
        for captain in captains {
            self.require_text(&captain.blurb, CAPTAINS, &format!("{}.blurb", captain.id));
            if let Err(refusal) = captain_draft(&Origin::default(), captain) {
                self.require(false, CAPTAINS, &captain.id, refusal.text());
            }
        }
    }
}
