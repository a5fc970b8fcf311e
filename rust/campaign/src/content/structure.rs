//! The structures that can be built, and the capabilities that make up what they do.

use kernel::text;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{FigureId, StructureId};

/// Something that can be built. All that it does comes from its capabilities.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Structure {
    pub id: StructureId,
    pub name: String,
    pub blurb: String,
    /// A picture in `assets/emblems/structures`.
    #[schemars(extend("x-asset" = "emblems/structures"))]
    pub emblem: String,
    /// How it is drawn on the ground or on the ship. If left out, it is drawn as a depot on a planet.
    #[schemars(extend("x-gives" = "figures"))]
    pub figure: Option<FigureId>,
    /// Its price in ore.
    pub cost: u32,
    pub placement_mode: Placement,
    pub capabilities: Vec<Capability>,
}

table!(
    /// Where a structure is built: on a conquered planet, or on the ship.
    Placement { Planet, Ship }
);

/// One thing that a structure does. A `range` is in leagues from the structure. If several of one
/// kind reach the same place, only the best applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Capability {
    /// Yields ore as time passes, scaled by the planet's richness.
    Produce { ore_per_day: u16 },
    /// Raises the ore that structures within range produce.
    Haul { percent: u16, range: u16 },
    /// Adds ore to each strike when mining by hand.
    Tools { ore_per_strike: u16 },
    /// Raises the quality of crafting, and allows every recipe.
    Workshop { quality: u16 },
    /// Makes the fleet faster within range.
    Guide { percent: u16, range: u16 },
    /// Makes sites faster to take within range, and protects structures there from raids.
    Overawe { percent: u16, range: u16 },
}

impl Structure {
    /// Returns the structure's name for display.
    pub fn name(&self) -> Text {
        Text::phrase(self.name.clone())
    }

    /// Describes all of its capabilities for the player.
    pub fn effects(&self) -> Text {
        Text::join(
            " ",
            self.capabilities
                .iter()
                .map(|capability| capability.describe()),
        )
    }
}

impl Capability {
    /// Returns the capability's id, which is also the name of its component scene.
    pub fn kind(self) -> &'static str {
        self.into()
    }

    /// Returns its range in leagues, or `None` if it has no range.
    pub fn range(self) -> Option<u16> {
        match self {
            Self::Haul { range, .. } | Self::Guide { range, .. } | Self::Overawe { range, .. } => {
                Some(range)
            }
            Self::Produce { .. } | Self::Tools { .. } | Self::Workshop { .. } => None,
        }
    }

    fn describe(self) -> Text {
        let effect = match self {
            Self::Produce { ore_per_day } => text!(
                "Yields {ore} ore a day, scaled by the world's yield.",
                ore = ore_per_day
            ),
            Self::Haul { percent, .. } => text!(
                "Worlds within {range} leagues yield {percent}% more.",
                percent = percent
            ),
            Self::Tools { ore_per_strike } => {
                text!("Each strike wins {ore} more ore.", ore = ore_per_strike)
            }
            Self::Workshop { quality } => {
                text!("All recipes, at +{quality} quality.", quality = quality)
            }
            Self::Guide { percent, .. } => text!(
                "You sail {percent}% faster within {range} leagues.",
                percent = percent
            ),
            Self::Overawe { percent, .. } => text!(
                "Sites within {range} leagues are taken {percent}% faster, and raids there are beaten off.",
                percent = percent
            ),
        };
        effect.with("range", self.range().unwrap_or_default())
    }
}
