//! The battle's rows, pills, pips and bars.

use kernel::style::Tone;

use super::buttons::States;
use super::style_writer::{Face, Flat, Kit};

pub fn add(kit: &mut Kit) {
    let lit = (Flat::filled(Tone::Select), Tone::Text);
    let row = States {
        normal: (Flat::clear(), Tone::Text),
        hover: lit,
        pressed: lit,
        disabled: (Flat::clear(), Tone::TextDim),
    };
    row.dress(kit.variation("MenuRow", "Button").font(Face::Title, 19));

    // A pill's fill and ring are a panel inside it, so that they can fade without its text.
    let round = 30;
    let clear = (Flat::clear().radius(round), Tone::Text);
    let halo = (
        Flat::filled(Tone::BarFrameTop).radius(round).outset(3.0),
        Tone::Text,
    );
    let pill = States {
        normal: clear,
        hover: halo,
        pressed: halo,
        disabled: clear,
    };
    pill.dress(kit.variation("MenuPill", "Button").font(Face::Title, 19));
    kit.stock("MenuPill").boxes(
        &["focus"],
        Flat::clear()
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
        kit.variation(name, "Panel").boxes(
            &["panel"],
            Flat::filled(Tone::WindowColor).ring(ring, 2).radius(round),
        );
    }

    // Hollow as well as of another colour, for the styles that have only one.
    for (name, pip) in [
        ("PipStanding", Flat::filled(Tone::Accent)),
        ("PipBeaten", Flat::clear().ring(Tone::Good, 2)),
    ] {
        kit.variation(name, "Panel")
            .boxes(&["panel"], pip.radius(8));
    }
    kit.variation("GoodMeter", "ProgressBar")
        .boxes(&["fill"], Flat::filled(Tone::Good).radius(2));
    let alarm = Flat::filled(Tone::WindowColor)
        .ring(Tone::Danger, 3)
        .padding(6.0, 6.0);
    kit.variation("DarkTileAlarm", "PanelContainer")
        .boxes(&["panel"], alarm);
}
