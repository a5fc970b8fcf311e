//! The Features page.

use kernel::text;

use crate::character::Writing;
use crate::sheet::Gain;
use crate::text_helpers::{dotted, words};
use crate::view::widgets::custom_entries::custom_entry_rows;
use crate::view::widgets::features::{card_note, card_text, has_card};
use crate::view::{Entry, Page, Section, Topic, ViewContext};

pub fn features_page(context: &ViewContext) -> Page {
    let cards = |class: Option<&str>| {
        Vec::from_iter(
            context
                .sheet
                .gains
                .iter()
                .filter(|it| has_card(context, it))
                .filter(|it| it.class.map(|it| &*it.id) == class)
                .map(|it| card_entry(context, it)),
        )
    };
    let mut page = [
        vec![Section::of(text!("Race and background"), cards(None))],
        Vec::new(),
        Vec::new(),
    ];
    for (index, (class, _)) in context.sheet.classes().into_iter().enumerate() {
        page[1 + index % 2].push(Section::of(words(&class.name), cards(Some(&class.id))));
    }
    page[2].push(Section::of(
        text!("Your own"),
        custom_entry_rows(context, Writing::Feature),
    ));
    page
}

fn card_entry<'a>(context: &ViewContext<'_, 'a>, gain: &Gain<'a>) -> Entry {
    let (name, text) = card_text(context, gain);
    Entry::opens(name, Topic::Card(gain.key.clone()))
        .described(text.clone())
        .note(dotted([card_note(context, gain), text.brief(110)]))
}
