//! The picker for an heirloom weapon's upgrades.

use kernel::text;

use crate::character::Serial;
use crate::command::Bequest;
use crate::content::Upgrade;
use crate::sheet::{Legacy, Thing};
use crate::text_helpers::{dotted, spelled, typed, words};
use crate::view::{Button, Entry, Picker, Topic, ViewContext};

/// For a weapon's dialog.
pub fn heirloom_button(context: &ViewContext, thing: Thing) -> Option<Button> {
    let serial = thing.carried.serial;
    Some(match thing.carried.heirloom {
            Some(_) => Button::opens(text!("Upgrades…"), Topic::Heirloom(serial)).primary(),
            None => thing.weapon().map(|_| {
                context.button(text!("Make it an heirloom"), Bequest::Begin(serial))
                    .to(text!("It earns points as you level, and they buy upgrades that work while you are attuned."))
            })?,
        })
}

pub fn heirloom_picker(context: &ViewContext, serial: Serial) -> Option<Picker> {
    let (compendium, thing) = (context.sheet.compendium, context.sheet.thing(serial)?);
    let heirloom = thing.carried.heirloom.as_ref()?;
    let legacy = Legacy::of(compendium, context.sheet.character, heirloom);
    let entry = |it: &Upgrade| {
        let is_bought = heirloom.upgrades.contains(&it.id);
        let command = if is_bought {
            Bequest::GiveUp
        } else {
            Bequest::Buy
        }(serial, it.id.clone());
        let asleep = legacy
            .admits(it)
            .err()
            .filter(|_| is_bought && !legacy.has(&it.id));
        Entry::from(context.button(words(&it.name), command).on(is_bought))
            .described(words(&it.text))
            .value(text!(
                "tier {tier} · cost {cost}",
                tier = u32::from(it.tier),
                cost = u32::from(it.cost)
            ))
            .note(asleep.map_or_else(
                || words(&it.text),
                |why| text!("Asleep. {why}", why = why.text()),
            ))
    };
    let lost = heirloom
        .upgrades
        .iter()
        .filter(|it| compendium.upgrade(it).is_none())
        .map(|id| {
            Entry::from(
                context
                    .button(spelled(id), Bequest::GiveUp(serial, id.clone()))
                    .on(true),
            )
            .note(text!("Its source is missing."))
        });
    let award = |label, points, purpose| {
        context
            .button(typed(label), Bequest::Award(serial, points))
            .to(purpose)
    };
    let awarded = Entry::new(text!("Points given at the table"))
        .value(u32::from(heirloom.awarded))
        .with([
            award(
                "-",
                heirloom.awarded.saturating_sub(1),
                text!("One point less"),
            ),
            award(
                "+",
                heirloom.awarded.saturating_add(1),
                text!("One point more"),
            ),
        ]);
    let end = context.button(
        text!("Make it an ordinary weapon again"),
        Bequest::End(serial),
    );
    let points = text!(
        "{left} of {points} points left",
        left = legacy.points_left(),
        points = legacy.points
    );
    let idle = (!thing.carried.is_attuned || !thing.carried.is_equipped)
        .then(|| text!("idle until equipped and attuned"));
    Some(Picker {
        title: thing.title(),
        kicker: dotted([points].into_iter().chain(idle)),
        entries: [awarded]
            .into_iter()
            .chain(compendium.upgrades.iter().map(entry))
            .chain(lost)
            .chain([end.into()])
            .collect(),
    })
}
