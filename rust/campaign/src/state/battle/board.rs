//! The features on a battle's board, and the events that concern no one fighter.

use serde::{Deserialize, Serialize};

use super::{Battle, ObjectiveState};
use crate::common::board::{Place, PlaceSet};
use crate::content::FeatureId;

/// Something on the board that is not a fighter, such as a keg or a fire.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feature {
    pub kind: FeatureId,
    pub place: Place,
    /// The health that it has lost.
    pub wounds: i64,
}

/// Something that happened on the board, or to the objective.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BoardEvent {
    /// A hostile move or a burst landed on these cells. Its results follow as further events.
    Struck(PlaceSet),
    /// A feature appeared, in place of any that was there.
    FeatureAdded(FeatureId, Place),
    /// A feature took damage.
    FeatureHarmed(Place, i64),
    /// A feature lost all its health, and is gone.
    FeatureBroke(Place),
    /// A feature did its work on someone.
    FeatureTriggered(Place),
    /// A feature was used up.
    FeatureSpent(Place),
    /// One more turn of work went into the objective.
    ObjectiveAdvanced,
    /// The objective was met, or failed.
    ObjectiveDecided(ObjectiveState),
    /// The reinforcements came. They join in the events that follow.
    Reinforced,
}

impl Battle {
    /// Returns the feature at `place`, if there is one.
    pub fn feature_at(&self, place: Place) -> Option<&Feature> {
        self.features.iter().find(|feature| feature.place == place)
    }

    pub(in crate::state) fn apply_to_board(&mut self, event: &BoardEvent) {
        match *event {
            BoardEvent::FeatureAdded(ref kind, place) => {
                self.features.retain(|feature| feature.place != place);
                self.features.push(Feature {
                    kind: kind.clone(),
                    place,
                    wounds: 0,
                });
            }
            BoardEvent::FeatureHarmed(place, amount) => {
                let mut features = self.features.iter_mut();
                if let Some(feature) = features.find(|feature| feature.place == place) {
                    feature.wounds += amount;
                }
            }
            BoardEvent::FeatureBroke(place) | BoardEvent::FeatureSpent(place) => {
                self.features.retain(|feature| feature.place != place);
            }
            BoardEvent::ObjectiveAdvanced => {
                if let Some(objective) = &mut self.objective {
                    objective.turns_worked = objective.turns_worked.saturating_add(1);
                }
            }
            BoardEvent::ObjectiveDecided(state) => {
                if let Some(objective) = &mut self.objective {
                    objective.state = state;
                }
            }
            BoardEvent::Reinforced => self.reinforcements = None,
            BoardEvent::Struck(_) | BoardEvent::FeatureTriggered(_) => {}
        }
    }
}
