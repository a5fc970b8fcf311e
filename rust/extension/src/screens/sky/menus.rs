//! Opens the sky map's menus, and acts on what is chosen in them.

use campaign::common::motion::{Course, Point};
use campaign::content::Content;
use campaign::pipeline::Command;
use campaign::sky::boarding;
use campaign::state::Campaign;
use campaign::view::menu::{Menu, MenuAction};
use campaign::view::sky::{destinations_menu, passage_menu, rest_menu, ship_menu};
use godot::prelude::*;

use super::SkyMap;
use super::hud::Hud;
use crate::ui::bind;

/// A second tap this near the first, in pixels, means the same place.
const SAME_PLACE: f32 = 30.0;

/// Connects the buttons that open a menu.
pub fn connect(hud: &Hud, sky: &Gd<SkyMap>) {
    bind::on_press(&hud.course, sky, |sky| sky.show_menu(destinations_menu));
    bind::on_press(&hud.ship, sky, |sky| sky.show_menu(ship_menu));
    bind::on_press(&hud.rest, sky, |sky| {
        sky.send(&[Command::Steer(Course::Hold)]);
        sky.show_menu(rest_menu);
    });
}

impl SkyMap {
    /// Offers the routes to a place. A second tap on it sets out on the first of them.
    pub(super) fn on_tapped(&mut self, place: Point) {
        let Some(scene) = &self.scene else { return };
        let on_screen = |place| scene.driver.camera.to_screen(place);
        let is_again = scene.driver.menu.is_open()
            && scene
                .destination
                .is_some_and(|last| on_screen(last).distance_to(on_screen(place)) < SAME_PLACE);
        let is_below = scene.planet_below() == Some(place);
        if is_again {
            self.on_chosen(0);
        } else if !is_below {
            self.show_passages(place);
        }
    }

    /// Offers to board a convoy, if the ship has just stopped alongside one.
    pub(super) fn hail_if_alongside(&mut self) {
        let is_there = self.scene.as_ref().is_some_and(|scene| {
            let state = scene.driver.state.bind();
            state.campaign().route().is_none()
                && !state.campaign().is_interrupted()
                && boarding::convoy(state.content(), state.campaign()).is_ok()
        });
        if is_there {
            self.show_menu(ship_menu);
        }
    }

    fn show_passages(&mut self, place: Point) {
        self.show_menu(|content, campaign| passage_menu(content, campaign, place));
        self.scene
            .iter_mut()
            .for_each(|scene| scene.destination = Some(place));
    }

    fn show_menu(&mut self, make: impl FnOnce(&Content, &Campaign) -> Menu) {
        let this = self.to_gd();
        let Some(scene) = self
            .scene
            .as_mut()
            .filter(|scene| !scene.driver.is_on_autopilot())
        else {
            return;
        };
        let menu = make(
            scene.driver.state.bind().content(),
            scene.driver.state.bind().campaign(),
        );
        scene.driver.menu.open(menu, &this, Self::on_chosen);
        scene.destination = None;
    }

    fn on_chosen(&mut self, index: usize) {
        let Some(scene) = &mut self.scene else { return };
        match scene.driver.menu.action(index) {
            Some(MenuAction::GoTo(place)) => self.show_passages(place),
            Some(MenuAction::Send(command)) => {
                scene.driver.menu.close();
                self.send(&[command]);
            }
            None => {}
        }
    }
}
