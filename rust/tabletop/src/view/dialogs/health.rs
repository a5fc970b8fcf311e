//! Dialogs for hit points, rests and conditions.

use kernel::text;
use kernel::text::Text;

use super::numbers::number_dialog;
use crate::command::{Care, Rest};
use crate::sheet::{PoolKind, Scope};
use crate::text_helpers::{typed, words};
use crate::view::widgets::character::hit_points_text;
use crate::view::widgets::field_input::number_in;
use crate::view::widgets::numbers::uses_left_text;
use crate::view::{Button, Dialog, Entry, Field, FieldKind, Picker, Topic, ViewContext};

pub fn hit_points_dialog(context: &ViewContext) -> Dialog {
    let button = |label, care: fn(u32) -> Care| {
        Button::submits(label, move |fields| Ok(care(number_in(fields, 0)?).into()))
    };
    Dialog {
        title: text!("Hit points"),
        kicker: hit_points_text(context),
        fields: vec![Field::new(text!("Amount"), "", FieldKind::Number)],
        buttons: vec![
            button(text!("Damage"), Care::Damage).primary(),
            button(text!("Heal"), Care::Heal),
            button(text!("Resisted"), |it| Care::Damage(it / 2))
                .to(text!("Half of that damage, rounded down.")),
            button(text!("Critical hit"), Care::CriticalDamage).to(text!(
                "At 0 hit points, it counts as two failed death saves."
            )),
            button(text!("Temporary"), Care::TemporaryHp)
                .to(text!("They replace any that you have, and are lost first.")),
            Button::opens(text!("Maximum"), Topic::Maximum),
        ],
        ..Dialog::default()
    }
}

pub fn max_hit_points_dialog(context: &ViewContext) -> Option<Dialog> {
    let mut dialog = number_dialog(context, &Scope::Sheet, "max_hp")?;
    dialog.fields.push(Field::new(
        text!("Or modify by"),
        &context.sheet.character.health.modifier,
        FieldKind::Number,
    ));
    dialog.buttons.insert(
        1,
        Button::submits(text!("Modify"), |fields| {
            Ok(Care::MaximumModifier(number_in(fields, 1)?).into())
        }),
    );
    Some(dialog)
}

pub fn rest_dialog(context: &ViewContext) -> Dialog {
    let (character, mut dialog) = (
        context.sheet.character,
        Dialog {
            title: text!("Rest"),
            kicker: hit_points_text(context),
            ..Dialog::default()
        },
    );
    for pool in context.sheet.pools() {
        if let PoolKind::HitDice(sides) = pool.kind {
            dialog.lines.push((pool.name.clone(), uses_left_text(pool)));
            dialog.buttons.push(context.button(
                text!("Spend a d{sides}", sides = u32::from(sides)),
                Care::HitDie(sides),
            ));
        }
    }
    let rest = |label, rest, purpose| {
        context
            .button(label, Care::Rest(rest))
            .to(purpose)
            .finishing()
    };
    let is_altered = character.health.modifier != 0 || character.overrides.contains_key("max_hp");
    dialog.buttons.extend([
        rest(
            text!("Short rest"),
            Rest::Short,
            text!("Spend your hit dice first. What a short rest refills comes back."),
        ),
        rest(
            text!("Long rest"),
            Rest::Long,
            text!(
                "One level of exhaustion ends. Hit points, slots and half your hit dice come back."
            ),
        ),
    ]);
    dialog.buttons.extend(is_altered.then(|| {
        rest(
            text!("Long rest, and reset the maximum"),
            Rest::LongWithReset,
            text!("Your own change to your maximum hit points ends too."),
        )
    }));
    dialog.buttons.push(rest(
        text!("Dawn"),
        Rest::Dawn,
        text!("What refills at dawn comes back."),
    ));
    dialog
}

pub fn conditions_picker(context: &ViewContext) -> Picker {
    let entry = |it: &crate::content::Feature| {
        let (level, name) = (
            context
                .sheet
                .character
                .conditions
                .get(&it.id)
                .copied()
                .unwrap_or(0),
            words(&it.name),
        );
        let set = |label, level| context.button(label, Care::Condition(it.id.clone(), level));
        let main = set(
            name.clone(),
            if it.levels > 0 {
                level.saturating_add(1)
            } else {
                (level == 0).into()
            },
        )
        .on(level > 0);
        let lower = (it.levels > 0 && level > 0)
            .then(|| set(typed("-"), level - 1).to(text!("One level less")));
        let value = if lower.is_some() {
            u32::from(level).into()
        } else {
            Text::default()
        };
        Entry::from(main)
            .described(words(&it.text))
            .value(value)
            .note(words(&it.text).brief(120))
            .with(
                lower
                    .into_iter()
                    .chain([Button::about(&name, Topic::Feature(it.id.clone()))]),
            )
    };
    Picker {
        title: text!("Conditions"),
        entries: context
            .sheet
            .compendium
            .list("conditions")
            .map(entry)
            .collect(),
        ..Picker::default()
    }
}
