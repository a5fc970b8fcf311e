//! The panel that offers a menu beside the map. The map can still be tapped while it is open.

use campaign::common::route::Route;
use campaign::view::menu::{Menu, MenuAction, MenuOption};
use godot::classes::{Button, Control, Label, ScrollContainer};
use godot::obj::bounds::DeclUser;
use godot::obj::{Bounds, WithBaseField};
use godot::prelude::*;
use kernel::text::Text;

use crate::boundary::parts::{Rows, parts};
use crate::ui::{Sheet, bind};

const ROW_SCENE: &str = "res://scenes/voyage/MenuRow.tscn";
/// In portrait the panel lies below the map, and takes at most this share of the room.
const PORTRAIT_SHARE: f32 = 0.6;

parts! {
    /// The nodes of `MenuSheet.tscn`.
    pub struct MenuSheetParts {
        sheet: Gd<Sheet> = ".",
        room: Gd<Control> = "Room",
        panel: Gd<Control> = "Panel",
        title: Gd<Label> = "Title",
        subtitle: Gd<Label> = "Subtitle",
        blurb: Gd<Label> = "Blurb",
        scroll: Gd<ScrollContainer> = "Scroll",
        body: Gd<Control> = "Body",
        #[required]
        rows: Gd<Control> = "Rows",
        back: Gd<Button> = "Back",
    }
}

parts! {
    struct RowParts {
        root: Gd<Button> = ".",
        title: Gd<Label> = "Title",
        cost: Gd<Label> = "Cost",
        detail: Gd<Label> = "Detail",
        warning: Gd<Label> = "Warning",
    }
}

/// Shows a [`Menu`], and knows which of its options is pointed at.
pub struct MenuSheet {
    parts: MenuSheetParts,
    rows: Rows<RowParts>,
    options: Vec<(MenuOption, Gd<Button>)>,
}

impl MenuSheet {
    /// Wraps the sheet's nodes.
    pub fn new(parts: MenuSheetParts) -> Self {
        Self {
            rows: Rows::new(ROW_SCENE, &parts.rows),
            options: Vec::new(),
            parts,
        }
    }

    /// Shows `menu`. Pressing an option calls `on_chosen` with its index.
    pub fn open<Screen>(
        &mut self,
        menu: Menu,
        screen: &Gd<Screen>,
        on_chosen: fn(&mut Screen, usize),
    ) where
        Screen: WithBaseField + Bounds<Declarer = DeclUser> + Inherits<Node>,
    {
        let parts = &mut self.parts;
        bind::label(&parts.title, &menu.title);
        bind::optional(&parts.subtitle, &menu.subtitle);
        bind::optional(&parts.blurb, &menu.blurb);
        let wire = |index, row: &RowParts| {
            bind::on_press(&row.root, screen, move |screen| on_chosen(screen, index))
        };
        let shown = self.rows.show_wired(menu.options.len(), wire);
        shown
            .iter()
            .zip(&menu.options)
            .for_each(|(row, option)| row.bind(option));
        self.options = menu
            .options
            .into_iter()
            .zip(shown.iter().map(|row| row.root.clone()))
            .collect();
        parts.sheet.bind_mut().open();
        let first = self
            .options
            .iter()
            .find(|(option, _)| option.refusal.is_none());
        bind::focus(first.map_or(&parts.back, |(_, button)| button));
        parts.scroll.set_v_scroll(0);
    }

    /// Hides the panel.
    pub fn close(&mut self) {
        self.parts.sheet.bind_mut().close();
    }

    /// Returns whether the panel is showing.
    pub fn is_open(&self) -> bool {
        self.parts.sheet.is_visible()
    }

    /// Returns what an option does, unless it is refused.
    pub fn action(&self, index: usize) -> Option<MenuAction> {
        let (option, _) = self.options.get(index).filter(|_| self.is_open())?;
        option.refusal.is_none().then(|| option.action.clone())
    }

    /// Returns the index of the option under the pointer, or else of the one with the focus.
    pub fn pointed(&self) -> Option<usize> {
        let find = |is_it: fn(&Gd<Button>) -> bool| {
            self.options.iter().position(|(_, button)| is_it(button))
        };
        find(|button| button.is_hovered())
            .or(find(|button| button.has_focus()))
            .filter(|_| self.is_open())
    }

    /// Lists the routes on offer, each with whether it is the one pointed at.
    pub fn routes(&self) -> Vec<(Route, bool)> {
        let (options, pointed) = (
            self.options.iter().enumerate().filter(|_| self.is_open()),
            self.pointed(),
        );
        options
            .filter_map(|(index, (option, _))| {
                Some((option.route.clone()?, Some(index) == pointed))
            })
            .collect()
    }

    /// Makes the panel as tall as its menu, or as there is room for, and returns the part of `field`
    /// that it leaves in view.
    pub fn fit(&mut self, field: Rect2) -> Rect2 {
        if !self.is_open() {
            return field;
        }
        let parts = &mut self.parts;
        let (room, panel) = (parts.room.get_size(), parts.panel.get_global_rect());
        let is_below = room.x < room.y;
        let frame =
            parts.panel.get_combined_minimum_size().y - parts.scroll.get_combined_minimum_size().y;
        let most = room.y * if is_below { PORTRAIT_SHARE } else { 1.0 } - frame;
        let height = parts.body.get_combined_minimum_size().y.min(most);
        parts
            .scroll
            .set_custom_minimum_size(Vector2::new(0.0, height));
        let limit = panel.position - field.position;
        let size = match is_below {
            true => Vector2::new(field.size.x, field.size.y.min(limit.y)),
            false => Vector2::new(field.size.x.min(limit.x), field.size.y),
        };
        Rect2::new(field.position, size)
    }
}

impl RowParts {
    fn bind(&self, option: &MenuOption) {
        bind::name(&self.root, &option.title);
        bind::label(&self.title, &option.title);
        bind::variation(
            &self.title,
            if option.refusal.is_some() {
                "CommandDim"
            } else {
                "Command"
            },
        );
        bind::optional(&self.cost, &option.cost);
        bind::optional(&self.detail, &option.detail);
        bind::optional(
            &self.warning,
            option.refusal.as_ref().unwrap_or(&option.warning),
        );
        bind::disable_if_refused(&self.root, option.refusal.clone(), Text::default());
    }
}
