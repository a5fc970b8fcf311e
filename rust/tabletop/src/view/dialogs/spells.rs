//! Dialogs for reading and casting spells.

use kernel::text;

use crate::character::{Striker, Writing};
use crate::command::{Act, Throwing};
use crate::content::Spell;
use crate::sheet::keys;
use crate::text_helpers::{dotted, spelled, words};
use crate::view::widgets::features::with_manual_note;
use crate::view::widgets::spells::{cast_buttons, spell_entry, spell_level_name, spell_tags};
use crate::view::{Button, Dialog, Picker, Topic, ViewContext};

pub fn active_spells_picker(context: &ViewContext) -> Picker {
    let entry = |spell: &crate::content::Spell| {
        let key = keys::lasting_spell(&spell.id);
        let is_on = context.sheet.character.active.contains(&key);
        let mut entry = spell_entry(spell);
        (entry.main.intent, entry.main.is_on) = (Some(Act::Switch(key, !is_on).into()), is_on);
        entry
    };
    let spells = context.sheet.compendium.spells.values();
    Picker {
        title: text!("Spells on you"),
        kicker: text!("Whoever cast them"),
        entries: spells
            .filter(|it| it.rules.is_automated())
            .map(entry)
            .collect(),
    }
}

pub fn spell_preview(spell: &Spell) -> Dialog {
    let facts = [
        (text!("Casting time"), &spell.time),
        (text!("Range"), &spell.range),
        (text!("Components"), &spell.components),
        (text!("Duration"), &spell.duration),
    ];
    Dialog {
        title: spell.title(),
        kicker: dotted([
            spell_level_name(spell.level),
            spelled(&spell.school),
            spell_tags(spell),
        ]),
        lines: facts
            .into_iter()
            .filter(|(_, it)| !it.is_empty())
            .map(|(label, it)| (label, words(it)))
            .collect(),
        text: with_manual_note(spell.description(), &spell.rules),
        ..Dialog::default()
    }
}

pub fn cast_dialog(context: &ViewContext, key: &str) -> Option<Dialog> {
    let castable = context.sheet.castable(key)?;
    let (spell, striker) = (
        &castable.spell,
        Striker::Spell(key.into(), castable.level()),
    );
    let mut buttons = Vec::from_iter(
        cast_buttons(context, castable)
            .into_iter()
            .map(Button::finishing),
    );
    let rolls = [
        (
            text!("Attack again"),
            Throwing::Attack(striker.clone(), context.edge),
        ),
        (text!("Roll its dice"), Throwing::Damage(striker, false)),
    ];
    buttons.extend(
        rolls
            .into_iter()
            .map(|(label, roll)| context.button(label, roll).to(text!("It spends nothing.")))
            .filter(|it| it.refusal.is_none()),
    );
    let is_on = context
        .sheet
        .character
        .active
        .contains(&keys::lasting_spell(&spell.id));
    buttons.extend(spell.rules.is_automated().then(|| {
        context
            .button(
                text!("It is on me"),
                Act::Switch(keys::lasting_spell(&spell.id), !is_on),
            )
            .on(is_on)
    }));
    let serial = spell
        .id
        .strip_prefix("written")
        .and_then(|it| it.parse().ok());
    buttons
        .extend(serial.map(|it| Button::opens(text!("Edit"), Topic::Written(Writing::Spell, it))));
    Some(Dialog {
        buttons,
        ..spell_preview(spell)
    })
}
