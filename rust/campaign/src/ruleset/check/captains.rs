//! The check of the ready captains.

use kernel::content::Library;

use super::Report;
use crate::content::{CALLINGS, CAPTAINS, Content, Origin, RACES};
use crate::person::creation::captain_draft;

impl Report {
    pub(super) fn captains(&mut self, content: &Content, library: &Library) {
        for captain in &content.captains {
            self.require_text(&captain.blurb, CAPTAINS, &format!("{}.blurb", captain.id));
            // A mod that changes a race needn't mend the game's captains, who are then not offered.
            let is_outdated = !library.is_modded(CAPTAINS, &captain.id)
                && (library.is_modded(RACES, captain.race.as_str())
                    || library.is_modded(CALLINGS, captain.calling.as_str()));
            let refusal = captain_draft(content, &Origin::default(), captain).err();
            // An unknown race or calling has its error already.
            if let Some(refusal) =
                refusal.filter(|refusal| !is_outdated && !refusal.is_unknown_id())
            {
                self.require(false, CAPTAINS, &captain.id, refusal.text());
            }
        }
    }
}
