//! Typed handles on the nodes of an authored scene.
//!
//! Nodes are found by unique name, so a designer can move them anywhere. A missing one is a
//! message that names it, never a panic.

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::ManuallyDrop;

use godot::builtin::Side;
use godot::classes::Control;
use godot::prelude::*;

use super::{editor, scene_pool};

/// Declares a struct of handles: `enter: Gd<Button> = "Enter"` is the node `%Enter`.
///
/// A field may also be another such struct, for an instanced sub-scene, or an array, for the
/// nodes `%Name0`, `%Name1` and so on. The name `"."` is the scene's own root.
macro_rules! parts {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident {
        $($field_visibility:vis $field:ident: $part:ty = $node:literal),+ $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone)]
        $visibility struct $name {
            $($field_visibility $field: $part),+
        }

        impl $crate::boundary::parts::Part for $name {
            fn find(
                scene: &::godot::obj::Gd<::godot::classes::Node>,
                name: &str,
                missing: &mut Vec<String>,
            ) -> Option<Self> {
                let scene = $crate::boundary::parts::Part::find(scene, name, missing)?;
                $(let $field = $crate::boundary::parts::Part::find(&scene, $node, missing);)+
                Some(Self { $($field: $field?),+ })
            }
        }
    };
}
pub(crate) use parts;

/// Instantiates the scene at `path`, reusing an instance from the [`scene_pool`] if there is one.
/// It logs an error and returns `None` if the scene is missing or its root has another type.
pub fn instantiate<Root: Inherits<Node>>(path: &str) -> Option<Gd<Root>> {
    let new = || {
        cached_scene(path)?
            .instantiate()
            .inspect(|root| scene_pool::record_authored_state(path, root))
    };
    let root = scene_pool::take(path).or_else(new);
    let root = root.and_then(|root| root.try_cast().map_err(Gd::free).ok());
    if root.is_none() {
        godot_error!(
            "{path} must be a scene whose root is a {}.",
            Root::class_id()
        );
    }
    root
}

thread_local! {
    // Emptied by `release_scenes`: a thread's destructors run after the engine is gone.
    static SCENES: ManuallyDrop<RefCell<HashMap<String, Gd<PackedScene>>>> = ManuallyDrop::default();
}

/// Loads a scene and keeps it. The engine unloads a scene that nothing holds, and would read its
/// file again for every row.
fn cached_scene(path: &str) -> Option<Gd<PackedScene>> {
    SCENES
        .with(|scenes| scenes.borrow().get(path).cloned())
        .or_else(|| {
            let scene = try_load::<PackedScene>(path).ok()?;
            SCENES.with(|scenes| scenes.borrow_mut().insert(path.into(), scene.clone()));
            Some(scene)
        })
}

/// Drops the cached scenes. It must be called before the engine shuts down.
pub fn release_scenes() {
    SCENES.with(|scenes| drop(scenes.take()));
}

/// Frees all of a node's children at once.
pub fn free_children(node: &Node) {
    node.get_children().iter_shared().for_each(Gd::free);
}

/// Returns the first child that is a `Control`.
pub fn first_control_in(node: &Node) -> Option<Gd<Control>> {
    node.get_children()
        .iter_shared()
        .find_map(|child| child.try_cast().ok())
}

/// A node, or a group of nodes, that can be looked up in a scene. [`parts!`] implements it for
/// structs.
pub trait Part: Sized {
    /// Looks up the part called `name`, adding a message to `missing` for every node that isn't
    /// there.
    fn find(scene: &Gd<Node>, name: &str, missing: &mut Vec<String>) -> Option<Self>;

    /// Adds an instance of the scene at `path` to `parent`, for a list of no fixed length.
    fn spawn(path: &str, parent: &Gd<impl Inherits<Node>>) -> Option<Self> {
        let mut root = instantiate::<Node>(path)?;
        scene_pool::mark_as_row(&mut root);
        parent.clone().upcast::<Node>().add_child(&root);
        Self::of(&root)
    }

    /// Finds the parts of the scene under `root`. It returns `None` if the scene is being edited or
    /// a node is missing. Missing nodes are logged, except in the editor, which shows
    /// [`Part::warnings`].
    fn of(root: &Gd<impl Inherits<Node>>) -> Option<Self> {
        let (root, mut missing) = (root.clone().upcast::<Node>(), Vec::new());
        let parts = (!editor::is_authored(&root)).then(|| Self::find(&root, ".", &mut missing))?;
        for message in missing.iter().filter(|_| !editor::is_running()) {
            godot_error!("{message}");
        }
        parts
    }

    fn warnings(root: &Gd<impl Inherits<Node>>) -> PackedStringArray {
        let mut missing = Vec::new();
        Self::find(&root.clone().upcast(), ".", &mut missing);
        missing.iter().map(GString::from).collect()
    }
}

/// A list of any length. It instantiates a row scene as needed, and hides the rows that it doesn't
/// need.
pub struct Rows<Row> {
    scene: &'static str,
    parent: Gd<Node>,
    rows: Vec<(Gd<Control>, Row)>,
}

impl<Row: Part> Rows<Row> {
    /// Makes an empty list under `parent`, and frees the placeholder rows that were authored there.
    pub fn new(scene: &'static str, parent: &Gd<impl Inherits<Node>>) -> Self {
        let parent = parent.clone().upcast::<Node>();
        free_children(&parent);
        Self {
            scene,
            parent,
            rows: Vec::new(),
        }
    }

    /// Shows `count` rows, and returns them.
    pub fn show(&mut self, count: usize) -> Vec<&Row> {
        self.show_wired(count, |_, _| {})
    }

    /// Like [`Rows::show`], but calls `wire` once for each newly made row, with its index.
    pub fn show_wired(&mut self, count: usize, mut wire: impl FnMut(usize, &Row)) -> Vec<&Row> {
        while self.rows.len() < count {
            let Some((root, row)) = <(Gd<Control>, Row)>::spawn(self.scene, &self.parent) else {
                break;
            };
            wire(self.rows.len(), &row);
            self.rows.push((root, row));
        }
        for (index, (root, _)) in self.rows.iter_mut().enumerate() {
            root.set_visible(index < count);
        }
        self.rows.iter().take(count).map(|(_, row)| row).collect()
    }
}

impl<First: Part, Second: Part> Part for (First, Second) {
    fn find(scene: &Gd<Node>, name: &str, missing: &mut Vec<String>) -> Option<Self> {
        First::find(scene, name, missing).zip(Second::find(scene, name, missing))
    }
}

/// A node that the scene may do without.
impl<P: Part> Part for Option<P> {
    fn find(scene: &Gd<Node>, name: &str, _: &mut Vec<String>) -> Option<Self> {
        Some(P::find(scene, name, &mut Vec::new()))
    }
}

impl<T: Inherits<Node>> Part for Gd<T> {
    fn find(scene: &Gd<Node>, name: &str, missing: &mut Vec<String>) -> Option<Self> {
        let path = if name == "." {
            name.into()
        } else {
            format!("%{name}")
        };
        let node = scene.try_get_node_as(&path);
        if node.is_none() {
            let (scene, class) = (scene.get_name(), T::class_id());
            missing.push(format!(
                "{scene} needs a {class} with the unique name {path}."
            ));
        }
        node
    }
}

impl<P: Part, const COUNT: usize> Part for [P; COUNT] {
    fn find(scene: &Gd<Node>, name: &str, missing: &mut Vec<String>) -> Option<Self> {
        let found =
            (0..COUNT).filter_map(|index| P::find(scene, &format!("{name}{index}"), missing));
        Vec::from_iter(found).try_into().ok()
    }
}

/// Shrinks a control back to its anchors after it has grown for a moment. Setting an anchor makes
/// the engine lay it out again.
pub fn fit_to_anchors(mut control: Gd<Control>) {
    let anchor = control.get_anchor(Side::TOP);
    control
        .set_anchor_ex(Side::TOP, anchor)
        .keep_offset(true)
        .done();
}
