//! Handles building on the sky map: the Build button, the menu and the confirmation.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::SkyMap;
use super::build_sheets::{BuildRow, ROW_SCENE};
use super::scene::{Parts, Scene};
use crate::boundary::parts::Rows;
use crate::ui::bind;

/// Connects the Build button and the popup.
pub fn connect(parts: &Parts, sky: &Gd<SkyMap>) {
    bind::on_press(&parts.hud.build, sky, SkyMap::open_menu);
    bind::on_press(&parts.popup.confirm, sky, SkyMap::confirm);
    let at_once = ConnectFlags::default();
    bind::connect(
        &parts.popup.sheet,
        "closed",
        &parts.controller,
        "close_popup",
        at_once,
    );
}

/// Replaces the menu's placeholder with one row for each structure in the content.
pub fn add_rows(scene: &Scene, sky: &Gd<SkyMap>) -> Vec<BuildRow> {
    let mut rows = Rows::new(ROW_SCENE, &scene.parts.menu.rows);

    let wire =
        |index, row: &BuildRow| bind::on_press(&row.root, sky, move |sky| sky.open_popup(index));
    let count = scene.driver.state.bind().content().structures.len();
    rows.show_wired(count, wire).into_iter().cloned().collect()
}

impl SkyMap {
    fn open_menu(&mut self) {
        let Some(scene) = &self.scene else { return };
        scene.parts.menu.sheet.clone().bind_mut().open();
        if let Some(first) = scene.rows.first() {
            bind::focus(&first.root);
        }
    }

    fn open_popup(&mut self, index: usize) {
        let Some(scene) = &mut self.scene else { return };
        let Some(structure) = scene
            .driver
            .state
            .bind()
            .content()
            .structures
            .get(index)
            .cloned()
        else {
            return;
        };
        let info = scene
            .parts
            .controller
            .bind_mut()
            .open_popup(structure.id.as_str());
        scene.parts.popup.bind(&structure, info);
        scene.parts.popup.sheet.bind_mut().open();
        scene.popup_structure_id = structure.id.to_string();
    }

    fn confirm(&mut self) {
        let Some(scene) = &self.scene else { return };
        let (mut controller, id) = (
            scene.parts.controller.clone(),
            GString::from(&scene.popup_structure_id),
        );
        let is_built = {
            let _reentrant = self.base_mut();
            controller.bind_mut().confirm_build(id)
        };
        if let Some(scene) = &mut self.scene {
            scene.parts.popup.sheet.bind_mut().close();
            scene.parts.menu.sheet.bind_mut().close();
            scene.on_build_confirmed(is_built);
        }
    }
}
