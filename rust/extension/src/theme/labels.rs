//! Font roles and tags.

use kernel::style::Tone;

use super::style_writer::{BODY_SIZE, FlatBox, FontRole, ThemeWriter};

const ON_PAPER: &[(&str, FontRole, i32, Tone)] = &[
    ("Heading", FontRole::Title, 30, Tone::Ink),
    ("CardTitle", FontRole::Title, 19, Tone::Ink),
    ("Score", FontRole::Title, 38, Tone::Ink),
    ("Narration", FontRole::Body, 30, Tone::Ink),
    ("NarrationSmall", FontRole::Body, 23, Tone::Ink),
    ("Body", FontRole::Body, BODY_SIZE, Tone::Ink),
    ("BodyTroubled", FontRole::Body, BODY_SIZE, Tone::Chosen),
    ("BodyDim", FontRole::Accent, BODY_SIZE, Tone::InkMuted),
    ("BodySmall", FontRole::Body, 17, Tone::Ink),
    ("BodySmallTroubled", FontRole::Body, 17, Tone::Chosen),
    ("Accent", FontRole::Accent, 18, Tone::InkSoft),
    ("Figure", FontRole::Mono, 17, Tone::Ink),
    ("Note", FontRole::Body, 16, Tone::InkSoft),
    ("Refusal", FontRole::Accent, 18, Tone::Chosen),
    ("Mono", FontRole::Mono, 13, Tone::InkSoft),
    ("SectionLabel", FontRole::Mono, 14, Tone::InkMuted),
];

const ON_DARK: &[(&str, FontRole, i32, Tone)] = &[
    ("Display", FontRole::Title, 120, Tone::Accent),
    ("DisplaySmall", FontRole::Title, 80, Tone::Accent),
    ("Nameplate", FontRole::Title, 42, Tone::Text),
    ("DarkHeading", FontRole::Title, 26, Tone::Text),
    ("DarkTitle", FontRole::Title, 20, Tone::Accent),
    ("DarkTitleDim", FontRole::Title, 20, Tone::TextDim),
    ("DarkNarration", FontRole::Body, 28, Tone::Text),
    ("DarkBody", FontRole::Body, 22, Tone::Text),
    ("DarkBodySmall", FontRole::Body, 18, Tone::Text),
    ("DarkAccent", FontRole::Accent, 22, Tone::TextDim),
    ("DarkMono", FontRole::Mono, 13, Tone::TextDim),
    ("DarkAccentSmall", FontRole::Accent, 18, Tone::TextDim),
    ("DarkRefusal", FontRole::Accent, 18, Tone::Danger),
    ("DarkNote", FontRole::Body, 16, Tone::TextDim),
    ("DarkNoteUrgent", FontRole::Body, 16, Tone::Danger),
    ("DarkNoteBright", FontRole::Body, 16, Tone::Text),
    ("Command", FontRole::Title, 19, Tone::Text),
    ("CommandDim", FontRole::Title, 19, Tone::TextDim),
    ("Loot", FontRole::Title, 30, Tone::Loot),
    ("TitleKicker", FontRole::Mono, 14, Tone::Accent),
];

/// Adds every label variation to the theme.
pub fn add(writer: &mut ThemeWriter) {
    writer
        .theme_type("Label")
        .colours(&["font_color"], Tone::Text)
        .constant("line_spacing", 0);
    for &(name, role, size, tone) in ON_PAPER {
        writer
            .variation(name, "Label")
            .font(role, size)
            .colours(&["font_color"], tone);
    }
    for &(name, role, size, tone) in ON_DARK {
        writer
            .variation(name, "Label")
            .font(role, size)
            .colours(&["font_color"], tone)
            .colours(&["font_shadow_color"], Tone::TextShadow);
    }
    for (name, fill, ink) in [
        ("ChosenTag", Tone::Chosen, Tone::ChosenText),
        ("PrimaryTag", Tone::Button, Tone::ButtonText),
    ] {
        writer
            .variation(name, "Label")
            .font(FontRole::Mono, 12)
            .colours(&["font_color"], ink)
            .boxes(&["normal"], FlatBox::filled(fill).padding(6.0, 1.0));
    }
}
