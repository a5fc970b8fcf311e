//! Switches a style's paper between light and dark.

use serde::{Deserialize, Serialize};

use super::{Style, Tone};

/// Whether the paper of a sheet is light or dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shade {
    Light,
    Dark,
}

/// Each paper colour, with the window colour that can replace it and stay readable.
const PAPER_SUBSTITUTES: [(Tone, Tone); 12] = [
    (Tone::Paper, Tone::Bar),
    (Tone::PaperStain, Tone::WindowColor),
    (Tone::PaperCard, Tone::Page),
    (Tone::PaperHover, Tone::Window),
    (Tone::PaperInert, Tone::PageColor),
    (Tone::PaperEdge, Tone::BarFrame),
    (Tone::Ink, Tone::Text),
    (Tone::InkSoft, Tone::TextDim),
    (Tone::InkMuted, Tone::TextDim),
    (Tone::Chosen, Tone::Accent),
    (Tone::ChosenText, Tone::PageColor),
    (Tone::Primary, Tone::Accent),
];

impl Style {
    /// Returns the style with light or dark paper. It uses the first of these that has the right
    /// shade: its own paper, its window colours, the paper of `fallback`, and the window colours of
    /// `fallback`.
    pub fn shaded(mut self, shade: Shade, fallback: &Self) -> Self {
        let papers = [&self, fallback].map(|style| {
            [
                PAPER_SUBSTITUTES.map(|(own, _)| style.colour(own)),
                PAPER_SUBSTITUTES.map(|(_, other)| style.colour(other)),
            ]
        });
        let paper = papers
            .into_iter()
            .flatten()
            .find(|[ground, ..]| ground.is_dark() == (shade == Shade::Dark));
        for ((tone, _), colour) in PAPER_SUBSTITUTES
            .into_iter()
            .zip(paper.into_iter().flatten())
        {
            self.colours[tone as usize] = colour;
        }
        self
    }
}
