//! Where the player is: the open tab, and the dialogs and pickers above it.

use super::confirmation::Confirmation;
use super::import_report::ImportReport;
use crate::view::{OverlayId, Tab};

/// The open tab, the overlays above it, and what is typed into the search fields.
#[derive(Default)]
pub struct Navigation {
    pub tab: Tab,
    /// The open dialogs and pickers. The last is on top.
    pub overlays: Vec<OverlayId>,
    /// The text in the page's search field.
    pub search: String,
    /// The text in the picker's filter field.
    pub filter: String,
    /// What [`OverlayId::Confirmation`] shows.
    pub(super) confirmation: Option<Confirmation>,
    /// What [`OverlayId::ImportReport`] shows.
    pub(super) import_report: ImportReport,
}

impl Navigation {
    pub(super) fn show_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.search.clear();
    }

    /// Shows `tab` with nothing above it and nothing typed.
    pub(super) fn reset_to(&mut self, tab: Tab) {
        self.show_tab(tab);
        self.overlays.clear();
        self.filter.clear();
    }

    pub(super) fn open_overlay(&mut self, overlay_id: OverlayId) {
        // A picker that opens over another picker starts unfiltered.
        if matches!(overlay_id, OverlayId::BaseItems(_) | OverlayId::DiceSkins) {
            self.filter.clear();
        }
        self.overlays.push(overlay_id);
    }

    /// Closes the top overlay, and returns which one it was.
    pub(super) fn close_overlay(&mut self) -> Option<OverlayId> {
        let top = self.overlays.pop();
        // A preview or a question that was opened from a picker returns to it as it was.
        let keeps_filter = matches!(
            top,
            Some(
                OverlayId::Feature(_)
                    | OverlayId::Spell(_)
                    | OverlayId::Item(_)
                    | OverlayId::Creature(_)
                    | OverlayId::Confirmation
                    | OverlayId::SaveMessages
            )
        );
        if !keeps_filter {
            self.filter.clear();
        }
        top
    }
}
