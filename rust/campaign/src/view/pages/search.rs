//! Finding entries by what a player types.

use kernel::text;

use super::{Entry, Page, SUMMARY, Section};

/// Returns a page of the entries that mention every word of `query`, under their own sections.
pub fn search(pages: &[Page], query: &str, translate: &dyn Fn(&str) -> String) -> Page {
    let query = query.to_lowercase();
    let mut sections: Vec<Section> = Vec::new();
    // An overview repeats part of a later page's section, and the later one is the whole.
    for section in pages
        .iter()
        .rev()
        .flat_map(|page| page.all_sections().rev())
    {
        let matches = |entry: &&Entry| {
            let parts = [&section.title, &entry.title, &entry.value, &entry.summary];
            let words = parts
                .map(|part| part.render(translate).to_lowercase())
                .join(" ");
            query.split_whitespace().all(|word| words.contains(word))
        };
        let entries: Vec<_> = section.entries.iter().filter(matches).cloned().collect();
        if !entries.is_empty()
            && section.id != SUMMARY
            && sections.iter().all(|found| found.id != section.id)
        {
            sections.insert(
                0,
                Section {
                    entries,
                    ..section.clone()
                },
            );
        }
    }
    if sections.is_empty() {
        sections.push(
            Section::new("search", text!("Search"), []).with_empty_text(text!("Nothing matches.")),
        );
    }
    Page::new(text!("Search"), sections)
}
