//! What is on the screen now.

use kernel::text;
use kernel::text::Text;

use super::App;
use crate::app_command::Errand;
use crate::studio::Studio;
use crate::view::{self, Button, Dialog, Frame, Intent, Overlay, Page, Query, Topic, ViewContext};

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
                    Intent::Errand(Errand::New),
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
            _ => view::search_page(context, &Query::new(&self.search, self.translate)),
        };
        page.iter_mut()
            .for_each(|column| column.retain(|it| !it.entries.is_empty()));
        page
    }

    /// What is on top, after closing any whose subject has gone.
    pub fn overlay(&mut self, context: &ViewContext) -> Option<Overlay> {
        if !self.save_news.is_empty() && !self.topics.contains(&Topic::SaveNews) {
            self.topics.push(Topic::SaveNews);
        }
        let overlay = match self.topics.last()? {
            Topic::SaveNews => Some(Overlay::Dialog(Dialog {
                title: text!("About saving"),
                text: Text::join("\n\n", self.save_news.clone()),
                ..Dialog::default()
            })),
            Topic::Confirmation => self
                .confirmation
                .as_ref()
                .map(|asked| Overlay::Dialog(asked.dialog())),
            Topic::History => self
                .slot()
                .map(|slot| Overlay::Picker(self.history(slot, context.sheet))),
            Topic::Report => Some(Overlay::Dialog(self.report())),
            Topic::Sources => Some(Overlay::Picker(self.sources(context.sheet.character))),
            Topic::Options => Some(Overlay::Picker(self.options(context.sheet))),
            Topic::Webhook => Some(Overlay::Dialog(self.webhook_dialog())),
            Topic::Studio(question) => self.studio.as_ref().and_then(|it| it.overlay(question)),
            topic => view::sheet_overlay(context, topic, &self.filter),
        };
        match overlay {
            Some(Overlay::Picker(mut picker)) => {
                let query = Query::new(&self.filter, self.translate);
                picker.entries.retain(|it| query.is_shown_by(it));
                // What is typed completes to names that begin with it, before those that only hold it.
                picker
                    .entries
                    .sort_by_cached_key(|it| !query.begins(it) || it.is_last_resort);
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
        let top = self.topics.pop();
        if top == Some(Topic::SaveNews) {
            self.save_news.clear();
        }
        // A preview or a question opened from a picker returns to it as it was.
        if !matches!(
            top,
            Some(
                Topic::Feature(_)
                    | Topic::Spell(_)
                    | Topic::Item(_)
                    | Topic::Creature(_)
                    | Topic::Confirmation
                    | Topic::SaveNews
            )
        ) {
            self.filter.clear();
        }
        top.is_some()
    }

    pub(super) fn open_topic(&mut self, topic: Topic) {
        // One picker over another starts unfiltered.
        if matches!(topic, Topic::Bases(_) | Topic::Looks) {
            self.filter.clear();
        }
        self.topics.push(topic);
    }
}
