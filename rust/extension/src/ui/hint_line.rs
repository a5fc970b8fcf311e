use godot::classes::node::AutoTranslateMode;
use godot::classes::{Control, InputEvent, InputEventMouseMotion, Label};
use godot::prelude::*;
use kernel::text::Text;

use crate::boundary::callbacks::Callbacks;
use crate::boundary::tr;

/// Shows the tooltip of whatever is hovered, pressed or focused, so that touch, keys and a
/// gamepad get the explanations that a mouse gets. Its own text shows when there is none.
#[derive(GodotClass)]
#[class(init, tool, base = Label)]
pub struct HintLine {
    base: Base<Label>,
    #[init(val = Callbacks::of(&base)
        .enter_tree(Self::enter_tree)
        .exit_tree(Self::exit_tree)
        .input(Self::input))]
    _callbacks: Callbacks<Self>,
    default_text: GString,
    is_using_mouse: bool,
    /// Shown in place of any hint, until the next press.
    refusal: Option<GString>,
}

impl HintLine {
    fn enter_tree(&mut self) {
        if crate::boundary::editor::is_authored(&self.base()) {
            return;
        }
        (self.default_text, self.is_using_mouse, self.refusal) =
            (self.base().get_text(), false, None);
        self.base_mut()
            .set_auto_translate_mode(AutoTranslateMode::DISABLED);
        self.refresh();
    }

    fn exit_tree(&mut self) {
        if !crate::boundary::editor::is_authored(&self.base()) {
            let text = self.default_text.clone();
            self.base_mut().set_text(&text);
        }
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        self.refusal.take_if(|_| event.is_pressed());
        self.is_using_mouse = event.try_cast::<InputEventMouseMotion>().is_ok();
        // Deferred, so that it sees where this event moved the focus and what it changed.
        // By name, since `run_deferred` panics if the screen closes first.
        self.base_mut().call_deferred("refresh", &[]);
    }
}

#[godot_api]
impl HintLine {
    /// Updates the text. Call it when a tooltip changes without any input.
    #[func]
    pub fn refresh(&mut self) {
        let Some(viewport) = self.base().get_viewport() else {
            return;
        };
        let hovered = viewport
            .gui_get_hovered_control()
            .filter(|_| self.is_using_mouse);
        let hint = [hovered, viewport.gui_get_focus_owner()]
            .into_iter()
            .flatten()
            .find_map(hint_of);
        let text = self
            .refusal
            .clone()
            .or(hint)
            .unwrap_or_else(|| self.base().tr(&StringName::from(&self.default_text)));
        self.base_mut().set_text(&text);
    }
}

impl HintLine {
    /// Says why a command was not carried out.
    pub fn show_refusal(&mut self, why: &Text) {
        self.refusal = Some(tr(why));
        self.refresh();
    }
}

fn hint_of(control: Gd<Control>) -> Option<GString> {
    let hint = control.get_tooltip_text();
    if hint.is_empty() {
        None
    } else if control.get_tooltip_auto_translate_mode() == AutoTranslateMode::DISABLED {
        Some(hint)
    } else {
        Some(control.tr(&StringName::from(&hint)))
    }
}
