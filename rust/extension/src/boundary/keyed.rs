//! A dictionary's entries, in one call into the engine each.
//!
//! godot-rust takes about ten, to copy and free the key and the value, and checks the thread at
//! each. That check is not needed here: a `Variant` can't leave the thread that made it.

use std::mem::MaybeUninit;
use std::ptr::{from_mut, from_ref};

use godot::prelude::*;
use godot::sys;

/// Nothing if `dictionary` lacks the key.
pub fn get(dictionary: &Variant, key: &Variant) -> Option<Variant> {
    let (mut value, mut is_found) = (MaybeUninit::<Variant>::uninit(), 0);
    // SAFETY: the engine is up while a `Variant` lives, and shares its layout. It takes variants of
    // any type, keeps no pointer, and writes `value` whether or not it finds the key.
    let value = unsafe {
        (sys::thread_safe().variant_get_keyed)(
            from_ref(dictionary).cast(),
            from_ref(key).cast(),
            value.as_mut_ptr().cast(),
            &raw mut is_found,
        );
        value.assume_init()
    };
    (is_found != 0).then_some(value)
}

/// `dictionary` should be untyped and writable, or it may refuse.
pub fn set(dictionary: &mut Variant, key: &Variant, value: &Variant) {
    let mut is_set = 0;
    // SAFETY: as in `get`. The engine copies the key and the value.
    unsafe {
        (sys::thread_safe().variant_set_keyed)(
            from_mut(dictionary).cast(),
            from_ref(key).cast(),
            from_ref(value).cast(),
            &raw mut is_set,
        );
    }
}
