//! `--autoplay SEED`: the bot plays a whole campaign through the real screens, a step each frame.

use campaign::battle::BattleCommand;
use campaign::bot::Bot;
use campaign::common::tables::Table;
use campaign::company::Order;
use campaign::person::creation;
use campaign::pipeline::Command;
use campaign::view::battle::MenuChoice;
use godot::classes::{BaseButton, Control};
use godot::prelude::*;
use kernel::text;
use kernel::text::Text;

use crate::api::{GameSession, GameState};
use crate::boundary::argument;
use crate::boundary::parts::rows_of;
use crate::screens::battle::BattleScreen;
use crate::screens::character_and_camp::{Folio, FolioKind};
use crate::screens::chronicle::ChronicleScreen;
use crate::screens::creation::CharacterCreation;
use crate::screens::encounter::EncounterScreen;
use crate::screens::offer::OfferScreen;
use crate::screens::outset::OutsetScreen;

const FLAG: &str = "--autoplay";
/// Autoplay counts as stuck after this many frames without a command.
const MAX_IDLE_FRAMES: u32 = 20_000;

/// Plays the game by pressing the screens' buttons for the bot.
pub struct Autoplay {
    seed: i64,
    bot: Bot,
    /// The bot's next command, which waits here until the right screen is showing.
    pending: Option<Command>,
    idle_frames: u32,
}

impl Autoplay {
    /// Returns whether the game was started with `--autoplay`.
    pub fn is_requested() -> bool {
        argument(FLAG).is_some()
    }

    /// Reads the `--autoplay` flag, if it is there. It fails if the flag's value is not a seed.
    pub fn from_command_line() -> Result<Option<Self>, Text> {
        let refused = |why: creation::CreationRefusal| {
            text!(
                "{flag} needs a seed. {why}",
                flag = Text::verbatim(FLAG),
                why = why.text()
            )
        };
        let seed = argument(FLAG)
            .map(|seed| creation::read_seed(&seed).map_err(refused))
            .transpose()?;
        Ok(seed.map(|seed| Self {
            seed,
            bot: Bot::default(),
            pending: None,
            idle_frames: 0,
        }))
    }

    /// Takes one step on the current screen. It quits the game when the campaign ends or is stuck.
    pub fn step(&mut self, screen: &Gd<Control>) {
        self.idle_frames += 1;
        if self.idle_frames == MAX_IDLE_FRAMES {
            godot_error!(
                "autoplay: stuck on {} with {:?}",
                screen.get_name(),
                self.pending
            );
            screen.get_tree().quit_ex().exit_code(1).done();
        }
        if let Ok(mut outset) = screen.clone().try_cast::<OutsetScreen>() {
            outset.bind_mut().set_seed(self.seed);
        }
        if let Ok(mut creation) = screen.clone().try_cast::<CharacterCreation>() {
            creation.bind_mut().randomise_from(self.seed);
        }
        match GameSession::current() {
            Some(state) if screen.clone().try_cast::<ChronicleScreen>().is_ok() => {
                let state = state.bind();
                godot_print!(
                    "autoplay: {} digest={}",
                    state.campaign().saga().fate.map_or("", Table::id),
                    state.campaign().digest()
                );
                screen.get_tree().quit();
            }
            Some(mut state) => {
                let is_steering = !state
                    .bind_mut()
                    .autopilot
                    .get_or_insert_default()
                    .is_empty();
                if !is_steering && !press(screen, "%Skip") {
                    self.play(screen, state);
                }
            }
            None => {
                _ = ["%NewGame", "%Onward", "%Enter"]
                    .iter()
                    .any(|button| press(screen, button))
            }
        }
    }

    fn play(&mut self, screen: &Gd<Control>, state: Gd<GameState>) {
        let command = self.pending.take().or_else(|| {
            self.bot
                .next(state.bind().content(), state.bind().campaign())
        });
        match command {
            Some(command) if try_command(screen, state, &command) => self.idle_frames = 0,
            Some(command) => self.pending = Some(command),
            None => _ = press(screen, "%Close"),
        }
    }
}

/// Gives the command and returns true if this screen can take it. Otherwise it moves toward the
/// screen that can.
fn try_command(screen: &Gd<Control>, mut state: Gd<GameState>, command: &Command) -> bool {
    if let Ok(mut folio) = screen.clone().try_cast::<Folio>() {
        let kind = folio.bind().kind;
        match command {
            Command::Order(order)
                if !is_given_on_the_map(command) && screen_for_order(order).0 == kind =>
            {
                folio.bind_mut().send_order(order.clone())
            }
            _ => return !press(screen, "%Close"),
        }
        return true;
    }
    if let Ok(mut battle) = screen.clone().try_cast::<BattleScreen>() {
        let is_playing = battle.bind().is_playing();
        match command {
            _ if is_playing => battle.bind_mut().skip_message(),
            Command::Battle(BattleCommand::Leave) => return press(screen, "%Ending/%Continue"),
            Command::Battle(act) => battle
                .bind_mut()
                .handle_choice(MenuChoice::Send(act.clone())),
            _ => return false,
        }
        return !is_playing;
    }
    if let Ok(offer) = screen.clone().try_cast::<OfferScreen>() {
        let button = offer.bind().button_for(command);
        return button.is_some_and(|button| press(&button, "."));
    }
    if let (Ok(mut event), &Command::AnswerBy { choice, person }) =
        (screen.clone().try_cast::<EncounterScreen>(), command)
    {
        let buttons = event.bind_mut().buttons_for(choice, person);
        return !buttons.is_empty() && buttons.iter().all(|button| press(button, "."));
    }
    let is_landed = state.bind().campaign().landing().is_some();
    let is_on_map_screen = screen.has_node(if is_landed { "%TakeOff" } else { "%Land" });
    match command {
        _ if is_on_map_screen && is_given_on_the_map(command) => {
            state.bind_mut().autopilot = Some(vec![command.clone()]);
            true
        }
        Command::Land => press(screen, "%Land"),
        Command::TakeOff => press(screen, "%TakeOff"),
        Command::MoveOn => press(screen, "%Onward"),
        Command::Order(order) if is_on_map_screen => !press(screen, screen_for_order(order).1),
        Command::Build { structure, .. } if press(screen, "%Build") => {
            let place = state
                .bind()
                .content()
                .structures
                .iter()
                .position(|listed| listed.id == *structure);
            let row = screen
                .try_get_node_as::<Node>("%BuildMenu/%Rows")
                .zip(place)
                .and_then(|(rows, place)| rows_of(&rows).into_iter().nth(place));
            row.is_some_and(|row| press(&row, ".")) && press(screen, "%BuildPopup/%Confirm")
        }
        _ => false,
    }
}

/// Whether a player gives a command by steering, or from a menu on the sky map or the surface.
fn is_given_on_the_map(command: &Command) -> bool {
    matches!(
        command,
        Command::Steer(_)
            | Command::Advance { .. }
            | Command::Wait { .. }
            | Command::Sail { .. }
            | Command::Walk { .. }
            | Command::TakeSite(_)
            | Command::Board
            | Command::Ruse(_)
            | Command::Operate(_)
            | Command::Order(Order::Rest(_) | Order::TakePerk { .. })
    )
}

/// The screen that takes an order, and the button that opens it.
fn screen_for_order(order: &Order) -> (FolioKind, &'static str) {
    match order {
        Order::Assign { .. } | Order::Wear { .. } | Order::Stow { .. } => {
            (FolioKind::Character, "%Company")
        }
        _ => (FolioKind::Camp, "%Camp"),
    }
}

/// Presses a button if a player could, and returns whether it did.
fn press(scene: &Gd<impl Inherits<Node>>, path: &str) -> bool {
    let button = scene
        .clone()
        .upcast::<Node>()
        .try_get_node_as::<BaseButton>(path);
    let button = button.filter(|button| button.is_visible_in_tree() && !button.is_disabled());
    button
        .inspect(|button| button.signals().pressed().emit())
        .is_some()
}
