//! Typed handles on the nodes of an authored scene.
//!
//! Nodes are found by unique name, so a designer can move them anywhere. A deleted one gets a
//! [`stand_in`], unless it is required, in which case there is a message that names it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::ManuallyDrop;

use godot::builtin::Side;
use godot::classes::Control;
use godot::prelude::*;

pub use super::rows::{Rows, clear_rows, rows_of};
use super::{editor, scene_pool, stand_in};

/// Declares a struct of handles: `enter: Gd<Button> = "Enter"` is the node `%Enter`.
///
/// A field may also be another such struct, for an instanced sub-scene, or an array, for the
/// nodes `%Name0`, `%Name1` and so on. The name `"."` is the scene's own root.
///
/// Put `#[required]` before a field only if the screen can't work without it.
macro_rules! parts {
    (@is_required required) => { true };
    (@is_required) => { false };
    ($(#[$doc:meta])* $visibility:vis struct $name:ident {
        $($(#[$mark:ident])? $field_visibility:vis $field:ident: $part:ty = $node:literal),+ $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone)]
        $visibility struct $name {
            $($field_visibility $field: $part),+
        }

        impl $crate::boundary::parts::Part for $name {
            fn find(
                place: $crate::boundary::parts::Place,
                search: &mut $crate::boundary::parts::Search,
            ) -> Option<Self> {
                use $crate::boundary::parts::{Part, Place, parts};
                let scene = &Part::find(place, search)?;
                $(
                    let is_required = parts!(@is_required $($mark)?);
                    let $field = Part::find(Place { scene, name: $node, is_required }, search);
                )+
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

/// Returns the first child that is a `Control`.
pub fn first_control_in(node: &Node) -> Option<Gd<Control>> {
    node.get_children()
        .iter_shared()
        .find_map(|child| child.try_cast().ok())
}

/// Where a part should be.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub scene: &'a Gd<Node>,
    /// A unique name, or `"."` for the scene's root.
    pub name: &'a str,
    pub is_required: bool,
}

impl<'a> Place<'a> {
    /// Returns the place of a scene's own root.
    pub fn root_of(scene: &'a Gd<Node>) -> Self {
        Self {
            scene,
            name: ".",
            is_required: true,
        }
    }

    fn path(self) -> String {
        match self.name {
            "." => ".".into(),
            name => format!("%{name}"),
        }
    }

    fn node(self) -> Option<Gd<Node>> {
        let node = self.scene.get_node_or_null(&self.path())?;
        // If a sub-scene lacks a name, the engine gives the outer scene's node of that name.
        let is_sub_scene = !self.scene.get_scene_file_path().is_empty();
        (!is_sub_scene || node == *self.scene || self.scene.is_ancestor_of(&node)).then_some(node)
    }
}

/// One search for a scene's parts.
#[derive(Default)]
pub struct Search {
    problems: Vec<String>,
    /// It is false for a scene that is being edited, which must not be changed.
    makes_stand_ins: bool,
}

/// A node, or a group of nodes, that can be looked up in a scene. [`parts!`] implements it for
/// structs.
pub trait Part: Sized {
    /// Looks the part up, and notes each node that is required and missing, or of the wrong class.
    fn find(place: Place, search: &mut Search) -> Option<Self>;

    /// Adds an instance of the scene at `path` to `parent`, for a list of no fixed length.
    fn spawn(path: &str, parent: &Gd<impl Inherits<Node>>) -> Option<Self> {
        let mut root = instantiate::<Node>(path)?;
        scene_pool::mark_as_row(&mut root);
        parent.clone().upcast::<Node>().add_child(&root);
        Self::of(&root)
    }

    /// Finds the parts of the scene under `root`. It returns `None` if the scene is being edited or
    /// a required node is missing. Problems are logged, except in the editor, which shows
    /// [`Part::warnings`].
    fn of(root: &Gd<impl Inherits<Node>>) -> Option<Self> {
        let root = root.clone().upcast::<Node>();
        let mut search = Search {
            problems: Vec::new(),
            makes_stand_ins: true,
        };
        let parts = (!editor::is_authored(&root))
            .then(|| Self::find(Place::root_of(&root), &mut search))?;
        for message in search.problems.iter().filter(|_| !editor::is_running()) {
            godot_error!("{message}");
        }
        parts
    }

    fn warnings(root: &Gd<impl Inherits<Node>>) -> PackedStringArray {
        let mut search = Search::default();
        Self::find(Place::root_of(&root.clone().upcast()), &mut search);
        search.problems.iter().map(GString::from).collect()
    }
}

impl<First: Part, Second: Part> Part for (First, Second) {
    fn find(place: Place, search: &mut Search) -> Option<Self> {
        First::find(place, search).zip(Second::find(place, search))
    }
}

/// A node that only some of a class's scenes have. It gets no stand-in.
impl<P: Part> Part for Option<P> {
    fn find(place: Place, search: &mut Search) -> Option<Self> {
        match place.node() {
            Some(_) => P::find(place, search).map(Some),
            None => Some(None),
        }
    }
}

impl<T: Inherits<Node>> Part for Gd<T> {
    fn find(place: Place, search: &mut Search) -> Option<Self> {
        let has_another_class = match place.node().map(Gd::try_cast) {
            Some(Ok(node)) => return Some(node),
            other => other.is_some(),
        };
        // The parts of a deleted sub-scene have gone with it.
        let is_in_a_real_scene = stand_in::scene_lacking(place.scene).is_none();
        if is_in_a_real_scene && (place.is_required || has_another_class) {
            let (scene, class, path) = (place.scene.get_name(), T::class_id(), place.path());
            search.problems.push(format!(
                "{scene} needs a {class} with the unique name {path}."
            ));
        }
        let can_do_without = !(is_in_a_real_scene && place.is_required);
        (can_do_without && search.makes_stand_ins).then(|| stand_in::of(place.scene, place.name))?
    }
}

impl<P: Part, const COUNT: usize> Part for [P; COUNT] {
    fn find(place: Place, search: &mut Search) -> Option<Self> {
        let found = (0..COUNT).filter_map(|index| {
            let name = &format!("{}{index}", place.name);
            P::find(Place { name, ..place }, search)
        });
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
