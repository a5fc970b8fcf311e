//! Which entries are automated, and which are text only.

use std::fmt::Write;

use kernel::content::{ContentError, Library, Source};
use kernel::text;
use kernel::text::Text;

use super::{Compendium, RULESET};

const KINDS: [&str; 4] = ["features", "feats", "conditions", "magic_items"];
/// Text with one of these seems to change a number, a roll or a resource.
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

/// A text-only entry that seems to do something must say why it doesn't.
pub(super) fn report_unexplained(compendium: &Compendium, library: &mut Library) {
    let mut errors = Vec::new();
    for kind in KINDS {
        for id in library
            .ids(kind)
            .into_iter()
            .filter(|it| !it.contains(':') && !is_covered_elsewhere(compendium, it))
        {
            let Some((_, text, _)) = compendium
                .mechanics(id, kind)
                .filter(|(.., it)| !it.is_automated() && it.manual.is_none())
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
                    .find(|it| text.contains(**it))
                    .map(|it| ContentError::new(format!("{kind}.json"), problem(it)).in_field(id)),
            );
        }
    }
    errors.into_iter().for_each(|it| library.report(it));
}

/// The table in `docs/tabletop-coverage.md`.
pub fn table(base: &Source) -> String {
    let (compendium, library) = (Compendium::from_sources(&[base]).0, RULESET.check(&[base]));
    let mut page = String::from(
        "# What Tabletop automates\n\nGenerated from `content/tabletop` by `cargo xtask content schemas`.\n",
    );
    for kind in KINDS {
        let mut rows = String::new();
        let (mut automated, mut all) = (0, 0);
        for id in library
            .ids(kind)
            .into_iter()
            .filter(|it| !is_covered_elsewhere(&compendium, it))
        {
            let Some((name, _, rules)) = compendium.mechanics(id, kind) else {
                continue;
            };
            let class = compendium
                .features
                .get(id)
                .and_then(|it| compendium.class(it.class.as_ref()?))
                .map(|it| format!(" ({})", it.name));
            let is_automated = rules.is_automated()
                || compendium
                    .items
                    .get(id)
                    .is_some_and(|it| it.scroll.is_some() || it.holds.is_some());
            let standing = match (is_automated, &rules.manual) {
                (true, None) => "automated",
                (true, Some(_)) => "in part",
                (false, _) => "text only",
            };
            (automated, all) = (automated + usize::from(is_automated), all + 1);
            _ = writeln!(
                rows,
                "| {name}{} | {standing} | {} |",
                class.unwrap_or_default(),
                rules.manual.as_deref().unwrap_or_default()
            );
        }
        _ = write!(
            page,
            "\n## `{kind}`\n\n{automated} of {all} are automated, wholly or in part.\n\n| Entry | Is | Left to the player |\n| --- | --- | --- |\n{rows}"
        );
    }
    page
}

/// A heading stands for its variants, and a later step of a feature for the first.
fn is_covered_elsewhere(compendium: &Compendium, id: &str) -> bool {
    let is_idle =
        |it: &super::Feature| (it.is_hidden || it.upgrades.is_some()) && !it.rules.is_automated();
    compendium.features.get(id).is_some_and(is_idle)
        || compendium.items.get(id).is_some_and(|it| it.is_heading)
}
