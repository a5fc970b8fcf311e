//! Dialogs for classes, levels and ability scores.

use kernel::text;
use kernel::text::Text;

use crate::ability::Ability;
use crate::command::Build;
use crate::sheet::hit_dice;
use crate::text_helpers::content_text;
use crate::view::widgets::field_input::number_field;
use crate::view::widgets::numbers::breakdown;
use crate::view::widgets::scores::{points_left_text, score_method_buttons};
use crate::view::{Button, Dialog, Entry, Field, FieldKind, Picker, ViewContext};

/// Lists the classes to take a level in.
pub(crate) fn class_picker(context: &ViewContext) -> Picker {
    let (sheet, is_first) = (context.sheet, context.sheet.character.levels.is_empty());
    let entry = |class: &crate::content::Class| {
        let (name, next) = (
            content_text(&class.name),
            sheet.character.level_in(&class.id) as u8 + 1,
        );
        let take = |label, rolls_hit_points| {
            context
                .button(
                    label,
                    Build::LevelUp {
                        class: class.id.clone(),
                        rolls_hit_points,
                    },
                )
                .closing_overlay()
        };
        let owned_entries = sheet
            .compendium
            .gained_at(class, next)
            .filter(|feature| feature.with.as_ref().is_none_or(|id| sheet.has_feature(id)))
            .map(|feature| content_text(&feature.name));
        let roll = (!is_first).then(|| {
            take(text!("Roll"), true).with_hint(text!(
                "Take a level of {class}, and roll its hit die.",
                class = name.clone()
            ))
        });
        let value = text!(
            "level {level} · d{die}",
            level = u32::from(next),
            die = u32::from(class.hit_die)
        );
        let note = Text::join(", ", owned_entries);
        Entry::from(take(name, false).with_hint(note.clone()))
            .value(value)
            .note(note)
            .with_buttons(roll)
    };
    let mut classes = Vec::from_iter(&sheet.compendium.classes);
    classes.sort_by_key(|class| sheet.character.level_in(&class.id) == 0);
    let (title, subtitle) = if is_first {
        (text!("Class"), Text::default())
    } else {
        (
            text!("Level up"),
            text!("Take the average hit points, or roll"),
        )
    };
    Picker {
        title,
        subtitle,
        entries: classes.into_iter().map(entry).collect(),
    }
}

/// Edits the hit points of one level.
pub(crate) fn level_dialog(context: &ViewContext, index: usize) -> Option<Dialog> {
    let points = hit_dice(context.sheet.compendium, context.sheet.character).nth(index)?;
    let save = Button::submit(text!("Save"), move |fields| {
        Ok(Build::SetHitPoints(index as u8 + 1, number_field(fields, 0)?).into())
    });
    let fields = vec![Field::new(
        text!("The hit die gave"),
        &points,
        FieldKind::Number,
    )];
    Some(Dialog {
        title: text!("Level {level}", level = index + 1),
        fields,
        buttons: vec![save.primary()],
        ..Dialog::default()
    })
}

/// Edits one starting score, or first asks how to generate the scores.
pub(crate) fn score_dialog(context: &ViewContext, ability: Ability) -> Dialog {
    let scores = &context.sheet.character.scores;
    if scores.method.is_none() {
        let text = text!("Choose how to get your six scores. Then arrange them on the Build page.");
        return Dialog {
            title: text!("Ability scores"),
            text,
            buttons: score_method_buttons(context)
                .map(Button::closing_overlay)
                .into(),
            ..Dialog::default()
        };
    }
    let save = Button::submit(text!("Save"), move |fields| {
        Ok(Build::SetScore(ability, number_field(fields, 0)?).into())
    });
    let fields = vec![Field::new(
        text!("Starting score"),
        &scores.values[ability as usize],
        FieldKind::Number,
    )];
    Dialog {
        title: ability.name(),
        subtitle: points_left_text(context),
        lines: breakdown(&context.sheet.resolved, ability.id()),
        fields,
        buttons: vec![save.primary()],
        ..Dialog::default()
    }
}
