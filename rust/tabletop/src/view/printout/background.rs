//! The back of the sheet: who the character is, and what each feature says.

use std::collections::BTreeMap;

use kernel::text;

use super::{card, group};
use crate::print::{Chapter, Line};
use crate::sheet::Origin;
use crate::view::story::detail_name;
use crate::view::*;

impl Viewer<'_, '_> {
    pub(super) fn printed_background(&self) -> Chapter {
        use Detail::*;
        let told = |detail, rulings| {
            let line = card(detail_name(detail), self.detail_text(detail));
            Line {
                rulings: if line.prose.is_empty() { rulings } else { 0 },
                ..line
            }
        };
        let story = Line {
            label: Text::default(),
            ..told(Story, 5)
        };
        Chapter {
            title: text!("Background"),
            tiles: Vec::new(),
            picture: self.sheet.character.portrait.clone(),
            columns: [
                vec![
                    group(
                        text!("Who"),
                        [Player, Campaign, Alignment, Experience, Background].map(|it| told(it, 1)),
                    ),
                    group(
                        text!("Character"),
                        [Appearance, Personality, Ideals, Bonds, Flaws].map(|it| told(it, 3)),
                    ),
                    group(detail_name(Story), [story]),
                ],
                vec![
                    group(text!("Features"), self.printed_features()),
                    group(text!("Magic items"), self.printed_magic()),
                ],
                vec![group(text!("Journal"), self.printed_writing(Writing::Note))],
            ],
        }
    }

    pub(super) fn printed_features(&self) -> Vec<Line> {
        let cards = self
            .sheet
            .gains
            .iter()
            .filter(|it| self.has_card(it))
            .map(|it| self.card_words(it));
        cards
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, text)| card(name, text))
            .chain(self.printed_writing(Writing::Feature))
            .collect()
    }

    /// What is in effect. The rest is only listed.
    fn printed_magic(&self) -> Vec<Line> {
        let items = self
            .sheet
            .gains
            .iter()
            .filter(|it| matches!(it.origin, Origin::Item(_) | Origin::Consumable(_)));
        BTreeMap::from_iter(items.map(|it| (it.name, it)))
            .into_values()
            .map(|it| card(it.title(), words(it.text)))
            .collect()
    }

    fn printed_writing(&self, kind: Writing) -> impl Iterator<Item = Line> {
        self.sheet
            .character
            .written
            .iter()
            .filter(move |it| it.kind == kind)
            .map(|it| card(typed(&it.name), typed(&it.text)))
    }
}
