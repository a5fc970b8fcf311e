//! Dialogs for hit points, rests and conditions.

use kernel::text;
use kernel::text::Text;

use super::numbers::number_dialog;
use crate::command::{HealthCommand, RestKind};
use crate::sheet::{NumberScope, PoolKind};
use crate::text_helpers::{content_text, verbatim};
use crate::view::widgets::character::hit_points_text;
use crate::view::widgets::field_input::number_field;
use crate::view::widgets::numbers::uses_left_text;
use crate::view::{Button, Dialog, Entry, Field, FieldKind, OverlayId, Picker, ViewContext};

/// Takes damage, healing or temporary hit points.
pub(crate) fn hit_points_dialog(context: &ViewContext) -> Dialog {
    let button = |label, care: fn(u32) -> HealthCommand| {
        Button::submit(label, move |fields| {
            Ok(care(number_field(fields, 0)?).into())
        })
    };
    Dialog {
        title: text!("Hit points"),
        subtitle: hit_points_text(context),
        fields: vec![Field::new(text!("Amount"), "", FieldKind::Number)],
        buttons: vec![
            button(text!("Damage"), HealthCommand::Damage).primary(),
            button(text!("Heal"), HealthCommand::Heal),
            button(text!("Resisted"), |points| {
                HealthCommand::Damage(points / 2)
            })
            .with_hint(text!("Half of that damage, rounded down.")),
            button(text!("Critical hit"), HealthCommand::CriticalDamage).with_hint(text!(
                "At 0 hit points, it counts as two failed death saves."
            )),
            button(text!("Temporary"), HealthCommand::TemporaryHp)
                .with_hint(text!("They replace any that you have, and are lost first.")),
            Button::open_overlay(text!("Maximum"), OverlayId::MaxHitPoints),
        ],
        ..Dialog::default()
    }
}

/// Explains, overrides or modifies the maximum hit points.
pub(crate) fn max_hit_points_dialog(context: &ViewContext) -> Option<Dialog> {
    let mut dialog = number_dialog(context, &NumberScope::Sheet, "max_hp")?;
    dialog.fields.push(Field::new(
        text!("Or modify by"),
        &context.sheet.character.health.modifier,
        FieldKind::Number,
    ));
    dialog.buttons.insert(
        1,
        Button::submit(text!("Modify"), |fields| {
            Ok(HealthCommand::MaximumModifier(number_field(fields, 1)?).into())
        }),
    );
    Some(dialog)
}

/// Spends hit dice, and takes a rest.
pub(crate) fn rest_dialog(context: &ViewContext) -> Dialog {
    let (character, mut dialog) = (
        context.sheet.character,
        Dialog {
            title: text!("Rest"),
            subtitle: hit_points_text(context),
            ..Dialog::default()
        },
    );
    for pool in context.sheet.pools() {
        if let PoolKind::HitDice(sides) = pool.kind {
            dialog.lines.push((pool.name.clone(), uses_left_text(pool)));
            dialog.buttons.push(context.button(
                text!("Spend a d{sides}", sides = u32::from(sides)),
                HealthCommand::HitDie(sides),
            ));
        }
    }
    let rest = |label, rest, hint| {
        context
            .button(label, HealthCommand::Rest(rest))
            .with_hint(hint)
            .closing_overlay()
    };
    let is_altered = character.health.modifier != 0 || character.overrides.contains_key("max_hp");
    dialog.buttons.extend([
        rest(
            text!("Short rest"),
            RestKind::Short,
            text!("Spend your hit dice first. What a short rest refills comes back."),
        ),
        rest(
            text!("Long rest"),
            RestKind::Long,
            text!(
                "One level of exhaustion ends. Hit points, slots and half your hit dice come back."
            ),
        ),
    ]);
    dialog.buttons.extend(is_altered.then(|| {
        rest(
            text!("Long rest, and reset the maximum"),
            RestKind::LongWithReset,
            text!("Your own change to your maximum hit points ends too."),
        )
    }));
    dialog.buttons.push(rest(
        text!("Dawn"),
        RestKind::Dawn,
        text!("What refills at dawn comes back."),
    ));
    dialog
}

/// Switches conditions on and off.
pub(crate) fn conditions_picker(context: &ViewContext) -> Picker {
    let entry = |condition: &crate::content::Feature| {
        let (level, name) = (
            context
                .sheet
                .character
                .conditions
                .get(&condition.id)
                .copied()
                .unwrap_or(0),
            content_text(&condition.name),
        );
        let set = |label, level| {
            context.button(label, HealthCommand::Condition(condition.id.clone(), level))
        };
        let main = set(
            name.clone(),
            if condition.levels > 0 {
                level.saturating_add(1)
            } else {
                (level == 0).into()
            },
        )
        .toggled(level > 0);
        let lower = (condition.levels > 0 && level > 0)
            .then(|| set(verbatim("-"), level - 1).with_hint(text!("One level less")));
        let value = if lower.is_some() {
            u32::from(level).into()
        } else {
            Text::default()
        };
        Entry::from(main)
            .with_description(content_text(&condition.text))
            .value(value)
            .note(content_text(&condition.text).truncated(120))
            .with_buttons(lower.into_iter().chain([Button::info(
                &name,
                OverlayId::Feature(condition.id.clone()),
            )]))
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
