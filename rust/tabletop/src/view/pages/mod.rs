//! The pages of a sheet, one for each tab, and the search across them.

mod background;
mod build;
mod companions;
mod core;
mod features;
mod inventory;
mod layout;
mod notes;
mod spells;

use kernel::text;

use self::background::background_page;
use self::build::build_page;
pub use self::build::next_step_button;
use self::companions::companions_page;
use self::core::core_page;
use self::features::features_page;
use self::inventory::inventory_page;
use self::notes::notes_page;
use self::spells::spells_page;
use super::intent::Tab;
use super::query::SearchQuery;
use super::widgets::entry::Entry;
use super::widgets::page::{Page, Section};
use crate::view::ViewContext;

/// Builds the page of a tab.
pub fn tab_page(context: &ViewContext, tab: Tab) -> Page {
    match tab {
        Tab::Core => core_page(context),
        Tab::Features => features_page(context),
        Tab::Spells => spells_page(context),
        Tab::Inventory => inventory_page(context),
        Tab::Background => background_page(context),
        Tab::Companions => companions_page(context),
        Tab::Notes => notes_page(context),
        Tab::Build => build_page(context),
    }
}

/// Builds a page of the entries that match, from every tab.
pub(crate) fn search_page(context: &ViewContext, query: &SearchQuery) -> Page {
    let mut page = Page::default();
    let mut sections = Vec::from_iter(
        Tab::ALL
            .into_iter()
            .flat_map(|tab| tab_page(context, tab))
            .flatten(),
    );
    sections.iter_mut().for_each(|section| {
        section
            .entries
            .retain(|entry| query.matches_any_text(entry))
    });
    sections.retain(|section| !section.entries.is_empty());
    sections.extend(
        sections
            .is_empty()
            .then(|| Section::new(text!("Search"), [Entry::new(text!("Nothing matches."))])),
    );
    sections
        .into_iter()
        .enumerate()
        .for_each(|(index, section)| page[index % 3].push(section));
    page
}
