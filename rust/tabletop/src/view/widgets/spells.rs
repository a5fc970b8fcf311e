//! Rows and buttons for spells.

use kernel::text;
use kernel::text::Text;

use super::attacks::dice_text;
use super::button::Button;
use super::entry::Entry;
use super::numbers::{number_text, scoped_number_entry, uses_left_text};
use crate::character::AttackSource;
use crate::command::{ActionCommand, CastPayment};
use crate::content::Spell;
use crate::sheet::{CastAccess, CastableSpell, Caster, NumberScope, PoolKind};
use crate::text_helpers::{content_text, join_with_dots};
use crate::view::{OverlayId, ViewContext};

/// The row for a spell in a list, whether or not the character has it.
pub(crate) fn spell_entry(spell: &Spell) -> Entry {
    let name = spell.title();
    Entry::new(name.clone())
        .with_description(spell.description())
        .value(spell_level_name(spell.level))
        .note(spell_facts(spell))
        .with_buttons([Button::info(&name, OverlayId::Spell(spell.id.clone()))])
}

/// The name of a spell level, such as "Cantrip" or "Level 3".
pub(crate) fn spell_level_name(level: u8) -> Text {
    if level == 0 {
        text!("Cantrip")
    } else {
        text!("Level {level}", level = u32::from(level))
    }
}

/// Says whether a spell needs concentration, and whether it is a ritual.
pub(crate) fn spell_tags(spell: &Spell) -> Text {
    join_with_dots(
        [
            spell.needs_concentration.then(|| text!("concentration")),
            spell.is_ritual.then(|| text!("ritual")),
        ]
        .into_iter()
        .flatten(),
    )
}

fn spell_facts(spell: &Spell) -> Text {
    join_with_dots([
        content_text(&spell.time),
        content_text(&spell.range),
        spell_tags(spell),
    ])
}

/// The rows for a caster's save DC and attack bonus.
pub(crate) fn caster_entries(context: &ViewContext, caster: &Caster) -> Vec<Entry> {
    let scope = NumberScope::Caster(caster.key.clone());
    let numbers = context
        .sheet
        .scoped_numbers(&scope)
        .into_iter()
        .flat_map(|(numbers, _)| {
            [
                scoped_number_entry(context, &scope, &numbers, "spell_dc", false),
                scoped_number_entry(context, &scope, &numbers, "attack", true),
            ]
        });
    numbers.collect()
}

/// The row for a castable spell, with a button that casts it in the cheapest way.
pub(crate) fn castable_entry(context: &ViewContext, castable: &CastableSpell) -> Entry {
    let (spell, name) = (&castable.spell, castable.spell.title());
    let attack = context
        .sheet
        .attack(&AttackSource::Spell(castable.key.clone(), castable.level()));
    let numbers = attack.iter().flat_map(|attack| {
        let save = spell.save.map(|save| {
            text!(
                "DC {dc} {save}",
                dc = number_text(&attack.resolved, "spell_dc", false),
                save = save.abbreviation()
            )
        });
        [
            spell
                .is_attack
                .then(|| number_text(&attack.resolved, "attack", true)),
            save,
            attack.damage.as_deref().map(dice_text),
        ]
    });
    let source_note = match castable.access {
        CastAccess::RitualOnly => text!("as a ritual only"),
        _ if castable.caster.class.is_some()
            && castable.source == castable.caster.name
            && context.sheet.casters().len() == 1 =>
        {
            Text::default()
        }
        _ => castable.source.clone(),
    };
    let left = castable
        .spends
        .as_ref()
        .and_then(|(pool, _)| context.sheet.pool(pool))
        .map(uses_left_text);
    let mut buttons = cast_buttons(context, castable);
    let cheapest = buttons
        .iter()
        .position(|button| button.refusal.is_none())
        .unwrap_or(0);
    let cast = (cheapest < buttons.len())
        .then(|| buttons.swap_remove(cheapest))
        .map(|button| Button {
            hint: text!(
                "{spell}: {how}",
                spell = name.clone(),
                how = button.label.clone()
            ),
            label: text!("Cast"),
            ..button
        });
    let entry = Entry::open_overlay(name, OverlayId::CastSpell(castable.key.clone()))
        .with_description(spell.description())
        .value(left.unwrap_or_default());
    let badge = attack
        .as_ref()
        .filter(|_| spell.is_attack)
        .and_then(|attack| attack.resolved.edge("attack"));
    Entry { badge, ..entry }
        .note(join_with_dots(
            numbers.flatten().chain([spell_facts(spell), source_note]),
        ))
        .with_buttons(cast)
}

/// One button for each way to cast a spell, cheapest first.
pub(crate) fn cast_buttons(context: &ViewContext, castable: &CastableSpell) -> Vec<Button> {
    let cast_button = |label, payment| {
        context.button(
            label,
            ActionCommand::Cast(castable.key.clone(), payment, context.edge),
        )
    };
    let mut slots = Vec::from_iter(context.sheet.pools().iter().filter_map(
        |pool| match pool.kind {
            PoolKind::Slots(level)
                if level >= castable.level() && castable.access == CastAccess::Slots =>
            {
                Some((level, pool))
            }
            _ => None,
        },
    ));
    slots.sort_by_key(|&(level, _)| level);
    let mut buttons = Vec::from_iter(slots.into_iter().map(|(level, pool)| {
        let label = if pool.key == crate::sheet::PACT_SLOTS {
            text!("Pact slot, level {level}")
        } else {
            text!("At level {level}")
        };
        let dice = context
            .sheet
            .attack(&AttackSource::Spell(castable.key.clone(), level))
            .and_then(|attack| attack.damage)
            .as_deref()
            .map(dice_text);
        cast_button(
            label.with("level", u32::from(level)),
            CastPayment::Slot(pool.key.clone()),
        )
        .with_hint(join_with_dots(
            [uses_left_text(pool)].into_iter().chain(dice),
        ))
    }));
    buttons.extend(
        matches!(castable.access, CastAccess::Free(_) | CastAccess::Scroll(_))
            .then(|| cast_button(text!("Without a slot"), CastPayment::Free)),
    );
    buttons.extend(
        castable
            .can_be_ritual
            .then(|| cast_button(text!("As a ritual"), CastPayment::Ritual)),
    );
    buttons
}
