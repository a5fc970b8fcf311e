//! Opens the surface's menus, and acts on what is chosen in them.

use campaign::common::motion::Point;
use campaign::content::Content;
use campaign::state::Campaign;
use campaign::surface::Ground;
use campaign::view::menu::{Menu, MenuAction};
use campaign::view::surface::{places_menu, site_menu, walk_menu};
use godot::prelude::*;

use super::SurfaceScreen;

impl SurfaceScreen {
    /// Shows the whole world, and lists where there is to go.
    pub(super) fn show_places(&mut self) {
        self.show_menu(|content, campaign, ground| Some(places_menu(content, campaign, ground)));
        self.scene
            .iter_mut()
            .for_each(|scene| scene.is_surveying = true);
    }

    /// Walks to a place, or first asks which way if that matters. A second tap takes the safest.
    pub(super) fn go_to(&mut self, place: Point) {
        let Some(scene) = &mut self.scene else { return };
        if scene.driver.menu.is_open() && scene.destination == Some(place) {
            return self.on_chosen(0);
        }
        scene.offered_at = None;
        let here = scene
            .driver
            .state
            .bind()
            .campaign()
            .player_motion()
            .position;
        if scene
            .terrain
            .site_at(place)
            .is_some_and(|site| scene.terrain.site_at(here) == Some(site))
            && self.show_menu(site_menu)
        {
            return;
        }
        let Some(menu) = self
            .read(|content, campaign, ground| Some(walk_menu(content, campaign, ground, place)))
        else {
            return;
        };
        match &menu.options[..] {
            [only] if only.warning.is_empty() => self.act(only.action.clone()),
            _ => {
                self.show_menu(|_, _, _| Some(menu));
                self.scene
                    .iter_mut()
                    .for_each(|scene| scene.destination = Some(place));
            }
        }
    }

    /// Offers the ways to take a site, if the party has just stopped at one.
    pub(super) fn offer_site(&mut self) {
        let Some(scene) = &mut self.scene else { return };
        let state = scene.driver.state.clone();
        let (leader, is_interrupted) = (
            state.bind().campaign().player_motion(),
            scene.driver.is_interrupted(),
        );
        if leader.is_at_rest()
            && !is_interrupted
            && !scene.driver.menu.is_open()
            && scene.offered_at.replace(leader.position) != Some(leader.position)
        {
            self.show_menu(site_menu);
        }
    }

    fn read<T>(&self, read: impl FnOnce(&Content, &Campaign, &Ground) -> Option<T>) -> Option<T> {
        let state = self
            .scene
            .as_ref()
            .filter(|scene| !scene.driver.is_on_autopilot())?
            .driver
            .state
            .bind();
        read(
            state.content(),
            state.campaign(),
            &Ground::current(state.content(), state.campaign())?,
        )
    }

    /// Returns whether there was a menu to show.
    fn show_menu(
        &mut self,
        make: impl FnOnce(&Content, &Campaign, &Ground) -> Option<Menu>,
    ) -> bool {
        let (this, menu) = (self.to_gd(), self.read(make));
        let Some((scene, menu)) = self.scene.as_mut().zip(menu) else {
            return false;
        };
        scene.driver.menu.open(menu, &this, Self::on_chosen);
        (scene.destination, scene.is_surveying) = (None, false);
        true
    }

    fn on_chosen(&mut self, index: usize) {
        if let Some(action) = self
            .scene
            .as_ref()
            .and_then(|scene| scene.driver.menu.action(index))
        {
            self.act(action);
        }
    }

    fn act(&mut self, action: MenuAction) {
        match action {
            MenuAction::GoTo(place) => self.go_to(place),
            MenuAction::Send(command) => {
                self.scene
                    .iter_mut()
                    .for_each(|scene| scene.driver.menu.close());
                self.send(&[command]);
            }
        }
    }
}
