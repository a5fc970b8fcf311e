//! The dice tray.

use godot::classes::{BoxContainer, Button, Control, LineEdit};
use godot::prelude::*;
use kernel::effects::Edge;
use kernel::text;
use kernel::text::Text;
use tabletop::character::{Character, Side};
use tabletop::command::{Throwing, Write};
use tabletop::view::{Entry, Intent, Topic, roll_entry};

use super::TabletopScreen;
use super::button_intents::Wires;
use super::entry::EntryParts;
use crate::boundary::parts::parts;
use crate::ui::bind;

const DICE: [u8; 7] = [4, 6, 8, 10, 12, 20, 100];
const WIDTH_AT_A_SIDE: f32 = 180.0;

parts! {
    pub struct Tray {
        pub root: Gd<Control> = ".",
        dice: [Gd<Button>; DICE.len()] = "Die",
        expression: Gd<LineEdit> = "Expression",
        advantage: Gd<Button> = "Advantage",
        disadvantage: Gd<Button> = "Disadvantage",
        pub last: EntryParts = "Last",
        dock: Gd<Button> = "Dock",
    }
}

impl Tray {
    pub fn wire(&self, screen: &Gd<TabletopScreen>) {
        for (button, edge) in [
            (&self.advantage, Edge::Advantage),
            (&self.disadvantage, Edge::Disadvantage),
        ] {
            bind::on_press(button, screen, move |screen| screen.tilt(edge));
        }
        let submitted = self.expression.signals().text_submitted();
        submitted.connect_other(screen, |screen: &mut TabletopScreen, typed: GString| {
            screen.follow(roll(typed.to_string()))
        });
    }

    /// From the page beside it.
    pub fn width_taken(&self) -> f32 {
        if self.root.is_visible() {
            self.root.get_custom_minimum_size().x
        } else {
            0.0
        }
    }

    pub fn bind(
        &self,
        character: &Character,
        edge: Option<Edge>,
        is_rolling: bool,
        wires: &mut Wires,
    ) {
        for (button, sides) in self.dice.iter().zip(DICE) {
            wires.mean(button, Some(roll(Throwing::plain_die(sides, edge))));
        }
        self.advantage
            .clone()
            .set_pressed_no_signal(edge == Some(Edge::Advantage));
        self.disadvantage
            .clone()
            .set_pressed_no_signal(edge == Some(Edge::Disadvantage));
        let mut last = match character.log.last() {
            None => Entry::new(text!("No rolls yet")),
            Some(roll) if is_rolling => {
                Entry::new(Text::verbatim(&roll.label)).note(Text::verbatim(&roll.expression))
            }
            Some(roll) => roll_entry(roll),
        };
        (last.main.intent, last.main.purpose) = (
            Some(Intent::Open(Topic::Log)),
            Text::join(" ", [last.main.purpose, text!("Choose for the log.")]),
        );
        self.last.bind(&last, wires);
        let (is_across, is_first, next) = match character.tray {
            Side::Bottom => (true, false, Side::Left),
            Side::Left => (false, true, Side::Top),
            Side::Top => (true, true, Side::Right),
            Side::Right => (false, false, Side::Bottom),
        };
        wires.mean(&self.dock, Some(Intent::Do(Write::Tray(next).into())));
        self.root.clone().set_custom_minimum_size(Vector2::new(
            if is_across { 0.0 } else { WIDTH_AT_A_SIDE },
            0.0,
        ));
        if let Some(Ok(mut frame)) = self.root.get_parent().map(Gd::try_cast::<BoxContainer>) {
            frame.set_vertical(is_across);
            frame.move_child(&self.root, if is_first { 0 } else { -1 });
        }
    }
}

fn roll(dice: String) -> Intent {
    Intent::Do(Throwing::Dice(dice).into())
}
