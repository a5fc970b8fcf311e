//! Checks that an entry which seems to change a number is automated, or says why it is not.

use kernel::content::{ContentError, Library};
use kernel::text;
use kernel::text::Text;

use super::Compendium;

/// The kinds of entry that must either be automated or say why they are not.
pub const AUDITED_KINDS: [&str; 4] = ["features", "feats", "conditions", "magic_items"];
/// A text that contains one of these probably changes a number, a roll or a resource.
const MECHANICAL_PHRASES: [&str; 9] = [
    "bonus",
    "resistance",
    "advantage",
    "short rest",
    "long rest",
    "next dawn",
    "at dawn",
    "charges",
    "per day",
];

/// Reports each entry that seems to have an effect, but has neither mechanics nor a `manual`
/// reason.
pub(super) fn report_unexplained(compendium: &Compendium, library: &mut Library) {
    let mut errors = Vec::new();
    for kind in AUDITED_KINDS {
        for id in library
            .ids(kind)
            .into_iter()
            .filter(|id| !id.contains(':') && !compendium.is_covered_elsewhere(id))
        {
            let Some((_, text, _)) = compendium
                .mechanics(id, kind)
                .filter(|(.., rules)| !rules.is_automated() && rules.manual.is_none())
            else {
                continue;
            };
            let text = text.to_lowercase();
            let problem = |sign| {
                text!(
                    "mentions \"{sign}\", and has neither mechanics nor a `manual` reason",
                    sign = Text::plain(sign)
                )
            };
            errors.extend(
                MECHANICAL_PHRASES
                    .iter()
                    .find(|phrase| text.contains(**phrase))
                    .map(|phrase| {
                        ContentError::new(format!("{kind}.json"), problem(phrase)).in_field(id)
                    }),
            );
        }
    }
    errors.into_iter().for_each(|error| library.report(error));
}

impl Compendium {
    /// Whether another entry carries the mechanics of this one. The variants of a heading do, and so
    /// does the first step of a feature that improves with level.
    pub fn is_covered_elsewhere(&self, id: &str) -> bool {
        let is_later_step = |feature: &super::Feature| {
            (feature.is_hidden || feature.upgrades.is_some()) && !feature.rules.is_automated()
        };
        self.features.get(id).is_some_and(is_later_step)
            || self.items.get(id).is_some_and(|item| item.is_heading)
    }
}
