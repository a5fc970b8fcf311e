//! The campaign's arc. Clues lead to the Margrave's strongholds (`hunt`) while his pursuit and the
//! company's needs close in (`pressure`). `annal` and `chronicle` tell what came of it.

mod annal;
pub mod chronicle;
pub mod hunt;
mod objective;
pub mod pressure;

pub use self::annal::Notice;
pub use self::objective::Objective;
