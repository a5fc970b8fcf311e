//! Worlds that a designer has laid out by hand.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{ArenaId, FoeId, PlanetKind, PlanetKindId, SiteDef, SiteId, WorldId};

pub(crate) const WORLDS: &str = "world/worlds.json";
/// The highest danger that a hand-laid world can have. Its ring is the last one on the chart.
pub const MAX_WORLD_DANGER: u8 = 8;

definition!(
    /// A world whose ground is laid out by hand. Every campaign has it once, and shows it on the
    /// chart from the start.
    WorldDef(WorldId) {
        /// The kind of planet, which gives it its look, its ore, its hazard and its usual guards.
        #[schemars(extend("x-gives" = "planets"))]
        planet: PlanetKindId,
        /// The danger of the sky that it lies in. Danger 1 is within two leagues of the start, and
        /// each level is two leagues farther.
        #[schemars(range(min = 1, max = MAX_WORLD_DANGER))]
        danger: u8,
        /// Where the party steps down from the ship.
        #[serde(default)]
        landing: Spot,
        /// The corners of each island.
        #[serde(default)]
        islands: Vec<Vec<Spot>>,
        #[serde(default)]
        crossings: Vec<Crossing>,
        /// The points of each road. Roads are only scenery.
        #[serde(default)]
        roads: Vec<Vec<Spot>>,
        #[serde(default)]
        patches: Vec<Patch>,
        #[serde(default)]
        ore: Vec<LaidOre>,
        /// Exactly one of them must be a keep.
        #[serde(default)]
        sites: Vec<LaidSite>,
        #[serde(default)]
        patrols: Vec<LaidPatrol>,
    }
);

/// A place on the ground, as `[x, y]`. A person is about 60 tall, and y grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Spot(pub i32, pub i32);

/// A way over the void between islands.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Crossing {
    pub kind: LinkKind,
    pub path: Vec<Spot>,
}

/// What a crossing is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LinkKind {
    /// A rope bridge.
    Bridge,
    /// A neck of land.
    Causeway,
    /// Stepping stones.
    Stones,
}

/// A round area of special ground.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub kind: PatchKind,
    pub at: Spot,
    #[schemars(range(min = Patch::MIN_RADIUS, max = Patch::MAX_RADIUS))]
    pub radius: u16,
}

/// What covers a patch of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PatchKind {
    /// It hides the party from patrols.
    Wood,
    /// It can't be climbed or seen through.
    Height,
    /// The hazard of the kind of planet.
    Hazard,
}

/// Something to mine.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LaidOre {
    pub at: Spot,
    /// Whether it is a rich seam, which takes longer than a rock and gives far more.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_seam: bool,
}

/// One site, and the fight there.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LaidSite {
    #[schemars(extend("x-gives" = "sites"))]
    pub site: SiteId,
    /// The middle of its ring. The building stands behind that.
    pub at: Spot,
    /// Its guards. If left out, they are those of its arena, or else are picked for the danger.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(extend("x-gives" = "foes"))]
    pub foes: Vec<FoeId>,
    /// The board that it is fought on. If left out, it is one of the planet's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-gives" = "arenas"))]
    pub arena: Option<ArenaId>,
}

/// A patrol. It belongs to the site that is nearest to its path, which it alerts.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LaidPatrol {
    pub path: Vec<Spot>,
    /// Whether it goes on from the last point to the first. Otherwise it turns back.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_loop: bool,
    /// Who walks it. They also join the fight at its site. If left out, one of the site's guards does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(extend("x-gives" = "foes"))]
    pub foes: Vec<FoeId>,
}

impl LaidSite {
    /// Whether it names its guards or its board.
    pub fn has_its_own_fight(&self) -> bool {
        !self.foes.is_empty() || self.arena.is_some()
    }
}

impl Patch {
    /// The least radius. A smaller patch could fall between the tiles that are walked on.
    pub const MIN_RADIUS: u16 = 20;
    /// The greatest radius.
    pub const MAX_RADIUS: u16 = 300;
}

// A planet holds its layout and is compared. One content has one layout for each id.
impl PartialEq for WorldDef {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for WorldDef {}

impl WorldDef {
    /// Returns a world with no name and no ground yet.
    pub(crate) fn empty_on(kind: &PlanetKind) -> Self {
        Self {
            id: WorldId::new(""),
            name: String::new(),
            blurb: kind.blurb.clone(),
            planet: kind.id.clone(),
            danger: 1,
            landing: Spot::default(),
            islands: Vec::new(),
            crossings: Vec::new(),
            roads: Vec::new(),
            patches: Vec::new(),
            ore: Vec::new(),
            sites: Vec::new(),
            patrols: Vec::new(),
        }
    }

    /// Returns it as its file would have it.
    pub fn to_entry(&self) -> Value {
        json!({
            "id": self.id, "name": self.name, "blurb": self.blurb, "planet": self.planet,
            "danger": self.danger, "landing": self.landing, "islands": self.islands,
            "crossings": self.crossings, "roads": self.roads, "patches": self.patches,
            "ore": self.ore, "sites": self.sites, "patrols": self.patrols,
        })
    }

    /// Returns its name as it is written. The names of planets are not translated.
    pub fn written_name(&self) -> &str {
        &self.name
    }

    /// Moves the keep to the end of the sites, where the rules look for it.
    pub fn put_the_keep_last(&mut self, kinds: &[SiteDef]) {
        let is_keep = |id: &SiteId| kinds.iter().any(|kind| kind.id == *id && kind.is_keep);
        self.sites.sort_by_key(|site| is_keep(&site.site));
    }
}
