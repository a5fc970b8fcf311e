//! Writing a character in the formats that can be exported.

mod foundry;
mod native;

pub use self::foundry::export_foundry_actor;
pub use self::native::export_native;
