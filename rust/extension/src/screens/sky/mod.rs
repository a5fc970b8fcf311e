//! The sky map. Each frame turns the player's input into commands, runs them and draws the result.

mod build_sheets;
mod building;
mod chart;
mod clouds;
mod hud;
mod menus;
mod planets;
mod scene;
mod weather;

use campaign::pipeline::Command;
use godot::classes::{Button, Control, IControl, InputEvent};
use godot::prelude::*;

use self::scene::{Parts, Scene};
use super::map_common::MapDriver;
use crate::api::{self, GameSession, GameState};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::Part;
use crate::ui::bind;

const ZOOM_STEP: f32 = 1.3;

/// The screen where the fleet sails between planets, and builds on those that it holds.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct SkyMap {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base)
        .ready(Self::ready)
        .process(Self::process)
        .unhandled_input(Self::unhandled_input))]
    _callbacks: Callbacks<Self>,
    /// The campaign to show. Set it before the screen enters the tree; otherwise the screen shows
    /// the session's campaign, or a sample.
    #[var]
    state: Option<Gd<GameState>>,
    scene: Option<Scene>,
}

#[godot_api]
impl IControl for SkyMap {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl SkyMap {
    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        let state = self
            .state
            .get_or_insert_with(GameSession::current_or_sample)
            .clone();
        let took_off = api::send_if_allowed(self, &state, &[Command::TakeOff]);

        let hud = &parts.hud;
        let zoom = |button: &Gd<Button>, factor| {
            let helm = parts.map.helm.clone();
            bind::on_press(button, &this, move |_| helm.clone().bind_mut().zoom(factor))
        };
        zoom(&hud.zoom_in, ZOOM_STEP);
        zoom(&hud.zoom_out, 1.0 / ZOOM_STEP);
        menus::connect(hud, &this);
        bind::on_press(&hud.land, &this, |sky| {
            sky.signals().landing_requested().emit()
        });
        bind::on_press(&hud.camp, &this, |sky| {
            sky.signals().camp_requested().emit()
        });
        bind::on_press(&hud.company, &this, |sky| {
            sky.signals().company_requested().emit()
        });
        bind::on_press(&hud.menu, &this, |sky| {
            sky.signals().pause_requested().emit()
        });
        building::connect(&parts, &this);

        let mut scene = Scene::new(MapDriver::new(state, &parts.map), parts, took_off);
        scene.rows = building::add_rows(&scene, &this);
        scene.draw(0.0);
        self.scene = Some(scene);
    }

    fn process(&mut self, delta: f32) {
        let Some(scene) = &mut self.scene else { return };
        if scene.driver.is_interrupted() {
            self.scene = None;
            return self.signals().interrupted().emit();
        }
        // A module or a script has landed the party.
        if scene.driver.state.bind().campaign().landing().is_some() {
            self.scene = None;
            return self.signals().landing_requested().emit();
        }
        let was_on_a_route = scene.driver.state.bind().campaign().route().is_some();
        let (commands, tapped) = scene.take_input(delta);
        self.send(&commands);
        tapped.into_iter().for_each(|place| self.on_tapped(place));
        if was_on_a_route {
            self.hail_if_alongside();
        }
        self.scene.iter_mut().for_each(|scene| scene.draw(delta));
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if bind::take_cancel(&self.base(), &event) {
            self.signals().pause_requested().emit();
        }
    }
}

#[godot_api]
impl SkyMap {
    /// Emitted when the fleet is over a planet and the player wants to land.
    #[signal]
    pub fn landing_requested();

    /// Emitted when a battle or an event has begun.
    #[signal]
    pub fn interrupted();

    /// Emitted when the player asks for the camp screen.
    #[signal]
    pub fn camp_requested();

    /// Emitted when the player asks for the character screen.
    #[signal]
    pub fn company_requested();

    /// Emitted when the player asks for the pause menu.
    #[signal]
    pub fn pause_requested();
}

impl SkyMap {
    fn send(&mut self, commands: &[Command]) {
        let Some(scene) = &self.scene else { return };
        let (state, hint) = (scene.driver.state.clone(), scene.parts.map.hint.clone());
        let events = api::send(self, &state, commands).show_refusal_on(&hint);
        if let Some(scene) = &mut self.scene {
            events.iter().for_each(|event| scene.handle_event(event));
        }
    }
}
