//! Buttons, each with a look for every state.

use kernel::style::Tone;

use super::style_writer::{Face, Flat, Kit, Skin};

/// The box and the text tone of one state.
type Look = (Flat, Tone);

pub struct States {
    pub normal: Look,
    pub hover: Look,
    pub pressed: Look,
    pub disabled: Look,
}

/// A dark ring in a bright glow, so that it shows on paper and on the night alike.
pub fn focus_ring() -> Flat {
    Flat::clear()
        .ring(Tone::Ink, 2)
        .glow(Tone::Accent, 4)
        .outset(3.0)
}

pub fn add(kit: &mut Kit) {
    let dark = Flat::filled(Tone::WindowColor)
        .ring(Tone::BarFrame, 1)
        .padding(18.0, 8.0);
    let on_dark = States {
        normal: (dark, Tone::Text),
        hover: (dark.fill(Tone::Window).ring(Tone::Accent, 1), Tone::Accent),
        pressed: (dark.fill(Tone::Select).ring(Tone::Accent, 1), Tone::Text),
        disabled: (dark.fill(Tone::Bar).ring(Tone::Window, 1), Tone::TextDim),
    };
    on_dark.dress(kit.stock("Button").font(Face::Title, 19));

    on_dark.dress(
        kit.variation("DarkStepButton", "Button")
            .font(Face::Mono, 22),
    );

    let paper = Flat::filled(Tone::PaperCard)
        .ring(Tone::PaperEdge, 1)
        .padding(14.0, 6.0);
    let inert = (
        paper.fill(Tone::PaperInert).ring(Tone::PaperStain, 1),
        Tone::InkMuted,
    );
    let hover = (paper.fill(Tone::PaperHover).ring(Tone::Ink, 1), Tone::Ink);

    let chunky = paper
        .fill(Tone::Button)
        .edges(Tone::ButtonEdge, [1, 1, 1, 5])
        .padding(26.0, 10.0);
    let primary = States {
        normal: (chunky, Tone::ButtonText),
        hover: (chunky.fill(Tone::ButtonHover), Tone::ButtonText),
        pressed: (
            chunky.edges(Tone::ButtonEdge, [1, 4, 1, 1]),
            Tone::ButtonText,
        ),
        disabled: (
            chunky.fill(Tone::PaperInert).ring(Tone::PaperEdge, 1),
            Tone::InkMuted,
        ),
    };
    primary.dress(kit.variation("PrimaryCTA", "Button").font(Face::Title, 22));

    let disabled = (
        chunky.fill(Tone::Bar).ring(Tone::BarFrame, 1),
        Tone::TextDim,
    );
    States {
        disabled,
        ..primary
    }
    .dress(kit.variation("DarkCTA", "Button").font(Face::Title, 22));

    let parchment = States {
        normal: (paper, Tone::Ink),
        hover,
        pressed: (paper.fill(Tone::PaperStain).ring(Tone::Ink, 1), Tone::Ink),
        disabled: inert,
    };
    parchment.dress(
        kit.variation("ParchmentButton", "Button")
            .font(Face::Title, 16),
    );
    parchment.dress(kit.variation("StepButton", "Button").font(Face::Mono, 22));

    let card = States {
        pressed: (
            paper.fill(Tone::PaperHover).ring(Tone::Chosen, 3),
            Tone::Ink,
        ),
        ..parchment
    };
    card.dress(kit.variation("SelectCard", "Button").font(Face::Body, 19));

    let line = |(flat, tone): Look| (flat.edges(Tone::PaperStain, [0, 0, 0, 1]).radius(0), tone);
    let row = States {
        normal: line(parchment.normal),
        hover: line(hover),
        ..parchment
    };
    row.dress(kit.variation("LedgerRow", "Button").font(Face::Body, 19));
    let tab = States {
        pressed: (
            paper.fill(Tone::Chosen).ring(Tone::Chosen, 1),
            Tone::ChosenText,
        ),
        ..parchment
    };
    tab.dress(kit.variation("PageTab", "Button").font(Face::Title, 16));

    tab.dress(kit.variation("SmallTab", "Button").font(Face::Mono, 14));
    let pill = |(flat, tone): Look| (flat.radius(kit.style.radius * 6), tone);
    let chip = States {
        normal: pill((paper, Tone::Ink)),
        hover: pill(hover),
        pressed: pill((
            paper.fill(Tone::Chosen).ring(Tone::Chosen, 1),
            Tone::ChosenText,
        )),
        disabled: pill(inert),
    };
    chip.dress(kit.variation("SkillChip", "Button").font(Face::Body, 19));
}

impl States {
    pub fn dress(&self, skin: Skin) {
        let state = |skin, names: &[&str], tints: &[&str], (flat, tone): Look| {
            let colours: Vec<_> = tints
                .iter()
                .flat_map(|tint| [format!("font_{tint}_color"), format!("icon_{tint}_color")])
                .map(|item| item.replace("font_normal", "font"))
                .collect();
            let colours: Vec<_> = colours.iter().map(String::as_str).collect();
            Skin::boxes(skin, names, flat).colours(&colours, tone)
        };
        let pressed = ["pressed", "hover_pressed"];
        let skin = state(skin, &["normal"], &["normal", "focus"], self.normal);
        let skin = state(skin, &["hover"], &["hover"], self.hover);
        let skin = state(skin, &pressed, &pressed, self.pressed);
        state(skin, &["disabled"], &["disabled"], self.disabled)
            .boxes(&["focus"], focus_ring())
            .constant("icon_max_width", 22)
            .constant("h_separation", 8);
    }
}
