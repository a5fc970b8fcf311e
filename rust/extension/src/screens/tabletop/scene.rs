//! The screen's nodes, and the binding of everything that is shown.

use godot::classes::{Control, ScrollContainer, TextureRect, Timer};
use godot::prelude::*;
use kernel::text;
use tabletop::app::App;
use tabletop::character::Picture;
use tabletop::preferences::Layout;
use tabletop::table::Table;
use tabletop::view::{self, Overlay, OverlayId, Page, Tab, ViewContext};

use super::button_intents::ButtonIntents;
use super::dialog::{DialogParts, DialogSheet};
use super::dice_table::DiceTable;
use super::dragging::Pointer;
use super::frame::FrameParts;
use super::health_panel::HealthPanel;
use super::layout::{SheetLayout, Showing};
use super::page::Column;
use super::picker::{PickerParts, PickerSheet};
use super::printing::PaperView;
use super::result_card::{ResultCard, ResultParts};
use super::tray::Tray;
use super::{TabletopScreen, portrait};
use crate::boundary::parts::parts;
use crate::ui::{SaveClock, bind};

parts! {
    /// The nodes of the Tabletop scene.
    pub struct Parts {
        pub frame: FrameParts = ".",
        thumbnail: Gd<TextureRect> = "Thumbnail",
        crest: Gd<Control> = "Crest",
        portrait: Gd<TextureRect> = "Portrait",
        pub health: HealthPanel = "HealthPanel",
        scroll: Gd<ScrollContainer> = "Scroll",
        #[required]
        columns: [Gd<Control>; 3] = "Column",
        #[required]
        aside: Gd<Control> = "Aside",
        result: ResultParts = "Result",
        paper: Gd<PaperView> = "Paper",
        layout: SheetLayout = ".",
        pub dice: Gd<DiceTable> = "DiceTable",
        pub tray: Tray = "Tray",
        #[required]
        pub dialog: DialogParts = "Dialog",
        #[required]
        pub picker: PickerParts = "Picker",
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
    /// The three columns, and the side.
    columns: [Column; 4],
    result: ResultCard,
    /// What was last shown, so that scrolling and typing are reset only when it changes.
    page_shown: String,
    dialog_shown: Option<OverlayId>,
    picker_shown: Option<(OverlayId, String)>,
    picker_focus: Option<Gd<Control>>,
    portrait_shown: Option<Picture>,
}

impl Scene {
    /// Starts with nothing shown.
    pub fn new(parts: Parts, screen: Gd<TabletopScreen>) -> Self {
        Self {
            intents: ButtonIntents::new(screen),
            dialog: DialogSheet::new(parts.dialog.clone()),
            picker: PickerSheet::new(parts.picker.clone()),
            columns: [
                &parts.columns[0],
                &parts.columns[1],
                &parts.columns[2],
                &parts.aside,
            ]
            .map(Column::new),
            result: ResultCard::new(parts.result.clone()),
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
        self.result.offers.invalidate();
    }

    /// Shows the whole of the app's current state.
    pub fn bind(
        &mut self,
        app: &mut App,
        table: &Table,
        pointer: Pointer,
        screen: &Gd<TabletopScreen>,
    ) {
        let sheet = table.sheet();
        let context = ViewContext {
            sheet: &sheet,
            edge: app.edge,
        };
        let (is_open, is_phone) = (app.slot().is_some(), self.parts.layout.is_phone());
        self.parts
            .frame
            .bind(app, &context, is_phone, &mut self.intents);
        self.bind_portrait(
            table.character.portrait.as_ref().filter(|_| is_open),
            app.navigation.tab,
            is_phone,
        );

        let is_first_tab = is_open && app.navigation.tab == Tab::Core;
        let is_paper = is_first_tab && app.preferences().layout == Some(Layout::Paper);
        let showing = Showing {
            is_core: is_first_tab && !is_paper,
            is_paper,
            has_card: self.bind_rolls(app, &context),
        };
        let page = if is_paper {
            Page::default()
        } else {
            app.page(&context)
        };
        for (column, sections) in self
            .columns
            .iter_mut()
            .zip(self.parts.layout.fit(page, showing))
        {
            column.bind(sections, &mut self.intents);
        }
        self.parts.health.bind(
            showing.is_core.then(|| view::health_view(&context)),
            &mut self.intents,
        );
        if is_paper {
            self.parts.paper.bind_mut().show(
                &context,
                pointer == Pointer::Mouse,
                &mut self.intents,
            );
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
        let frame = &self.parts.frame;
        // The first that is in view takes it. Back comes last, since a stray Enter there leaves.
        [&frame.next, &self.result.parts.dismiss]
            .into_iter()
            .chain(frame.tabs.iter().filter(|tab| tab.is_pressed()))
            .chain([&frame.back])
            .for_each(bind::focus_if_lost);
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
        bind::optional(&self.parts.frame.message, message);
        bind::variation(
            &self.parts.frame.message,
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
                    .replace((overlay_id, app.navigation.filter().to_owned()))
                    != self.picker_shown;
                if is_new {
                    self.parts.picker.scroll.set_v_scroll(0);
                }
                bind::field(&self.parts.picker.filter, app.navigation.filter());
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

    /// Updates all that shows a roll: the card, the footer and the tray. Returns whether there is a
    /// card.
    pub fn bind_rolls(&mut self, app: &App, context: &ViewContext) -> bool {
        let (character, is_rolling) =
            (context.sheet.character, self.parts.dice.bind().is_rolling());
        let result = app.result(context);
        let has_card = result.is_some();
        self.result.bind(result, is_rolling, &mut self.intents);
        self.parts
            .frame
            .bind_rolls(character, app.edge, is_rolling, &mut self.intents);
        self.parts
            .tray
            .bind(app.slot().map(|_| character), app.edge, &mut self.intents);
        has_card
    }

    /// The text that a press reads: the dialog's fields, or else the health panel's.
    pub fn field_values(&self) -> Vec<String> {
        if self.dialog_shown.is_some() {
            self.dialog.field_values()
        } else {
            vec![self.parts.health.amount.get_text().to_string()]
        }
    }

    fn bind_portrait(&mut self, stored: Option<&Picture>, tab: Tab, is_phone: bool) {
        let parts = &mut self.parts;
        if self.portrait_shown.as_ref() != stored {
            self.portrait_shown = stored.cloned();
            let texture = stored.and_then(|picture| portrait::texture(picture));
            [&mut parts.thumbnail, &mut parts.portrait]
                .into_iter()
                .for_each(|rect| rect.set_texture(texture.as_ref()));
        }
        bind::visible(&parts.thumbnail, stored.is_some() && !is_phone);
        bind::visible(&parts.crest, stored.is_none() && !is_phone);
        bind::visible(&parts.portrait, stored.is_some() && tab == Tab::Background);
    }
}
