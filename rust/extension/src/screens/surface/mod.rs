//! A planet's surface. Each frame turns the player's input into commands, runs them and draws the
//! result.

mod backdrop;
mod bridges;
mod events;
mod grain;
mod hazards;
mod islands;
mod labels;
mod marks;
mod menus;
mod palette;
mod party;
#[cfg(feature = "editor-tools")]
mod picture;
mod props;
mod rock;
mod scene;

use campaign::pipeline::Command;
use campaign::worldgen::Chunk;
use godot::classes::{Control, IControl, InputEvent};
use godot::prelude::*;

#[cfg(feature = "editor-tools")]
pub use self::picture::SurfacePicture;
use self::scene::{Parts, Scene};
use super::map_common::MapDriver;
use crate::api::{self, GameSession, GameState};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::parts::Part;
use crate::ui::bind;

/// The screen where the leader walks, mines and takes sites. It lands on the planet under the
/// fleet, or on the first planet if there is none.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct SurfaceScreen {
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
impl IControl for SurfaceScreen {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        Parts::warnings(&self.to_gd())
    }
}

impl SurfaceScreen {
    fn ready(&mut self) {
        let this = self.to_gd();
        let Some(parts) = Parts::of(&this) else {
            return;
        };
        let state = self
            .state
            .get_or_insert_with(GameSession::current_or_sample)
            .clone();
        let landing = landing_commands(&state.bind());
        api::send_if_allowed(self, &state, &landing);

        bind::on_press(&parts.take_off, &this, Self::take_off);
        bind::on_press(&parts.menu, &this, |surface| {
            surface.signals().pause_requested().emit()
        });
        bind::on_press(&parts.company, &this, |surface| {
            surface.signals().company_requested().emit()
        });
        bind::on_press(&parts.places, &this, Self::show_places);
        bind::on_press(&parts.lurk, &this, |surface| surface.send(&[Command::Lurk]));
        self.scene = Scene::new(MapDriver::new(state, &parts.map), parts);
    }

    fn process(&mut self, delta: f32) {
        let Some(scene) = &mut self.scene else { return };
        if scene.driver.is_interrupted() {
            self.scene = None;
            return self.signals().interrupted().emit();
        }
        let (state, (commands, tapped)) = (scene.driver.state.clone(), scene.take_input(delta));
        // The leader has collapsed, or a script has moved the fleet.
        if state.bind().campaign().landing().is_none() {
            if !scene.advance_banner(delta) {
                self.scene = None;
                self.take_off();
            }
            return;
        }
        self.send(&commands);
        tapped.into_iter().for_each(|place| self.go_to(place));
        self.offer_site();
        self.scene.iter_mut().for_each(|scene| scene.draw(delta));
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if bind::take_cancel(&self.base(), &event) {
            self.signals().pause_requested().emit();
        }
    }
}

#[godot_api]
impl SurfaceScreen {
    /// Emitted when the player wants to take off. Captured points and mined rocks are kept.
    #[signal]
    pub fn take_off_requested();

    /// Emitted when a battle has begun.
    #[signal]
    pub fn interrupted();

    /// Emitted when the player asks for the pause menu.
    #[signal]
    pub fn pause_requested();

    /// Emitted when the player asks for the character screen.
    #[signal]
    pub fn company_requested();
}

impl SurfaceScreen {
    fn send(&mut self, commands: &[Command]) {
        let Some(scene) = &self.scene else { return };
        let (state, hint) = (scene.driver.state.clone(), scene.parts.map.hint.clone());
        let events = api::send(self, &state, commands).show_refusal_on(&hint);
        if let Some(scene) = &mut self.scene {
            events.iter().for_each(|event| scene.handle_event(event));
        }
    }

    fn take_off(&mut self) {
        self.signals().take_off_requested().emit();
    }
}

fn landing_commands(state: &GameState) -> Vec<Command> {
    let (content, campaign) = (state.content(), state.campaign());
    let is_over_empty_sky = campaign.planet_under_fleet(content).is_none();
    let first = campaign
        .sky(content)
        .planet(Chunk::START)
        .filter(|_| is_over_empty_sky);
    first
        .map(|planet| Command::PlaceFleet(planet.position))
        .into_iter()
        .chain([Command::Land])
        .collect()
}
