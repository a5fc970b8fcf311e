//! The Inventory page.

use kernel::text;
use kernel::text::Text;

use crate::command::GearCommand;
use crate::sheet::{POUND, ResolvedItem};
use crate::text_helpers::{content_text, join_with_dots, shortened};
use crate::view::widgets::items::{coin_names, heirloom_note, weight_text};
use crate::view::widgets::numbers::number_entry;
use crate::view::{Entry, OverlayId, Page, Section, ViewContext};

pub fn inventory_page(context: &ViewContext) -> Page {
    let sheet = context.sheet;
    let rows = |keep: &dyn Fn(&ResolvedItem) -> bool| {
        Vec::from_iter(
            sheet
                .items()
                .filter(keep)
                .map(|it| carried_entry(context, it)),
        )
    };
    let is_over = sheet.weight_carried() > sheet.value("capacity") * POUND;
    let load = Entry::open_overlay(text!("Carried"), OverlayId::Load)
        .value(weight_text(sheet.weight_carried()))
        .note(if is_over {
            text!("More than you can carry.")
        } else {
            Text::default()
        });
    let attuned = number_entry(context, "attunement_slots", false);
    let attuned = Entry {
        value: text!(
            "{used} of {slots}",
            used = sheet.attuned_count(),
            slots = attuned.value
        ),
        ..attuned
    };
    let coins = coin_names()
        .into_iter()
        .zip(sheet.character.coins)
        .map(|(name, count)| Entry::open_overlay(name, OverlayId::Coins).value(count));
    let container = |it: ResolvedItem| {
        Section::new(
            it.title(),
            rows(&|inner| inner.carried.inside == Some(it.carried.serial)),
        )
    };
    [
        vec![
            Section::new(
                text!("Load"),
                [
                    Entry::open_overlay(text!("Add an item…"), OverlayId::Catalogue),
                    load,
                    number_entry(context, "capacity", false),
                    attuned,
                ],
            ),
            Section::new(text!("Coins"), coins).tiled(),
        ],
        vec![Section::new(
            text!("On you"),
            rows(&|it| it.carried.inside.is_none()),
        )],
        sheet
            .items()
            .filter(|it| {
                sheet
                    .character
                    .inventory
                    .iter()
                    .any(|inner| inner.inside == Some(it.carried.serial))
            })
            .map(container)
            .collect(),
    ]
}

fn carried_entry(context: &ViewContext, thing: ResolvedItem) -> Entry {
    let (carried, name) = (thing.carried, thing.title());
    let equip = (thing.is_equipment() || carried.is_equipped).then(|| {
        context
            .button(
                if carried.is_equipped {
                    text!("Equipped")
                } else {
                    text!("Equip")
                },
                GearCommand::Equip(carried.serial, !carried.is_equipped),
            )
            .toggled(carried.is_equipped)
    });
    let attune = thing.needs_attunement().then(|| {
        context
            .button(
                if carried.is_attuned {
                    text!("Attuned")
                } else {
                    text!("Attune")
                },
                GearCommand::Attune(carried.serial, !carried.is_attuned),
            )
            .toggled(carried.is_attuned)
    });
    let spell = carried
        .spell
        .as_ref()
        .and_then(|it| context.sheet.compendium.spells.get(it))
        .map(|it| content_text(&it.name));
    let weight = Some(context.sheet.weight_of(thing))
        .filter(|&it| it > 0)
        .map(weight_text);
    let idle =
        (carried.is_attuned && !carried.is_equipped).then(|| text!("idle until it is equipped"));
    let entry = Entry::open_overlay(name.clone(), OverlayId::CarriedItem(carried.serial))
        .with_description(content_text(thing.item.map_or("", |it| &it.text)));
    let count = (carried.quantity != 1).then(|| text!("× {count}", count = carried.quantity));
    entry
        .value(count.unwrap_or_default())
        .note(join_with_dots(
            spell
                .into_iter()
                .chain(weight)
                .chain(heirloom_note(context, thing))
                .chain(idle)
                .chain([shortened(&carried.notes, 80)]),
        ))
        .with_buttons(
            equip
                .into_iter()
                .chain(attune)
                .map(|it| it.with_target_hint(&name)),
        )
}
