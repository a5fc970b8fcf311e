//! Gives a Rust node its callbacks, and leaves `_ready`, `_process` and the rest to scripts.
//!
//! Godot calls a virtual method on a node's script or on its extension class, never on both, so a
//! designer's `_ready` would silently replace ours. Notifications reach both, but input has none, a
//! node has only one switch for processing, and `on_notification` panics whenever a borrowed node
//! is notified. So the callbacks come from the node's signals, and from a hidden child.

use std::marker::PhantomData;
use std::rc::Rc;

use godot::classes::node::InternalMode;
use godot::classes::{CanvasItem, Control, InputEvent};
use godot::obj::{Bounds, bounds};
use godot::prelude::*;

type Handler<Argument> = Option<Rc<dyn Fn(Argument)>>;

/// A node's callbacks. Declare them in a field, and write them as ordinary methods:
///
/// ```ignore
/// #[init(val = Callbacks::of(&base).ready(Self::ready).process(Self::process))]
/// callbacks: Callbacks<Self>,
/// ```
pub struct Callbacks<Class> {
    node: Gd<Node>,
    relay: Option<Gd<CallbackRelay>>,
    class: PhantomData<Class>,
}

impl<Class> Callbacks<Class>
where
    Class: Inherits<Node> + Bounds<Declarer = bounds::DeclUser>,
{
    /// Starts the list, for the node that is being made.
    pub fn of(base: &Base<Class::Base>) -> Self
    where
        Class::Base: Inherits<Node>,
    {
        Self {
            node: base.to_init_gd().upcast(),
            relay: None,
            class: PhantomData,
        }
    }

    /// Calls `method` once, after the children are ready and before a script's `_ready`. The node
    /// can't be given children then; see [`Self::ready_after_script`].
    pub fn ready(self, method: fn(&mut Class)) -> Self {
        let (node, call) = (self.node.clone(), self.caller(move |this, ()| method(this)));
        // Children become ready in the order that they were added, so this one is the last.
        self.on_signal("tree_entered", move |_| {
            if node.is_node_ready() {
                return;
            }
            let last_child = Node::new_alloc();
            let (call, spent) = (call.clone(), last_child.clone());
            last_child.signals().ready().connect(move || {
                spent.clone().queue_free();
                call(());
            });
            add_hidden_child(&node, &last_child, InternalMode::BACK);
        })
    }

    /// Calls `method` after a script's `_ready`, for a node that gives itself children.
    pub fn ready_after_script(self, method: fn(&mut Class)) -> Self {
        self.call_at("ready", method)
    }

    /// Calls `method` each time that the node enters the tree.
    pub fn enter_tree(self, method: fn(&mut Class)) -> Self {
        self.call_at("tree_entered", method)
    }

    /// Calls `method` each time that the node is about to leave the tree.
    pub fn exit_tree(self, method: fn(&mut Class)) -> Self {
        self.call_at("tree_exiting", method)
    }

    /// Calls `method` to draw the node. A script's `_draw` draws on top.
    pub fn draw(self, method: fn(&mut Class)) -> Self
    where
        Class: Inherits<CanvasItem>,
    {
        self.call_at("draw", method)
    }

    /// Calls `method` with each event that is aimed at the control.
    pub fn gui_input(self, method: fn(&mut Class, Gd<InputEvent>)) -> Self
    where
        Class: Inherits<Control>,
    {
        let call = self.caller(method);
        self.on_signal("gui_input", move |arguments| {
            if let Some(Ok(event)) = arguments.first().map(|event| event.try_to()) {
                call(event);
            }
        })
    }

    /// Calls `method` in every frame, until [`Self::set_process`] turns that off.
    pub fn process(mut self, method: fn(&mut Class, f32)) -> Self {
        self.relay().bind_mut().process = Some(self.caller(method));
        self
    }

    /// Calls `method` with every input event.
    pub fn input(mut self, method: fn(&mut Class, Gd<InputEvent>)) -> Self {
        self.relay().bind_mut().input = Some(self.caller(method));
        self
    }

    /// Calls `method` with each key or button that no control has taken.
    pub fn shortcut_input(mut self, method: fn(&mut Class, Gd<InputEvent>)) -> Self {
        self.relay().bind_mut().shortcut_input = Some(self.caller(method));
        self
    }

    /// Calls `method` with each event that nothing else has taken.
    pub fn unhandled_input(mut self, method: fn(&mut Class, Gd<InputEvent>)) -> Self {
        self.relay().bind_mut().unhandled_input = Some(self.caller(method));
        self
    }

    /// Turns the `process` callback on or off. A script's `_process` has its own switch.
    pub fn set_process(&self, is_on: bool) {
        if let Some(relay) = self
            .relay
            .as_ref()
            .filter(|relay| relay.is_instance_valid())
        {
            relay.clone().set_process(is_on);
        }
    }

    /// Turns the `process` callback on whenever `emitter` emits `signal`, which has no arguments.
    pub fn wake_on(&self, emitter: &Gd<impl Inherits<Object>>, signal: &str) {
        let Some(relay) = self
            .relay
            .as_ref()
            .filter(|relay| relay.is_instance_valid())
        else {
            return;
        };
        let wake = relay.callable("set_process").bind(&[true.to_variant()]);
        let mut emitter = emitter.clone().upcast::<Object>();
        if !emitter.is_connected(signal, &wake) {
            emitter.connect(signal, &wake);
        }
    }

    fn call_at(self, signal: &'static str, method: fn(&mut Class)) -> Self {
        let call = self.caller(move |this, ()| method(this));
        self.on_signal(signal, move |_| call(()))
    }

    fn on_signal(mut self, signal: &'static str, handler: impl Fn(&[&Variant]) + 'static) -> Self {
        self.node
            .connect(signal, &Callable::from_fn(signal, handler));
        self
    }

    fn caller<Argument>(
        &self,
        method: impl Fn(&mut Class, Argument) + 'static,
    ) -> Rc<dyn Fn(Argument)> {
        let id = self.node.instance_id();
        Rc::new(move |argument| {
            if let Ok(mut this) = Gd::<Class>::try_from_instance_id(id) {
                method(&mut this.bind_mut(), argument);
            }
        })
    }

    fn relay(&mut self) -> Gd<CallbackRelay> {
        let relay = self.relay.get_or_insert_with(|| {
            let relay = CallbackRelay::new_alloc();
            // As the first child, it gets frames and input just when its parent would.
            add_hidden_child(&self.node, &relay.clone().upcast(), InternalMode::FRONT);
            relay
        });
        relay.clone()
    }
}

impl<Class> Drop for Callbacks<Class> {
    /// `Node::replace_by` takes a node's hidden children away, and doesn't free them.
    fn drop(&mut self) {
        if super::unloading::has_begun() {
            return;
        }
        let is_left_over =
            |relay: &Gd<CallbackRelay>| relay.is_instance_valid() && relay.get_parent().is_none();
        if let Some(relay) = self.relay.take().filter(is_left_over) {
            relay.free();
        }
    }
}

fn add_hidden_child(parent: &Gd<Node>, child: &Gd<Node>, place: InternalMode) {
    parent.clone().add_child_ex(child).internal(place).done();
}

/// A hidden child, which passes frames and input on to the Rust side of its parent.
#[derive(GodotClass)]
#[class(init, tool, internal, base = Node)]
struct CallbackRelay {
    base: Base<Node>,
    process: Handler<f32>,
    input: Handler<Gd<InputEvent>>,
    shortcut_input: Handler<Gd<InputEvent>>,
    unhandled_input: Handler<Gd<InputEvent>>,
}

#[godot_api]
impl INode for CallbackRelay {
    /// The engine has just turned all four on.
    fn ready(&mut self) {
        let mut node = self.to_gd().upcast::<Node>();
        node.set_process(self.process.is_some());
        node.set_process_input(self.input.is_some());
        node.set_process_shortcut_input(self.shortcut_input.is_some());
        node.set_process_unhandled_input(self.unhandled_input.is_some());
    }

    #[func(gd_self)]
    fn process(this: Gd<Self>, delta: f64) {
        pass_on(&this, |relay| &relay.process, delta as f32);
    }

    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        pass_on(&this, |relay| &relay.input, event);
    }

    #[func(gd_self)]
    fn shortcut_input(this: Gd<Self>, event: Gd<InputEvent>) {
        pass_on(&this, |relay| &relay.shortcut_input, event);
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        pass_on(&this, |relay| &relay.unhandled_input, event);
    }
}

/// The relay isn't borrowed during the call, which may send it more input.
fn pass_on<Argument>(
    relay: &Gd<CallbackRelay>,
    handler_of: fn(&CallbackRelay) -> &Handler<Argument>,
    argument: Argument,
) {
    let handler = handler_of(&relay.bind()).clone();
    if let Some(handler) = handler {
        handler(argument);
    }
}
