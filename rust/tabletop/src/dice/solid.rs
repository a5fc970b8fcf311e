//! The shape of each die, and where its numerals are.

use std::f32::consts::{PI, TAU};

use glam::{Mat3, Quat, Vec3, vec3};

const GOLDEN_RATIO: f32 = 1.618_034;
const EPSILON: f32 = 1e-3;

/// The kinds of die that can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DieShape {
    D4,
    D6,
    D8,
    D10,
    D12,
    D20,
    /// `Tens` and `Units` are the two dice of a percentile roll.
    Tens,
    Units,
}

/// The geometry of a die: its faces and its numerals.
pub struct Polyhedron {
    /// The corners of each face, anticlockwise when seen from outside.
    pub faces: Vec<Vec<Vec3>>,
    pub numerals: Vec<Numeral>,
    /// For each value, the direction that is up when the die shows it, and the one away from the reader.
    readings: Vec<(Vec3, Vec3)>,
}

/// One number printed on a die.
pub struct Numeral {
    pub text: String,
    pub centre: Vec3,
    /// Turns a numeral that faces +Z to lie on the die.
    pub rotation: Quat,
    pub height: f32,
}

impl DieShape {
    /// The shape with this many sides, if it can be drawn.
    pub(crate) fn with_sides(sides: u32) -> Option<Self> {
        Some(match sides {
            4 => Self::D4,
            6 => Self::D6,
            8 => Self::D8,
            10 => Self::D10,
            12 => Self::D12,
            20 => Self::D20,
            _ => return None,
        })
    }

    fn corners(self) -> Vec<Vec3> {
        let signed = |corner: Vec3| {
            (0..8).map(move |bits| {
                corner
                    * Vec3::from_array(
                        [1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 }),
                    )
            })
        };
        let cycled = |x, y, z| {
            [vec3(x, y, z), vec3(y, z, x), vec3(z, x, y)]
                .into_iter()
                .flat_map(signed)
        };
        let (all, radius) = match self {
            Self::D4 => (
                Vec::from_iter(signed(Vec3::ONE).filter(|corner| corner.element_product() > 0.0)),
                1.15,
            ),
            Self::D6 => (signed(Vec3::ONE).collect(), 0.98),
            Self::D8 => (cycled(1.0, 0.0, 0.0).collect(), 1.0),
            Self::D12 => (
                signed(Vec3::ONE)
                    .chain(cycled(0.0, 1.0 / GOLDEN_RATIO, GOLDEN_RATIO))
                    .collect(),
                0.95,
            ),
            Self::D20 => (cycled(0.0, 1.0, GOLDEN_RATIO).collect(), 1.0),
            Self::D10 | Self::Tens | Self::Units => {
                // At this height the zigzag makes each kite flat.
                let zig = (1.0 - (PI / 5.0).cos()) / (1.0 + (PI / 5.0).cos());
                let girdle = (0..10).map(|index| {
                    Quat::from_rotation_y(index as f32 * TAU / 10.0)
                        * vec3(0.95, if index % 2 == 0 { zig } else { -zig }, 0.0)
                });
                (
                    [Vec3::Y, Vec3::NEG_Y].into_iter().chain(girdle).collect(),
                    1.0,
                )
            }
        };
        let scale = all.first().map_or(1.0, |corner| radius / corner.length());
        distinct(all.into_iter().map(|corner| corner * scale))
    }

    /// The numeral for a value. A dot tells 6 from 9 on a die that has both.
    fn text(self, value: usize) -> String {
        match (self, value) {
            (Self::Tens, _) => format!("{}0", value % 10),
            (Self::Units, 10) => "0".into(),
            (Self::D10 | Self::Units | Self::D12 | Self::D20, 6 | 9) => format!("{value}."),
            _ => value.to_string(),
        }
    }

    fn numeral_height(self) -> f32 {
        match self {
            Self::D6 => 0.9,
            Self::D8 | Self::D12 => 0.62,
            Self::D10 | Self::Units => 0.56,
            Self::D4 | Self::D20 | Self::Tens => 0.46,
        }
    }
}

impl Polyhedron {
    /// Builds the geometry of a shape.
    pub fn of(shape: DieShape) -> Self {
        let corners = shape.corners();
        let normals = numbered(normals(&corners));
        let faces = Vec::from_iter(normals.iter().map(|&normal| face(&corners, normal)));
        let (mut numerals, mut readings) = (Vec::new(), Vec::new());
        let mut inscribe = |value, centre, normal: Vec3, up: Vec3| {
            numerals.push(Numeral {
                text: shape.text(value),
                centre,
                rotation: frame(up, normal),
                height: shape.numeral_height(),
            })
        };
        for (index, (face, &normal)) in faces.iter().zip(&normals).enumerate() {
            let centre = centre(face);
            if shape == DieShape::D4 {
                // A d4 is read at its apex, so each corner has its number on all three of its
                // faces.
                for (index, &corner) in corners
                    .iter()
                    .enumerate()
                    .filter(|(_, corner)| face.contains(corner))
                {
                    inscribe(
                        index + 1,
                        centre.lerp(corner, 0.44),
                        normal,
                        (corner - centre).normalize(),
                    );
                }
                continue;
            }
            let tip = face
                .iter()
                .copied()
                .max_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
            let top = if shape == DieShape::D6 {
                face[0].midpoint(face[1])
            } else {
                tip.unwrap_or_default()
            };
            inscribe(index + 1, centre, normal, (top - centre).normalize());
            readings.push((normal, (top - centre).normalize()));
        }
        if shape == DieShape::D4 {
            let reading = |(index, apex): (usize, &Vec3)| {
                (
                    apex.normalize(),
                    corners[(index + 1) % 4].reject_from(*apex).normalize(),
                )
            };
            readings = corners.iter().enumerate().map(reading).collect();
        }
        Self {
            faces,
            numerals,
            readings,
        }
    }

    /// The rotation at which the die shows `value`, upright for a reader who looks along -Z.
    pub(crate) fn at_rest(&self, value: u32) -> Quat {
        let reading = self.readings.get((value as usize).wrapping_sub(1));
        reading.map_or(Quat::IDENTITY, |&(up, away)| {
            frame(Vec3::NEG_Z, Vec3::Y) * frame(away, up).inverse()
        })
    }

    /// The height of the die's centre when it touches the table at this rotation.
    pub fn height(&self, rotation: Quat) -> f32 {
        self.faces
            .iter()
            .flatten()
            .map(|&corner| -(rotation * corner).y)
            .fold(0.0, f32::max)
    }
}

/// The rotation that takes +Y and +Z to these.
fn frame(y: Vec3, z: Vec3) -> Quat {
    Quat::from_mat3(&Mat3::from_cols(y.cross(z), y, z))
}

fn centre(face: &[Vec3]) -> Vec3 {
    face.iter().sum::<Vec3>() / face.len() as f32
}

fn distinct(all: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
    let mut kept = Vec::<Vec3>::new();
    for point in all {
        if kept.iter().all(|earlier| earlier.distance(point) > EPSILON) {
            kept.push(point);
        }
    }
    kept
}

/// The normal of each face, which is any plane through three corners that has all the others behind
/// it.
fn normals(corners: &[Vec3]) -> Vec<Vec3> {
    let triples = corners.iter().flat_map(|&a| {
        corners
            .iter()
            .flat_map(move |&b| corners.iter().map(move |&c| (a, b, c)))
    });
    distinct(triples.filter_map(|(a, b, c)| {
        let normal = Some((b - a).cross(c - a))
            .filter(|cross| cross.length() > EPSILON)?
            .normalize();
        corners
            .iter()
            .all(|&corner| (corner - a).dot(normal) < EPSILON)
            .then_some(normal)
    }))
}

/// Sorts the faces by value, so that opposite faces add up to one more than the highest.
fn numbered(mut normals: Vec<Vec3>) -> Vec<Vec3> {
    let (mut low, mut high) = (Vec::new(), Vec::new());
    while let Some(normal) = normals.pop() {
        let opposite = normals
            .iter()
            .position(|other| other.distance(-normal) < EPSILON)
            .map(|index| normals.remove(index));
        // Every other pair is swapped, so that the high numbers don't gather on one side.
        let (first, second) = opposite
            .filter(|_| low.len() % 2 == 1)
            .map_or((normal, opposite), |opposite| (opposite, Some(normal)));
        low.push(first);
        high.extend(second);
    }
    low.into_iter().chain(high.into_iter().rev()).collect()
}

fn face(corners: &[Vec3], normal: Vec3) -> Vec<Vec3> {
    let farthest = corners
        .iter()
        .map(|corner| corner.dot(normal))
        .fold(0.0, f32::max);
    let mut face = Vec::from_iter(
        corners
            .iter()
            .copied()
            .filter(|corner| farthest - corner.dot(normal) < EPSILON),
    );
    let (centre, across) = (centre(&face), normal.any_orthonormal_vector());
    let angle = |corner: &Vec3| {
        (corner - centre)
            .dot(normal.cross(across))
            .atan2((corner - centre).dot(across))
    };
    face.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    face
}
