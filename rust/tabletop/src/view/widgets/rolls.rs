//! The row for a roll.

use kernel::text;

use super::entry::Entry;
use crate::character::Roll;
use crate::text_helpers::{brief, dotted, typed};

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
