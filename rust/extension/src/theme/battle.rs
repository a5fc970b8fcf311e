//! The battle's rows, pills, pips and bars.

use kernel::style::Tone;

use super::buttons::ButtonStyles;
use super::style_writer::{FlatBox, FontRole, ThemeWriter};

/// Adds the battle screen's variations to the theme.
pub fn add(writer: &mut ThemeWriter) {
    let lit = (FlatBox::filled(Tone::Select), Tone::Text);
    let row = ButtonStyles {
        normal: (FlatBox::clear(), Tone::Text),
        hover: lit,
        pressed: lit,
        disabled: (FlatBox::clear(), Tone::TextDim),
    };
    row.apply_to(
        writer
            .variation("MenuRow", "Button")
            .font(FontRole::Title, 19),
    );

    // A pill's fill and ring are a panel inside it, so that they can fade without its text.
    let round = 30;
    let clear = (FlatBox::clear().radius(round), Tone::Text);
    let halo = (
        FlatBox::filled(Tone::BarFrameTop).radius(round).outset(3.0),
        Tone::Text,
    );
    let pill = ButtonStyles {
        normal: clear,
        hover: halo,
        pressed: halo,
        disabled: clear,
    };
    pill.apply_to(
        writer
            .variation("MenuPill", "Button")
            .font(FontRole::Title, 19),
    );
    writer.theme_type("MenuPill").boxes(
        &["focus"],
        FlatBox::clear()
            .ring(Tone::Text, 3)
            .radius(round + 5)
            .outset(5.0),
    );
    for (name, ring) in [
        ("Pill", Tone::BarFrameTop),
        ("PillAccent", Tone::Accent),
        ("PillGood", Tone::Good),
        ("PillDanger", Tone::Danger),
    ] {
        writer.variation(name, "Panel").boxes(
            &["panel"],
            FlatBox::filled(Tone::WindowColor)
                .ring(ring, 2)
                .radius(round),
        );
    }

    // Hollow as well as of another colour, for the styles that have only one.
    for (name, pip) in [
        ("PipStanding", FlatBox::filled(Tone::Accent)),
        ("PipBeaten", FlatBox::clear().ring(Tone::Good, 2)),
    ] {
        writer
            .variation(name, "Panel")
            .boxes(&["panel"], pip.radius(8));
    }
    writer
        .variation("GoodMeter", "ProgressBar")
        .boxes(&["fill"], FlatBox::filled(Tone::Good).radius(2));
    let alarm = FlatBox::filled(Tone::WindowColor)
        .ring(Tone::Danger, 3)
        .padding(6.0, 6.0);
    writer
        .variation("DarkTileAlarm", "PanelContainer")
        .boxes(&["panel"], alarm);
}
