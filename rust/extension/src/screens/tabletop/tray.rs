//! The dice tray.

use godot::classes::{BoxContainer, Button, Control, LineEdit};
use godot::prelude::*;
use kernel::effects::Edge;
use kernel::text;
use kernel::text::Text;
use tabletop::character::{Character, TraySide};
use tabletop::command::{RollCommand, WriteCommand};
use tabletop::view::{Entry, Intent, OverlayId, roll_entry};

use super::TabletopScreen;
use super::button_intents::ButtonIntents;
use super::entry::EntryParts;
use crate::boundary::parts::parts;
use crate::ui::bind;

const DICE: [u8; 7] = [4, 6, 8, 10, 12, 20, 100];
const DOCKED_WIDTH: f32 = 180.0;

parts! {
    /// The nodes of the dice tray.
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
    /// Connects the tray's fixed controls to the screen.
    pub fn connect(&self, screen: &Gd<TabletopScreen>) {
        for (button, edge) in [
            (&self.advantage, Edge::Advantage),
            (&self.disadvantage, Edge::Disadvantage),
        ] {
            bind::on_press(button, screen, move |screen| screen.toggle_edge(edge));
        }
        let submitted = self.expression.signals().text_submitted();
        submitted.connect_other(screen, |screen: &mut TabletopScreen, typed: GString| {
            screen.handle(roll(typed.to_string()))
        });
    }

    /// The width that the tray takes from the page beside it.
    pub fn width_taken(&self) -> f32 {
        if self.root.is_visible() {
            self.root.get_custom_minimum_size().x
        } else {
            0.0
        }
    }

    /// Shows the last roll, and docks the tray on the character's chosen side.
    pub fn bind(
        &self,
        character: &Character,
        edge: Option<Edge>,
        is_rolling: bool,
        intents: &mut ButtonIntents,
    ) {
        for (button, sides) in self.dice.iter().zip(DICE) {
            intents.set_intent(button, Some(roll(RollCommand::plain_die(sides, edge))));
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
        (last.main.intent, last.main.hint) = (
            Some(Intent::Open(OverlayId::RollLog)),
            Text::join(" ", [last.main.hint, text!("Choose for the log.")]),
        );
        self.last.bind(&last, intents);
        let (is_horizontal, is_first, next) = match character.tray {
            TraySide::Bottom => (true, false, TraySide::Left),
            TraySide::Left => (false, true, TraySide::Top),
            TraySide::Top => (true, true, TraySide::Right),
            TraySide::Right => (false, false, TraySide::Bottom),
        };
        intents.set_intent(
            &self.dock,
            Some(Intent::Send(WriteCommand::Tray(next).into())),
        );
        self.root.clone().set_custom_minimum_size(Vector2::new(
            if is_horizontal { 0.0 } else { DOCKED_WIDTH },
            0.0,
        ));
        if let Some(Ok(mut frame)) = self.root.get_parent().map(Gd::try_cast::<BoxContainer>) {
            frame.set_vertical(is_horizontal);
            frame.move_child(&self.root, if is_first { 0 } else { -1 });
        }
    }
}

fn roll(dice: String) -> Intent {
    Intent::Send(RollCommand::Dice(dice).into())
}
