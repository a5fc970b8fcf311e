//! The parts that faces are made of, and how a seed chooses among them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RaceId;

pub(crate) const FACES: &str = "people/faces.json";

/// A picture in `assets/faces`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct FacePart(#[schemars(extend("x-asset" = "faces"))] pub String);

/// The face of someone who is written in content.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FaceDef {
    #[schemars(extend("x-reads" = "races"))]
    pub race: RaceId,
    /// Chooses the features. In the game's own content, an even seed gives a man and an odd one a
    /// woman.
    pub seed: u32,
    /// Parts that are added. Each replaces the seed's choice in the same slot.
    #[serde(default)]
    pub parts: Vec<FacePart>,
}

/// How the parts of a face fit together.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FaceTable {
    /// Groups of parts that replace each other. A part in no slot is simply added.
    pub slots: BTreeMap<String, Vec<FacePart>>,
}

/// One family of faces, such as the dwarven women.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FaceBuild {
    /// The given names, in lower case, whose bearers have this build unless their face was chosen.
    /// A bearer of another race has the build at the same place in that race's list.
    #[serde(default)]
    pub suits: Vec<String>,
    pub draws: Vec<FaceDraw>,
}

/// One feature that a seed chooses.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FaceDraw {
    /// The percentage of faces that have the feature. If left out, all do.
    #[schemars(range(min = 0, max = 100))]
    pub chance: Option<u8>,
    /// The parts to choose from. One that is listed twice is twice as likely.
    pub one_of: Vec<FacePart>,
}

impl FaceTable {
    /// Lists the parts that share a slot with `part`.
    pub(crate) fn slot_of(&self, part: &FacePart) -> &[FacePart] {
        let slot = self.slots.values().find(|slot| slot.contains(part));
        slot.map_or(&[], Vec::as_slice)
    }
}
