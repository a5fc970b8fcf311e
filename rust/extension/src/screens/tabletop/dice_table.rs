//! Dice that tumble over the page. `tabletop::dice` has their shapes and paths.

use std::collections::HashMap;

use godot::classes::mesh::PrimitiveType;
use godot::classes::{
    ArrayMesh, ISubViewportContainer, Label3D, MeshInstance3D, ShaderMaterial,
    SubViewportContainer, SurfaceTool,
};
use godot::prelude::*;
use kernel::dice::{self, Face};
use tabletop::content::Look;
use tabletop::dice::{Die, SECONDS, Shape, Solid, Tumble, to_watch};

use crate::boundary;
use crate::boundary::parts::{Part, free_children, parts};
use crate::theme::{engine_colour, title_font_of};
use crate::ui::bind;

const DIE: &str = "res://scenes/tabletop/Die.tscn";
const NUMERAL: &str = "res://scenes/tabletop/Numeral.tscn";
/// After they land, in seconds.
const STAY: f32 = 1.7;
const FADE: f32 = 0.3;
/// How strongly a die that doesn't count is drawn.
const DROPPED: f32 = 0.35;

parts! {
    struct DieParts {
        root: Gd<Node3D> = ".",
        body: Gd<MeshInstance3D> = "Body",
    }
}

/// Shows rolls as 3D dice.
#[derive(GodotClass)]
#[class(init, tool, base = SubViewportContainer)]
pub struct DiceTable {
    base: Base<SubViewportContainer>,
    /// The dice are its children.
    #[export]
    felt: Option<Gd<Node3D>>,
    pub look: Look,
    moulds: HashMap<Shape, (Solid, Option<Gd<ArrayMesh>>)>,
    dice: Vec<(Die, Tumble, DieParts)>,
    seconds: f32,
}

#[godot_api]
impl ISubViewportContainer for DiceTable {
    fn ready(&mut self) {
        self.base_mut().set_process(false);
    }

    fn process(&mut self, delta: f32) {
        let was_rolling = self.is_rolling();
        self.seconds += delta;
        self.pose();
        if self.seconds >= SECONDS + STAY + FADE {
            self.clear();
        }
        if was_rolling && !self.is_rolling() {
            self.signals().landed().emit();
        }
    }
}

#[godot_api]
impl DiceTable {
    #[signal]
    pub fn landed();

    /// Throws the `faces` of [signal TabletopSheet.rolled]. False, with nothing shown, for more than ten or an odd die.
    #[func]
    fn throw(&mut self, faces: Variant) -> bool {
        self.watch(
            &serde_json::from_value::<Vec<Face>>(boundary::to_json(&faces)).unwrap_or_default(),
        )
    }

    #[func]
    pub fn is_rolling(&self) -> bool {
        !self.dice.is_empty() && self.seconds < SECONDS
    }

    #[func]
    pub fn clear(&mut self) {
        self.dice.clear();
        self.felt.iter().for_each(|it| free_children(it));
        self.base_mut().hide();
        self.base_mut().set_process(false);
    }
}

impl DiceTable {
    pub fn watch(&mut self, faces: &[Face]) -> bool {
        self.clear();
        let (wanted, mut flourish) = (to_watch(faces), dice::Dice::new(dice::new_seed(), 0));
        for (place, &die) in wanted.iter().enumerate() {
            let mould = || {
                let solid = Solid::of(die.shape);
                let mesh = mesh_of(&solid);
                (solid, mesh)
            };
            let (solid, _) = self.moulds.entry(die.shape).or_insert_with(mould);
            let tumble = Tumble::new(solid, die.value, (place, wanted.len()), &mut flourish);
            let parts = self.cast(die.shape);
            self.dice.extend(parts.map(|it| (die, tumble, it)));
        }
        let is_shown = !self.dice.is_empty();
        self.seconds = 0.0;
        self.pose();
        self.base_mut().set_visible(is_shown);
        self.base_mut().set_process(is_shown);
        is_shown
    }

    fn cast(&self, shape: Shape) -> Option<DieParts> {
        let ((solid, mesh), look) = (self.moulds.get(&shape)?, &self.look);
        let mut parts = DieParts::spawn(DIE, self.felt.as_ref()?)?;
        parts.body.set_mesh(mesh.as_ref()?);
        for (name, colour) in [
            ("body", look.body),
            ("veins", look.veins),
            ("edges", look.edges),
        ] {
            parts.shade(name, engine_colour(colour));
        }
        parts.shade("metal", f32::from(look.metal) / 100.0);
        parts.shade("gloss", f32::from(look.gloss) / 100.0);
        let font = title_font_of(&self.base());
        for numeral in &solid.numerals {
            let mut label = Gd::<Label3D>::spawn(NUMERAL, &parts.body)?;
            let pixel = numeral.height / label.get_font_size() as f32;
            label.set_text(&numeral.text);
            label.set_font(font.as_ref());
            label.set_pixel_size(pixel);
            label.set_modulate(engine_colour(look.numerals));
            label.set_position(vector(numeral.centre * 1.01));
            label.set_quaternion(quaternion(numeral.rotation));
        }
        Some(parts)
    }

    fn pose(&mut self) {
        for (die, tumble, parts) in &mut self.dice {
            let Some((solid, _)) = self.moulds.get(&die.shape) else {
                continue;
            };
            let pose = tumble.at(solid, self.seconds);
            parts.root.set_position(vector(pose.position.with_y(0.0)));
            parts.body.set_position(Vector3::UP * pose.position.y);
            parts.body.set_quaternion(quaternion(pose.rotation));
            if !die.counts && self.seconds >= SECONDS {
                parts.shade("strength", DROPPED);
                parts.root.set_scale(Vector3::splat(0.7));
            }
        }
        bind::opacity(
            &self.to_gd(),
            ((SECONDS + STAY + FADE - self.seconds) / FADE).min(1.0),
        );
    }
}

impl DieParts {
    fn shade(&self, parameter: &str, value: impl ToGodot) {
        if let Some(Ok(mut material)) = self
            .body
            .get_material_override()
            .map(Gd::try_cast::<ShaderMaterial>)
        {
            material.set_shader_parameter(parameter, &value.to_variant());
        }
    }
}

/// Each face is a fan whose U runs from 0 at its centre to 1 at its rim, for the shader to round off.
fn mesh_of(solid: &Solid) -> Option<Gd<ArrayMesh>> {
    let mut surface = SurfaceTool::new_gd();
    surface.begin(PrimitiveType::TRIANGLES);
    for face in &solid.faces {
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
