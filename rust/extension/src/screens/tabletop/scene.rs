//! The screen's nodes, and the binding of everything that is shown.

use godot::classes::{
    Button, Control, FileDialog, Label, LineEdit, ScrollContainer, TextureRect, Timer,
};
use godot::prelude::*;
use kernel::text;
use tabletop::app::App;
use tabletop::character::Character;
use tabletop::table::Table;
use tabletop::view::{self, Frame, Intent, Overlay, OverlayId, Tab, ViewContext};

use super::button_intents::ButtonIntents;
use super::dialog::{DialogParts, DialogSheet};
use super::dice_table::DiceTable;
use super::layout::SheetLayout;
use super::page::Column;
use super::picker::{PickerParts, PickerSheet};
use super::tray::Tray;
use super::{TabletopScreen, portrait};
use crate::boundary::parts::parts;
use crate::ui::{SaveClock, bind};

parts! {
    /// The nodes of the Tabletop scene.
    pub struct Parts {
        name: Gd<Label> = "Name",
        subtitle: Gd<Label> = "Lineage",
        thumbnail: Gd<TextureRect> = "Thumbnail",
        crest: Gd<Control> = "Crest",
        portrait: Gd<TextureRect> = "Portrait",
        health: Gd<Button> = "Health",
        rest: Gd<Button> = "Rest",
        versions: Gd<Button> = "Versions",
        options: Gd<Button> = "Options",
        #[required]
        pub back: Gd<Button> = "Back",
        tab_row: Gd<Control> = "Tabs",
        pub tabs: [Gd<Button>; Tab::ALL.len()] = "Tab",
        scroll: Gd<ScrollContainer> = "Scroll",
        #[required]
        columns: [Gd<Control>; 3] = "Column",
        layout: SheetLayout = ".",
        pub dice: Gd<DiceTable> = "DiceTable",
        pub search: Gd<LineEdit> = "Search",
        message: Gd<Label> = "News",
        next: Gd<Button> = "Next",
        pub tray: Tray = "Tray",
        #[required]
        pub dialog: DialogParts = "Dialog",
        #[required]
        pub picker: PickerParts = "Picker",
        pub pictures: Gd<FileDialog> = "Pictures",
        pub files: Gd<FileDialog> = "Files",
        #[required]
        pub save_clock: (Gd<SaveClock>, Gd<Timer>) = "SaveClock",
    }
}

/// The screen's nodes, and what they last showed.
pub struct Scene {
    pub parts: Parts,
    pub intents: ButtonIntents,
    pub dialog: DialogSheet,
    pub picker: PickerSheet,
    columns: [Column; 3],
    /// What was last shown, so that scrolling and typing are reset only when it changes.
    page_shown: String,
    dialog_shown: Option<OverlayId>,
    picker_shown: Option<(OverlayId, String)>,
    picker_focus: Option<Gd<Control>>,
    portrait_shown: Option<String>,
}

impl Scene {
    /// Starts with nothing shown.
    pub fn new(parts: Parts, screen: Gd<TabletopScreen>) -> Self {
        Self {
            intents: ButtonIntents::new(screen),
            dialog: DialogSheet::new(parts.dialog.clone()),
            picker: PickerSheet::new(parts.picker.clone()),
            columns: parts.columns.each_ref().map(Column::new),
            page_shown: String::new(),
            dialog_shown: None,
            picker_shown: None,
            picker_focus: None,
            portrait_shown: None,
            parts,
        }
    }

    /// Whether a dialog or a picker is visible.
    pub fn has_overlay(&self) -> bool {
        self.parts.dialog.sheet.is_visible() || self.parts.picker.sheet.is_visible()
    }

    /// Makes the next bind redraw the whole page.
    pub fn invalidate_page(&mut self) {
        self.columns.iter_mut().for_each(Column::invalidate);
    }

    /// Shows the whole of the app's current state.
    pub fn bind(&mut self, app: &mut App, table: &Table, screen: &Gd<TabletopScreen>) {
        let sheet = table.sheet();
        let context = ViewContext {
            sheet: &sheet,
            edge: app.edge,
        };
        self.bind_frame(app, &context);
        self.bind_portrait(
            table
                .character
                .portrait
                .as_ref()
                .filter(|_| app.slot().is_some()),
            app.navigation.tab,
        );
        let room = screen.get_size() - self.parts.tray.width_taken() * Vector2::RIGHT;
        let layout = self
            .parts
            .layout
            .fit(app.preferences().layout, room, &mut self.parts.tabs);
        for (column, sections) in self
            .columns
            .iter_mut()
            .zip(layout.arrange(app.page(&context)))
        {
            column.bind(sections, &mut self.intents);
        }
        if std::mem::replace(&mut self.page_shown, app.page_key()) != self.page_shown {
            self.parts.scroll.set_v_scroll(0);
        }
        self.bind_overlay_and_message(app, &context, screen);
    }

    /// Updates the overlay and the message, and leaves the page as it is.
    pub fn bind_overlay_and_message(
        &mut self,
        app: &mut App,
        context: &ViewContext,
        screen: &Gd<TabletopScreen>,
    ) {
        self.bind_overlay(app, context, screen);
        self.bind_message(app);
        bind::focus_if_lost(if self.parts.next.is_visible() {
            &self.parts.next
        } else {
            &self.parts.back
        });
    }

    /// Shows the result of the last press.
    pub fn bind_message(&self, app: &App) {
        // A result is held back until its dice have landed.
        let rolling = text!("Rolling…");
        let message = if self.parts.dice.bind().is_rolling() {
            &rolling
        } else {
            app.message.as_ref().unwrap_or_else(|why| why)
        };
        bind::optional(&self.parts.message, message);
        bind::variation(
            &self.parts.message,
            if app.message.is_ok() {
                "BodySmall"
            } else {
                "Refusal"
            },
        );
        for label in [&self.parts.dialog.message, &self.parts.picker.message] {
            bind::optional(label, message);
            bind::variation(
                label,
                if app.message.is_ok() {
                    "DarkBodySmall"
                } else {
                    "DarkRefusal"
                },
            );
        }
    }

    /// The text that the player has written in the open dialog and not saved.
    pub fn unsaved_writing(&self) -> Option<String> {
        self.dialog_shown
            .as_ref()
            .and_then(|_| self.dialog.changed_prose())
    }

    fn bind_overlay(&mut self, app: &mut App, context: &ViewContext, screen: &Gd<TabletopScreen>) {
        let (overlay, overlay_id) = (
            app.overlay(context),
            app.navigation.overlays.last().cloned(),
        );
        let (mut dialog, mut picker) = (
            self.parts.dialog.sheet.clone(),
            self.parts.picker.sheet.clone(),
        );
        if picker.is_visible() {
            self.picker_focus = picker
                .get_viewport()
                .and_then(|viewport| viewport.gui_get_focus_owner())
                // Focus on the on-screen keypad is not remembered, because its keys will be gone.
                .filter(|focused| picker.is_ancestor_of(focused));
        }
        match overlay.zip(overlay_id) {
            Some((Overlay::Dialog(view), overlay_id)) => {
                picker.bind_mut().close();
                dialog.bind_mut().open();
                let is_new = self.dialog_shown.replace(overlay_id) != self.dialog_shown;
                self.dialog.bind(&view, is_new, &mut self.intents, screen);
            }
            Some((Overlay::Picker(view), overlay_id)) => {
                self.dialog_shown = None;
                dialog.bind_mut().close();
                picker.bind_mut().open();
                let is_new = self
                    .picker_shown
                    .replace((overlay_id, app.navigation.filter.clone()))
                    != self.picker_shown;
                if is_new {
                    self.parts.picker.scroll.set_v_scroll(0);
                }
                bind::field(&self.parts.picker.filter, &app.navigation.filter);
                self.picker.bind(view, &mut self.intents);
                self.picker_focus
                    .iter()
                    .filter(|_| !is_new)
                    .for_each(bind::focus);
                bind::focus_if_lost(&self.parts.picker.filter);
            }
            None => {
                (self.dialog_shown, self.picker_shown) = (None, None);
                dialog.bind_mut().close();
                picker.bind_mut().close();
            }
        }
    }

    fn bind_frame(&mut self, app: &App, context: &ViewContext) {
        let (parts, intents, slot) = (&mut self.parts, &mut self.intents, app.slot());
        let Frame {
            title: name,
            line,
            back,
            next,
        } = app.frame(context);
        bind::hint(&parts.name, &name);
        bind::hint(&parts.subtitle, &line);
        bind::label(&parts.name, &name);
        bind::label(&parts.subtitle, &line);
        bind::caption(&parts.back, &back);
        bind::caption(
            &parts.health,
            &text!("HP {health}", health = view::hit_points_text(context)),
        );
        for (button, overlay_id) in [
            (&parts.health, OverlayId::HitPoints),
            (&parts.rest, OverlayId::Rest),
            (&parts.versions, OverlayId::History),
        ] {
            bind::visible(button, slot.is_some());
            intents.set_intent(button, Some(Intent::Open(overlay_id)));
        }
        intents.set_intent(&parts.options, Some(Intent::Open(OverlayId::Options)));
        for (button, tab) in parts.tabs.iter_mut().zip(Tab::ALL) {
            intents.set_intent(button, Some(Intent::ShowTab(tab)));
            button.set_pressed_no_signal(
                tab == app.navigation.tab && app.navigation.search.is_empty(),
            );
        }
        [&parts.tab_row, &parts.tray.root]
            .into_iter()
            .for_each(|control| bind::visible(control, slot.is_some()));
        bind::visible(&parts.search, slot.is_some());
        bind::field(&parts.search, &app.navigation.search);
        bind::visible(&parts.next, next.is_some());
        next.iter()
            .for_each(|button| intents.button(&parts.next, button));
        self.bind_tray(app, context.sheet.character);
    }

    /// Updates the dice tray.
    pub fn bind_tray(&mut self, app: &App, character: &Character) {
        let is_rolling = self.parts.dice.bind().is_rolling();
        self.parts
            .tray
            .bind(character, app.edge, is_rolling, &mut self.intents);
    }

    fn bind_portrait(&mut self, stored: Option<&String>, tab: Tab) {
        let parts = &mut self.parts;
        if self.portrait_shown.as_ref() != stored {
            self.portrait_shown = stored.cloned();
            let texture = stored.and_then(|picture| portrait::texture(picture));
            [&mut parts.thumbnail, &mut parts.portrait]
                .into_iter()
                .for_each(|rect| rect.set_texture(texture.as_ref()));
        }
        bind::visible(&parts.thumbnail, stored.is_some());
        bind::visible(&parts.crest, stored.is_none());
        bind::visible(&parts.portrait, stored.is_some() && tab == Tab::Background);
    }
}
