//! Rows and buttons for spells.

use kernel::text;
use kernel::text::Text;

use super::attacks::dice_text;
use super::button::Button;
use super::entry::Entry;
use super::numbers::{number_text, scoped_number_entry, uses_left_text};
use crate::character::Striker;
use crate::command::{Act, Payment};
use crate::content::Spell;
use crate::sheet::{Access, Castable, Caster, PoolKind, Scope};
use crate::text_helpers::{dotted, words};
use crate::view::{Topic, ViewContext};

/// For a list of spells that the character may not have.
pub fn spell_entry(spell: &Spell) -> Entry {
    let name = spell.title();
    Entry::new(name.clone())
        .described(spell.description())
        .value(spell_level_name(spell.level))
        .note(spell_facts(spell))
        .with([Button::about(&name, Topic::Spell(spell.id.clone()))])
}

pub fn spell_level_name(level: u8) -> Text {
    if level == 0 {
        text!("Cantrip")
    } else {
        text!("Level {level}", level = u32::from(level))
    }
}

pub fn spell_tags(spell: &Spell) -> Text {
    dotted(
        [
            spell.needs_concentration.then(|| text!("concentration")),
            spell.is_ritual.then(|| text!("ritual")),
        ]
        .into_iter()
        .flatten(),
    )
}

fn spell_facts(spell: &Spell) -> Text {
    dotted([words(&spell.time), words(&spell.range), spell_tags(spell)])
}

pub fn caster_entries(context: &ViewContext, caster: &Caster) -> Vec<Entry> {
    let scope = Scope::Caster(caster.key.clone());
    let figures = context
        .sheet
        .numbers(&scope)
        .into_iter()
        .flat_map(|(numbers, _)| {
            [
                scoped_number_entry(context, &scope, &numbers, "spell_dc", false),
                scoped_number_entry(context, &scope, &numbers, "attack", true),
            ]
        });
    figures.collect()
}

pub fn castable_entry(context: &ViewContext, castable: &Castable) -> Entry {
    let (spell, name) = (&castable.spell, castable.spell.title());
    let strike = context
        .sheet
        .strike(&Striker::Spell(castable.key.clone(), castable.level()));
    let numbers = strike.iter().flat_map(|it| {
        let save = spell.save.map(|save| {
            text!(
                "DC {dc} {save}",
                dc = number_text(&it.resolved, "spell_dc", false),
                save = save.abbreviation()
            )
        });
        [
            spell
                .is_attack
                .then(|| number_text(&it.resolved, "attack", true)),
            save,
            it.damage.as_deref().map(dice_text),
        ]
    });
    let standing = match castable.access {
        Access::RitualOnly => text!("as a ritual only"),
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
    let mut ways = cast_buttons(context, castable);
    let cheapest = ways.iter().position(|it| it.refusal.is_none()).unwrap_or(0);
    let cast = (cheapest < ways.len())
        .then(|| ways.swap_remove(cheapest))
        .map(|it| Button {
            purpose: text!(
                "{spell}: {how}",
                spell = name.clone(),
                how = it.label.clone()
            ),
            label: text!("Cast"),
            ..it
        });
    let entry = Entry::opens(name, Topic::Castable(castable.key.clone()))
        .described(spell.description())
        .value(left.unwrap_or_default());
    let badge = strike
        .as_ref()
        .filter(|_| spell.is_attack)
        .and_then(|it| it.resolved.edge("attack"));
    Entry { badge, ..entry }
        .note(dotted(
            numbers.flatten().chain([spell_facts(spell), standing]),
        ))
        .with(cast)
}

/// The cheapest first.
pub fn cast_buttons(context: &ViewContext, castable: &Castable) -> Vec<Button> {
    let way = |label, payment| {
        context.button(
            label,
            Act::Cast(castable.key.clone(), payment, context.edge),
        )
    };
    let mut slots = Vec::from_iter(context.sheet.pools().iter().filter_map(|it| match it.kind {
        PoolKind::Slots(level) if level >= castable.level() && castable.access == Access::Slots => {
            Some((level, it))
        }
        _ => None,
    }));
    slots.sort_by_key(|&(level, _)| level);
    let mut ways = Vec::from_iter(slots.into_iter().map(|(level, pool)| {
        let label = if pool.key == crate::sheet::PACT {
            text!("Pact slot, level {level}")
        } else {
            text!("At level {level}")
        };
        let dice = context
            .sheet
            .strike(&Striker::Spell(castable.key.clone(), level))
            .and_then(|it| it.damage)
            .as_deref()
            .map(dice_text);
        way(
            label.with("level", u32::from(level)),
            Payment::Slot(pool.key.clone()),
        )
        .to(dotted([uses_left_text(pool)].into_iter().chain(dice)))
    }));
    ways.extend(
        matches!(castable.access, Access::Free(_) | Access::Scroll(_))
            .then(|| way(text!("Without a slot"), Payment::Free)),
    );
    ways.extend(
        castable
            .can_be_ritual
            .then(|| way(text!("As a ritual"), Payment::Ritual)),
    );
    ways
}
