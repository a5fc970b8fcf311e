//! Pickers for adding an item.

use kernel::text;
use kernel::text::Text;

use crate::command::GearCommand;
use crate::content::Item;
use crate::text_helpers::{content_text, verbatim};
use crate::view::{Button, Entry, Intent, OverlayId, Picker, ViewContext};

/// Lists the items to add, and also offers to add `query` as a custom item.
pub(crate) fn catalogue_picker(context: &ViewContext, query: &str) -> Picker {
    let entry = |item: &Item| {
        let name = content_text(item.bundle.as_ref().map_or(&item.name, |(name, _)| name));
        let intent = if item.fits.len() > 1 {
            Intent::Open(OverlayId::BaseItems(item.id.clone()))
        } else {
            Intent::Send(
                GearCommand::Add {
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
            .filter(|carried| carried.item.as_ref() == Some(&item.id))
            .map(|carried| u64::from(carried.quantity))
            .sum::<u64>();
        let had = if had > 0 {
            text!("you have {count}", count = had)
        } else {
            Text::default()
        };
        Entry::from(Button::new(name.clone(), intent))
            .with_description(content_text(&item.text))
            .value(had)
            .note(content_text(&item.note))
            .with_buttons([Button::info(&name, OverlayId::Item(item.id.clone()))])
    };
    let mut entries = Vec::from_iter(
        context
            .sheet
            .compendium
            .items
            .values()
            .filter(|item| !item.is_heading)
            .map(entry),
    );
    let as_typed = context
        .button(verbatim(query.trim()), GearCommand::AddNamed(query.into()))
        .closing_overlay();
    let is_new = !query.trim().is_empty()
        && entries.iter().all(|entry| {
            !entry
                .main
                .label
                .to_string()
                .eq_ignore_ascii_case(query.trim())
        });
    entries.extend(is_new.then(|| {
        Entry {
            sorts_last: true,
            ..as_typed.into()
        }
        .note(text!("Add it as you typed it"))
    }));
    Picker {
        title: text!("Add an item"),
        subtitle: text!("Type a name, known or not"),
        entries,
    }
}

/// Asks which weapon or armour a magic item is a version of.
pub(crate) fn base_item_picker(context: &ViewContext, id: &str) -> Option<Picker> {
    let (items, item) = (
        &context.sheet.compendium.items,
        context.sheet.compendium.items.get(id)?,
    );
    let entry = |base: &Item| {
        Entry::from(
            context
                .button(
                    content_text(&base.name),
                    GearCommand::Add {
                        item: id.into(),
                        base: Some(base.id.clone()),
                    },
                )
                .closing_overlay(),
        )
        .note(content_text(&base.note))
    };
    Some(Picker {
        title: content_text(&item.name),
        subtitle: text!("Which is it?"),
        entries: item
            .fits
            .iter()
            .filter_map(|id| items.get(id))
            .map(entry)
            .collect(),
    })
}
