//! The row for a roll.

use kernel::text;

use super::entry::Entry;
use crate::character::Roll;
use crate::text_helpers::{join_with_dots, shortened, verbatim};

/// The row that shows a roll and its working.
pub fn roll_entry(roll: &Roll) -> Entry {
    let title = join_with_dots(
        [verbatim(&roll.label)]
            .into_iter()
            .chain(roll.is_critical.then(|| text!("critical"))),
    );
    Entry::new(title)
        .value(roll.throw.total)
        .note(shortened(&roll.throw.working, 120))
        .with_description(verbatim(&format!(
            "{}: {}",
            roll.expression, roll.throw.working
        )))
}
