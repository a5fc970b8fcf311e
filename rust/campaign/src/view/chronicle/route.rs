//! The way that the ship has come, as a small map.

use kernel::text::Text;

use crate::common::motion::{LEAGUE, Point};
use crate::content::Content;
use crate::state::Campaign;

/// The most worlds that are named on the map.
const MAX_LANDMARKS: usize = 40;

/// The route sailed. Its places are in leagues from where the ship is now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RouteView {
    pub wake: Vec<[f32; 2]>,
    pub landmarks: Vec<Landmark>,
}

/// A world on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Landmark {
    pub place: [f32; 2],
    pub name: Text,
    pub kind: LandmarkKind,
}

/// Why a world is on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandmarkKind {
    /// The company took it.
    Held,
    /// It was a stronghold, and has fallen.
    Stormed,
    /// It is a stronghold that still stands.
    Standing,
}

impl RouteView {
    pub(super) fn new(content: &Content, campaign: &Campaign) -> Self {
        let (here, saga) = (campaign.fleet().position, campaign.saga());
        let place = |point: Point| {
            let offset = point - here;
            [offset.x, offset.y].map(|along| along as f32 / LEAGUE as f32)
        };
        let strongholds = saga.strongholds.iter().map(|&(_, chunk)| {
            let has_fallen = campaign.is_conquered(&chunk.planet_id());
            (
                chunk,
                if has_fallen {
                    LandmarkKind::Stormed
                } else {
                    LandmarkKind::Standing
                },
            )
        });
        let held = campaign
            .held_chunks()
            .filter(|&chunk| saga.stronghold_at(content, chunk).is_none());
        let worlds = strongholds.chain(held.map(|chunk| (chunk, LandmarkKind::Held)));
        let landmarks = worlds.take(MAX_LANDMARKS).filter_map(|(chunk, kind)| {
            let planet = campaign.sky(content).planet(chunk)?;
            Some(Landmark {
                place: place(planet.position),
                name: planet.title(),
                kind,
            })
        });
        Self {
            wake: campaign
                .voyage()
                .wake
                .iter()
                .copied()
                .chain([here])
                .map(place)
                .collect(),
            landmarks: landmarks.collect(),
        }
    }
}
