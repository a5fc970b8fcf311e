use campaign::tables::{Attribute, Table};
use godot::prelude::*;

use crate::boundary::{ids, row};

/// The five attributes.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Attributes;

#[godot_api]
impl Attributes {
    /// Every attribute, in order.
    #[func]
    fn ids() -> VarArray {
        ids(Attribute::ALL)
    }

    #[func]
    fn exists(id: GString) -> bool {
        row::<Attribute>(&id).is_some()
    }
}
