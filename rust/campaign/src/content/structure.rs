//! Something that can be built. All that it does comes from its capabilities.

use kernel::text;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::Deserialize;

use super::StructureId;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Structure {
    pub id: StructureId,
    pub name: String,
    pub blurb: String,
    /// A picture in `assets/emblems/structures`.
    #[schemars(extend("x-asset" = "emblems/structures"))]
    pub emblem: String,
    pub cost: u32,
    pub placement_mode: Placement,
    pub capabilities: Vec<Capability>,
}

table!(Placement { Planet, Ship });

/// A `range` is in leagues, from where the structure stands. Of several that reach the same
/// place, the best applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Capability {
    /// Yields ore as time passes, scaled by the planet's richness.
    Produce { ore_per_day: u16 },
    /// Raises what is produced.
    Haul { percent: u16, range: u16 },
    /// Raises what mining by hand wins.
    Tools { ore_per_strike: u16 },
    /// Raises the quality of crafting, and allows every recipe.
    Workshop { quality: u16 },
    /// Speeds the fleet.
    Guide { percent: u16, range: u16 },
    /// Speeds the taking of capture points, and beats off raids.
    Overawe { percent: u16, range: u16 },
}

impl Structure {
    pub fn name(&self) -> Text {
        Text::phrase(self.name.clone())
    }

    /// What it does, in words.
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
    /// Also the name of its component scene.
    pub fn kind(self) -> &'static str {
        self.into()
    }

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
                "Capture points within {range} leagues fall {percent}% faster, and raids there are beaten off.",
                percent = percent
            ),
        };
        effect.with("range", self.range().unwrap_or_default())
    }
}
