use godot::prelude::*;

/// Lets the test runner prove that it notices a Rust panic. Exports don't have this class.
#[derive(GodotClass)]
#[class(no_init)]
struct PanicProbe;

#[godot_api]
impl PanicProbe {
    /// Panics.
    #[func]
    #[expect(clippy::panic, reason = "panicking is this class's job")]
    fn trigger() {
        panic!("the probe panicked");
    }
}
