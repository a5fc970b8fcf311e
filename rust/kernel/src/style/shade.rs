//! Light or dark paper, in any style.

use serde::{Deserialize, Serialize};

use super::{Style, Tone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shade {
    Light,
    Dark,
}

/// Each tone of paper, with the tone of a window that can stand in for it and still be read.
const STAND_INS: [(Tone, Tone); 12] = [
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
    /// The paper is the first of the right shade among its own, its windows, and those two of `fallback`.
    pub fn shaded(mut self, shade: Shade, fallback: &Self) -> Self {
        let papers = [&self, fallback].map(|style| {
            [
                STAND_INS.map(|(own, _)| style.colour(own)),
                STAND_INS.map(|(_, other)| style.colour(other)),
            ]
        });
        let paper = papers
            .into_iter()
            .flatten()
            .find(|[ground, ..]| ground.is_dark() == (shade == Shade::Dark));
        for ((tone, _), colour) in STAND_INS.into_iter().zip(paper.into_iter().flatten()) {
            self.colours[tone as usize] = colour;
        }
        self
    }
}
