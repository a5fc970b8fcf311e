//! The dialog for a note, feature, attack or spell that the player writes in.

use kernel::text;

use crate::character::{Serial, Writing, Written};
use crate::command::Write;
use crate::content::Refill;
use crate::text_helpers::typed;
use crate::view::widgets::custom_entries::add_custom_entry;
use crate::view::widgets::field_input::{number_in, text_in};
use crate::view::widgets::numbers::refill_name;
use crate::view::{Button, Dialog, Field, FieldKind, ViewContext};

pub fn custom_entry_dialog(context: &ViewContext, kind: Writing, serial: Serial) -> Dialog {
    let old = context
        .sheet
        .character
        .written
        .iter()
        .find(|it| it.serial == serial)
        .cloned()
        .unwrap_or_default();
    let mut fields = vec![
        Field::new(text!("Name"), &old.name, FieldKind::Line),
        Field::new(text!("Text"), &old.text, FieldKind::Prose),
    ];
    let number = match kind {
        Writing::Note => None,
        Writing::Feature => Some(text!("Limited uses")),
        Writing::Attack => Some(text!("Attack bonus")),
        Writing::Spell => Some(text!("Level")),
    };
    fields.extend(number.map(|it| Field::new(it, &old.number, FieldKind::Number)));
    fields.extend(
        matches!(kind, Writing::Attack | Writing::Spell)
            .then(|| Field::new(text!("Damage dice"), &old.dice, FieldKind::Line)),
    );
    let save = |label, refill, is_attack| {
        Button::submits(label, move |fields| {
            let (name, text, dice) = (
                text_in(fields, 0),
                text_in(fields, 1),
                text_in(fields, 3).trim().to_owned(),
            );
            Ok(Write::Entry(Written {
                serial,
                kind,
                name,
                text,
                number: number_in(fields, 2)?,
                dice,
                is_attack,
                refill,
            })
            .into())
        })
    };
    let mut buttons = vec![save(text!("Save"), old.refill, old.is_attack).primary()];
    let refills = [Refill::ShortRest, Refill::LongRest, Refill::Dawn]
        .into_iter()
        .filter(|_| kind == Writing::Feature);
    buttons.extend(refills.map(|it| {
        save(text!("Refill: {when}", when = refill_name(it)), it, false).on(it == old.refill)
    }));
    buttons.extend(
        (kind == Writing::Spell)
            .then(|| save(text!("It rolls to hit"), old.refill, !old.is_attack).on(old.is_attack)),
    );
    buttons.extend((serial > 0).then(|| {
        context
            .button(text!("Erase"), Write::Erase(serial))
            .finishing()
    }));
    Dialog {
        title: if serial > 0 {
            typed(&old.name)
        } else {
            add_custom_entry(kind).main.label
        },
        fields,
        buttons,
        ..Dialog::default()
    }
}
