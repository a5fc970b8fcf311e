//! The shades that figures and backdrops take from one colour token.

use godot::prelude::*;

/// Makes a colour more saturated and no darker. The theme's hues are pale, so that they read as
/// text, and a dark fill mixed straight from one would be grey.
pub fn deepened(colour: Color, power: f32) -> Color {
    let most = colour.r.max(colour.g).max(colour.b).max(f32::EPSILON);
    let [r, g, b] = [colour.r, colour.g, colour.b].map(|part| most * (part / most).powf(power));
    Color { r, g, b, ..colour }
}

/// Mixes a share of `colour` into `ground`.
pub fn tinted(ground: Color, colour: Color, share: f32) -> Color {
    ground.lerp(colour, share.into())
}

/// Converts a point from content.
pub fn vector((x, y): (i16, i16)) -> Vector2 {
    Vector2::new(x.into(), y.into())
}
