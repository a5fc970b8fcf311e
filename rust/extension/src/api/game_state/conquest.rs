//! The methods of `GameState` that deal with capture points and extractors.

use campaign::content::Content;
use campaign::pipeline::Command;
use campaign::state::{Campaign, PlanetProgress};
use campaign::strategy::{Production, StructureEffects};
use campaign::worldgen::PlanetId;
use godot::prelude::*;

use super::GameState;
use crate::boundary;

#[godot_api(secondary)]
impl GameState {
    /// Gives a planet `total` capture points. It does nothing if the planet already has them, or if
    /// the total is outside 1 to 64.
    #[func]
    fn register_capture_points(&mut self, planet_key: GString, total: i64) {
        let planet = planet_id(&planet_key);
        self.run(&Command::RegisterPoints { planet, total }).ok();
    }

    /// Captures one point. Capturing the last one conquers the planet. An unknown planet or index
    /// changes nothing.
    #[func]
    fn mark_point_captured(&mut self, planet_key: GString, index: i64) {
        let planet = planet_id(&planet_key);
        self.run(&Command::CapturePoint { planet, index }).ok();
    }

    /// Returns a copy of the planet's `{captured, conquered}`, or `{}` if it has no capture points
    /// yet.
    #[func]
    fn capture_state(&self, planet_key: GString) -> VarDictionary {
        self.planet_progress(&planet_key)
            .map(entry)
            .unwrap_or_default()
    }

    /// Returns whether this point of the planet has been captured.
    #[func]
    fn is_point_captured(&self, planet_key: GString, index: i64) -> bool {
        self.planet_progress(&planet_key)
            .and_then(|holding| holding.point(index))
            == Some(true)
    }

    /// Returns how many of the planet's points have been captured.
    #[func]
    fn captured_point_count(&self, planet_key: GString) -> i64 {
        self.planet_progress(&planet_key)
            .map_or(0, PlanetProgress::captured_count) as i64
    }

    /// Returns whether all of the planet's points have been captured.
    #[func]
    fn is_planet_conquered(&self, planet_key: GString) -> bool {
        self.campaign().is_conquered(&planet_id(&planet_key))
    }

    /// Returns whether a structure that produces ore stands on the planet.
    #[func]
    fn has_extractor_at(&self, planet_key: GString) -> bool {
        let yields = StructureEffects::of(&self.content, self.campaign()).production();
        let mut planets = yields.iter().filter_map(|each| each.planet.as_ref());
        planets.any(|planet| planet.id() == planet_id(&planet_key))
    }
}

impl GameState {
    fn planet_progress(&self, planet_key: &GString) -> Option<&PlanetProgress> {
        self.campaign().planet_progress(&planet_id(planet_key))
    }
}

/// Builds the value of `GameState.planet_capture`.
pub fn all_entries(campaign: &Campaign) -> VarDictionary {
    let mut entries = VarDictionary::new();
    for (planet, holding) in campaign.visited_planets() {
        entries.set(&planet.0.to_variant(), &entry(holding).to_variant());
    }
    entries
}

/// Builds the value of `GameState.extractors`.
pub fn extractors(content: &Content, campaign: &Campaign) -> VarArray {
    let describe = |each: &Production| {
        let planet = each
            .planet
            .as_ref()
            .map(|planet| planet.id().0)
            .unwrap_or_default();
        boundary::dictionary([
            ("planet_id", planet.to_variant()),
            ("structure_id", each.structure.as_str().to_variant()),
            ("ore_per_day", (each.per_day as i64).to_variant()),
        ])
        .to_variant()
    };
    StructureEffects::of(content, campaign)
        .production()
        .iter()
        .map(describe)
        .collect()
}

fn entry(holding: &PlanetProgress) -> VarDictionary {
    let captured: Array<bool> = holding.captured.iter().copied().collect();
    boundary::dictionary([
        ("captured", captured.to_variant()),
        ("conquered", holding.is_conquered().to_variant()),
    ])
}

fn planet_id(key: &GString) -> PlanetId {
    PlanetId(key.to_string())
}
