//! The vector art of battles: jointed figures, and the backdrops behind them.

use std::collections::BTreeMap;
use std::num::IntErrorKind;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BackdropId, FigureId};

pub(crate) const FIGURES: &str = "figures";
pub(crate) const BACKDROPS: &str = "backdrops";

/// The most parts or joints in one figure, and the most shapes in one backdrop.
pub(crate) const MAX_SHAPES: usize = 200;
const MAX_POINTS: usize = 64;
/// The most entries that one figure is composed from, so that a loop of `with` ends.
const MAX_LAYERS: usize = 16;

/// A figure, or a piece of one such as a weapon. It faces right, y points down, its feet are at
/// 0,0, and a human is about 200 tall.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FigureDef {
    pub id: FigureId,
    /// The figures that are laid down first, in order.
    #[serde(default)]
    #[schemars(extend("x-gives" = "figures"))]
    pub with: Vec<FigureId>,
    /// The slots whose earlier parts are removed.
    #[serde(default)]
    #[schemars(extend("x-id" = true))]
    pub hides: Vec<String>,
    /// Scales the whole figure, as a percentage.
    #[schemars(range(min = 10, max = 300))]
    pub size: Option<u16>,
    /// The colour token of a foe that is drawn as this figure, and has no `tone` of its own.
    #[schemars(extend("x-id" = true))]
    pub tone: Option<String>,
    /// Its joints by name. Each replaces an earlier one of that name.
    #[serde(default)]
    pub joints: BTreeMap<String, Joint>,
    /// Its polygons. They replace all the earlier parts of their slots.
    #[serde(default)]
    pub parts: Vec<FigurePart>,
    /// How it differs from its stance in each pose: `step`, `wind_up`, `strike`, `cast`, `guard`,
    /// `flinch` and `fall`.
    #[serde(default)]
    pub poses: BTreeMap<String, Pose>,
}

/// A point that parts turn about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    /// The joint that it hangs from. If left out, it stands on the ground.
    #[schemars(extend("x-id" = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// Where it is, as seen from its parent.
    pub at: (i16, i16),
    /// How far it is turned in the stance, in degrees clockwise.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub turn: i16,
}

/// One polygon of a figure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FigurePart {
    /// What it is, such as `hat`, so that a later figure can replace it.
    #[schemars(extend("x-id" = true))]
    pub slot: String,
    /// The joint that it moves with. If left out, it stays on the ground.
    #[schemars(extend("x-id" = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub joint: Option<String>,
    /// Parts of a higher layer are drawn over those of a lower.
    #[serde(default)]
    pub layer: i16,
    #[serde(default)]
    pub paint: Paint,
    /// Its corners as seen from its joint, written `x,y x,y x,y`.
    #[schemars(with = "String")]
    pub points: Points,
}

/// How a part is coloured, from the one colour of its figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Paint {
    /// A dark fill with a bright edge.
    #[default]
    Body,
    /// Darker, for the far limbs.
    Far,
    /// Lighter and with no edge, to give volume.
    Facet,
    /// A richer fill, for cloaks and plumes.
    Cloth,
    /// Pale with a white edge, for blades.
    Bright,
    /// White with a halo, for eyes and magic.
    Glow,
    /// An open line.
    Line,
}

table!(
    /// A pose that a figure may have.
    PoseKind { Step, WindUp, Strike, Cast, Guard, Flinch, Fall }
);

/// How a pose differs from the stance.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    /// Moves the whole figure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shift: Option<(i16, i16)>,
    /// The degrees that are added to each joint's turn.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub turns: BTreeMap<String, i16>,
}

/// The scenery behind a battle. 0,0 is the middle of the horizon, and y points down. A wide window
/// shows about 960 to each side and 440 upward.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BackdropDef {
    pub id: BackdropId,
    /// The colour token of the sky.
    #[schemars(extend("x-id" = true))]
    pub sky: String,
    /// The colour token of the light along the horizon.
    #[schemars(extend("x-id" = true))]
    pub horizon: String,
    /// One of the mod's pictures, which covers the screen, behind the shapes.
    #[serde(default)]
    #[schemars(extend("x-asset" = "pictures"))]
    pub picture: Option<String>,
    /// Its shapes, from back to front.
    pub shapes: Vec<BackdropShape>,
}

/// One shape of a backdrop.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BackdropShape {
    /// From 0, near and dark, to 100, far and pale.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub distance: u8,
    #[serde(default)]
    pub paint: BackdropPaint,
    /// Its corners, written `x,y x,y x,y`.
    #[schemars(with = "String")]
    pub points: Points,
}

/// How a backdrop's shape is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BackdropPaint {
    /// A flat layer.
    #[default]
    Land,
    /// A lit face of a layer.
    Facet,
    /// An open line.
    Line,
    /// Translucent, for mist and rings.
    Haze,
    /// A window or a flame.
    Light,
    /// A moon. Its two points are the centre and one on the rim.
    Orb,
}

/// The corners of a polygon or a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Points(pub Vec<(i16, i16)>);

/// A whole figure, composed from [`FigureDef`]s.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    /// Its scale, as a percentage.
    pub size: u32,
    pub joints: BTreeMap<String, Joint>,
    /// Its parts, from back to front.
    pub parts: Vec<FigurePart>,
    pub poses: BTreeMap<String, Pose>,
}

impl TryFrom<String> for Points {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let numbers = text
            .split(|letter: char| letter == ',' || letter.is_whitespace())
            .filter(|number| !number.is_empty())
            .take(2 * MAX_POINTS + 1)
            .map(str::parse);
        match numbers
            .collect::<Result<Vec<i16>, _>>()
            .as_deref()
            .map(<[_]>::as_chunks)
        {
            Ok((pairs, [])) if pairs.len() >= 2 => {
                Ok(Self(pairs.iter().map(|&[x, y]| (x, y)).collect()))
            }
            Err(error)
                if matches!(
                    error.kind(),
                    IntErrorKind::PosOverflow | IntErrorKind::NegOverflow
                ) =>
            {
                Err(format!(
                    "must have coordinates from {} to {}",
                    i16::MIN,
                    i16::MAX
                ))
            }
            _ => Err(format!(
                "must be 2 to {MAX_POINTS} points of whole numbers, such as \"0,0 20,-40 40,0\""
            )),
        }
    }
}

impl From<Points> for String {
    fn from(points: Points) -> Self {
        Vec::from_iter(points.0.iter().map(|(x, y)| format!("{x},{y}"))).join(" ")
    }
}

impl Figure {
    /// Lays the figures `ids` over each other, in order. An unknown id adds nothing.
    pub fn compose(figures: &[FigureDef], ids: &[FigureId]) -> Self {
        Self::stack(figures, ids).sorted()
    }

    /// Puts its parts in the order in which they are drawn.
    pub fn sorted(mut self) -> Self {
        self.parts.sort_by_key(|part| part.layer);
        self
    }

    /// As [`Self::compose`], but the parts stay in the order in which they are written.
    pub(super) fn stack(figures: &[FigureDef], ids: &[FigureId]) -> Self {
        let mut figure = Self {
            size: 100,
            joints: BTreeMap::new(),
            parts: Vec::new(),
            poses: BTreeMap::new(),
        };
        figure.add_all(figures, ids, &mut { MAX_LAYERS });
        figure
    }

    /// Lists a joint and those that it hangs from, by name. A loop is cut short once it has listed
    /// more joints than there are.
    pub fn chain_of<'a>(
        &'a self,
        joint: &str,
    ) -> impl Iterator<Item = (&'a String, &'a Joint)> + use<'a> {
        let parent =
            |(_, joint): &(&String, &Joint)| self.joints.get_key_value(joint.parent.as_ref()?);
        std::iter::successors(self.joints.get_key_value(joint), parent).take(self.joints.len() + 1)
    }

    fn add_all(&mut self, figures: &[FigureDef], ids: &[FigureId], layers_left: &mut usize) {
        for id in ids {
            let Some(left) = layers_left.checked_sub(1) else {
                return;
            };
            *layers_left = left;
            if let Some(layer) = figures.iter().find(|figure| figure.id == *id) {
                self.add_all(figures, &layer.with, layers_left);
                self.add(layer);
            }
        }
    }

    pub(super) fn add(&mut self, layer: &FigureDef) {
        self.parts.retain(|part| {
            !layer.hides.contains(&part.slot) && layer.parts.iter().all(|new| new.slot != part.slot)
        });
        self.parts.extend(layer.parts.iter().cloned());
        self.joints.extend(layer.joints.clone());
        self.size = (self.size * u32::from(layer.size.unwrap_or(100)) / 100).min(300);
        for (name, change) in &layer.poses {
            let pose = self.poses.entry(name.clone()).or_default();
            pose.shift = change.shift.or(pose.shift);
            pose.turns.extend(change.turns.clone());
        }
    }
}

fn is_zero(number: &i16) -> bool {
    *number == 0
}
