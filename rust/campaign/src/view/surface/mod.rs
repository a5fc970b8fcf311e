//! What the surface's HUD shows.

use kernel::text;
use kernel::text::Text;

use crate::battle::spawn;
use crate::content::{Content, Definition};
use crate::state::{Campaign, Task};
use crate::surface::Ground;

/// What the HUD shows on a planet's surface.
#[derive(Debug, PartialEq, Eq)]
pub struct SurfaceView {
    pub name: Text,
    pub points: Text,
    pub rocks: Text,
    /// What is happening, or else what to do.
    pub prompt: Text,
    pub captured: Vec<bool>,
    /// The emblems of the foes at each point.
    pub guards: Vec<Vec<String>>,
    pub strikes_left: Vec<u32>,
    pub is_conquered: bool,
}

impl SurfaceView {
    /// Builds the view of the party's progress on `ground`.
    pub fn new(content: &Content, campaign: &Campaign, ground: &Ground) -> Self {
        let (planet, landing) = (&ground.planet, campaign.landing());
        let progress = campaign.planet_progress(&planet.id());
        let strikes_left = ground.strikes_left(campaign);
        let rocks = strikes_left.iter().filter(|&&left| left > 0).count();
        let is_conquered = campaign.is_conquered(&planet.id());
        let phrase = |words: &String| Text::phrase(words.clone());

        let is_exposed =
            landing.is_some_and(|landing| ground.is_hazardous(landing.leader.position));
        let stronghold_name = campaign.saga().stronghold_at(content, planet.chunk);
        let prompt = match landing
            .and_then(|landing| landing.effort)
            .map(|effort| effort.task)
        {
            Some(Task::Hold { .. }) if is_exposed => text!(
                "{hazard} reaches into this ring, and harms you. Hold it from the clear side.",
                hazard = phrase(&planet.kind.hazard.name)
            ),
            Some(Task::Hold { .. }) => text!(
                "Hold your ground. The last of the {garrison} are giving way.",
                garrison = phrase(&planet.kind.garrison.name).lower()
            ),
            Some(Task::Mine { .. }) => {
                text!("Mining {ore}.", ore = phrase(&planet.kind.ore.name).lower())
            }
            None if is_exposed => {
                text!(
                    "{hazard}. It slows you, and harms you if you stay.",
                    hazard = phrase(&planet.kind.hazard.name)
                )
            }
            None if stronghold_name.is_some() && !is_conquered => text!(
                "{holder} waits in the last ring, and is far stronger than the guards. Come rested.",
                holder = stronghold_name.map(Definition::name).unwrap_or_default()
            ),
            None if !is_conquered => {
                text!("Walk into a ring, beat its guards, and stand in it. Stop by a rock to mine.")
            }
            None if rocks > 0 => {
                text!("This world is yours. Mine what is left, then take off to build on it.")
            }
            None => text!("This world is yours, and picked clean. Take off to build on it."),
        };
        Self {
            name: planet.title(),
            points: text!(
                "{captured} of {points}",
                captured = progress.map_or(0, |progress| progress.captured_count()),
                points = ground.points.len()
            ),
            rocks: text!("rocks left: {rocks}", rocks = rocks),
            prompt,
            captured: progress
                .map(|progress| progress.captured.clone())
                .unwrap_or_default(),
            guards: (0..ground.points.len())
                .map(|point| {
                    spawn::guards(content, campaign, planet, point)
                        .iter()
                        .map(|foe| foe.emblem.clone())
                        .collect()
                })
                .collect(),
            strikes_left,
            is_conquered,
        }
    }
}
