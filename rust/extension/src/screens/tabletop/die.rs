//! The nodes of one die. Its shape and its path come from `tabletop::dice`.

use std::rc::Rc;

use godot::classes::mesh::PrimitiveType;
use godot::classes::{ArrayMesh, Font, Label3D, MeshInstance3D, ShaderMaterial, SurfaceTool};
use godot::prelude::*;
use tabletop::content::DiceSkin;
use tabletop::dice::{DieShape, Polyhedron, Tumble};

use crate::boundary::parts::{Part, parts};
use crate::theme::engine_colour;

const DIE: &str = "res://scenes/tabletop/Die.tscn";
const NUMERAL: &str = "res://scenes/tabletop/Numeral.tscn";
/// The opacity and the scale of a die that doesn't count towards the total.
const DROPPED: (f32, f32) = (0.35, 0.7);

parts! {
    struct Parts {
        root: Gd<Node3D> = ".",
        body: Gd<MeshInstance3D> = "Body",
    }
}

/// The geometry that all dice of one shape share.
pub struct DieMesh {
    pub polyhedron: Polyhedron,
    mesh: Option<Gd<ArrayMesh>>,
}

impl DieMesh {
    /// Builds the mesh for a shape.
    pub fn of(shape: DieShape) -> Self {
        let polyhedron = Polyhedron::of(shape);
        let mesh = mesh_of(&polyhedron);
        Self { polyhedron, mesh }
    }
}

/// The skin and the font that dice are drawn with.
#[derive(Default, PartialEq)]
pub struct DieStyle {
    pub skin: DiceSkin,
    pub font: Option<Gd<Font>>,
}

/// One die in the scene.
pub struct DieNode {
    pub mesh_data: Rc<DieMesh>,
    parts: Parts,
}

impl DieNode {
    /// Adds a die to `felt`. Returns `None` if its scenes can't be loaded.
    pub fn spawn(
        mesh_data: Rc<DieMesh>,
        DieStyle { skin, font }: &DieStyle,
        felt: &Gd<Node3D>,
    ) -> Option<Self> {
        let mut parts = Parts::spawn(DIE, felt)?;
        parts.body.set_mesh(mesh_data.mesh.as_ref()?);
        for numeral in &mesh_data.polyhedron.numerals {
            let mut label = Gd::<Label3D>::spawn(NUMERAL, &parts.body)?;
            let pixel = numeral.height / label.get_font_size() as f32;
            label.set_text(&numeral.text);
            label.set_font(font.as_ref());
            label.set_pixel_size(pixel);
            label.set_modulate(engine_colour(skin.numerals));
            label.set_position(vector(numeral.centre * 1.01));
            label.set_quaternion(quaternion(numeral.rotation));
        }
        let node = Self { mesh_data, parts };
        for (name, colour) in [
            ("body", skin.body),
            ("veins", skin.veins),
            ("edges", skin.edges),
        ] {
            node.set_shader_parameter(name, engine_colour(colour));
        }
        node.set_shader_parameter("metal", f32::from(skin.metal) / 100.0);
        node.set_shader_parameter("gloss", f32::from(skin.gloss) / 100.0);
        Some(node)
    }

    /// Places the die where it is `seconds` into its tumble.
    pub fn pose(&mut self, tumble: &Tumble, seconds: f32, is_dropped: bool) {
        let pose = tumble.at(&self.mesh_data.polyhedron, seconds);
        let (strength, scale) = if is_dropped { DROPPED } else { (1.0, 1.0) };
        self.set_shader_parameter("strength", strength);
        let Parts { root, body } = &mut self.parts;
        root.set_position(vector(pose.position.with_y(0.0)));
        root.set_scale(Vector3::splat(scale));
        root.show();
        body.set_position(Vector3::UP * pose.position.y);
        body.set_quaternion(quaternion(pose.rotation));
    }

    /// Keeps the felt's children in the order of the throw.
    pub fn move_to_index(&self, index: usize) {
        if let Some(mut felt) = self.parts.root.get_parent() {
            felt.move_child(&self.parts.root, index as i32);
        }
    }

    /// Whether the nodes are still there. A script may have freed them.
    pub fn exists(&self) -> bool {
        self.parts.body.is_instance_valid()
    }

    /// Hides the die until it is thrown again.
    pub fn hide(&mut self) {
        self.parts.root.hide();
    }

    fn set_shader_parameter(&self, parameter: &str, value: impl ToGodot) {
        let material = self.parts.body.get_material_override();
        if let Some(Ok(mut material)) = material.map(Gd::try_cast::<ShaderMaterial>) {
            material.set_shader_parameter(parameter, &value.to_variant());
        }
    }
}

/// Each face is a fan whose U runs from 0 at its centre to 1 at its rim, for the shader to round off.
fn mesh_of(polyhedron: &Polyhedron) -> Option<Gd<ArrayMesh>> {
    let mut surface = SurfaceTool::new_gd();
    surface.begin(PrimitiveType::TRIANGLES);
    for face in &polyhedron.faces {
        let corners = Vec::from_iter(face.iter().copied().map(vector));
        let centre = corners.iter().sum::<Vector3>() / corners.len() as f32;
        for (&corner, &next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            surface.set_normal((corner - centre).cross(next - centre).normalized_or_zero());
            for (point, rim) in [(centre, 0.0), (next, 1.0), (corner, 1.0)] {
                surface.set_uv(Vector2::new(rim, 0.0));
                surface.add_vertex(point);
            }
        }
    }
    surface.commit()
}

fn vector(point: impl Into<[f32; 3]>) -> Vector3 {
    Vector3::from_array(point.into())
}

fn quaternion(rotation: impl Into<[f32; 4]>) -> Quaternion {
    let [x, y, z, w] = rotation.into();
    Quaternion::new(x, y, z, w).normalized()
}
