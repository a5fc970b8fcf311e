//! The log of rolls, and the look of the dice.

use kernel::text;

use super::*;
use crate::character::Roll;
use crate::command::Write;
use crate::content::Look;

pub fn roll_entry(roll: &Roll) -> Entry {
    let title = dotted(
        [typed(&roll.label)]
            .into_iter()
            .chain(roll.is_critical.then(|| text!("critical"))),
    );
    Entry::new(title)
        .value(roll.throw.total)
        .note(brief(&roll.throw.working, 120))
        .described(typed(&format!(
            "{}: {}",
            roll.expression, roll.throw.working
        )))
}

impl Viewer<'_, '_> {
    pub(super) fn looks(&self) -> Picker {
        let entry = |it: &Look| {
            self.button(words(&it.name), Write::Dice(it.id.clone()))
                .on(self.sheet.look() == Some(it))
                .into()
        };
        Picker {
            title: text!("Your dice"),
            entries: self.sheet.compendium.looks.iter().map(entry).collect(),
            ..Picker::default()
        }
    }

    pub(super) fn log(&self) -> Picker {
        Picker {
            title: text!("Rolls"),
            kicker: text!("Newest first"),
            entries: self
                .sheet
                .character
                .log
                .iter()
                .rev()
                .map(roll_entry)
                .collect(),
        }
    }
}
