use campaign::common::tables::{Attribute, Table};
use godot::prelude::*;

use crate::boundary::{ids, row};

/// Lists the five attributes.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Attributes;

#[godot_api]
impl Attributes {
    /// Returns the id of every attribute, in order.
    #[func]
    fn ids() -> VarArray {
        ids(Attribute::ALL)
    }

    /// Returns whether `id` names an attribute.
    #[func]
    fn exists(id: GString) -> bool {
        row::<Attribute>(&id).is_some()
    }
}
