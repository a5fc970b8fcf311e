//! What is on the screen now.

use kernel::text;
use kernel::text::Text;

use super::App;
use crate::app_command::AppCommand;
use crate::studio::Studio;
use crate::view::{
    self, Button, Dialog, Frame, Intent, Overlay, OverlayId, Page, SearchQuery, ViewContext,
};

impl App {
    pub fn frame(&self, context: &ViewContext) -> Frame {
        match (&self.saver, &self.studio) {
            (_, Some(studio)) => studio.frame(),
            (None, None) => Frame {
                title: text!("Tabletop"),
                line: text!("A fifth-edition character sheet"),
                back: text!("Title"),
                next: Some(Button::new(
                    text!("New character"),
                    Intent::App(AppCommand::New),
                )),
            },
            (Some(_), None) => Frame {
                title: context.sheet.character.title(),
                line: view::headline(context),
                back: text!("Back"),
                next: view::next_step_button(context),
            },
        }
    }

    /// It changes whenever the page is another one, and not merely an altered one.
    pub fn page_key(&self) -> String {
        format!(
            "{:?}",
            (
                self.slot(),
                self.tab,
                &self.search,
                self.studio.as_ref().map(Studio::page_key)
            )
        )
    }

    pub fn page(&self, context: &ViewContext) -> Page {
        let mut page = match (&self.saver, &self.studio) {
            (_, Some(studio)) => studio.page(),
            (None, None) => self.manager(),
            _ if self.search.trim().is_empty() => view::tab_page(context, self.tab),
            _ => view::search_page(context, &SearchQuery::new(&self.search, self.translate)),
        };
        page.iter_mut()
            .for_each(|column| column.retain(|it| !it.entries.is_empty()));
        page
    }

    /// What is on top, after closing any whose subject has gone.
    pub fn overlay(&mut self, context: &ViewContext) -> Option<Overlay> {
        if !self.save_news.is_empty() && !self.overlays.contains(&OverlayId::SaveNews) {
            self.overlays.push(OverlayId::SaveNews);
        }
        let overlay = match self.overlays.last()? {
            OverlayId::SaveNews => Some(Overlay::Dialog(Dialog {
                title: text!("About saving"),
                text: Text::join("\n\n", self.save_news.clone()),
                ..Dialog::default()
            })),
            OverlayId::Confirmation => self
                .confirmation
                .as_ref()
                .map(|asked| Overlay::Dialog(asked.dialog())),
            OverlayId::History => self
                .slot()
                .map(|slot| Overlay::Picker(self.history(slot, context.sheet))),
            OverlayId::ImportReport => Some(Overlay::Dialog(self.report())),
            OverlayId::Sources => Some(Overlay::Picker(self.sources(context.sheet.character))),
            OverlayId::Options => Some(Overlay::Picker(self.options(context.sheet))),
            OverlayId::Webhook => Some(Overlay::Dialog(self.webhook_dialog())),
            OverlayId::Studio(question) => self.studio.as_ref().and_then(|it| it.overlay(question)),
            overlay_id => view::sheet_overlay(context, overlay_id, &self.filter),
        };
        match overlay {
            Some(Overlay::Picker(mut picker)) => {
                let query = SearchQuery::new(&self.filter, self.translate);
                picker.entries.retain(|it| query.matches_row(it));
                // What is typed completes to names that begin with it, before those that only hold it.
                picker
                    .entries
                    .sort_by_cached_key(|it| !query.is_prefix_of(it) || it.sorts_last);
                Some(Overlay::Picker(picker))
            }
            None => {
                self.close();
                self.overlay(context)
            }
            dialog => dialog,
        }
    }

    /// False if nothing lay over the page.
    pub fn close(&mut self) -> bool {
        let top = self.overlays.pop();
        if top == Some(OverlayId::SaveNews) {
            self.save_news.clear();
        }
        // A preview or a question opened from a picker returns to it as it was.
        if !matches!(
            top,
            Some(
                OverlayId::Feature(_)
                    | OverlayId::Spell(_)
                    | OverlayId::Item(_)
                    | OverlayId::Creature(_)
                    | OverlayId::Confirmation
                    | OverlayId::SaveNews
            )
        ) {
            self.filter.clear();
        }
        top.is_some()
    }

    pub(super) fn open_topic(&mut self, overlay_id: OverlayId) {
        // One picker over another starts unfiltered.
        if matches!(overlay_id, OverlayId::BaseItems(_) | OverlayId::DiceSkins) {
            self.filter.clear();
        }
        self.overlays.push(overlay_id);
    }
}
