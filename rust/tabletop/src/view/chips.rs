//! Senses and defences.

use kernel::effects::{GrantKind, Granted};
use kernel::text;

use super::*;
use crate::command::Write;

impl Viewer<'_, '_> {
    /// One for each kind, with the widest range and every source.
    pub(super) fn chips(&self) -> Vec<Entry> {
        let granted = [GrantKind::Sense, GrantKind::Defence]
            .into_iter()
            .flat_map(|it| self.sheet.resolved.granted(it));
        let chip = |(name, granted): (&str, &Granted)| {
            let range = (granted.amount > 0).then(|| text!("{feet} ft.", feet = granted.amount));
            let remove = self.sheet.character.has_own_chip(name).then(|| {
                self.button(text!("Remove"), Write::DropChip(name.into()))
                    .to(chip_name(name))
            });
            Entry::new(chip_name(name))
                .value(range.unwrap_or_default())
                .note(Text::join(", ", granted.sources.clone()))
                .with(remove)
        };
        granted.map(chip).collect()
    }
}
