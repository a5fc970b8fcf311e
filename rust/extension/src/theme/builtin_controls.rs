//! The engine's own controls, so that none shows its default grey.

use kernel::style::Tone;

use super::buttons::focus_ring;
use super::style_writer::{FlatBox, FontRole, ThemeWriter};

/// Styles the built-in controls in the theme.
pub fn add(writer: &mut ThemeWriter) {
    line_edits(writer);
    scroll_bars(writer);
    meters(writer);
    separators(writer);
    popups(writer);
}

fn line_edits(writer: &mut ThemeWriter) {
    let field = FlatBox::filled(Tone::PaperHover)
        .edges(Tone::PaperEdge, [1, 1, 1, 3])
        .padding(14.0, 6.0);
    writer
        .theme_type("LineEdit")
        .font(FontRole::Body, 24)
        .boxes(&["normal"], field)
        .boxes(&["read_only"], field.fill(Tone::PaperInert))
        .boxes(&["focus"], focus_ring())
        .colours(&["font_color", "caret_color"], Tone::Ink)
        .colours(
            &["font_placeholder_color", "font_uneditable_color"],
            Tone::InkMuted,
        )
        .colours(&["font_selected_color"], Tone::ChosenText)
        .colours(&["selection_color"], Tone::Chosen);
    writer
        .variation("SmallEdit", "LineEdit")
        .font(FontRole::Body, 19);
    writer
        .theme_type("TextEdit")
        .font(FontRole::Body, 19)
        .boxes(&["normal", "read_only"], field)
        .boxes(&["focus"], focus_ring())
        .colours(&["font_color", "caret_color"], Tone::Ink)
        .colours(&["font_selected_color"], Tone::ChosenText)
        .colours(&["selection_color"], Tone::Chosen);
    writer
        .variation("MonoEdit", "LineEdit")
        .font(FontRole::Mono, 15);
}

fn scroll_bars(writer: &mut ThemeWriter) {
    let bar = |tone| FlatBox::filled(tone).padding(5.0, 5.0);
    for name in ["VScrollBar", "HScrollBar"] {
        writer
            .theme_type(name)
            .boxes(
                &["scroll", "scroll_focus"],
                FlatBox::clear().padding(5.0, 5.0),
            )
            .boxes(&["grabber"], bar(Tone::PaperEdge))
            .boxes(&["grabber_highlight", "grabber_pressed"], bar(Tone::Chosen));
    }
}

fn meters(writer: &mut ThemeWriter) {
    let bar = |tone| FlatBox::filled(tone).radius(2);
    let background = bar(Tone::Bar).ring(Tone::BarFrame, 1);
    writer
        .theme_type("ProgressBar")
        .boxes(&["background"], background)
        .boxes(&["fill"], bar(Tone::Accent));
    writer
        .variation("DangerMeter", "ProgressBar")
        .boxes(&["fill"], bar(Tone::Danger));
    writer
        .variation("PaperMeter", "ProgressBar")
        .boxes(&["background"], bar(Tone::PaperStain))
        .boxes(&["fill"], bar(Tone::InkSoft));
}

fn separators(writer: &mut ThemeWriter) {
    let rule = |tone| FlatBox::filled(tone).radius(0).padding(0.0, 0.5);
    writer
        .theme_type("HSeparator")
        .boxes(&["separator"], rule(Tone::Divider));
    writer
        .theme_type("VSeparator")
        .boxes(&["separator"], rule(Tone::Divider).padding(0.5, 0.0));
    writer
        .variation("PaperRule", "HSeparator")
        .boxes(&["separator"], rule(Tone::PaperEdge));
}

fn popups(writer: &mut ThemeWriter) {
    let window = FlatBox::filled(Tone::WindowColor)
        .ring(Tone::BarFrameTop, 1)
        .padding(12.0, 8.0);
    writer.theme_type("TooltipPanel").boxes(&["panel"], window);
    writer
        .theme_type("TooltipLabel")
        .font(FontRole::Body, 18)
        .colours(&["font_color"], Tone::Text);
    writer
        .theme_type("PopupMenu")
        .boxes(&["panel"], window)
        .boxes(&["hover"], FlatBox::filled(Tone::Select))
        .colours(&["font_color", "font_hover_color"], Tone::Text)
        .colours(
            &["font_disabled_color", "font_accelerator_color"],
            Tone::TextDim,
        );
}
