use godot::classes::control::FocusBehaviorRecursive;
use godot::classes::{Control, InputEvent};
use godot::prelude::*;

use super::{bind, motion};
use crate::boundary::callbacks::Callbacks;
use crate::boundary::{stand_in, unless_freed};

/// A modal window over a screen. While it is open it keeps the focus, and Cancel closes it.
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct Sheet {
    base: Base<Control>,
    #[init(val = Callbacks::of(&base).shortcut_input(Self::shortcut_input))]
    _callbacks: Callbacks<Self>,
    /// The part of the screen that can't take focus while this is open.
    #[export]
    #[var(get)]
    covers: Option<Gd<Control>>,
    /// What has the focus when this opens.
    #[export]
    #[var(get)]
    first_focus: Option<Gd<Control>>,
    opener: Option<Gd<Control>>,
}

impl Sheet {
    /// Keeps every key and button from the shortcuts of the screen beneath.
    fn shortcut_input(&mut self, event: Gd<InputEvent>) {
        let Some(mut viewport) = self
            .base()
            .get_viewport()
            .filter(|_| self.base().is_visible())
        else {
            return;
        };
        viewport.set_input_as_handled();
        if event.is_action_pressed("ui_cancel") {
            self.close();
        }
    }
}

#[godot_api]
impl Sheet {
    /// Emitted when the sheet closes.
    #[signal]
    pub fn closed();

    #[func]
    fn get_covers(&self) -> Option<Gd<Control>> {
        unless_freed(&self.covers)
    }

    #[func]
    fn get_first_focus(&self) -> Option<Gd<Control>> {
        unless_freed(&self.first_focus)
    }

    /// Shows the sheet and moves the focus into it.
    #[func]
    pub fn open(&mut self) {
        if self.base().is_visible() || stand_in::scene_lacking(&self.base()).is_some() {
            return;
        }
        self.opener = self
            .base()
            .get_viewport()
            .and_then(|viewport| viewport.gui_get_focus_owner());
        self.base_mut().show();
        self.move_focus(FocusBehaviorRecursive::DISABLED, self.get_first_focus());
        self.base_mut().call_deferred("restore_lost_focus", &[]);
        motion::fade_in(&self.to_gd());
    }

    /// Hides the sheet and gives the focus back to whatever opened it.
    #[func]
    pub fn close(&mut self) {
        if !self.base().is_visible() {
            return;
        }
        self.base_mut().hide();
        let opener = self.opener.take();
        self.move_focus(FocusBehaviorRecursive::INHERITED, opener);
        self.base_mut().call_deferred("restore_lost_focus", &[]);
        self.signals().closed().emit();
    }

    /// If nothing has the focus, gives it to the open sheet or else the covered screen. The control
    /// that should have had it may be hidden or deleted.
    #[func]
    fn restore_lost_focus(&self) {
        let mut layers = std::iter::once(self.to_gd().upcast()).chain(self.get_covers());
        let top = layers.find(|layer| layer.is_visible_in_tree());
        if let Some(first) = top.and_then(|top| top.find_next_valid_focus()) {
            bind::focus_if_lost(&first);
        }
    }
}

impl Sheet {
    /// Sets the control that can't take focus while the sheet is open.
    pub fn cover(&mut self, covered: Option<Gd<Control>>) {
        self.covers = covered;
    }

    fn move_focus(&self, beneath: FocusBehaviorRecursive, focus: Option<Gd<Control>>) {
        if let Some(mut covered) = self.get_covers() {
            covered.set_focus_behavior_recursive(beneath);
        }
        if let Some(control) = focus.filter(Gd::is_instance_valid) {
            bind::focus(&control);
        }
    }
}
