//! Helpers that show views in authored nodes, and connect those nodes to a screen.

use godot::classes::node::AutoTranslateMode;
use godot::classes::object::ConnectFlags;
use godot::classes::{BaseButton, Button, Control, InputEvent, Label, LineEdit, ProgressBar};
use godot::obj::WithBaseField;
use godot::prelude::*;
use kernel::platform::IS_BROWSER;
use kernel::text::Text;

use crate::boundary::{stand_in, tr};
use crate::sound::{self, SoundEffect};

/// Shows `text` in a label. It is translated here, so the label's own translation is turned off.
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

/// Fills a bar to a `(current, maximum)` reading, or hides it if there is none.
pub fn meter(bar: &Gd<ProgressBar>, reading: Option<(i64, i64)>) {
    visible(bar, reading.is_some());
    let (current, maximum) = reading.unwrap_or_default();
    bar.clone()
        .set_as_ratio(current as f64 / maximum.max(1) as f64);
}

/// Sets a button's text, and its name for screen readers.
pub fn caption(button: &Gd<Button>, text: &Text) {
    let mut button = button.clone();
    button.set_auto_translate_mode(AutoTranslateMode::DISABLED);
    button.set_text(&tr(text));
    button.set_accessibility_name(&tr(text));
}

/// Sets a field's text. A field that already holds it is left alone, so that the caret doesn't
/// move.
pub fn field(field: &Gd<LineEdit>, text: &str) {
    if field.get_text() != text {
        let mut field = field.clone();
        field.set_text(text);
        // A phone's keyboard starts from where the caret was before the tap.
        if IS_BROWSER {
            field.set_caret_column(text.chars().count() as i32);
        }
    }
}

/// Sets the name that a screen reader gives the control.
pub fn name(control: &Gd<impl Inherits<Control>>, text: &Text) {
    as_control(control).set_accessibility_name(&tr(text));
}

/// Sets the explanation that is shown on hover, focus or press. For a disabled control, give the
/// reason.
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

/// Shows or hides a control.
pub fn visible(control: &Gd<impl Inherits<Control>>, visible: bool) {
    as_control(control).set_visible(visible);
}

/// Sets the opacity of a control and its children.
pub fn opacity(control: &Gd<impl Inherits<Control>>, alpha: f32) {
    as_control(control).set_indexed("modulate:a", &alpha.to_variant());
}

/// Sets a control's theme type variation. `""` restores the plain type.
pub fn variation(control: &Gd<impl Inherits<Control>>, variation: &str) {
    as_control(control).set_theme_type_variation(variation);
}

/// Gives a control the focus, if it is visible.
pub fn focus(control: &Gd<impl Inherits<Control>>) {
    let mut control = focus_target(as_control(control));
    // A preview would take the focus from the editor.
    if control.is_visible_in_tree() && !crate::boundary::editor::is_running() {
        control.grab_focus();
    }
}

/// Gives a control the focus if nothing has it, as happens when the focused control is hidden.
pub fn focus_if_lost(control: &Gd<impl Inherits<Control>>) {
    let control = focus_target(as_control(control));
    if control
        .get_viewport()
        .is_some_and(|viewport| viewport.gui_get_focus_owner().is_none())
    {
        focus(&control);
    }
}

/// Returns `control`, or the first control of its scene if a designer has deleted it or its list.
fn focus_target(control: Gd<Control>) -> Gd<Control> {
    if control.is_inside_tree() {
        return control;
    }
    std::iter::successors(Some(control.clone().upcast::<Node>()), |node| {
        node.get_parent()
    })
    .find_map(|node| stand_in::scene_lacking(&node)?.try_cast::<Control>().ok())
    .filter(|scene| scene.is_visible_in_tree())
    .and_then(|scene| scene.find_next_valid_focus())
    .unwrap_or(control)
}

/// Shows `views` in a fixed set of authored `slots`, and hides the slots that are left over.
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

/// Like [`connect`], but the call is deferred. Use it for a handler that calls back into the
/// emitter.
pub fn connect_deferred(
    emitter: &Gd<impl Inherits<Object>>,
    signal: &str,
    screen: &Gd<impl Inherits<Object>>,
    method: &str,
) {
    connect(emitter, signal, screen, method, ConnectFlags::DEFERRED);
}

/// Connects `signal` to the `#[func]` named `method`. It does nothing if they are already
/// connected, as they may be in a reused scene.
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

/// Returns whether `event` is a press of Cancel, and if so marks it as handled.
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
