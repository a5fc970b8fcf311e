//! The glowing line art of the sky and the surface. Everything is drawn by [`draw::NeonDraw`].

mod draw;
mod effects;
mod piece;
mod shapes;

pub use self::effects::NeonEffects;
pub use self::piece::NeonPiece;
pub use self::shapes::Shape;
