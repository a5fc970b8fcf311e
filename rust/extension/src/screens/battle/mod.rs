//! The battle screen. A command runs all at once, and its events are then played back one move, or
//! beat, at a time. After the playback, the menu or the ending appears.

mod attack_clock;
mod board;
mod choice_sheet;
mod ending;
mod header;
mod menu;
mod menu_data;
mod menu_entry;
mod message_box;
mod playback;
mod pointing;
mod scene;

use campaign::battle::{BattleCommand, BattleSetup};
use campaign::common::board::{Place, Side};
use campaign::pipeline::Command;
use campaign::view::battle;
use campaign::view::battle::{MenuChoice, MenuPage};
use godot::classes::{
    Control, IControl, InputEvent, InputEventMouse, InputEventMouseButton, InputEventScreenTouch,
};
use godot::global::MouseButton;
use godot::prelude::*;
use kernel::text;

#[cfg(feature = "editor-tools")]
pub use self::board::BoardLayout;
use self::scene::{Parts, Scene};
use crate::api::{self, GameSession, GameState};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::Part;
use crate::sound::{self, SoundEffect};
use crate::ui::bind;

const SAMPLE_FOES: usize = 3;
/// The actions that step, each with the lanes and the ranks that it moves by.
const STEP_ACTIONS: [(&str, i8, i8); 4] = [
    ("steer_up", -1, 0),
    ("steer_down", 1, 0),
    ("steer_left", 0, 1),
    ("steer_right", 0, -1),
];

/// The screen where battles are fought. If there is no battle, as when it is run alone, it starts
/// one.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct BattleScreen {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base)
        .ready(Self::ready)
        .exit_tree(Self::exit_tree)
        .process(Self::process)
        .input(Self::input)
        .unhandled_input(Self::unhandled_input))]
    callbacks: Callbacks<Self>,
    /// The campaign to show. Set it before the screen enters the tree; otherwise the screen shows
    /// the session's campaign, or a sample.
    #[var]
    state: Option<Gd<GameState>>,
    scene: Option<Scene>,
    pointer: Pointer,
    /// A finger can't hover, so its first tap on a target only previews. This is that target.
    tapped: Option<Place>,
}

/// What the player last used.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Pointer {
    #[default]
    Focus,
    Mouse,
    Finger,
}

#[godot_api]
impl IControl for BattleScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl BattleScreen {
    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        let state = self
            .state
            .get_or_insert_with(GameSession::current_or_sample)
            .clone();
        let foes = Vec::from_iter(
            state
                .bind()
                .content()
                .battle
                .foes
                .iter()
                .take(SAMPLE_FOES)
                .map(|foe| foe.id.clone()),
        );
        api::send_if_allowed(self, &state, &[Command::Fight(BattleSetup::plain(foes, 1))]);

        for menu in [&parts.retro, &parts.radial] {
            bind::connect_deferred(menu, "chosen", &this, "on_menu_chosen");
        }
        for (sheet, method) in [
            (&parts.choices.sheet, "on_sheet_closed"),
            (&parts.ending.sheet, "leave"),
        ] {
            bind::connect_deferred(sheet, "closed", &this, method);
        }
        for (place, cell) in parts.board.bind().cells() {
            bind::on_press(cell, &this, move |screen| screen.on_cell_pressed(place));
        }
        bind::on_press(&parts.auto, &this, Self::start_auto);
        bind::on_press(&parts.resolve, &this, |screen| {
            screen.handle_choice(MenuChoice::Send(BattleCommand::Resolve))
        });
        bind::on_press(&parts.pause, &this, |screen| {
            screen.signals().pause_requested().emit()
        });
        self.callbacks.wake_on(&state, "changed");
        let mut scene = Scene::new(parts, state);
        scene.resume();
        self.scene = Some(scene);
    }

    fn exit_tree(&mut self) {
        if let Some(mut state) = self.scene.as_ref().map(|scene| scene.state.clone()) {
            let _reentrant = self.base_mut();
            state.bind_mut().release_announcements();
        }
    }

    /// Lets scripts hear of what the player has now seen.
    fn announce_what_was_shown(&mut self) {
        let Some(scene) = &mut self.scene else { return };
        let (mut state, is_playing) = (scene.state.clone(), scene.is_playing());
        let blows = std::mem::take(&mut scene.blows_shown);
        let _reentrant = self.base_mut();
        if is_playing {
            state.bind_mut().announce_blows(blows);
        } else {
            state.bind_mut().release_announcements();
        }
    }

    fn process(&mut self, delta: f32) {
        let is_moving = self
            .scene
            .as_mut()
            .is_some_and(|scene| scene.advance(delta));
        self.callbacks.set_process(is_moving);
        self.announce_what_was_shown();
        if self
            .scene
            .as_ref()
            .is_some_and(|scene| scene.is_auto() && scene.is_at_menu())
        {
            self.handle_choice(MenuChoice::Send(BattleCommand::Auto));
        }
    }

    /// During Auto a press only stops it, and during playback it only skips ahead.
    fn input(&mut self, event: Gd<InputEvent>) {
        self.pointer = Pointer::of(&event);
        // Deferred, so that it sees where this event moved the focus or the pointer.
        self.base_mut().call_deferred("refresh_preview", &[]);
        let Some(scene) = &mut self.scene else { return };
        let is_key = event.is_action_pressed("ui_accept") || event.is_action_pressed("ui_cancel");
        let is_press = is_key || is_click(&event);
        if is_press && scene.is_auto() {
            scene.set_auto(false);
        } else if is_press && scene.is_playing() || is_key && scene.has_just_played() {
            scene.skip();
        } else {
            return;
        }
        self.base_mut().accept_event();
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if bind::take_cancel(&self.base(), &event) {
            return self.back_out();
        }
        let Some(scene) = self.scene.as_ref().filter(|scene| scene.is_at_menu()) else {
            return;
        };
        let Some(here) = scene.read(|field| field.fighter(field.battle.actor).cell) else {
            return;
        };
        if event.is_action_pressed("previous_page") {
            scene
                .parts
                .board
                .bind()
                .cells()
                .filter(|&(place, _)| place == here.on(Side::Party))
                .for_each(|(_, cell)| bind::focus(cell));
        } else if event.is_action_pressed("next_page") {
            scene.menu.bind().entry("").iter().for_each(bind::focus);
        } else if let Some(&(_, lanes, ranks)) = STEP_ACTIONS
            .iter()
            .find(|(action, ..)| is_only(&event, action))
        {
            here.shifted(lanes, ranks)
                .into_iter()
                .for_each(|cell| self.on_cell_pressed(cell.on(Side::Party)));
        }
    }
}

#[godot_api]
impl BattleScreen {
    /// Emitted when the battle is over and the player has left it.
    #[signal]
    pub fn finished();

    /// Emitted when the player asks for the pause menu.
    #[signal]
    pub fn pause_requested();

    /// Handles the menu's `chosen` signal.
    #[func]
    fn on_menu_chosen(&mut self, id: GString) {
        let choice = self
            .scene
            .as_ref()
            .and_then(|scene| scene.entry(&id.to_string()));
        choice
            .into_iter()
            .for_each(|choice| self.handle_choice(choice));
    }

    /// Reopens the sheet that led to the one that was closed, if there was one.
    #[func]
    fn on_sheet_closed(&mut self) {
        let Some(scene) = &mut self.scene else { return };
        scene.sheets.pop();
        match scene.sheets.pop() {
            Some(kind) => self.handle_choice(MenuChoice::Open(kind)),
            None => scene.on_sheets_changed(),
        }
        self.refresh_preview();
    }

    /// Previews whatever the pointer is over, or else whatever has the focus.
    #[func]
    fn refresh_preview(&mut self) {
        let Some((viewport, scene)) = self.base().get_viewport().zip(self.scene.as_mut()) else {
            return;
        };
        let hovered = viewport
            .gui_get_hovered_control()
            .filter(|_| self.pointer != Pointer::Focus);
        scene.point_at(hovered.into_iter().chain(viewport.gui_get_focus_owner()));
    }

    /// Leaves the finished battle when the ending sheet closes.
    #[func]
    fn leave(&mut self) {
        // A script may have taken the battle away already.
        if let Some(scene) = self.scene.take() {
            api::send_if_allowed(self, &scene.state, &[Command::Battle(BattleCommand::Leave)]);
        }
        self.signals().finished().emit();
    }
}

impl BattleScreen {
    fn on_card_pressed(&mut self, place: usize) {
        let choice = self.scene.as_ref().and_then(|scene| scene.card(place));
        choice
            .into_iter()
            .for_each(|choice| self.handle_choice(choice));
    }

    fn on_cell_pressed(&mut self, place: Place) {
        let Some((scene, choice)) = self
            .scene
            .as_mut()
            .and_then(|scene| scene.choice_at(place).map(|choice| (scene, choice)))
        else {
            return;
        };
        let is_first_tap =
            self.pointer == Pointer::Finger && self.tapped.replace(place) != Some(place);
        match choice {
            Ok(MenuChoice::Send(BattleCommand::Use { .. })) if is_first_tap => {
                scene
                    .parts
                    .hint
                    .bind_mut()
                    .show_refusal(&text!("Tap it again to strike."));
            }
            Ok(choice) => self.handle_choice(choice),
            // A press on something that can't be stepped to or struck is a way to ask about it.
            Err(_) if scene.aimed_move().is_none() && self.pointer == Pointer::Finger => {}
            Err(refusal) => scene.parts.hint.bind_mut().show_refusal(&refusal.text()),
        }
    }

    /// Cancel leaves the ways to escape, or takes the step back, or else pauses.
    fn back_out(&mut self) {
        let scene = self.scene.as_ref();
        let origin = scene
            .filter(|scene| scene.is_at_menu())
            .and_then(|scene| scene.read(|field| field.battle.stepped_from)?);
        if scene.is_some_and(|scene| scene.layout == MenuPage::Confirm) {
            self.handle_choice(MenuChoice::GoToPage(MenuPage::Commands));
        } else if let Some(origin) = origin {
            self.handle_choice(MenuChoice::Send(BattleCommand::Step(origin)));
        } else {
            self.signals().pause_requested().emit();
        }
    }

    fn start_auto(&mut self) {
        if let Some(scene) = &mut self.scene {
            scene.resume();
            scene.set_auto(true);
        }
        self.callbacks.set_process(true);
    }

    /// Returns whether a command's events are being played back.
    pub fn is_playing(&self) -> bool {
        self.scene.as_ref().is_some_and(Scene::is_playing)
    }

    /// Skips ahead in the current message.
    pub fn skip_message(&mut self) {
        self.scene.iter_mut().for_each(Scene::skip);
    }

    /// Acts on a choice: it changes the menu, opens a sheet or sends a command.
    pub fn handle_choice(&mut self, choice: MenuChoice) {
        let this = self.to_gd();
        let Some(scene) = &mut self.scene else { return };
        match choice {
            MenuChoice::GoToPage(layout) => scene.show_layout(layout),
            MenuChoice::Open(kind) => scene.open(kind, &this),
            MenuChoice::Send(command) => self.send(command),
        }
        self.tapped = None;
        self.base_mut().call_deferred("refresh_preview", &[]);
    }

    fn send(&mut self, command: BattleCommand) {
        let Some(scene) = &self.scene else { return };
        let (state, hint) = (scene.state.clone(), scene.parts.hint.clone());
        let before = state.bind().campaign().clone();
        state.clone().bind_mut().hold_announcements();
        let events =
            api::send(self, &state, &[Command::Battle(command.clone())]).show_refusal_on(&hint);
        let Some(scene) = &mut self.scene else { return };
        match command {
            BattleCommand::Step(_) => {
                sound::play(SoundEffect::Step);
                scene.resume();
            }
            BattleCommand::Resolve => scene.resume(),
            _ => {
                let beats = battle::beats(state.bind().content(), before, &events);
                scene.play(beats);
            }
        }
        self.callbacks.set_process(true);
    }
}

impl Pointer {
    fn of(event: &Gd<InputEvent>) -> Self {
        match event.clone().try_cast::<InputEventMouse>() {
            Ok(mouse) if mouse.get_device() == InputEvent::DEVICE_ID_EMULATION => Self::Finger,
            Ok(_) => Self::Mouse,
            Err(event) if event.clone().try_cast::<InputEventScreenTouch>().is_ok() => Self::Finger,
            Err(_) => Self::Focus,
        }
    }
}

fn is_click(event: &Gd<InputEvent>) -> bool {
    let click = event.clone().try_cast::<InputEventMouseButton>();
    click.is_ok_and(|click| click.is_pressed() && click.get_button_index() == MouseButton::LEFT)
}

/// Whether `event` presses `action`, and is not also one of those that move the focus.
fn is_only(event: &Gd<InputEvent>, action: &str) -> bool {
    event.is_action_pressed(action)
        && !["ui_left", "ui_right", "ui_up", "ui_down"]
            .iter()
            .any(|&other| event.is_action(other))
}
