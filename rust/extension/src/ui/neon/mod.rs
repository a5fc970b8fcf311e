//! The glowing line art of the sky, the surface and battles. Everything is drawn by [`draw::NeonDraw`].

mod captions;
mod draw;
mod effects;
mod mesh;
mod piece;
mod shapes;

pub use self::draw::{NeonDraw, draw_picture};
pub use self::effects::NeonEffects;
pub use self::mesh::NeonMesh;
pub use self::piece::NeonPiece;
pub use self::shapes::{Shape, arc};
