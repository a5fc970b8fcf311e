//! Decides whether a structure can be built, and where. The command and the build menu both ask
//! here.

use crate::common::refusal::Refusal;
use crate::content::{Content, Placement, Structure, StructureId};
use crate::state::{BuiltStructure, Campaign};
use crate::worldgen::PlanetId;

/// Returns the structure `id`, and what building it now would place. `named` is the planet that the
/// player was asked about, which the fleet may since have left.
///
/// # Errors
///
/// Fails if the structure is unknown or already built there, the fleet is not over the right
/// conquered planet, or ore is short.
pub fn plan<'a>(
    content: &'a Content,
    campaign: &Campaign,
    id: &StructureId,
    named: Option<&PlanetId>,
) -> Result<(&'a Structure, BuiltStructure), Refusal> {
    let structure = content
        .structure(id)
        .ok_or_else(|| Refusal::UnknownStructure(id.to_string()))?;
    let planet = match structure.placement_mode {
        Placement::Ship => None,
        Placement::Planet => {
            let planet = campaign.planet_under_fleet(content).ok_or(match named {
                Some(_) => Refusal::PlanetLeftBehind,
                None => Refusal::NoPlanet,
            })?;
            if !campaign.is_conquered(&planet.id()) {
                return Err(Refusal::NotCaptured {
                    planet: planet.name,
                });
            }
            if named.is_some_and(|named| *named != planet.id()) {
                return Err(Refusal::AnotherPlanet {
                    planet: planet.name,
                });
            }
            Some(planet)
        }
    };

    let built = BuiltStructure {
        structure: structure.id.clone(),
        site: planet.as_ref().map(|planet| planet.chunk),
    };
    if campaign.structures().contains(&built) {
        return Err(Refusal::AlreadyBuilt {
            structure: structure.name.clone(),
            planet: planet.map(|planet| planet.name),
        });
    }
    campaign.require_ore(structure.cost)?;
    Ok((structure, built))
}
