//! The back of the sheet: who the character is, and what each feature says.

use std::collections::BTreeMap;

use kernel::text;
use kernel::text::Text;

use super::{print_card, print_group};
use crate::character::{CustomEntryKind, Detail};
use crate::print::{Chapter, Line};
use crate::sheet::EntryOrigin;
use crate::text_helpers::{content_text, verbatim};
use crate::view::ViewContext;
use crate::view::widgets::character::{detail_name, detail_text};
use crate::view::widgets::features::{card_text, has_card};

/// The chapter with the character's story, features and journal.
pub(crate) fn background_chapter(context: &ViewContext) -> Chapter {
    use Detail::*;
    let detail_line = |detail, ruled_lines| {
        let line = print_card(detail_name(detail), detail_text(context, detail));
        Line {
            ruled_lines: if line.prose.is_empty() {
                ruled_lines
            } else {
                0
            },
            ..line
        }
    };
    let story = Line {
        label: Text::default(),
        ..detail_line(Story, 5)
    };
    Chapter {
        title: text!("Background"),
        tiles: Vec::new(),
        picture: context.sheet.character.portrait.clone(),
        columns: [
            vec![
                print_group(
                    text!("Who"),
                    [Player, Campaign, Alignment, Experience, Background]
                        .map(|detail| detail_line(detail, 1)),
                ),
                print_group(
                    text!("Character"),
                    [Appearance, Personality, Ideals, Bonds, Flaws]
                        .map(|detail| detail_line(detail, 3)),
                ),
                print_group(detail_name(Story), [story]),
            ],
            vec![
                print_group(text!("Features"), feature_lines(context)),
                print_group(text!("Magic items"), magic_item_lines(context)),
            ],
            vec![print_group(
                text!("Journal"),
                custom_entry_lines(context, CustomEntryKind::Note),
            )],
        ],
    }
}

/// The full text of each feature.
pub(crate) fn feature_lines(context: &ViewContext) -> Vec<Line> {
    let cards = context
        .sheet
        .owned_entries
        .iter()
        .filter(|entry| has_card(context, entry))
        .map(|entry| card_text(context, entry));
    cards
        .filter(|(_, text)| !text.is_empty())
        .map(|(name, text)| print_card(name, text))
        .chain(custom_entry_lines(context, CustomEntryKind::Feature))
        .collect()
}

/// The full text of the magic items that are in effect. The others are only listed with the
/// equipment.
fn magic_item_lines(context: &ViewContext) -> Vec<Line> {
    let items = context.sheet.owned_entries.iter().filter(|entry| {
        matches!(
            entry.origin,
            EntryOrigin::Item(_) | EntryOrigin::Consumable(_)
        )
    });
    BTreeMap::from_iter(items.map(|entry| (entry.name, entry)))
        .into_values()
        .map(|entry| print_card(entry.title(), content_text(entry.text)))
        .collect()
}

fn custom_entry_lines(context: &ViewContext, kind: CustomEntryKind) -> impl Iterator<Item = Line> {
    context
        .sheet
        .character
        .written
        .iter()
        .filter(move |entry| entry.kind == kind)
        .map(|entry| print_card(verbatim(&entry.name), verbatim(&entry.text)))
}
