//! Generates `docs/tabletop-coverage.md`, which lists the entries that are automated.

use std::fmt::Write;

use kernel::content::ContentSource;
use starmarch_tabletop::content::{AUDITED_KINDS, Compendium, RULESET};

/// The text of the page, for the rules in `base`.
pub fn table(base: &ContentSource) -> String {
    let (compendium, library) = (Compendium::from_sources(&[base]).0, RULESET.check(&[base]));
    let mut page = String::from(
        "# What Tabletop automates\n\nGenerated from `content/tabletop` by `cargo xtask content schemas`.\n",
    );
    for kind in AUDITED_KINDS {
        let mut rows = String::new();
        let (mut automated, mut all) = (0, 0);
        for id in library
            .ids(kind)
            .into_iter()
            .filter(|id| !compendium.is_covered_elsewhere(id))
        {
            let Some((name, _, rules)) = compendium.mechanics(id, kind) else {
                continue;
            };
            let class = compendium
                .features
                .get(id)
                .and_then(|feature| compendium.class(feature.class.as_ref()?))
                .map(|class| format!(" ({})", class.name));
            let is_automated = rules.is_automated()
                || compendium
                    .items
                    .get(id)
                    .is_some_and(|item| item.scroll.is_some() || item.holds.is_some());
            let status = match (is_automated, &rules.manual) {
                (true, None) => "automated",
                (true, Some(_)) => "in part",
                (false, _) => "text only",
            };
            (automated, all) = (automated + usize::from(is_automated), all + 1);
            _ = writeln!(
                rows,
                "| {name}{} | {status} | {} |",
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
