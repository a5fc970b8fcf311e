//! The engine's own controls, so that none shows its default grey.

use kernel::style::Tone;

use super::buttons::focus_ring;
use super::style_writer::{Face, Flat, Kit};

pub fn add(kit: &mut Kit) {
    line_edits(kit);
    scroll_bars(kit);
    meters(kit);
    rules(kit);
    popups(kit);
}

fn line_edits(kit: &mut Kit) {
    let field = Flat::filled(Tone::PaperHover)
        .edges(Tone::PaperEdge, [1, 1, 1, 3])
        .padding(14.0, 6.0);
    kit.stock("LineEdit")
        .font(Face::Body, 24)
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
    kit.variation("SmallEdit", "LineEdit").font(Face::Body, 19);
    kit.stock("TextEdit")
        .font(Face::Body, 19)
        .boxes(&["normal", "read_only"], field)
        .boxes(&["focus"], focus_ring())
        .colours(&["font_color", "caret_color"], Tone::Ink)
        .colours(&["font_selected_color"], Tone::ChosenText)
        .colours(&["selection_color"], Tone::Chosen);
    kit.variation("MonoEdit", "LineEdit").font(Face::Mono, 15);
}

fn scroll_bars(kit: &mut Kit) {
    let bar = |tone| Flat::filled(tone).padding(5.0, 5.0);
    for name in ["VScrollBar", "HScrollBar"] {
        kit.stock(name)
            .boxes(&["scroll", "scroll_focus"], Flat::clear().padding(5.0, 5.0))
            .boxes(&["grabber"], bar(Tone::PaperEdge))
            .boxes(&["grabber_highlight", "grabber_pressed"], bar(Tone::Chosen));
    }
}

fn meters(kit: &mut Kit) {
    let bar = |tone| Flat::filled(tone).radius(2);
    let trough = bar(Tone::Bar).ring(Tone::BarFrame, 1);
    kit.stock("ProgressBar")
        .boxes(&["background"], trough)
        .boxes(&["fill"], bar(Tone::Accent));
    kit.variation("DangerMeter", "ProgressBar")
        .boxes(&["fill"], bar(Tone::Danger));
    kit.variation("PaperMeter", "ProgressBar")
        .boxes(&["background"], bar(Tone::PaperStain))
        .boxes(&["fill"], bar(Tone::InkSoft));
}

fn rules(kit: &mut Kit) {
    let rule = |tone| Flat::filled(tone).radius(0).padding(0.0, 0.5);
    kit.stock("HSeparator")
        .boxes(&["separator"], rule(Tone::Divider));
    kit.variation("PaperRule", "HSeparator")
        .boxes(&["separator"], rule(Tone::PaperEdge));
}

fn popups(kit: &mut Kit) {
    let window = Flat::filled(Tone::WindowColor)
        .ring(Tone::BarFrameTop, 1)
        .padding(12.0, 8.0);
    kit.stock("TooltipPanel").boxes(&["panel"], window);
    kit.stock("TooltipLabel")
        .font(Face::Body, 18)
        .colours(&["font_color"], Tone::Text);
    kit.stock("PopupMenu")
        .boxes(&["panel"], window)
        .boxes(&["hover"], Flat::filled(Tone::Select))
        .colours(&["font_color", "font_hover_color"], Tone::Text)
        .colours(
            &["font_disabled_color", "font_accelerator_color"],
            Tone::TextDim,
        );
}
