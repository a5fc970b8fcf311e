//! Builds many fills and lines into one mesh, so that a detailed drawing costs one draw call.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, CanvasItem, Geometry2D, RenderingServer};
use godot::obj::IndexEnum;
use godot::prelude::*;

/// How far a sharp corner of a line may stick out, in line widths.
const MITRE_LIMIT: f32 = 2.0;

/// Coloured triangles, in the order in which they are painted.
#[derive(Default)]
pub struct NeonMesh {
    points: Vec<Vector2>,
    colours: Vec<Color>,
    indices: Vec<i32>,
}

impl NeonMesh {
    /// Fills a polygon. One that crosses itself is left out.
    pub fn fill(&mut self, corners: &[Vector2], colour: Color) {
        self.shade(corners, |_| colour);
    }

    /// Fills a polygon, blending between the colours of its corners.
    pub fn shade(&mut self, corners: &[Vector2], colour_at: impl Fn(Vector2) -> Color) {
        let triangles = Geometry2D::singleton().triangulate_polygon(&corners.into());
        let first = self.points.len() as i32;
        self.indices
            .extend(triangles.as_slice().iter().map(|index| first + index));
        self.points.extend(corners);
        self.colours.extend(corners.iter().copied().map(colour_at));
    }

    /// As [`Self::shade`], and far quicker, for a polygon that is convex.
    pub fn shade_convex(&mut self, corners: &[Vector2], colour_at: impl Fn(Vector2) -> Color) {
        let first = self.points.len() as i32;
        let triangle = |last: i32| [first, first + last - 1, first + last];
        self.indices
            .extend((2..corners.len() as i32).flat_map(triangle));
        self.points.extend(corners);
        self.colours.extend(corners.iter().copied().map(colour_at));
    }

    /// Fills a convex outline, blending from the colour at `centre` to that of the rim.
    pub fn radiate(&mut self, centre: Vector2, rim: &[Vector2], inner: Color, outer: Color) {
        let first = self.points.len() as i32;
        self.indices.extend(
            (1..rim.len() as i32).flat_map(|index| [first, first + index, first + index + 1]),
        );
        self.points.extend([centre].iter().chain(rim));
        self.colours
            .extend([inner].into_iter().chain(rim.iter().map(|_| outer)));
    }

    /// Draws a line that is solid for `width`, and fades out over `feather` on each side.
    pub fn line(
        &mut self,
        points: &[Vector2],
        is_closed: bool,
        (width, feather): (f32, f32),
        colour: Color,
    ) {
        let count = points.len();
        let normal = |from: usize| {
            let is_edge = is_closed || from + 1 < count;
            is_edge.then(|| {
                (points[(from + 1) % count] - points[from])
                    .normalized_or_zero()
                    .orthogonal()
            })
        };
        let first = self.points.len() as i32;
        let across = [
            (-width / 2.0 - feather, 0.0),
            (-width / 2.0, 1.0),
            (width / 2.0, 1.0),
            (width / 2.0 + feather, 0.0),
        ];
        for (index, &point) in points.iter().enumerate() {
            let (before, after) = (normal((index + count - 1) % count), normal(index));
            let (before, after) = (
                before.or(after).unwrap_or_default(),
                after.or(before).unwrap_or_default(),
            );
            let direction = (before + after).normalized_or_zero();
            let mitre = direction / direction.dot(after).max(1.0 / MITRE_LIMIT);
            self.points
                .extend(across.map(|(distance, _)| point + mitre * distance));
            self.colours
                .extend(across.map(|(_, opacity)| colour.with_alpha(colour.a * opacity)));
        }
        for segment in 0..count.saturating_sub(usize::from(!is_closed)) {
            let [from, to] = [segment, (segment + 1) % count].map(|point| first + 4 * point as i32);
            for row in 0..3 {
                let (from, to) = (from + row, to + row);
                self.indices
                    .extend([from, to, to + 1, from, to + 1, from + 1]);
            }
        }
    }

    /// Adds the triangles to what `canvas` is drawing, and leaves this empty.
    pub fn drain_into(&mut self, canvas: &CanvasItem) {
        let Self {
            points,
            colours,
            indices,
        } = std::mem::take(self);
        if !indices.is_empty() {
            RenderingServer::singleton().canvas_item_add_triangle_array(
                canvas.get_canvas_item(),
                &indices.into(),
                &points.into(),
                &colours.into(),
            );
        }
    }

    /// Returns the mesh, or `None` if nothing was drawn.
    pub fn build(self) -> Option<Gd<ArrayMesh>> {
        if self.indices.is_empty() {
            return None;
        }
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        arrays.set(
            ArrayType::VERTEX.to_index(),
            &PackedVector2Array::from(self.points).to_variant(),
        );
        arrays.set(
            ArrayType::COLOR.to_index(),
            &PackedColorArray::from(self.colours).to_variant(),
        );
        arrays.set(
            ArrayType::INDEX.to_index(),
            &PackedInt32Array::from(self.indices).to_variant(),
        );
        let mut mesh = ArrayMesh::new_gd();
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        Some(mesh)
    }
}
