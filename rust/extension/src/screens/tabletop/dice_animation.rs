//! Chooses which dice are animated after a press.

use kernel::dice::RolledDie;
use tabletop::character::Roll;

use super::TabletopScreen;
use crate::ui::motion;

impl TabletopScreen {
    /// Clears any dice that are still out, and throws those of `rolls`. A new skin is shown off
    /// with one die of each shape.
    pub(super) fn throw(&mut self, rolls: &[Roll], is_new_skin: bool) {
        let Some((scene, app, sheet)) = &mut self.open else {
            return;
        };
        let samples = [4, 6, 8, 10, 12, 20].map(|sides| RolledDie {
            sides,
            value: sides,
            counts: true,
        });
        let mut faces = Vec::from_iter(
            rolls
                .iter()
                .flat_map(|roll| roll.throw.faces.clone())
                .chain(samples.into_iter().filter(|_| is_new_skin)),
        );
        if motion::is_reduced() || app.preferences().are_dice_still {
            faces.clear();
        }
        let mut table = scene.parts.dice.bind_mut();
        if !faces.is_empty() {
            table.skin = sheet
                .bind()
                .table
                .sheet()
                .dice_skin()
                .cloned()
                .unwrap_or_default();
        }
        if !table.show_roll(&faces) && !rolls.is_empty() {
            motion::fade_in(&scene.parts.tray.last.main);
        }
    }
}
