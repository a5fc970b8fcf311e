//! The finished characters that creation offers.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{CallingId, RaceId};
use crate::common::tables::{Attribute, Skill};

pub(crate) const CAPTAINS: &str = "people/captains.json";

/// A ready captain. Creation offers the first three that the origin allows.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaptainDef {
    pub id: String,
    pub name: String,
    /// One line on who they are.
    pub blurb: String,
    #[schemars(extend("x-reads" = "races"))]
    pub race: RaceId,
    #[schemars(extend("x-reads" = "callings"))]
    pub calling: CallingId,
    /// The seed that their attributes are rolled from.
    pub seed: u32,
    /// The points added to each rolled attribute.
    pub spend: BTreeMap<Attribute, u8>,
    /// The picks from the calling's skills.
    pub skills: Vec<Skill>,
    /// The extra skill of a race that has one.
    pub bonus_skill: Option<Skill>,
    /// The seed of their face.
    pub face: u32,
}
