//! Notes, and the features, attacks and spells that are written in by hand.

use kernel::text;

use super::*;
use crate::character::Written;
use crate::command::Write;
use crate::content::Refill;

impl Viewer<'_, '_> {
    pub(super) fn notes(&self) -> Page {
        let mut page = Page::default();
        let mut notes = self.all_written(Writing::Note);
        notes.rotate_right(1);
        for (column, share) in page.iter_mut().zip(notes.chunks(notes.len().div_ceil(3))) {
            column.push(Section::of(text!("Notes"), share.to_vec()));
        }
        page
    }

    /// The last entry adds another.
    pub(super) fn all_written(&self, kind: Writing) -> Vec<Entry> {
        let entry = |it: &Written| Entry {
            body: typed(&it.text),
            ..Entry::opens(typed(&it.name), Topic::Written(kind, it.serial))
                .note(brief(&it.text, 400))
        };
        self.sheet
            .character
            .written
            .iter()
            .filter(|it| it.kind == kind)
            .map(entry)
            .chain([self.add_written(kind)])
            .collect()
    }

    pub(super) fn add_written(&self, kind: Writing) -> Entry {
        let title = match kind {
            Writing::Note => text!("Write a note…"),
            Writing::Feature => text!("Write in a feature…"),
            Writing::Attack => text!("Write in an attack…"),
            Writing::Spell => text!("Write in a spell…"),
        };
        Entry::opens(title, Topic::Written(kind, 0))
    }

    pub(super) fn written(&self, kind: Writing, serial: Serial) -> Dialog {
        let old = self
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
            (kind == Writing::Spell).then(|| {
                save(text!("It rolls to hit"), old.refill, !old.is_attack).on(old.is_attack)
            }),
        );
        buttons.extend((serial > 0).then(|| {
            self.button(text!("Erase"), Write::Erase(serial))
                .finishing()
        }));
        Dialog {
            title: if serial > 0 {
                typed(&old.name)
            } else {
                self.add_written(kind).main.label
            },
            fields,
            buttons,
            ..Dialog::default()
        }
    }
}
