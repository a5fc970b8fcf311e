//! Keeps scene instances that have been shown, so that they can be reused.
//!
//! Without screen-reader support, Godot 4.6 keeps a record of every control that has ever been in
//! the tree, so making new controls for each screen would leak memory.
//!
//! A retired scene is reset to its authored state and gets a new root. That root has fresh fields
//! and runs `ready`, and the old root's connections are dropped with it, so a screen need not know
//! that its nodes are reused. Any other node that has state must reset it when it leaves the tree.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::classes::object::ConnectFlags;
use godot::classes::{ClassDb, Container, Control, Engine, InputEventScreenTouch};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use super::heap;
use super::parts::fit_to_anchors;

/// The properties that a screen may change and leave changed. They are reset before the scene is
/// reused.
const RESTORED_PROPERTIES: [&str; 23] = [
    "visible",
    "modulate",
    "self_modulate",
    "scale",
    "rotation",
    "process_mode",
    "focus_behavior_recursive",
    "focus_neighbor_left",
    "focus_neighbor_top",
    "focus_neighbor_right",
    "focus_neighbor_bottom",
    "theme_type_variation",
    "auto_translate_mode",
    "tooltip_auto_translate_mode",
    "tooltip_text",
    "accessibility_name",
    "text",
    "visible_ratio",
    "value",
    "disabled",
    "button_pressed",
    "toggle_mode",
    "scroll_vertical",
];
/// Marks a row scene. Its root has no fields or connections of its own, so it needs no new root.
const ROW_META: &str = "starmarch_row";
/// Resetting a large screen at once would make a change of screen half as long again.
const RESETTING_IN_A_FRAME: Duration = Duration::from_millis(1);

/// A control's path from the root, with its authored values.
type AuthoredControl = (NodePath, Vec<(StringName, Variant)>);

#[derive(Default)]
struct Pool {
    authored: Rc<[AuthoredControl]>,
    name: StringName,
    idle_instances: Vec<Gd<Node>>,
}

thread_local! {
    // By scene path. Emptied by `disable`: a thread's destructors run after the engine is gone.
    static POOLS: ManuallyDrop<RefCell<Option<HashMap<String, Pool>>>> = ManuallyDrop::default();
    // Scenes that have left the tree, and are yet to be reset.
    static RETIRED: ManuallyDrop<RefCell<Vec<Gd<Node>>>> = ManuallyDrop::default();
    // A bit for each finger that is on the screen.
    static FINGERS_DOWN: Cell<u64> = const { Cell::new(0) };
}

/// Turns pooling on. Until this is called, a retired scene is simply freed.
pub fn enable() {
    FINGERS_DOWN.set(0);
    POOLS.with(|pools| _ = pools.borrow_mut().get_or_insert_default());
}

/// Turns pooling off, and frees the pooled scenes.
pub fn disable() {
    let pools = POOLS.with(|pools| pools.take()).into_iter().flatten();
    pools
        .flat_map(|(_, pool)| pool.idle_instances)
        .chain(RETIRED.with(|retired| retired.take()))
        .for_each(Gd::free);
}

/// Tracks which fingers are down. A scene that is retired during a touch is freed instead of
/// pooled, because the engine logs an error if the touched control is alive but out of the tree.
pub fn track_touch(touch: &InputEventScreenTouch) {
    let finger = 1_u64.rotate_left(touch.get_index().unsigned_abs());
    let others = FINGERS_DOWN.get() & !finger;
    FINGERS_DOWN.set(if touch.is_pressed() {
        others | finger
    } else {
        others
    });
}

/// Takes a scene out of the tree at the end of the frame, and returns it to the pool. Use it instead
/// of `queue_free` for a scene that came from [`super::parts::instantiate`].
pub fn retire(scene: &Gd<impl Inherits<Node>>) {
    let id = scene.instance_id();
    let later = Callable::from_fn("retire", move |_| {
        Gd::try_from_instance_id(id).into_iter().for_each(withdraw);
        in_the_next_frame(reset_some);
    });
    later.call_deferred(&[]);
}

/// Takes a pooled instance of the scene at `path`, if there is one.
pub(super) fn take(path: &str) -> Option<Gd<Node>> {
    let root = loop {
        if let Some(root) = with_pool(path, |pool| pool.idle_instances.pop())? {
            break root;
        }
        reset_next()?;
    };
    lay_out_in_coming_frames(root.instance_id(), 2);
    Some(root)
}

/// The next frame may begin before the scene's own first layout, so one frame is not enough.
fn lay_out_in_coming_frames(id: InstanceId, frames: u8) {
    if frames > 0 {
        in_the_next_frame(move || {
            Gd::try_from_instance_id(id)
                .into_iter()
                .for_each(lay_out_again);
            lay_out_in_coming_frames(id, frames - 1);
        });
    }
}

fn in_the_next_frame(act: impl Fn() + 'static) {
    if let Some(mut tree) = Engine::singleton().get_main_loop() {
        let later = Callable::from_fn("scene_pool", move |_| act());
        tree.connect_flags("process_frame", &later, ConnectFlags::ONE_SHOT);
    }
}

/// Forces a new layout. A control reports its minimum size only when that differs from its last
/// report, so a reused one can otherwise be left with a size that it had only briefly.
fn lay_out_again(mut root: Gd<Node>) {
    if !root.is_inside_tree() {
        return;
    }
    root.propagate_call("update_minimum_size");
    root.propagate_call("queue_sort");
    let containers = root.find_children_ex("*").type_("Container").done();
    containers
        .iter_shared()
        .filter_map(|node| node.try_cast().ok())
        .for_each(fit_to_anchors);
    if let Some(Ok(mut list)) = root.get_parent().map(Gd::try_cast::<Container>) {
        list.update_minimum_size();
        list.queue_sort();
    }
}

/// Records the values to reset a scene to. Call it on each new instance, before anything changes
/// it.
pub(super) fn record_authored_state(path: &str, root: &Gd<Node>) {
    let values_of = |node: &Gd<Node>| {
        let values = RESTORED_PROPERTIES.map(|name| (StringName::from(name), node.get(name)));
        values
            .into_iter()
            .filter(|(_, value)| !value.is_nil())
            .collect()
    };
    with_pool(path, |pool| {
        if pool.authored.is_empty() && root.is_class("Control") {
            let controls = root.find_children_ex("*").type_("Control").done();
            let all = [root.clone()].into_iter().chain(controls.iter_shared());
            pool.authored = all
                .map(|node| (root.get_path_to(&node), values_of(&node)))
                .collect();
            pool.name = root.get_name();
        }
    });
}

/// Marks a scene as a row, so that it keeps its root when it is reused.
pub(super) fn mark_as_row(root: &mut Gd<Node>) {
    root.set_meta(ROW_META, &true.to_variant());
}

/// Returns whether code added `node` to a list.
pub(super) fn is_row(node: &Gd<Node>) -> bool {
    node.has_meta(ROW_META)
}

fn with_pool<T>(path: &str, act: impl FnOnce(&mut Pool) -> T) -> Option<T> {
    POOLS.with(|pools| {
        Some(act(pools
            .borrow_mut()
            .as_mut()?
            .entry(path.into())
            .or_default()))
    })
}

/// Takes a scene from its parent, and ends its root's connections. It is freed if it can't be reused.
fn withdraw(mut root: Gd<Node>) {
    if let Some(mut parent) = root.get_parent() {
        parent.remove_child(&root);
    }
    let name = with_pool(&root.get_scene_file_path().to_string(), |pool| {
        (!pool.authored.is_empty()).then(|| pool.name.clone())
    });
    let can_keep = |_: &_| FINGERS_DOWN.get() == 0 && can_be_reset(&root);
    let Some(name) = name.flatten().filter(can_keep) else {
        return root.free();
    };
    if !is_row(&root) {
        root = with_new_root(root);
        root.set_name(&name);
    }
    RETIRED.with(|retired| retired.borrow_mut().push(root));
}

fn reset_some() {
    let started = Instant::now();
    while started.elapsed() < RESETTING_IN_A_FRAME {
        if reset_next().is_none() {
            return heap::release_free_pages();
        }
    }
    in_the_next_frame(reset_some);
}

/// Resets one retired scene and pools it. Returns `None` if none is waiting.
fn reset_next() -> Option<()> {
    let root = RETIRED.with(|retired| retired.borrow_mut().pop())?;
    added_scenes(&root).into_iter().for_each(withdraw);
    let path = root.get_scene_file_path().to_string();
    // Restoring sends signals, whose handlers may need the pools.
    let authored = with_pool(&path, |pool| Rc::clone(&pool.authored))?;
    for (path, values) in authored.iter() {
        // A list's placeholder rows are gone.
        let Some(mut node) = root.get_node_or_null(path) else {
            continue;
        };
        for (name, value) in values {
            if node.get(name) != *value {
                node.set(name, value);
            }
        }
    }
    with_pool(&path, |pool| pool.idle_instances.push(root))
}

/// A script, an animation or a sound expects to start afresh, so a scene that has one
/// is never reused. A connection made in the editor would be lost with the root that emits it.
fn can_be_reset(root: &Gd<Node>) -> bool {
    let descendants = root.find_children_ex("*").owned(false).done();
    let acts_by_itself = |node: Gd<Node>| {
        node.get_script().is_some()
            || node.is_class("AnimationMixer")
            || node.is_class("AudioStreamPlayer")
    };
    let mut nodes = [root.clone()].into_iter().chain(descendants.iter_shared());
    !nodes.any(acts_by_itself) && (is_row(root) || !has_authored_connection(root))
}

fn has_authored_connection(node: &Gd<Node>) -> bool {
    let is_authored = |connection: VarDictionary| {
        let flags = connection.get_or_nil("flags").try_to::<i64>();
        flags.unwrap_or_default() as u64 & ConnectFlags::PERSIST.ord() != 0
    };
    node.get_signal_list().iter_shared().any(|signal| {
        let name = signal.get_or_nil("name").to_string();
        let connections = node.get_signal_connection_list(&name);
        connections.iter_shared().any(is_authored)
    })
}

/// Finds the control scenes that code added below `parent`, without looking inside them.
fn added_scenes(parent: &Gd<Node>) -> Vec<Gd<Node>> {
    let in_or_below = |child: Gd<Node>| {
        let is_added = child.get_owner().is_none() && !child.get_scene_file_path().is_empty();
        match (is_added, child.clone().try_cast::<Control>()) {
            (true, Ok(_)) => vec![child],
            (true, Err(_)) => Vec::new(),
            (false, _) => added_scenes(&child),
        }
    };
    parent
        .get_children()
        .iter_shared()
        .flat_map(in_or_below)
        .collect()
}

fn with_new_root(mut old: Gd<Node>) -> Gd<Node> {
    let instance = ClassDb::singleton().instantiate(&StringName::from(&old.get_class()));
    let Ok(mut new) = instance.try_to::<Gd<Node>>() else {
        return old;
    };
    for property in old.get_property_list().iter_shared() {
        let usage = property
            .get_or_nil("usage")
            .try_to::<i64>()
            .unwrap_or_default();
        if usage as u64 & PropertyUsageFlags::STORAGE.ord() != 0 {
            let name = StringName::from(&property.get_or_nil("name").to_string());
            new.set(&name, &old.get(&name));
        }
    }
    old.replace_by_ex(&new).keep_groups(true).done();
    old.free();
    new
}
