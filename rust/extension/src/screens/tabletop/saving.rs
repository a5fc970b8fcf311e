//! When the open character is saved, and leaving it.

use godot::prelude::*;
use kernel::text::Text;
use tabletop::errand::Errand;
use tabletop::view::Intent;

use super::TabletopScreen;

impl TabletopScreen {
    /// Waits for the disk. If saving fails the character is exported instead, and the error says where to.
    pub fn save_or_rescue(&mut self) -> Result<(), Text> {
        self.keep_what_scripts_replaced();
        let open = self.open.as_mut();
        let saved = open.map_or(Ok(()), |(_, app, sheet)| {
            app.save_or_rescue(&sheet.bind().table)
        });
        self.change_what_is_on_top(|_| {});
        saved
    }

    pub(super) fn save_in_background(&mut self) {
        self.keep_what_scripts_replaced();
        let open = self.open.as_mut();
        if open.is_some_and(|(_, app, sheet)| app.save_in_background(&sheet.bind().table)) {
            self.change_what_is_on_top(|_| {});
        }
    }

    /// A script's commands go straight to the sheet, which holds on to the versions that they call for.
    pub(super) fn keep_what_scripts_replaced(&mut self) {
        let Some((scene, app, sheet)) = &mut self.open else {
            return;
        };
        let versions = sheet
            .bind_mut()
            .versions_to_keep
            .as_mut()
            .map(std::mem::take);
        for (character, reason) in versions.into_iter().flatten() {
            if let Err(why) = app.keep_version(&character, reason) {
                app.news = Err(why);
                scene.bind_news(app);
            }
        }
    }

    /// If the character can't be saved, the first try at leaving only says so.
    pub(super) fn back(&mut self) {
        let Some((_, app, _)) = &self.open else {
            return;
        };
        if app.is_at_the_manager() {
            return self.signals().closed().emit();
        }
        if !app.search.is_empty() {
            return self.change(|app| app.search.clear());
        }
        let is_stuck = self.save_or_rescue().is_err();
        match (is_stuck, std::mem::replace(&mut self.was_warned, is_stuck)) {
            (false, _) => self.follow(Intent::Errand(Errand::Leave)),
            (true, true) => self.signals().closed().emit(),
            (true, false) => {}
        }
    }
}
