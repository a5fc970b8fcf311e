//! Font roles and tags.

use kernel::style::Tone;

use super::style_writer::{BODY_SIZE, Face, Flat, Kit};

const ON_PAPER: &[(&str, Face, i32, Tone)] = &[
    ("Heading", Face::Title, 30, Tone::Ink),
    ("CardTitle", Face::Title, 19, Tone::Ink),
    ("Score", Face::Title, 38, Tone::Ink),
    ("Narration", Face::Body, 30, Tone::Ink),
    ("NarrationSmall", Face::Body, 23, Tone::Ink),
    ("Body", Face::Body, BODY_SIZE, Tone::Ink),
    ("BodyTroubled", Face::Body, BODY_SIZE, Tone::Chosen),
    ("BodyDim", Face::Accent, BODY_SIZE, Tone::InkMuted),
    ("BodySmall", Face::Body, 17, Tone::Ink),
    ("Accent", Face::Accent, 18, Tone::InkSoft),
    ("Figure", Face::Mono, 17, Tone::Ink),
    ("Note", Face::Body, 16, Tone::InkSoft),
    ("Refusal", Face::Accent, 18, Tone::Chosen),
    ("Mono", Face::Mono, 13, Tone::InkSoft),
    ("SectionLabel", Face::Mono, 14, Tone::InkMuted),
];

const ON_DARK: &[(&str, Face, i32, Tone)] = &[
    ("Display", Face::Title, 120, Tone::Accent),
    ("DisplaySmall", Face::Title, 80, Tone::Accent),
    ("Nameplate", Face::Title, 42, Tone::Text),
    ("DarkHeading", Face::Title, 26, Tone::Text),
    ("DarkTitle", Face::Title, 20, Tone::Accent),
    ("DarkTitleDim", Face::Title, 20, Tone::TextDim),
    ("DarkBody", Face::Body, 22, Tone::Text),
    ("DarkBodySmall", Face::Body, 18, Tone::Text),
    ("DarkAccent", Face::Accent, 22, Tone::TextDim),
    ("DarkMono", Face::Mono, 13, Tone::TextDim),
    ("DarkAccentSmall", Face::Accent, 18, Tone::TextDim),
    ("DarkRefusal", Face::Accent, 18, Tone::Danger),
    ("DarkNote", Face::Body, 16, Tone::TextDim),
    ("DarkNoteUrgent", Face::Body, 16, Tone::Danger),
    ("DarkNoteBright", Face::Body, 16, Tone::Text),
    ("Command", Face::Title, 19, Tone::Text),
    ("CommandDim", Face::Title, 19, Tone::TextDim),
    ("Loot", Face::Title, 30, Tone::Loot),
    ("TitleKicker", Face::Mono, 14, Tone::Accent),
];

pub fn add(kit: &mut Kit) {
    kit.stock("Label")
        .colours(&["font_color"], Tone::Text)
        .constant("line_spacing", 0);
    for &(name, face, size, tone) in ON_PAPER {
        kit.variation(name, "Label")
            .font(face, size)
            .colours(&["font_color"], tone);
    }
    for &(name, face, size, tone) in ON_DARK {
        kit.variation(name, "Label")
            .font(face, size)
            .colours(&["font_color"], tone)
            .colours(&["font_shadow_color"], Tone::TextShadow);
    }
    for (name, fill, ink) in [
        ("ChosenTag", Tone::Chosen, Tone::ChosenText),
        ("PrimaryTag", Tone::Button, Tone::ButtonText),
    ] {
        kit.variation(name, "Label")
            .font(Face::Mono, 12)
            .colours(&["font_color"], ink)
            .boxes(&["normal"], Flat::filled(fill).padding(6.0, 1.0));
    }
}
