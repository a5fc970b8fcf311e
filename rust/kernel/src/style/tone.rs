//! The colour tokens that every style sets.

use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

/// A colour by its role. Its name is `kebab-case` in a style file and `snake_case` in a theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Tone {
    /// Text on the page, in a window and on a bar.
    Text,
    TextDim,
    /// What is primary, on dark grounds.
    Accent,
    TextShadow,
    /// The glow that lies over `PageColor`.
    Page,
    /// The ground behind everything.
    PageColor,
    /// The lit part of a window, and a hovered control in one.
    Window,
    WindowColor,
    Bar,
    BarFrame,
    BarFrameTop,
    Divider,
    /// Behind what is chosen, on dark grounds.
    Select,
    /// Success and healing.
    Good,
    /// Harm, urgency and refusal.
    Danger,
    /// Ore and plunder. It is gold in every style.
    Loot,
    /// A confirm button's fill.
    Button,
    /// A confirm button's hard shadow.
    ButtonEdge,
    ButtonHover,
    ButtonText,
    /// The ground of a sheet.
    Paper,
    /// The darkest that the paper's texture gets.
    PaperStain,
    /// A card lying on the paper.
    PaperCard,
    PaperHover,
    /// A control on paper that can't be used.
    PaperInert,
    PaperEdge,
    Ink,
    InkSoft,
    InkMuted,
    /// What is chosen, and refusals, on paper.
    Chosen,
    /// Text on `Chosen`.
    ChosenText,
    /// What is primary, on paper.
    Primary,
    /// This and the next five tell the kinds of planet apart.
    HueSand,
    HueFrost,
    HueMoss,
    HueEmber,
    HueTide,
    HueDusk,
}

impl Tone {
    /// Lists every tone.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// Returns its `snake_case` name in a theme.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns its `kebab-case` name in a style file.
    pub fn token(self) -> String {
        self.name().replace('_', "-")
    }

    /// Returns the backgrounds that text in this colour is drawn on. It must reach 4.5:1 against
    /// each.
    pub(super) fn backgrounds(self) -> &'static [Tone] {
        use Tone::*;
        match self {
            Text | TextDim | Accent | Good | Danger | Loot => {
                &[Page, PageColor, Window, WindowColor, Bar, Select]
            }
            Ink | InkSoft | InkMuted | Chosen => {
                &[Paper, PaperStain, PaperCard, PaperHover, PaperInert]
            }
            HueSand | HueFrost | HueMoss | HueEmber | HueTide | HueDusk => &[PageColor],
            ButtonText => &[Button, ButtonHover],
            ChosenText => &[Chosen],
            _ => &[],
        }
    }
}
