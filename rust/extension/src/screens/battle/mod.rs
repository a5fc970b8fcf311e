//! The battle screen. A command runs all at once, and its events are then played back one move, or
//! beat, at a time. After the playback, the menu or the ending appears.

mod attack_clock;
mod choice_sheet;
mod ending;
mod fighters;
mod menu;
mod menu_data;
mod menu_entry;
mod message_box;
mod scene;

use campaign::battle::BattleCommand;
use campaign::pipeline::Command;
use campaign::view::battle;
use campaign::view::battle::{MenuChoice, MenuPage};
use godot::classes::{Control, IControl, InputEvent, InputEventMouseButton};
use godot::global::MouseButton;
use godot::prelude::*;

use self::scene::{Parts, Scene};
use crate::api::{self, GameSession, GameState};
use crate::boundary::parts::Part;
use crate::ui::bind;

const SAMPLE_FOES: usize = 3;

/// The screen where battles are fought. If there is no battle, as when it is run alone, it starts
/// one.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct BattleScreen {
    base: Base<Control>,
    /// The campaign to show. Set it before the screen enters the tree; otherwise the screen shows
    /// the session's campaign, or a sample.
    #[var]
    state: Option<Gd<GameState>>,
    scene: Option<Scene>,
}

#[godot_api]
impl IControl for BattleScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }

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
        api::send_if_allowed(self, &state, &[Command::Fight { foes, danger: 1 }]);

        for menu in [&parts.retro, &parts.radial] {
            bind::connect_deferred(menu, "chosen", &this, "on_menu_chosen");
        }
        for (sheet, method) in [
            (&parts.choices.sheet, "on_sheet_closed"),
            (&parts.ending.sheet, "leave"),
        ] {
            bind::connect_deferred(sheet, "closed", &this, method);
        }
        for (place, fighter) in parts
            .stage
            .party
            .iter()
            .chain(&parts.stage.foes)
            .enumerate()
        {
            fighter
                .root
                .signals()
                .gui_input()
                .connect_other(&this, move |screen: &mut Self, event| {
                    screen.on_fighter_input(place, &event)
                });
        }
        bind::on_press(&parts.pause, &this, |screen| {
            screen.signals().pause_requested().emit()
        });
        GameState::wake_on_change(&state, &this.clone().upcast());
        let mut scene = Scene::new(parts, state);
        scene.resume();
        self.scene = Some(scene);
    }

    fn process(&mut self, delta: f32) {
        self.scene.iter_mut().for_each(|scene| scene.advance(delta));
        let is_moving = self.scene.as_ref().is_some_and(Scene::is_animating);
        self.base_mut().set_process(is_moving);
    }

    /// During playback, a press only skips ahead.
    fn input(&mut self, event: Gd<InputEvent>) {
        let is_key = event.is_action_pressed("ui_accept") || event.is_action_pressed("ui_cancel");
        let should_skip = |scene: &&mut Scene| {
            scene.is_playing() && (is_key || is_click(&event)) || scene.has_just_played() && is_key
        };
        if let Some(scene) = self.scene.as_mut().filter(should_skip) {
            scene.skip();
            self.base_mut().accept_event();
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        let is_confirming = self
            .scene
            .as_ref()
            .is_some_and(|scene| scene.layout == MenuPage::Confirm);
        match bind::take_cancel(&self.base(), &event) {
            true if is_confirming => self.handle_choice(MenuChoice::GoToPage(MenuPage::Commands)),
            true => self.signals().pause_requested().emit(),
            false => {}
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
        if let Some(kind) = scene.sheets.pop() {
            self.handle_choice(MenuChoice::Open(kind));
        }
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

    /// Clicking a fighter is the same as choosing them from the sheet of targets.
    fn on_fighter_input(&mut self, place: usize, event: &Gd<InputEvent>) {
        let choice = self
            .scene
            .as_ref()
            .filter(|_| is_click(event))
            .and_then(|scene| scene.choice_targeting(place));
        choice
            .into_iter()
            .for_each(|choice| self.handle_choice(choice));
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
            MenuChoice::Send(act) => {
                let (state, hint) = (scene.state.clone(), scene.parts.hint.clone());
                let before = state.bind().campaign().clone();
                let events =
                    api::send(self, &state, &[Command::Battle(act)]).show_refusal_on(&hint);
                if let Some(scene) = &mut self.scene {
                    let beats = battle::beats(scene.state.bind().content(), before, &events);
                    scene.play(beats);
                }
                self.base_mut().set_process(true);
            }
        }
    }
}

fn is_click(event: &Gd<InputEvent>) -> bool {
    let click = event.clone().try_cast::<InputEventMouseButton>();
    click.is_ok_and(|click| click.is_pressed() && click.get_button_index() == MouseButton::LEFT)
}
