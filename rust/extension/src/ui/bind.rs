//! Putting views into authored nodes, and wiring those nodes to a screen.

use godot::classes::node::AutoTranslateMode;
use godot::classes::object::ConnectFlags;
use godot::classes::{BaseButton, Button, Control, InputEvent, Label, LineEdit, ProgressBar};
use godot::obj::WithBaseField;
use godot::prelude::*;
use kernel::text::Text;

use crate::boundary::tr;
use crate::sound::{self, SoundEffect};

/// Shows `text` exactly: it is translated here, so the node must not translate it again.
pub fn label(label: &Gd<Label>, text: &Text) {
    let mut label = label.clone();
    label.set_auto_translate_mode(AutoTranslateMode::DISABLED);
    label.set_text(&tr(text));
}

/// As [`label`], but hidden when there is nothing to say.
pub fn optional(optional: &Gd<Label>, text: &Text) {
    label(optional, text);
    visible(optional, !text.is_empty());
}

/// How much, out of how much. Hidden for nothing.
pub fn meter(bar: &Gd<ProgressBar>, reading: Option<(i64, i64)>) {
    visible(bar, reading.is_some());
    let (current, maximum) = reading.unwrap_or_default();
    bar.clone()
        .set_as_ratio(current as f64 / maximum.max(1) as f64);
}

pub fn caption(button: &Gd<Button>, text: &Text) {
    let mut button = button.clone();
    button.set_auto_translate_mode(AutoTranslateMode::DISABLED);
    button.set_text(&tr(text));
    button.set_accessibility_name(&tr(text));
}

/// Leaves a field alone if it already says `text`, so that typing keeps its caret.
pub fn field(field: &Gd<LineEdit>, text: &str) {
    if field.get_text() != text {
        field.clone().set_text(text);
    }
}

/// What a screen reader calls the control.
pub fn name(control: &Gd<impl Inherits<Control>>, text: &Text) {
    as_control(control).set_accessibility_name(&tr(text));
}

/// The explanation shown on hover, focus or press. For a disabled control, the reason.
pub fn hint(control: &Gd<impl Inherits<Control>>, text: &Text) {
    let mut control = as_control(control);
    control.set_tooltip_auto_translate_mode(AutoTranslateMode::DISABLED);
    control.set_tooltip_text(&tr(text));
}

/// Disables `button` with the refusal as its hint, or enables it with `purpose`.
pub fn disable_if_refused(button: &Gd<Button>, refusal: Option<Text>, purpose: Text) {
    button.clone().set_disabled(refusal.is_some());
    hint(button, &refusal.unwrap_or(purpose));
}

pub fn visible(control: &Gd<impl Inherits<Control>>, visible: bool) {
    as_control(control).set_visible(visible);
}

pub fn opacity(control: &Gd<impl Inherits<Control>>, alpha: f32) {
    as_control(control).set_indexed("modulate:a", &alpha.to_variant());
}

pub fn variation(control: &Gd<impl Inherits<Control>>, variation: &str) {
    as_control(control).set_theme_type_variation(variation);
}

pub fn focus(control: &Gd<impl Inherits<Control>>) {
    let mut control = as_control(control);
    // A preview would take the focus from the editor.
    if control.is_visible_in_tree() && !crate::boundary::editor::is_running() {
        control.grab_focus();
    }
}

/// For after a control that may have had the focus has been hidden.
pub fn focus_if_lost(control: &Gd<impl Inherits<Control>>) {
    if as_control(control)
        .get_viewport()
        .is_some_and(|viewport| viewport.gui_get_focus_owner().is_none())
    {
        focus(control);
    }
}

/// Binds `views` into a bounded run of authored `slots`, and hides the spare ones.
pub fn slots<Slot, View, Root: Inherits<Control>>(
    slots: &[Slot],
    views: &[View],
    root: impl Fn(&Slot) -> &Gd<Root>,
    bind: impl Fn(&Slot, &View),
) {
    for (index, slot) in slots.iter().enumerate() {
        visible(root(slot), index < views.len());
        if let Some(view) = views.get(index) {
            bind(slot, view);
        }
    }
}

/// Calls the `#[func]` named `method` once `signal` has finished, for a handler that calls back into
/// whatever emitted it.
pub fn connect_deferred(
    emitter: &Gd<impl Inherits<Object>>,
    signal: &str,
    screen: &Gd<impl Inherits<Object>>,
    method: &str,
) {
    connect(emitter, signal, screen, method, ConnectFlags::DEFERRED);
}

/// Connects `signal` to the `#[func]` named `method`, unless it is so already, as on a scene shown before.
pub fn connect(
    emitter: &Gd<impl Inherits<Object>>,
    signal: &str,
    receiver: &Gd<impl Inherits<Object>>,
    method: &str,
    flags: ConnectFlags,
) {
    let handler = receiver.clone().upcast::<Object>().callable(method);
    let mut emitter = emitter.clone().upcast::<Object>();
    if !emitter.is_connected(signal, &handler) {
        emitter.connect_flags(signal, &handler, flags);
    }
}

/// Calls `handler` on `screen` when `button` is pressed.
pub fn on_press<Screen>(
    button: &Gd<impl Inherits<BaseButton>>,
    screen: &Gd<Screen>,
    handler: impl Fn(&mut Screen) + 'static,
) where
    Screen: WithBaseField,
{
    let button = button.clone().upcast::<BaseButton>();
    button
        .signals()
        .pressed()
        .connect_other(screen, move |screen: &mut Screen| {
            sound::play(SoundEffect::Press);
            handler(screen)
        });
}

/// True if `event` is a press of Cancel, which then goes no further.
pub fn take_cancel(node: &Node, event: &Gd<InputEvent>) -> bool {
    let is_cancel = event.is_action_pressed("ui_cancel");
    if is_cancel && let Some(mut viewport) = node.get_viewport() {
        viewport.set_input_as_handled();
    }
    is_cancel
}

fn as_control(control: &Gd<impl Inherits<Control>>) -> Gd<Control> {
    control.clone().upcast()
}
