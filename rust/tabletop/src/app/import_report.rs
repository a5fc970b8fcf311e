//! The dialog that follows an import.

use kernel::text;
use kernel::text::Text;

use crate::view::Dialog;

/// How much of an imported file was found in the rules.
#[derive(Default)]
pub(super) struct ImportReport {
    pub matched: usize,
    pub warnings: Vec<Text>,
}

impl ImportReport {
    pub(super) fn dialog(&self) -> Dialog {
        let Self { matched, warnings } = self;
        let text = if warnings.is_empty() {
            text!("Everything was found in the rules, and every number agrees.")
        } else {
            Text::join("\n", warnings.clone())
        };
        Dialog {
            title: text!("Imported"),
            subtitle: text!(
                "matched: {matched} · to look at: {kept}",
                matched = *matched,
                kept = warnings.len()
            ),
            text,
            ..Dialog::default()
        }
    }
}
