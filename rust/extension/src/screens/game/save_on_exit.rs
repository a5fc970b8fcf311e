//! Saving before the player leaves a campaign or quits, and stopping them once if that fails.

use godot::prelude::*;
use kernel::text;
use kernel::text::Text;

use super::Game;
use crate::api::GameSession;
use crate::boundary::tr;
use crate::screens::tabletop::TabletopScreen;

impl Game {
    /// Saves the campaign and returns to the title screen.
    pub(super) fn leave(&mut self) {
        if self.may_leave(GameSession::save()) {
            GameSession::play_unsaved(None);
            self.show_title();
        }
    }

    /// Saves the campaign and any open Tabletop character, and quits.
    pub(super) fn quit(&mut self) {
        let tabletop = self
            .screen
            .clone()
            .and_then(|screen| screen.try_cast::<TabletopScreen>().ok());
        let character = tabletop.map_or(Ok(()), |mut screen| screen.bind_mut().prepare_to_quit());
        if self.may_leave(GameSession::save().and(character)) {
            self.base().get_tree().quit();
        }
    }

    /// If the work could not be saved, the first try at leaving only says so. More play makes a new
    /// rescue file, and so a new warning.
    fn may_leave(&mut self, saved: Result<(), Text>) -> bool {
        let last_warning = self.last_warning.take();
        let Some(why) = saved.err().filter(|why| last_warning.as_ref() != Some(why)) else {
            return true;
        };
        self.last_warning = Some(why.clone());
        self.overlays
            .iter_mut()
            .for_each(|overlays| _ = overlays.dismiss());
        self.show_save_failure(tr(&Text::join(
            "\n",
            [why, text!("To leave without saving, try to leave again.")],
        )));
        false
    }
}
