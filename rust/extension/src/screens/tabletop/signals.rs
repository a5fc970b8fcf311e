//! Connects the screen's fixed controls. Rows and their buttons are wired as they are shown.

use godot::prelude::*;

use super::TabletopScreen;
use super::scene::Parts;
use super::webhook_sender::WebhookSender;
use crate::boundary::editor;
use crate::ui::bind;

/// Connects the controls that are always there to the screen.
pub fn connect(parts: &Parts, this: &Gd<TabletopScreen>) {
    parts.frame.connect(this);
    parts.health.connect(this);
    parts.tray.connect(this);
    if let Some(sender) = WebhookSender::of_session() {
        bind::connect_deferred(&sender, "failed", this, "report_post_failure");
    }
    bind::connect_deferred(&parts.dice, "landed", this, "show_what_was_rolled");
    bind::connect_deferred(this, "resized", this, "bind_what_changed");
    for sheet in [&parts.dialog.sheet, &parts.picker.sheet] {
        bind::connect_deferred(sheet, "closed", this, "close_what_was_dismissed");
    }
    parts
        .picker
        .filter
        .signals()
        .text_changed()
        .connect_other(this, TabletopScreen::filter_picker);
    parts
        .picker
        .filter
        .signals()
        .text_submitted()
        .connect_other(this, |screen: &mut TabletopScreen, typed: GString| {
            // Keys that were typed in this same frame have not filtered the list yet.
            screen.filter_picker(typed);
            screen.submit();
        });
    // Binding also scrolls the list, and the screen is borrowed then, so the call is deferred.
    parts
        .picker
        .scroll
        .get_v_scroll_bar()
        .into_iter()
        .for_each(|bar| bind::connect_deferred(&bar, "value_changed", this, "follow_the_list"));
    if let Some(window) = this.get_window().filter(|_| !editor::is_running()) {
        window
            .signals()
            .files_dropped()
            .connect_other(this, TabletopScreen::import);
    }
    let (clock, timer) = &parts.save_clock;
    timer
        .signals()
        .timeout()
        .connect_other(this, TabletopScreen::save_in_background);
    clock
        .signals()
        .interrupted()
        .connect_other(this, |screen: &mut TabletopScreen| {
            _ = screen.save_or_rescue()
        });
}
