//! The Inventory page.

use kernel::text;
use kernel::text::Text;

use crate::command::Gear;
use crate::sheet::{POUND, Thing};
use crate::text_helpers::{brief, dotted, words};
use crate::view::widgets::items::{coin_names, heirloom_note, weight_text};
use crate::view::widgets::numbers::number_entry;
use crate::view::{Entry, Page, Section, Topic, ViewContext};

pub fn inventory_page(context: &ViewContext) -> Page {
    let sheet = context.sheet;
    let rows = |keep: &dyn Fn(&Thing) -> bool| {
        Vec::from_iter(
            sheet
                .things()
                .filter(keep)
                .map(|it| carried_entry(context, it)),
        )
    };
    let is_over = sheet.weight_carried() > sheet.value("capacity") * POUND;
    let load = Entry::opens(text!("Carried"), Topic::Load)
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
            used = sheet.attuned(),
            slots = attuned.value
        ),
        ..attuned
    };
    let coins = coin_names()
        .into_iter()
        .zip(sheet.character.coins)
        .map(|(name, count)| Entry::opens(name, Topic::Coins).value(count));
    let container = |it: Thing| {
        Section::of(
            it.title(),
            rows(&|inner| inner.carried.inside == Some(it.carried.serial)),
        )
    };
    [
        vec![
            Section::of(
                text!("Load"),
                [
                    Entry::opens(text!("Add an item…"), Topic::Catalogue),
                    load,
                    number_entry(context, "capacity", false),
                    attuned,
                ],
            ),
            Section::of(text!("Coins"), coins).tiled(),
        ],
        vec![Section::of(
            text!("On you"),
            rows(&|it| it.carried.inside.is_none()),
        )],
        sheet
            .things()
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

fn carried_entry(context: &ViewContext, thing: Thing) -> Entry {
    let (carried, name) = (thing.carried, thing.title());
    let equip = (thing.is_equipment() || carried.is_equipped).then(|| {
        context
            .button(
                if carried.is_equipped {
                    text!("Equipped")
                } else {
                    text!("Equip")
                },
                Gear::Equip(carried.serial, !carried.is_equipped),
            )
            .on(carried.is_equipped)
    });
    let attune = thing.needs_attunement().then(|| {
        context
            .button(
                if carried.is_attuned {
                    text!("Attuned")
                } else {
                    text!("Attune")
                },
                Gear::Attune(carried.serial, !carried.is_attuned),
            )
            .on(carried.is_attuned)
    });
    let spell = carried
        .spell
        .as_ref()
        .and_then(|it| context.sheet.compendium.spells.get(it))
        .map(|it| words(&it.name));
    let weight = Some(context.sheet.weight_of(thing))
        .filter(|&it| it > 0)
        .map(weight_text);
    let idle =
        (carried.is_attuned && !carried.is_equipped).then(|| text!("idle until it is equipped"));
    let entry = Entry::opens(name.clone(), Topic::Carried(carried.serial))
        .described(words(thing.item.map_or("", |it| &it.text)));
    let count = (carried.quantity != 1).then(|| text!("× {count}", count = carried.quantity));
    entry
        .value(count.unwrap_or_default())
        .note(dotted(
            spell
                .into_iter()
                .chain(weight)
                .chain(heirloom_note(context, thing))
                .chain(idle)
                .chain([brief(&carried.notes, 80)]),
        ))
        .with(
            equip
                .into_iter()
                .chain(attune)
                .map(|it| it.acting_on(&name)),
        )
}
