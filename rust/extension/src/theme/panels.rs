//! Backgrounds, cards and windows.

use kernel::style::Tone;

use super::buttons::focus_ring;
use super::ring_frame::RingFrame;
use super::style_writer::{FlatBox, ThemeWriter};

/// Adds every panel variation to the theme.
pub fn add(writer: &mut ThemeWriter) {
    // Shaders lay the second of each pair over the first, so they need no colours of their own.
    for (name, tone) in [
        ("PaperGround", Tone::Paper),
        ("PaperStain", Tone::PaperStain),
        ("PageGround", Tone::PageColor),
        ("PageGlow", Tone::Page),
        ("Starlight", Tone::Text),
        ("Gilding", Tone::Accent),
        ("Scrim", Tone::TextShadow),
    ] {
        writer
            .variation(name, "Panel")
            .boxes(&["panel"], FlatBox::filled(tone).radius(0));
    }

    let card = FlatBox::filled(Tone::PaperCard)
        .ring(Tone::PaperEdge, 1)
        .padding(12.0, 8.0);
    let dark = FlatBox::filled(Tone::WindowColor).ring(Tone::BarFrame, 1);
    for (name, flat) in [
        ("Bare", FlatBox::clear()),
        ("ParchmentCard", card),
        ("PrimaryCard", card.ring(Tone::Primary, 2)),
        ("ItemTileEmpty", card.fill(Tone::PaperInert)),
        ("DarkPanel", dark.padding(20.0, 16.0)),
        ("DarkChip", dark.padding(14.0, 6.0)),
        ("DarkTile", dark.padding(6.0, 6.0)),
        (
            "DarkTilePrimary",
            dark.padding(6.0, 6.0).ring(Tone::Accent, 2),
        ),
    ] {
        writer
            .variation(name, "PanelContainer")
            .boxes(&["panel"], flat);
    }

    let window = RingFrame::around(writer, Tone::WindowColor, 18.0).upcast();
    writer
        .variation("FramedWindow", "PanelContainer")
        .stylebox("panel", &window);
    writer.theme_type("Readout").boxes(&["focus"], focus_ring());
}
