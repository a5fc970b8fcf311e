//! Pickers for adding an item.

use kernel::text;
use kernel::text::Text;

use crate::command::Gear;
use crate::content::Item;
use crate::text_helpers::{typed, words};
use crate::view::{Button, Entry, Intent, Picker, Topic, ViewContext};

/// What is typed is completed from the catalogue, and can also be added as it stands.
pub fn catalogue_picker(context: &ViewContext, query: &str) -> Picker {
    let entry = |item: &Item| {
        let name = words(item.bundle.as_ref().map_or(&item.name, |(name, _)| name));
        let intent = if item.fits.len() > 1 {
            Intent::Open(Topic::Bases(item.id.clone()))
        } else {
            Intent::Do(
                Gear::Add {
                    item: item.id.clone(),
                    base: None,
                }
                .into(),
            )
        };
        let had = context
            .sheet
            .character
            .inventory
            .iter()
            .filter(|it| it.item.as_ref() == Some(&item.id))
            .map(|it| u64::from(it.quantity))
            .sum::<u64>();
        let had = if had > 0 {
            text!("you have {count}", count = had)
        } else {
            Text::default()
        };
        Entry::from(Button::new(name.clone(), intent))
            .described(words(&item.text))
            .value(had)
            .note(words(&item.note))
            .with([Button::about(&name, Topic::Item(item.id.clone()))])
    };
    let mut entries = Vec::from_iter(
        context
            .sheet
            .compendium
            .items
            .values()
            .filter(|it| !it.is_heading)
            .map(entry),
    );
    let as_typed = context
        .button(typed(query.trim()), Gear::AddNamed(query.into()))
        .finishing();
    let is_new = !query.trim().is_empty()
        && entries
            .iter()
            .all(|it| !it.main.label.to_string().eq_ignore_ascii_case(query.trim()));
    entries.extend(is_new.then(|| {
        Entry {
            is_last_resort: true,
            ..as_typed.into()
        }
        .note(text!("Add it as you typed it"))
    }));
    Picker {
        title: text!("Add an item"),
        kicker: text!("Type a name, known or not"),
        entries,
    }
}

pub fn base_item_picker(context: &ViewContext, id: &str) -> Option<Picker> {
    let (items, item) = (
        &context.sheet.compendium.items,
        context.sheet.compendium.items.get(id)?,
    );
    let entry = |base: &Item| {
        Entry::from(
            context
                .button(
                    words(&base.name),
                    Gear::Add {
                        item: id.into(),
                        base: Some(base.id.clone()),
                    },
                )
                .finishing(),
        )
        .note(words(&base.note))
    };
    Some(Picker {
        title: words(&item.name),
        kicker: text!("Which is it?"),
        entries: item
            .fits
            .iter()
            .filter_map(|it| items.get(it))
            .map(entry)
            .collect(),
    })
}
