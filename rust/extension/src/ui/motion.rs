//! Every animation starts here, so that reduced motion is honoured in one place.

use godot::classes::tween::{EaseType, TransitionType};
use godot::classes::{Control, DisplayServer, ProgressBar, ProjectSettings, Tween};
use godot::prelude::*;

const SETTING: &str = "starmarch/accessibility/reduced_motion";
const SHORT_SECONDS: f64 = 0.2;

/// Returns whether animations should be skipped. The game's setting or the operating system may ask
/// for that, and the editor's previews are always still.
pub fn is_reduced() -> bool {
    ProjectSettings::singleton()
        .get_setting(SETTING)
        .booleanize()
        || crate::boundary::editor::is_running()
        || DisplayServer::singleton().accessibility_should_reduce_animation() == 1
}

/// Sets the game's own reduced-motion setting.
pub fn set_reduced(is_reduced: bool) {
    ProjectSettings::singleton().set_setting(SETTING, &is_reduced.to_variant());
}

/// Fades a control in from transparent.
pub fn fade_in(control: &Gd<impl Inherits<Control>>) {
    let control = control.clone().upcast::<Control>();
    animate(
        &control,
        "modulate:a",
        (0.0, 1.0),
        SHORT_SECONDS,
        TransitionType::SINE,
    );
}

/// Briefly enlarges a control, to draw the eye to something that just changed.
pub fn pop(control: &Gd<impl Inherits<Control>>) {
    let mut control = control.clone().upcast::<Control>();
    control.set_pivot_offset_ratio(Vector2::splat(0.5));
    let scales = (Vector2::splat(1.15), Vector2::ONE);
    animate(
        &control,
        "scale",
        scales,
        SHORT_SECONDS,
        TransitionType::QUAD,
    );
}

/// Fades to `dimmest` and back every `seconds`, until the tween is killed. Not under reduced motion.
pub fn blink(
    control: &Gd<impl Inherits<Control>>,
    dimmest: f32,
    seconds: f64,
) -> Option<Gd<Tween>> {
    let control = control.clone().upcast::<Control>();
    if is_reduced() || !control.is_inside_tree() {
        return None;
    }
    let mut tween = tween_of(control.clone().upcast());
    tween.set_loops();
    for alpha in [dimmest, 1.0] {
        tween.tween_property(&control, "modulate:a", &alpha.to_variant(), seconds / 2.0);
    }
    Some(tween)
}

/// Animates a bar to a new `(current, maximum)` reading.
pub fn fill(bar: &Gd<ProgressBar>, (current, maximum): (i64, i64)) {
    let ratio = current as f64 / maximum.max(1) as f64;
    if bar.get_as_ratio() != ratio {
        animate(
            bar,
            "ratio",
            (bar.get_as_ratio(), ratio),
            SHORT_SECONDS,
            TransitionType::QUAD,
        );
    }
}

/// Moves a property between two values. Under reduced motion it is just set, with no tween.
pub fn animate<T: ToGodot>(
    node: &Gd<impl Inherits<Node>>,
    property: &str,
    (from, to): (T, T),
    seconds: f64,
    transition: TransitionType,
) -> Option<Gd<Tween>> {
    let mut node = node.clone().upcast::<Node>();
    if is_reduced() || !node.is_inside_tree() {
        node.set_indexed(property, &to.to_variant());
        return None;
    }
    node.set_indexed(property, &from.to_variant());
    let mut tween = tween_of(node.clone());
    tween
        .tween_property(&node, property, &to.to_variant(), seconds)
        .set_trans(transition)
        .set_ease(EaseType::OUT);
    Some(tween)
}

/// Makes a tween that stops when its node leaves the tree. It would otherwise carry on when the
/// node is reused.
fn tween_of(mut node: Gd<Node>) -> Gd<Tween> {
    let tween = node.create_tween();
    node.connect("tree_exiting", &tween.callable("kill"));
    tween
}
